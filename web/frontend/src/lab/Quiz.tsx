// One question of a step, answered by choosing or by typing.

import { CircleCheck, CircleHelp } from "lucide-preact";
import { useId } from "preact/hooks";
import type { Answer, Question } from "../api/types";
import { t } from "../i18n";
import { Button } from "../ui/Button";
import { Prose } from "../ui/Prose";
import type { Attempt } from "./attempt";

interface Props {
  attempt: Attempt;
  number: number;
  question: Question;
  /** Whether its step has others, so that a verdict names it by its number. */
  numbered: boolean;
  /** Whether it can still be answered. */
  open: boolean;
}

interface FieldProps {
  id: string;
  question: Question;
  answer: Answer;
  disabled: boolean;
  onChange(answer: Answer): void;
  onKeyDown(event: KeyboardEvent): void;
}

export function Quiz({ attempt, number, question, numbered, open }: Props) {
  const id = useId();
  const draft = open ? attempt.drafts.value.get(number) : undefined;
  const sendable = draft !== undefined && attempt.settled && !attempt.awaits("check");
  const typed = question.options_html.length === 0;
  const Field = typed ? TextField : Options;
  const choosing = question.multiple ? t("Choose all that apply.") : t("Choose one.");
  const title = numbered ? t("Question {number}", { number: number + 1 }) : t("Question");
  return (
    <fieldset class={open ? "quiz" : "quiz answered"} aria-labelledby={id}>
      <p class="eyebrow">
        {open ? <CircleHelp /> : <CircleCheck />}
        {open ? title : t("Answered")}
      </p>
      <div id={id} class="quiz-question">
        <Prose html={question.question_html} />
      </div>
      <Field
        id={id}
        question={question}
        answer={draft ?? question}
        disabled={!open}
        onChange={(answer) => attempt.draft(number, answer)}
        onKeyDown={(event) => event.key === "Enter" && sendable && attempt.check()}
      />
      {open && (
        <div class="quiz-foot">
          <small>{typed ? t("Type your answer.") : choosing}</small>
          <Button disabled={!sendable} onClick={() => attempt.check()}>
            {t("Answer")}
          </Button>
        </div>
      )}
    </fieldset>
  );
}

function TextField({ id, answer, disabled, onChange, onKeyDown }: FieldProps) {
  return (
    <input
      type="text"
      class="quiz-text"
      dir="auto"
      aria-labelledby={id}
      autocomplete="off"
      autocapitalize="off"
      spellcheck={false}
      maxLength={1000}
      value={answer.text}
      disabled={disabled}
      onInput={(event) => onChange({ chosen: [], text: event.currentTarget.value })}
      onKeyDown={onKeyDown}
    />
  );
}

function Options({ id, question, answer, disabled, onChange, onKeyDown }: FieldProps) {
  function toggle(option: number, ticked: boolean) {
    const others = question.multiple ? answer.chosen.filter((each) => each !== option) : [];
    onChange({ chosen: ticked ? [...others, option] : others, text: "" });
  }
  return question.options_html.map((html, option) => (
    <label key={option} class="quiz-option">
      <input
        {...{ type: question.multiple ? "checkbox" : "radio" }}
        name={id}
        checked={answer.chosen.includes(option)}
        disabled={disabled}
        onChange={(event) => toggle(option, event.currentTarget.checked)}
        onKeyDown={onKeyDown}
      />
      <Prose html={html} inert />
    </label>
  ));
}
