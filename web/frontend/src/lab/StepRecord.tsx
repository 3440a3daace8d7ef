// How each step of a finished lesson was done, and with what help.

import { CircleCheck, SkipForward } from "lucide-preact";
import type { AttemptView, StepView } from "../api/types";
import { plural, t } from "../i18n";
import { stepTitleIn } from "../prose/language";

function helpTaken({ status, content }: StepView): string[] {
  const hints = content?.hints_html.length ?? 0;
  return [
    hints > 0 ? plural("{count} hint", "{count} hints", hints) : "",
    content?.solution ? t("Solution shown") : "",
    status === "skipped" ? t("Skipped") : "",
  ].filter(Boolean);
}

export function StepRecord({ view }: { view: AttemptView }) {
  return (
    <ul class="achievements">
      {view.steps.map((step, index) => (
        <li key={step.id} class={step.status}>
          {step.status === "skipped" ? <SkipForward class="directional" /> : <CircleCheck />}
          <bdi {...stepTitleIn(view.lesson, index)}>{step.title}</bdi>
          {helpTaken(step).map((help) => (
            <small key={help}>{help}</small>
          ))}
        </li>
      ))}
    </ul>
  );
}
