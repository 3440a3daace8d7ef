// A lesson's length and engine, in one line.

import { Clock, ListChecks, SquareTerminal } from "lucide-preact";
import type { LessonSummary } from "../api/types";
import { plural, t } from "../i18n";

export function LessonFacts({ lesson, brief }: { lesson: LessonSummary; brief?: boolean }) {
  const engine = lesson.engine.replace("terraform", "Terraform").replace("opentofu", "OpenTofu");
  return (
    <ul class="facts">
      {lesson.minutes !== null && (
        <li>
          <Clock />
          {t("{minutes} min", { minutes: lesson.minutes })}
        </li>
      )}
      <li>
        <ListChecks />
        {plural("{count} step", "{count} steps", lesson.step_count)}
      </li>
      {!brief && (
        <li>
          <SquareTerminal />
          <bdi>{engine}</bdi>
        </li>
      )}
    </ul>
  );
}
