// Every student's score for an assignment, and the ways to take it elsewhere.

import { Download } from "lucide-preact";
import { useState } from "preact/hooks";
import { useResource } from "../../api/useResource";
import { outOf, STEP_STATUSES } from "../../classroom/wording";
import { download } from "../../forms/download";
import { Form, Modal, ModalButton } from "../../forms/Form";
import { Choice } from "../../forms/fields";
import { Loaded } from "../../forms/Loaded";
import { type Column, Table } from "../../forms/Table";
import { figure } from "../../forms/times";
import { t } from "../../i18n";
import type { AssignmentProps } from "../perAssignment";
import type { Score } from "../types";
import { Evidence } from "./Evidence";
import { RegradeButton, Regrading, useRegrades } from "./Regrading";

const REFRESH_MS = 10_000;
const FORMATS = [
  ["csv", t("Spreadsheet (CSV)")],
  ["canvas", "Canvas"],
  ["moodle", "Moodle"],
  ["gradescope", "Gradescope"],
  ["json", "JSON"],
  ["junit", "JUnit"],
] as const;

export function ScoresTab(props: AssignmentProps) {
  const { path, picker } = props;
  const scores = useResource<Score[]>(`${path}/scores`, REFRESH_MS);
  const [opened, open] = useState<Score | null>(null);
  const regrades = useRegrades(path);
  const reload = async () =>
    void (await Promise.all([scores, regrades, props].map((each) => each.reload())));
  return (
    <section class="part">
      <header>
        {picker}
        <div class="buttons">
          {props.taught.owner && !regrades.pending && <RegradeButton {...props} reload={reload} />}
          <ModalButton
            label={t("Export")}
            title={t("Export the scores")}
            icon={Download}
            kind="primary"
          >
            {(close) => (
              <Form
                action={t("Download")}
                onCancel={close}
                onSubmit={(each) =>
                  download(`${path}/export?format=${each.text("format")}`).then(close)
                }
              >
                <Choice
                  name="format"
                  label={t("File format")}
                  options={FORMATS}
                  initial="csv"
                  help={t(
                    "Canvas and Moodle find a student by their e-mail, login or number on the roster.",
                  )}
                />
                {scores.value?.some((each) => !each.override && isPending(each)) && (
                  <p>
                    {t(
                      "Some work is still being checked. Those students get no score in this file.",
                    )}
                  </p>
                )}
              </Form>
            )}
          </ModalButton>
        </div>
      </header>
      <Regrading {...props} pending={regrades.pending} reload={reload} />
      <Loaded of={scores}>
        {(all) => (
          <Table
            label={t("Scores")}
            rows={all}
            id={(each) => each.member_id}
            search={(each) => each.name}
            empty={t("This class has no students yet.")}
            columns={columns(props, open)}
          />
        )}
      </Loaded>
      {opened && (
        <Modal title={opened.name} wide onClose={() => open(null)}>
          {() => <Evidence {...props} member={opened.member_id} reload={reload} />}
        </Modal>
      )}
    </section>
  );
}

const isPending = (score: Score) => score.steps.some(({ status }) => status === "pending");

function columns({ assignment }: AssignmentProps, open: (score: Score) => void): Column<Score>[] {
  const titles = new Map(assignment.steps.map(({ id, title }) => [id, title]));
  return [
    {
      title: t("Student"),
      order: (each) => each.name,
      cell: (each) => (
        <button type="button" class="row-opener" onClick={() => open(each)}>
          <bdi>{each.name}</bdi>
        </button>
      ),
    },
    {
      title: t("Steps"),
      cell: (each) => (
        <span class="step-marks">
          {each.steps.map(({ id, status }) => {
            const label = `${titles.get(id)} · ${STEP_STATUSES[status].label}`;
            return (
              <span key={id} class={`mark ${status}`} role="img" aria-label={label} title={label} />
            );
          })}
        </span>
      ),
    },
    {
      title: t("Notes"),
      cell: (each) => (
        <span class="step-marks">
          {each.steps.some(({ status }) => status === "late") && (
            <span class="badge warning">{t("Late")}</span>
          )}
          {isPending(each) && <span class="badge hint">{STEP_STATUSES.pending.label}</span>}
          {each.due_at !== assignment.due_at && <span class="badge">{t("Extension")}</span>}
          {each.override && <span class="badge hint">{t("Overridden")}</span>}
        </span>
      ),
    },
    {
      title: t("Attempts"),
      kind: "number",
      cell: (each) => figure(each.attempt_count),
      order: (each) => each.attempt_count,
    },
    {
      title: t("Score"),
      kind: "number",
      cell: (each) => <b>{outOf(each)}</b>,
      order: (each) => each.score,
    },
  ];
}
