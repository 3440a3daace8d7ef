// What an attempt's checks have said, and the help that was taken, newest first.

import type { StepResult } from "../../api/types";
import { dateAndTime, t } from "../../i18n";
import { Message } from "../../ui/Message";

export interface History {
  step_titles: string[];
  results: StepResult[];
  helps: { step: number; kind: keyof typeof HELPS; taken_at: string }[];
}

const VERDICTS = {
  pass: { label: t("Passed"), tone: "good" },
  fail: { label: t("Not passed"), tone: "bad" },
  busy: { label: t("A command was running"), tone: "" },
  error: { label: t("Platform fault"), tone: "warning" },
};
const UNASKED = { label: t("Still to do"), tone: "" };
const HELPS = {
  hint: t("Took a hint"),
  solution: t("Saw the solution"),
  skip: t("Skipped"),
  restore: t("Went back to earlier work"),
};

export function Verdicts({ history }: { history: History }) {
  const events = [
    ...history.results.map(({ step, verdict, requested, checks, checked_at }) => ({
      ...(verdict === "fail" && !requested ? UNASKED : VERDICTS[verdict]),
      step,
      at: checked_at,
      messages: checks.filter((each) => each.verdict !== "pass").map((each) => each.message),
    })),
    ...history.helps.map(({ step, kind, taken_at }) => ({
      label: HELPS[kind],
      tone: "hint",
      step,
      at: taken_at,
      messages: [],
    })),
  ].sort((a, b) => Date.parse(b.at) - Date.parse(a.at));
  if (!events.length) return <p class="nothing">{t("Nothing has been checked yet.")}</p>;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <ol class="history" aria-label={t("Verdicts")} tabIndex={0}>
      {events.map(({ label, tone, step, at, messages }) => (
        <li key={`${at} ${label}`}>
          <header>
            <span class={`badge ${tone}`}>{label}</span>
            <b>
              {t("Step {number}: {title}", {
                number: step + 1,
                title: history.step_titles[step] ?? "",
              })}
            </b>
            <small>{dateAndTime(at)}</small>
          </header>
          {[...new Set(messages)].map((text) => (
            <Message key={text} text={text} />
          ))}
        </li>
      ))}
    </ol>
  );
}
