// What closes a finished lesson.

import { CircleCheck } from "lucide-preact";
import { AllLessons } from "../ui/Page";
import { Prose } from "../ui/Prose";
import type { LabProps } from "./attempt";
import { DownloadLink } from "./TopBar";

export function Summary({ attempt, view }: LabProps) {
  return (
    <>
      <ul class="achievements" lang={view.lesson.language}>
        {view.steps.map((step) => (
          <li key={step.id}>
            <CircleCheck />
            {step.title}
          </li>
        ))}
      </ul>
      {view.recap_html && <Prose html={view.recap_html} />}
      <div class="buttons">
        <AllLessons class="button primary" />
        <DownloadLink attempt={attempt} class="button" />
      </div>
    </>
  );
}
