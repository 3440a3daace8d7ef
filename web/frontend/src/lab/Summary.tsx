// What closes a finished lesson.

import { AllLessons } from "../ui/Page";
import { Prose } from "../ui/Prose";
import type { LabProps } from "./attempt";
import { StepRecord } from "./StepRecord";
import { DownloadLink } from "./TopBar";

export function Summary({ attempt, view }: LabProps) {
  return (
    <>
      <StepRecord view={view} />
      {view.recap_html && <Prose html={view.recap_html} />}
      <div class="buttons">
        <AllLessons class="button primary" />
        <DownloadLink attempt={attempt} class="button" />
      </div>
    </>
  );
}
