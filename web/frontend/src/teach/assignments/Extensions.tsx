// More time or more attempts for single students.

import { CalendarPlus } from "lucide-preact";
import { call } from "../../api/http";
import { useResource } from "../../api/useResource";
import { Action } from "../../forms/Action";
import type { Entries } from "../../forms/entries";
import { Form, ModalButton } from "../../forms/Form";
import { Choice, Field, TimeField, ZoneNote } from "../../forms/fields";
import { Loaded } from "../../forms/Loaded";
import { Table } from "../../forms/Table";
import { figure } from "../../forms/times";
import { dateAndTime, t } from "../../i18n";
import type { AssignmentProps } from "../perAssignment";
import type { Extension, Member } from "../types";

type Props = Omit<AssignmentProps, "picker">;

export function Extensions(props: Props) {
  const count = props.assignment.extensions.length;
  return (
    <ModalButton
      label={count ? t("Extensions ({count})", { count }) : t("Extensions")}
      title={t("Extensions for {title}", { title: props.assignment.title })}
      kind="quiet"
      icon={CalendarPlus}
      wide
    >
      {(close) => <Given {...props} close={close} />}
    </ModalButton>
  );
}

function Given({ taught, assignment, path, reload, close }: Props & { close(): void }) {
  const members = useResource<Member[]>(`/classes/${taught.id}/members`);
  const place = (member: string) => `${path}/extensions/${member}`;
  return (
    <Loaded of={members}>
      {(all) => (
        <>
          <Table
            label={t("Extensions")}
            rows={assignment.extensions}
            id={(each) => each.member_id}
            empty={t("Nobody has an extension.")}
            columns={[
              {
                title: t("Student"),
                cell: (each) => <bdi>{all.find(({ id }) => id === each.member_id)?.name}</bdi>,
              },
              { title: t("Due"), cell: (each) => each.due_at && dateAndTime(each.due_at) },
              {
                title: t("Extra attempts"),
                kind: "number",
                cell: (each) => figure(each.extra_attempts),
              },
              {
                title: t("Actions"),
                kind: "actions",
                cell: (each) => (
                  <Action
                    kind="quiet"
                    run={() => call("DELETE", place(each.member_id)).then(reload)}
                  >
                    {t("Withdraw")}
                  </Action>
                ),
              },
            ]}
          />
          <Form
            action={t("Give the extension")}
            onCancel={close}
            onSubmit={(entries) =>
              call("PUT", place(entries.text("member")), extensionFrom(entries)).then(reload)
            }
          >
            <Choice
              name="member"
              label={t("Student")}
              options={all.filter((each) => !each.dropped).map(({ id, name }) => [id, name])}
            />
            <ExtensionFields />
          </Form>
        </>
      )}
    </Loaded>
  );
}

export function ExtensionFields({ was }: { was?: Extension }) {
  return (
    <>
      <div class="side-by-side">
        <TimeField
          name="due"
          label={t("Due")}
          help={t("Work done by then scores, even if it is done already.")}
          initial={was?.due_at}
        />
        <Field
          name="attempts"
          type="number"
          min={0}
          max={1000}
          label={t("Extra attempts")}
          defaultValue={`${was?.extra_attempts ?? 0}`}
        />
      </div>
      <ZoneNote />
    </>
  );
}

export function extensionFrom(entries: Entries) {
  return { due_at: entries.time("due"), extra_attempts: entries.number("attempts") ?? 0 };
}
