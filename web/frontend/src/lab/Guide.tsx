// The reading side of the page: progress, one step or the summary, and the way on.

import { ArrowRight } from "lucide-preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../i18n";
import { ModelWritten, stepTitleIn } from "../prose/language";
import { Button } from "../ui/Button";
import type { LabProps } from "./attempt";
import { Backups } from "./Backups";
import { OutOfMemory } from "./Restarts";
import { Step } from "./Step";
import { StepBar } from "./StepBar";
import { Stepper } from "./Stepper";
import { Summary } from "./Summary";

const HEADING = "guide-heading";

export function focusGuide(): void {
  document.getElementById(HEADING)?.focus();
}

export function Guide({ attempt, view }: LabProps) {
  const summary = view.steps.length;
  // A choice lapses when another step opens, whichever tab opened it.
  const [choice, setChoice] = useState({
    at: view.step,
    page: view.finished ? summary : view.step,
  });
  const page = choice.at === view.step ? choice.page : view.step;
  const show = (page: number) => setChoice({ at: view.step, page });
  const step = view.steps[page];

  const shown = useRef(page);
  useLayoutEffect(() => {
    if (shown.current !== page) focusGuide();
    shown.current = page;
  }, [page]);

  return (
    <section class="guide" aria-label={t("Lesson")}>
      <Stepper view={view} page={page} onShow={show} />
      <OutOfMemory attempt={attempt} view={view} />
      <article key={page} class="guide-page">
        <p class="eyebrow">
          {step ? t("Step {step} of {total}", { step: page + 1, total: summary }) : t("Summary")}
        </p>
        <h2 id={HEADING} tabIndex={-1} {...(step && stepTitleIn(view.lesson, page))}>
          {step ? step.title : t("You finished the lesson")}
        </h2>
        {!step && <Summary attempt={attempt} view={view} />}
        {step?.content && (
          <Step attempt={attempt} view={view} index={page} content={step.content} />
        )}
        {step && !step.content && (
          <p>
            <small>{t("This step opens as soon as your lab is ready.")}</small>
          </p>
        )}
        <Backups attempt={attempt} view={view} />
        <ModelWritten text={view.lesson} />
      </article>
      {page === view.step && (
        <StepBar attempt={attempt} view={view} onFinish={() => show(summary)} />
      )}
      {page < view.step && (
        <footer class="step-bar">
          <div class="step-buttons">
            <small>
              {step?.status === "skipped"
                ? t("You skipped this step.")
                : t("You have passed this step.")}
            </small>
            <Button onClick={() => show(view.finished ? summary : view.step)}>
              {view.finished
                ? t("Back to the summary")
                : t("Back to step {step}", { step: view.step + 1 })}
              <ArrowRight class="directional" />
            </Button>
          </div>
        </footer>
      )}
    </section>
  );
}
