// Reading a roster from a CSV file, with what it would change shown first.

import { Upload } from "lucide-preact";
import { useState } from "preact/hooks";
import { call } from "../../api/http";
import type { Entries } from "../../forms/entries";
import { Form, ModalButton } from "../../forms/Form";
import { Field } from "../../forms/fields";
import { Table } from "../../forms/Table";
import { t } from "../../i18n";
import type { RosterReport } from "../types";

interface Props {
  path: string;
  done(): Promise<void>;
}

export function RosterUpload(props: Props) {
  return (
    <ModalButton label={t("Upload a roster")} icon={Upload} kind="primary" wide>
      {(close) => <Steps {...props} close={close} />}
    </ModalButton>
  );
}

function Steps({ path, done, close }: Props & { close(): void }) {
  const [read, setRead] = useState<{ file: Blob; report: RosterReport }>();
  async function look(entries: Entries) {
    // A copy, so that what is imported is what was shown, even if the file is saved again.
    const file = await entries.bytes("file");
    setRead({ file, report: await call("POST", `${path}/roster?dry_run=true`, file) });
  }
  if (!read) {
    return (
      <Form key="look" action={t("Read the file")} onSubmit={look} onCancel={close}>
        <Field
          name="file"
          type="file"
          accept=".csv,.tsv,.txt,text/csv"
          label={t("CSV file")}
          help={t(
            "As Canvas, Moodle or a spreadsheet saves it. You see the changes before they are made.",
          )}
          required
        />
      </Form>
    );
  }
  const { added, updated, unchanged, absent } = read.report;
  const rows = [
    ...added.map((member) => ({ member, change: t("New"), tone: "good" })),
    ...updated.map((member) => ({ member, change: t("Changed"), tone: "hint" })),
    ...absent.map((member) => ({ member, change: t("Not in the file, but stays"), tone: "" })),
  ];
  const counts = { added: added.length, updated: updated.length, unchanged };
  return (
    <Form
      action={t("Import the roster")}
      onSubmit={() => call("POST", `${path}/roster`, read.file).then(done).then(close)}
      onCancel={close}
    >
      <p role="status">{t("New: {added}. Changed: {updated}. Unchanged: {unchanged}.", counts)}</p>
      <Table
        label={t("Changes to the roster")}
        rows={rows}
        id={({ member }) => member.id}
        empty={t("The roster is as this file has it already.")}
        columns={[
          { title: t("Full name"), cell: ({ member }) => <bdi>{member.name}</bdi> },
          {
            title: t("Known by"),
            cell: ({ member }) => <bdi>{member.email || member.login || member.student_id}</bdi>,
          },
          {
            title: t("Change"),
            cell: (row) => <span class={`badge ${row.tone}`}>{row.change}</span>,
          },
        ]}
      />
    </Form>
  );
}
