// For each step, how many are through it and what most often goes wrong.

import { figure } from "../../forms/times";
import { plural, t } from "../../i18n";
import { Message } from "../../ui/Message";
import type { Feed } from "./feed";
import type { StepColumn } from "./types";

export function Failures({ feed, steps }: { feed: Feed; steps: StepColumn[] }) {
  const rows = [...feed.rows.value.values()];
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section class="failures" aria-labelledby="failures" tabIndex={0}>
      <h2 id="failures">{t("Commonest failures")}</h2>
      <ol>
        {steps.map(({ title, failures }, index) => {
          const done = rows.filter((row) =>
            row.hand_in ? row.hand_in.steps[index] === "passed" : row.step > index,
          ).length;
          const progress = t("{done} of {total} done", { done, total: rows.length });
          return (
            <li key={index}>
              <h3>
                <span class="step-number">{figure(index + 1)}</span>
                <bdi>{title}</bdi>
                <small>{progress}</small>
              </h3>
              <progress max={rows.length || 1} value={done} aria-label={progress} />
              {failures.map(({ kind, message_id, example, students, waiting }) => (
                <div key={`${kind} ${message_id}`} class="failure">
                  <Message text={example} />
                  <small>
                    {plural("{count} student", "{count} students", students)}
                    {waiting > 0 && <b>{t("Still on it: {waiting}", { waiting })}</b>}
                  </small>
                </div>
              ))}
            </li>
          );
        })}
      </ol>
    </section>
  );
}
