// A class's students, and the links by which they come in.

import { Download, Link2, Pencil, RefreshCw, UserPlus } from "lucide-preact";
import { API, call } from "../../api/http";
import { useResource } from "../../api/useResource";
import { Action } from "../../forms/Action";
import type { Entries } from "../../forms/entries";
import { FormButton } from "../../forms/Form";
import { Copyable, Field, Toggle } from "../../forms/fields";
import { Loaded } from "../../forms/Loaded";
import { Section } from "../../forms/Section";
import { type Column, Table } from "../../forms/Table";
import { t } from "../../i18n";
import { toast } from "../../ui/Toast";
import { LinkButton } from "../LinkButton";
import type { TabProps } from "../tabs";
import type { Member, SecretLink } from "../types";
import { RosterUpload } from "./RosterUpload";

const REFRESH_MS = 10_000;
const DETAILS = [
  ["email", t("E-mail")],
  ["login", t("Login")],
  ["student_id", t("Student number")],
  ["section", t("Section")],
] as const;

export function RosterTab(props: TabProps) {
  const { taught, path } = props;
  const members = useResource<Member[]>(`${path}/members`, REFRESH_MS);
  const reload = async () => void (await Promise.all([members.reload(), props.reload()]));
  const actions = taught.owner && (
    <>
      {Boolean(members.value?.length) && (
        <a class="button" href={`${API}${path}/links`} download>
          <Download />
          {t("Personal links")}
        </a>
      )}
      <FormButton
        label={t("Add a student")}
        icon={UserPlus}
        action={t("Add")}
        onSubmit={(entries) => call("POST", `${path}/members`, memberFrom(entries)).then(reload)}
      >
        <MemberFields />
      </FormButton>
      <RosterUpload path={path} done={reload} />
    </>
  );
  return (
    <>
      {taught.owner && <JoinLink {...props} />}
      <Section
        title={t("Students")}
        help={t("Each student has a personal link, so that nobody can work under another's name.")}
        actions={actions}
      >
        <Loaded of={members}>
          {(all) => (
            <Table
              label={t("Students")}
              rows={all}
              id={(each) => each.id}
              search={(each) => [each.name, ...DETAILS.map(([key]) => each[key])].join(" ")}
              empty={t("This class has no students yet.")}
              columns={columns(all, { ...props, reload })}
            />
          )}
        </Loaded>
      </Section>
    </>
  );
}

function columns(all: Member[], props: TabProps): Column<Member>[] {
  const given = DETAILS.filter(([key]) => all.some((each) => each[key]));
  const actions: Column<Member> = {
    title: t("Actions"),
    kind: "actions",
    cell: (each) => <Actions {...props} member={each} />,
  };
  return [
    ...[["name", t("Full name")] as const, ...given].map(([key, title]) => ({
      title,
      cell: (each: Member) => <bdi>{each[key]}</bdi>,
      order: (each: Member) => each[key],
    })),
    {
      title: t("Status"),
      cell: (each) => <span class={`badge ${standing(each).tone}`}>{standing(each).label}</span>,
      order: (each) => standing(each).label,
    },
    ...(props.taught.owner ? [actions] : []),
  ];
}

function standing({ dropped, origin, entered_at }: Member) {
  if (dropped) return { label: t("Dropped"), tone: "warning" };
  if (origin === "link") return { label: t("Typed their own name"), tone: "hint" };
  return entered_at ? { label: t("Joined"), tone: "good" } : { label: t("Not here yet"), tone: "" };
}

function Actions({ member, path, reload }: TabProps & { member: Member }) {
  const place = `${path}/members/${member.id}`;
  async function replace(show: (link: SecretLink) => void) {
    show(await call("POST", `${place}/link`));
    toast(t("The old link no longer works."));
  }
  return (
    <>
      {!member.dropped && (
        <LinkButton
          label={t("Link")}
          kind="quiet"
          icon={Link2}
          title={t("The personal link of {name}", { name: member.name })}
          help={t("Whoever has this link can work as this student. If it has leaked, replace it.")}
          method="GET"
          path={`${place}/link`}
          more={(show) => (
            <Action icon={RefreshCw} run={() => replace(show)}>
              {t("Replace the link")}
            </Action>
          )}
        />
      )}
      <FormButton
        label={t("Edit")}
        kind="quiet"
        icon={Pencil}
        title={member.name}
        action={t("Save")}
        onSubmit={(entries) =>
          call("PATCH", place, {
            ...memberFrom(entries),
            dropped: entries.checked("dropped"),
          }).then(reload)
        }
      >
        <MemberFields was={member} />
        <Toggle
          name="dropped"
          label={t("Dropped: can't come in, and is left out of the scores")}
          initial={member.dropped}
        />
      </FormButton>
    </>
  );
}

function MemberFields({ was }: { was?: Member }) {
  return (
    <>
      <Field
        name="name"
        label={t("Full name")}
        defaultValue={was?.name}
        maxLength={200}
        autocomplete="off"
        required
      />
      <div class="side-by-side">
        {DETAILS.map(([key, label]) => (
          <Field
            key={key}
            name={key}
            label={label}
            defaultValue={was?.[key]}
            maxLength={200}
            autocomplete="off"
          />
        ))}
      </div>
    </>
  );
}

function memberFrom(entries: Entries) {
  const keys = ["name", ...DETAILS.map(([key]) => key)];
  return Object.fromEntries(keys.map((key) => [key, entries.text(key)]));
}

function JoinLink({ taught: { join_url }, path, reload }: TabProps) {
  const actions = (
    <>
      {join_url && (
        <FormButton
          label={t("Replace the link")}
          icon={RefreshCw}
          action={t("Replace the link")}
          onSubmit={() => call("POST", `${path}/join-link`).then(reload)}
        >
          <p>{t("The old link stops working. Those who have joined stay in the class.")}</p>
        </FormButton>
      )}
      <Action run={() => call("PATCH", path, { joinable: !join_url }).then(reload)}>
        {join_url ? t("Turn joining off") : t("Turn joining on")}
      </Action>
    </>
  );
  const help = join_url
    ? t("Anyone with this link can join, under a name that they type.")
    : t("Joining is off. Students come in by their personal links.");
  return (
    <Section title={t("Joining")} help={help} actions={actions}>
      {join_url && <Copyable label={t("Join link")} value={join_url} />}
    </Section>
  );
}
