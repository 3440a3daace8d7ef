// The row of steps: how far the student is, and a way back to what they have read.

import { Check, Flag } from "lucide-preact";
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
        {index === summary ? <Flag /> : status === "passed" ? <Check /> : index + 1}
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

function describe({ title, status }: StepView, index: number): string {
  const values = { step: index + 1, title };
  return status === "passed"
    ? t("Step {step}, passed: {title}", values)
    : t("Step {step}: {title}", values);
}
