// One assignment of a student's class: its times and rules, their score, and the way in.

import { CalendarClock, Eye, Lightbulb, Lock, Play, RotateCcw } from "lucide-preact";
import { call } from "../api/http";
import type { AttemptSummary } from "../api/types";
import { Action } from "../forms/Action";
import { FormButton } from "../forms/Form";
import { HandInButton } from "../handin/HandInButton";
import { dateAndTime, plural, t } from "../i18n";
import { attemptPage, Link, navigate } from "../router";
import { Message } from "../ui/Message";
import type { MyAssignment } from "./types";
import { hintRule, outOf, SOLUTIONS, StepBadge } from "./wording";

interface Props {
  assignment: MyAssignment;
  /** Its place in the API. */
  path: string;
  reload(): Promise<void>;
}

export function AssignmentCard({ assignment, path, reload }: Props) {
  const { title, summary, open, opens_at, due_at, attempts_left: left } = assignment;
  const over = due_at && Date.parse(due_at) < Date.now();
  return (
    <article class="card assignment">
      <div class="assignment-text">
        <h3>
          <bdi>{title}</bdi>
          {over && <span class="badge warning">{t("Past the due time")}</span>}
          {assignment.extended && <span class="badge hint">{t("Extended for you")}</span>}
        </h3>
        {summary && <p dir="auto">{summary}</p>}
        <ul class="facts">
          {!open && opens_at && (
            <li>
              <Lock />
              {t("Opens {time}", { time: dateAndTime(opens_at) })}
            </li>
          )}
          <li>
            <CalendarClock />
            {due_at ? t("Due {time}", { time: dateAndTime(due_at) }) : t("No due time")}
          </li>
          {left !== null && (
            <li>
              <RotateCcw />
              {plural("{count} attempt left", "{count} attempts left", left)}
            </li>
          )}
          <li>
            <Lightbulb />
            {hintRule(assignment.hints)}
          </li>
          <li>
            <Eye />
            {SOLUTIONS[assignment.solutions]}
          </li>
        </ul>
        {assignment.hand_in && open && !over && (
          <small>{t("Only the files that you hand in are scored.")}</small>
        )}
        {over && open && <small>{t("Work that you do now earns no points.")}</small>}
      </div>
      {open && (
        <>
          <div class="assignment-score">
            <small>{assignment.overridden ? t("Score set by your instructor") : t("Score")}</small>
            <b>{outOf(assignment)}</b>
            {assignment.withheld > 0 && (
              <small>
                {plural(
                  "{count} point is shown after the due time",
                  "{count} points are shown after the due time",
                  assignment.withheld,
                )}
              </small>
            )}
          </div>
          <Ways assignment={assignment} path={path} reload={reload} />
          <Steps assignment={assignment} />
        </>
      )}
    </article>
  );
}

function Ways(props: Props) {
  const { assignment, path } = props;
  const [latest] = assignment.attempts;
  const left = assignment.attempts_left;
  const start = async () =>
    navigate(attemptPage((await call<AttemptSummary>("POST", `${path}/attempts`)).id));
  return (
    <div class="assignment-ways">
      {assignment.hand_in && <HandInButton {...props} />}
      {latest && (
        <Link
          href={attemptPage(latest.id)}
          class={latest.finished || assignment.hand_in ? "button" : "button primary"}
        >
          {latest.finished
            ? t("Review your work")
            : t("Continue from step {step}", { step: latest.step + 1 })}
        </Link>
      )}
      {!latest && left !== 0 && (
        <Action kind={assignment.hand_in ? undefined : "primary"} icon={Play} run={start}>
          {t("Start the lab")}
        </Action>
      )}
      {latest && left !== 0 && (
        <FormButton
          label={t("Start again")}
          kind="quiet"
          title={t("Start again from the first step?")}
          action={t("Start again")}
          onSubmit={start}
        >
          <p>{t("You get new files, and keep the points that you have earned.")}</p>
          {left !== null && (
            <p>
              {plural(
                "You have {count} attempt left, and this uses it.",
                "You have {count} attempts left, and this uses one.",
                left,
              )}
            </p>
          )}
        </FormButton>
      )}
    </div>
  );
}

function Steps({ assignment }: { assignment: MyAssignment }) {
  if (assignment.steps.every((step) => step.status === "untried")) {
    return null;
  }
  return (
    <details class="step-scores">
      <summary>{t("Points by step")}</summary>
      <ul>
        {assignment.steps.map((step) => (
          <li key={step.id}>
            <bdi>{step.title}</bdi>
            <StepBadge status={step.status} />
            <span class="points">{step.status !== "withheld" && outOf(step)}</span>
            {step.checks
              .filter((check) => check.verdict !== "pass")
              .map((check, index) => (
                <Message key={index} text={check.message} />
              ))}
          </li>
        ))}
      </ul>
    </details>
  );
}
