// Why one student has the score that they have, and changing it.

import { CalendarPlus, FileArchive, PenLine } from "lucide-preact";
import { API, call } from "../../api/http";
import { useResource } from "../../api/useResource";
import { outOf, StepBadge } from "../../classroom/wording";
import { FormButton } from "../../forms/Form";
import { Field } from "../../forms/fields";
import { Loaded } from "../../forms/Loaded";
import { figure } from "../../forms/times";
import { dateAndTime, t } from "../../i18n";
import { Message } from "../../ui/Message";
import { ExtensionFields, extensionFrom } from "../assignments/Extensions";
import type { AssignmentProps } from "../perAssignment";
import type { Mark, Override, ScoreDetail } from "../types";

const MARKS = {
  pass: { label: t("Passed"), tone: "good" },
  fail: { label: t("Not passed"), tone: "bad" },
  pending: { label: t("Being checked"), tone: "hint" },
  unjudged: { label: t("Not checked yet"), tone: "" },
  spare: { label: t("Done after the pass"), tone: "" },
};

export function Evidence({
  taught,
  assignment,
  path,
  member,
  ...props
}: AssignmentProps & { member: string }) {
  const detail = useResource<ScoreDetail>(`${path}/scores/${member}`);
  const reload = () => Promise.all([detail.reload(), props.reload()]);
  return (
    <Loaded of={detail}>
      {(score) => (
        <>
          <div class="score-heading">
            <div class="assignment-score">
              <b>{outOf(score)}</b>
              {score.override && (
                <small>{t("Earned: {score}", { score: figure(score.earned) })}</small>
              )}
              {score.due_at && (
                <small>{t("Due {time}", { time: dateAndTime(score.due_at) })}</small>
              )}
            </div>
            <FormButton
              label={t("Give an extension")}
              icon={CalendarPlus}
              action={t("Save")}
              onSubmit={(each) =>
                call("PUT", `${path}/extensions/${member}`, extensionFrom(each)).then(reload)
              }
            >
              <ExtensionFields
                was={assignment.extensions.find((each) => each.member_id === member)}
              />
            </FormButton>
            {taught.owner && (
              <FormButton
                label={t("Override the score")}
                icon={PenLine}
                action={t("Save")}
                onSubmit={(entries) => {
                  const body = { score: entries.number("score"), reason: entries.text("reason") };
                  return call("POST", `${path}/scores/${member}/overrides`, body).then(reload);
                }}
              >
                <Field
                  name="score"
                  type="number"
                  min={0}
                  step="any"
                  label={t("Score")}
                  help={
                    score.override
                      ? t("If empty, the score goes back to what was earned.")
                      : undefined
                  }
                  defaultValue={`${score.score}`}
                  required={!score.override}
                />
                <Field
                  name="reason"
                  label={t("Reason")}
                  help={t("It is recorded with your name.")}
                  maxLength={2000}
                  required
                />
              </FormButton>
            )}
          </div>
          <Overrides overrides={score.overrides} />
          {score.steps.map((step) => (
            <details key={step.id} class="evidence">
              <summary>
                <bdi>{assignment.steps.find(({ id }) => id === step.id)?.title}</bdi>
                <StepBadge status={step.status} />
                <span class="points">{outOf(step)}</span>
              </summary>
              <Marks path={path} marks={score.marks.filter((each) => each.step_id === step.id)} />
            </details>
          ))}
        </>
      )}
    </Loaded>
  );
}

function Overrides({ overrides }: { overrides: Override[] }) {
  if (!overrides.length) return null;
  return (
    <ol class="history" aria-label={t("Overrides")}>
      {overrides.map(({ score, reason, by, created_at }) => (
        <li key={created_at}>
          <header>
            <b>
              {score === null
                ? t("{name} lifted the override", { name: by })
                : t("{name} set the score to {score}", { name: by, score: figure(score) })}
            </b>
            <small>{dateAndTime(created_at)}</small>
          </header>
          <span dir="auto">{reason}</span>
        </li>
      ))}
    </ol>
  );
}

function Marks({ path, marks }: { path: string; marks: Mark[] }) {
  if (!marks.length) return <p>{t("No work on this step has been checked.")}</p>;
  return (
    <ol class="history">
      {marks.map(({ id, status, counted, worked_at, checks }) => (
        <li key={id}>
          <header>
            <span class={`badge ${MARKS[status].tone}`}>{MARKS[status].label}</span>
            {counted && <b>{t("Earned the points")}</b>}
            <small>{dateAndTime(worked_at)}</small>
            <a class="button quiet" href={`${API}${path}/marks/${id}/archive`} download>
              <FileArchive />
              {t("The files as checked")}
            </a>
          </header>
          {checks
            .filter((check) => status === "pass" || check.verdict !== "pass")
            .map((check, index) => (
              <Message key={index} text={check.message} />
            ))}
        </li>
      ))}
    </ol>
  );
}
