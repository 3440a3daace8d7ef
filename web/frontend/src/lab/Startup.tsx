// What a starting attempt is waiting for.

import { Circle, CircleCheck } from "lucide-preact";
import type { AttemptView } from "../api/types";
import { t } from "../i18n";
import { Spinner } from "../ui/Page";

function progress({ place, phase, steps }: AttemptView): { stages: string[]; current: number } {
  const stages = [
    place
      ? t("Waiting to start: you are number {place} in line", { place })
      : t("Starting your sandbox"),
    t("Starting the practice cloud"),
    steps[0]?.content ? t("Bringing back your work") : t("Setting up the lesson"),
  ];
  return { stages, current: { sandbox: 0, cloud: 1, setup: 2, restore: 2 }[phase ?? "sandbox"] };
}

export function Startup({ view }: { view: AttemptView }) {
  const { stages, current } = progress(view);
  return (
    <div class="placard">
      <h2>{t("Getting your lab ready")}</h2>
      <ol class="stages">
        {stages.map((stage, index) => (
          <li key={stage} class={index < current ? "done" : ""} aria-current={index === current}>
            {index < current ? <CircleCheck /> : index === current ? <Spinner /> : <Circle />}
            {stage}
          </li>
        ))}
      </ol>
      <p class="visually-hidden" role="status">
        {stages[current]}
      </p>
    </div>
  );
}
