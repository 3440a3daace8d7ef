// The row of steps: how far the student is, and a way back to what they have read.

import { Check, Eye, Flag, SkipForward } from "lucide-preact";
import type { AttemptView, StepView } from "../api/types";
import { t } from "../i18n";

interface Props {
  view: AttemptView;
  /** The step on screen; one past the last for the summary. */
  page: number;
  onShow(page: number): void;
}

export function Stepper({ view, page, onShow }: Props) {
  const summary = view.steps.length;
  const stop = (index: number, status: StepView["status"], label: string) => (
    <li key={index} class={status}>
      <button
        type="button"
        title={label}
        aria-label={label}
        aria-current={index === page ? "step" : undefined}
        disabled={status === "locked"}
        onClick={() => onShow(index)}
      >
        {index === summary ? <Flag /> : mark(view.steps[index], index)}
      </button>
    </li>
  );
  return (
    <nav class="stepper" aria-label={t("Steps")}>
      <ol>
        {view.steps.map((step, index) => stop(index, step.status, describe(step, index)))}
        {stop(summary, view.finished ? "passed" : "locked", t("Summary"))}
      </ol>
    </nav>
  );
}

function mark(step: StepView | undefined, index: number) {
  if (step?.status === "skipped") return <SkipForward class="directional" />;
  if (step?.status !== "passed") return index + 1;
  return step.content?.solution ? <Eye /> : <Check />;
}

function describe({ title, status, content }: StepView, index: number): string {
  const values = { step: index + 1, title };
  if (status === "skipped") return t("Step {step}, skipped: {title}", values);
  if (status !== "passed") return t("Step {step}: {title}", values);
  return content?.solution
    ? t("Step {step}, passed with the solution shown: {title}", values)
    : t("Step {step}, passed: {title}", values);
}
