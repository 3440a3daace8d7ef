// The labs that this browser has started, to be picked up again.

import { ChevronRight } from "lucide-preact";
import { useState } from "preact/hooks";
import type { ListedAttempt } from "../api/types";
import { dateAndTime, plural, t } from "../i18n";
import { hasEnded } from "../lab/attempt";
import { attemptPage, Link } from "../router";
import { Button } from "../ui/Button";

const SHOWN_AT_FIRST = 3;

export function AttemptList({ attempts }: { attempts: ListedAttempt[] }) {
  const [all, setAll] = useState(false);
  if (attempts.length === 0) return null;
  const runningFirst = attempts.toSorted((a, b) => Number(hasEnded(a)) - Number(hasEnded(b)));
  const shown = all ? runningFirst : runningFirst.slice(0, SHOWN_AT_FIRST);
  return (
    <section class="attempts">
      <h2 class="section-title">{t("Your labs")}</h2>
      <ul>
        {shown.map((attempt) => (
          <Row key={attempt.id} attempt={attempt} />
        ))}
      </ul>
      {shown.length < attempts.length && (
        <Button kind="quiet" onClick={() => setAll(true)}>
          {t("Show all {count}", { count: attempts.length })}
        </Button>
      )}
    </section>
  );
}

export function finishedWith(skipped: number): string {
  if (skipped === 0) return t("Finished");
  return plural("Finished, {count} step skipped", "Finished, {count} steps skipped", skipped);
}

function Row({ attempt }: { attempt: ListedAttempt }) {
  const { finished, step, step_count: total } = attempt;
  const position = finished
    ? finishedWith(attempt.skipped)
    : t("Step {step} of {total}", { step: step + 1, total });
  return (
    <li class="card attempt">
      <div class="attempt-name">
        <Link href={attemptPage(attempt.id)} class="stretched">
          <bdi>{attempt.lesson_title}</bdi>
        </Link>
        <small>{t("Started {time}", { time: dateAndTime(attempt.created_at) })}</small>
      </div>
      <div class="attempt-progress">
        <small>{position}</small>
        <progress max={total} value={finished ? total : step} aria-label={position} />
      </div>
      <span class={hasEnded(attempt) ? "badge" : "badge good"}>
        {hasEnded(attempt) ? t("Saved") : t("Running")}
      </span>
      <ChevronRight class="directional" />
    </li>
  );
}
