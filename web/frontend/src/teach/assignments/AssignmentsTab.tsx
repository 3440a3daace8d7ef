// The lessons that a class is given, with their times and rules.

import {
  CalendarClock,
  Eye,
  Lightbulb,
  LockOpen,
  Pencil,
  Play,
  Plus,
  RotateCcw,
  Send,
  Trophy,
} from "lucide-preact";
import { call } from "../../api/http";
import type { AttemptSummary, LessonSummary } from "../../api/types";
import { useResource } from "../../api/useResource";
import { taughtClassPage } from "../../classroom/links";
import { hintRule, SOLUTIONS } from "../../classroom/wording";
import { Action } from "../../forms/Action";
import { FormButton } from "../../forms/Form";
import { Choice, ZoneNote } from "../../forms/fields";
import { Loaded } from "../../forms/Loaded";
import { Section } from "../../forms/Section";
import { dateAndTime, plural, t } from "../../i18n";
import { attemptPage, Link, navigate } from "../../router";
import { DeleteButton } from "../DeleteButton";
import type { AssignmentProps } from "../perAssignment";
import type { TabProps } from "../tabs";
import type { Assignment } from "../types";
import { Extensions } from "./Extensions";
import { RuleFields, rulesFrom } from "./rules";

export function AssignmentsTab({ taught, path }: TabProps) {
  const list = `${path}/assignments`;
  const assignments = useResource<Assignment[]>(list);
  const add = taught.owner && (
    <FormButton
      label={t("Assign a lesson")}
      icon={Plus}
      kind="primary"
      action={t("Assign")}
      onSubmit={(entries) =>
        call("POST", list, { lesson: entries.text("lesson"), ...rulesFrom(entries) }).then(
          assignments.reload,
        )
      }
    >
      <LessonChoice />
      <RuleFields />
    </FormButton>
  );
  return (
    <Section title={t("Assignments")} actions={add}>
      <Loaded of={assignments}>
        {(all) => (
          <div class="coursework">
            {all.map((each) => (
              <Card
                key={each.id}
                taught={taught}
                assignment={each}
                path={`${list}/${each.id}`}
                reload={assignments.reload}
              />
            ))}
            {all.length ? (
              <ZoneNote />
            ) : (
              <p class="nothing">{t("Nothing has been assigned yet.")}</p>
            )}
          </div>
        )}
      </Loaded>
    </Section>
  );
}

function LessonChoice() {
  const lessons = useResource<LessonSummary[]>("/lessons");
  const options = (lessons.value ?? []).map(({ id, title }) => [id, title] as const);
  return (
    <Choice name="lesson" label={t("Lesson")} options={options} help={lessons.problem?.message} />
  );
}

function Card(props: Omit<AssignmentProps, "picker">) {
  const { taught, assignment, path, reload } = props;
  const { id, title, opens_at, due_at, max_attempts } = assignment;
  const preview = async () =>
    navigate(attemptPage((await call<AttemptSummary>("POST", `${path}/preview`)).id));
  const facts = [
    [LockOpen, opens_at && t("Opens {time}", { time: dateAndTime(opens_at) })],
    [CalendarClock, due_at ? t("Due {time}", { time: dateAndTime(due_at) }) : t("No due time")],
    [Trophy, plural("{count} point", "{count} points", assignment.max_score)],
    [RotateCcw, max_attempts && plural("{count} attempt", "{count} attempts", max_attempts)],
    [Send, assignment.hand_in && t("Files are handed in")],
    [Lightbulb, hintRule(assignment.hints)],
    [Eye, SOLUTIONS[assignment.solutions]],
  ] as const;
  return (
    <article class="card assignment">
      <div class="assignment-text">
        <h3>
          <bdi>{title}</bdi>
          {assignment.outdated && (
            <span class="badge warning">{t("The lesson has been edited")}</span>
          )}
        </h3>
        <ul class="facts">
          {facts.map(([Icon, text]) =>
            text ? (
              <li key={text}>
                <Icon />
                {text}
              </li>
            ) : null,
          )}
        </ul>
        {assignment.public && (!assignment.hints || assignment.solutions !== "always") && (
          <small>
            {t(
              "Anyone can also practise this lesson, with its hints. Practice gives away no hidden check or solution that these rules withhold, until the due time.",
            )}
          </small>
        )}
      </div>
      <div class="buttons">
        <Link href={`${taughtClassPage(taught.id)}/live/${id}`} class="button">
          {t("Live grid")}
        </Link>
        <Link href={`${taughtClassPage(taught.id)}/scores/${id}`} class="button">
          {t("Scores")}
        </Link>
      </div>
      <div class="buttons card-actions">
        <Action kind="quiet" icon={Play} run={preview}>
          {t("Preview as a student")}
        </Action>
        <Extensions {...props} />
        {taught.owner && (
          <>
            <FormButton
              label={t("Times and rules")}
              kind="quiet"
              icon={Pencil}
              title={title}
              action={t("Save")}
              onSubmit={(entries) => call("PATCH", path, rulesFrom(entries)).then(reload)}
            >
              <RuleFields was={assignment} />
            </FormButton>
            <DeleteButton
              label={t("Delete")}
              kind="quiet"
              question={t("Delete {title}?", { title })}
              path={path}
              done={reload}
            />
          </>
        )}
      </div>
    </article>
  );
}
