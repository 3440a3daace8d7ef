// The list of the engine's problems, below the text.

import { CircleX, TriangleAlert } from "lucide-preact";
import { t } from "../i18n";
import type { FileProblem } from "./disk";

interface Props {
  problems: readonly FileProblem[];
  onChoose(problem: FileProblem): void;
}

export function Problems({ problems, onChoose }: Props) {
  if (!problems.length) return null;
  return (
    <ul class="problems" aria-label={t("Problems")}>
      {problems.map((problem, index) => (
        <li key={index}>
          <button
            type="button"
            class={problem.severity}
            dir="ltr"
            onClick={() => onChoose(problem)}
          >
            {problem.severity === "error" ? (
              <CircleX role="img" aria-label={t("Error")} />
            ) : (
              <TriangleAlert role="img" aria-label={t("Warning")} />
            )}
            <span lang="en">
              {problem.path && (
                <code>
                  {problem.start ? `${problem.path}:${problem.start.line}` : problem.path}
                </code>
              )}{" "}
              <strong>{problem.summary}.</strong> {problem.detail}
            </span>
          </button>
        </li>
      ))}
    </ul>
  );
}
