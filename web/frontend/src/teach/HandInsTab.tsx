// What has been handed in for an assignment, who is missing, and a bulk download from an LMS.

import { Upload, UserCheck } from "lucide-preact";
import { useRef, useState } from "preact/hooks";
import { call } from "../api/http";
import { useResource } from "../api/useResource";
import { FormButton, Modal } from "../forms/Form";
import { Choice, Field } from "../forms/fields";
import { Loaded } from "../forms/Loaded";
import { Section } from "../forms/Section";
import { Table } from "../forms/Table";
import { uploadOf } from "../handin/FilePicker";
import { Outcome, ReceiptView, receivedAt } from "../handin/Receipt";
import type { ClassHandIns, HandIn } from "../handin/types";
import { t } from "../i18n";
import { toast } from "../ui/Toast";
import type { AssignmentProps } from "./perAssignment";
import type { Member } from "./types";

const REFRESH_MS = 4000;

export function HandInsTab(props: AssignmentProps) {
  if (props.assignment.hand_in) return <Listing {...props} />;
  return (
    <section class="part">
      <header>{props.picker}</header>
      <p class="nothing">
        {t("This assignment is scored in the lab. To take files instead, change its rules.")}
      </p>
    </section>
  );
}

function Listing({ taught, path, picker }: AssignmentProps) {
  const all = useResource<ClassHandIns>(`${path}/hand-ins`, REFRESH_MS);
  const [opened, open] = useState<HandIn | null>(null);
  const table = (label: string, rows: HandIn[]) => (
    <Table
      label={label}
      rows={rows}
      id={(each) => each.id}
      search={(each) => each.name}
      empty={t("Nothing has been handed in yet.")}
      columns={[
        {
          title: t("Full name"),
          order: (each) => each.name,
          cell: (each) => (
            <button type="button" class="row-opener" onClick={() => open(each)}>
              <bdi>{each.name}</bdi>
            </button>
          ),
        },
        { title: t("Received"), cell: receivedAt, order: (each) => each.received_at },
        { title: t("Score"), cell: (each) => <Outcome of={each} /> },
        {
          title: t("Actions"),
          kind: "actions",
          cell: (each) =>
            each.kind === "download" && (
              <Author part={each} classId={taught.id} path={path} done={all.reload} />
            ),
        },
      ]}
    />
  );
  return (
    <>
      <section class="part">
        <header>
          {picker}
          <div class="buttons">
            <BulkUpload path={path} done={all.reload} />
          </div>
        </header>
        <Loaded of={all}>{({ hand_ins }) => table(t("Hand-ins"), hand_ins)}</Loaded>
      </section>
      {!!all.value?.unmatched.length && (
        <Section
          title={t("Unmatched")}
          help={t("These fit nobody on the roster, or not one alone.")}
        >
          {table(t("Unmatched files"), all.value.unmatched)}
        </Section>
      )}
      {!!all.value?.missing.length && (
        <Section title={t("Missing")} help={t("These students have handed in nothing.")}>
          <ul class="absentees">
            {all.value.missing.map(({ id, name }) => (
              <li key={id}>
                <bdi>{name}</bdi>
              </li>
            ))}
          </ul>
        </Section>
      )}
      {opened && (
        <Modal title={opened.name} wide onClose={() => open(null)}>
          {() => <ReceiptView path={`${path}/hand-ins/${opened.id}`} />}
        </Modal>
      )}
    </>
  );
}

interface Props {
  path: string;
  done(): Promise<void>;
}

function BulkUpload({ path, done }: Props) {
  const chosen = useRef<File[]>([]);
  async function send() {
    const body = await uploadOf(chosen.current);
    const { added, unchanged } = await call<Record<string, number>>(
      "POST",
      `${path}/downloads`,
      body,
    );
    await done();
    toast(
      t("New: {added}. Unchanged: {unchanged}.", { added: added ?? 0, unchanged: unchanged ?? 0 }),
    );
  }
  return (
    <FormButton
      label={t("Upload a bulk download")}
      icon={Upload}
      kind="primary"
      action={t("Upload and grade")}
      onSubmit={send}
    >
      <Field
        name="file"
        type="file"
        accept=".zip"
        label={t("The zip from Canvas or Moodle")}
        help={t("Its files count as in time, unless Canvas has marked them late.")}
        onChange={(event) => (chosen.current = [...(event.currentTarget.files ?? [])])}
        required
      />
    </FormButton>
  );
}

function Author({ part, classId, path, done }: Props & { part: HandIn; classId: string }) {
  return (
    <FormButton
      label={part.member_id ? t("Change the student") : t("Choose the student")}
      title={part.name}
      icon={UserCheck}
      kind="quiet"
      action={t("Save")}
      onSubmit={(entries) =>
        call("PATCH", `${path}/hand-ins/${part.id}`, { member_id: entries.text("member") }).then(
          done,
        )
      }
    >
      <MemberChoice classId={classId} initial={part.member_id ?? ""} />
    </FormButton>
  );
}

function MemberChoice({ classId, initial }: { classId: string; initial: string }) {
  const members = useResource<Member[]>(`/classes/${classId}/members`);
  const named = ({ id, name, email, login }: Member) =>
    [id, [name, email || login].filter(Boolean).join(" · ")] as const;
  return (
    <Loaded of={members}>
      {(all) => (
        <Choice
          name="member"
          label={t("Student")}
          initial={initial}
          options={[["", ""], ...all.filter((each) => !each.dropped).map(named)]}
        />
      )}
    </Loaded>
  );
}
