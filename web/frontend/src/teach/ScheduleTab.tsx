// When a class meets, so that sandboxes are ready before it and stay through it.

import { CalendarPlus, Pencil } from "lucide-preact";
import { call } from "../api/http";
import { useResource } from "../api/useResource";
import type { Entries } from "../forms/entries";
import { FormButton } from "../forms/Form";
import { Choice, Field, TimeField, ZoneNote } from "../forms/fields";
import { Loaded } from "../forms/Loaded";
import { Section } from "../forms/Section";
import { type Column, Table } from "../forms/Table";
import { figure } from "../forms/times";
import { language, plural, t } from "../i18n";
import type { TabProps } from "./tabs";
import type { Assignment } from "./types";

const REFRESH_MS = 5_000;
const RANGE = new Intl.DateTimeFormat(language, { dateStyle: "medium", timeStyle: "short" });

interface Meeting {
  id: string;
  assignment_id: string;
  starts_at: string;
  ends_at: string;
  spares: number;
  warm_minutes: number;
  spares_ready: number;
  sandbox_limit: number;
}

export function ScheduleTab(props: TabProps) {
  const assignments = useResource<Assignment[]>(`${props.path}/assignments`);
  return <Loaded of={assignments}>{(all) => <Schedule {...props} assignments={all} />}</Loaded>;
}

function Schedule({ taught, path, assignments }: TabProps & { assignments: Assignment[] }) {
  const meetings = useResource<Meeting[]>(`${path}/meetings`, REFRESH_MS);
  const send = (method: string, to: string, entries?: Entries) =>
    call(method, `${path}/meetings${to}`, entries && meetingFrom(entries)).then(meetings.reload);
  const columns: Column<Meeting>[] = [
    {
      title: t("When"),
      cell: (each) => RANGE.formatRange(new Date(each.starts_at), new Date(each.ends_at)),
    },
    {
      title: t("Assignment"),
      cell: (each) => <bdi>{assignments.find(({ id }) => id === each.assignment_id)?.title}</bdi>,
    },
    { title: t("Status"), cell: (each) => <Phase meeting={each} /> },
    { title: t("Warm sandboxes"), cell: (each) => <Spares meeting={each} /> },
  ];
  const actions: Column<Meeting> = {
    title: t("Actions"),
    kind: "actions",
    cell: (each) => (
      <>
        <FormButton
          label={t("Edit")}
          kind="quiet"
          icon={Pencil}
          title={t("Edit the meeting")}
          action={t("Save")}
          onSubmit={(entries) => send("PUT", `/${each.id}`, entries)}
        >
          <Fields assignments={assignments} was={each} />
        </FormButton>
        <FormButton
          label={t("Delete")}
          kind="quiet"
          title={t("Delete this meeting?")}
          action={t("Delete")}
          danger
          onSubmit={() => send("DELETE", `/${each.id}`)}
        />
      </>
    ),
  };
  const add = taught.owner && assignments.length > 0 && (
    <FormButton
      label={t("Schedule a meeting")}
      icon={CalendarPlus}
      kind="primary"
      action={t("Save")}
      onSubmit={(entries) => send("POST", "", entries)}
    >
      <Fields assignments={assignments} was={{ spares: Math.min(taught.member_count, 1000) }} />
    </FormButton>
  );
  return (
    <Section
      title={t("Meetings")}
      help={t(
        "Sandboxes are warmed before a meeting, so that everyone starts at once. During it, none of the class's sandboxes ends for being idle.",
      )}
      actions={add}
    >
      <Loaded of={meetings}>
        {(all) => (
          <Table
            label={t("Meetings")}
            rows={all}
            id={(each) => each.id}
            columns={taught.owner ? [...columns, actions] : columns}
            empty={
              assignments.length
                ? t("No meetings are scheduled.")
                : t("Nothing has been assigned yet.")
            }
          />
        )}
      </Loaded>
    </Section>
  );
}

function Phase({ meeting }: { meeting: Meeting }) {
  const untilStart = Date.parse(meeting.starts_at) - Date.now();
  if (Date.parse(meeting.ends_at) <= Date.now()) return <span class="badge">{t("Over")}</span>;
  if (untilStart <= 0) return <span class="badge good">{t("In progress")}</span>;
  const warming = untilStart <= meeting.warm_minutes * 60_000;
  return <span class="badge hint">{warming ? t("Warming up") : t("Planned")}</span>;
}

function Spares({ meeting: { spares, spares_ready, sandbox_limit } }: { meeting: Meeting }) {
  return (
    <>
      {spares_ready
        ? t("{ready} of {spares} ready", { ready: spares_ready, spares })
        : figure(spares)}{" "}
      {spares > sandbox_limit && (
        <span class="badge warning">
          {plural(
            "This server runs {count} sandbox at most",
            "This server runs {count} sandboxes at most",
            sandbox_limit,
          )}
        </span>
      )}
    </>
  );
}

function Fields({ assignments, was }: { assignments: Assignment[]; was: Partial<Meeting> }) {
  return (
    <>
      <Choice
        name="assignment"
        label={t("Assignment")}
        options={assignments.map(({ id, title }) => [id, title])}
        initial={was.assignment_id ?? assignments.at(-1)?.id}
      />
      <div class="side-by-side">
        <TimeField name="starts" label={t("Starts")} initial={was.starts_at} required />
        <TimeField name="ends" label={t("Ends")} initial={was.ends_at} required />
      </div>
      <ZoneNote />
      <div class="side-by-side">
        <Field
          name="spares"
          type="number"
          min={0}
          max={1000}
          required
          label={t("Warm sandboxes")}
          defaultValue={`${was.spares}`}
        />
        <Field
          name="warm"
          type="number"
          min={0}
          max={240}
          required
          label={t("Minutes of warming")}
          defaultValue={`${was.warm_minutes ?? 15}`}
        />
      </div>
    </>
  );
}

function meetingFrom(entries: Entries) {
  return {
    assignment_id: entries.text("assignment"),
    starts_at: entries.time("starts"),
    ends_at: entries.time("ends"),
    spares: entries.number("spares"),
    warm_minutes: entries.number("warm"),
  };
}
