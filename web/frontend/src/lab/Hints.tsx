// The help on a step: what has been asked for, and the buttons that ask for more.

import { Eye, Lightbulb, SkipForward } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { StepContent } from "../api/types";
import { t } from "../i18n";
import { Button } from "../ui/Button";
import { ConfirmButton } from "../ui/Dialog";
import { Notice } from "../ui/Notice";
import { Prose } from "../ui/Prose";
import type { LabProps } from "./attempt";
import { Solution } from "./Solution";

interface Props extends LabProps {
  content: StepContent;
  current: boolean;
}

export function Hints({ attempt, view, content, current }: Props) {
  const offers = current ? view.offers : [];
  const { hints_html: hints, hint_count: total, solution } = content;
  const list = useRef<HTMLDivElement>(null);
  const given = hints.length + (solution ? 1 : 0);
  const asked = useRef<"hint" | "solution" | null>(null);

  useLayoutEffect(() => {
    if (!asked.current) return;
    // A button that has nothing more to give is gone, and the focus must not go with it.
    if (!offers.includes(asked.current)) list.current?.focus({ preventScroll: true });
    const newest = list.current?.children[asked.current === "hint" ? hints.length - 1 : given - 1];
    list.current?.parentElement?.scrollIntoView({ block: "end" });
    newest?.scrollIntoView({ block: "nearest" });
    asked.current = null;
  }, [given]);

  function ask(help: "hint" | "solution") {
    asked.current = help;
    void (help === "hint" ? attempt.takeHint(hints.length) : attempt.showSolution());
  }

  if (given === 0 && offers.length === 0) return null;
  return (
    <div class="hints">
      <div ref={list} tabIndex={-1} aria-live="polite">
        {hints.map((hint, index) => (
          <Notice
            key={index}
            tone="hint"
            icon={Lightbulb}
            title={t("Hint {number} of {total}", { number: index + 1, total })}
          >
            <Prose html={hint} />
          </Notice>
        ))}
        {solution && <Solution parts={solution} />}
      </div>
      <div class="buttons">
        {offers.includes("hint") && (
          <Button icon={Lightbulb} busy={attempt.awaits("hint")} onClick={() => ask("hint")}>
            {hints.length === 0 ? t("Show a hint") : t("Show another hint")}
          </Button>
        )}
        {offers.includes("solution") && (
          <ConfirmButton
            label={t("Show the solution")}
            icon={Eye}
            question={t("Show the solution?")}
            consequence={t(
              "You still do the step yourself. Your progress will show that you saw the solution.",
            )}
            confirmation={t("Show it")}
            kind="primary"
            busy={attempt.awaits("solution")}
            onConfirm={() => ask("solution")}
          />
        )}
        {offers.includes("skip") && (
          <ConfirmButton
            label={t("Skip this step")}
            icon={SkipForward}
            question={t("Skip this step?")}
            consequence={t(
              "The lesson does this step for you, and it counts as skipped, not passed. Your files, the state and the cloud are replaced. A copy of your files is kept for you to download.",
            )}
            confirmation={t("Skip it")}
            busy={attempt.awaits("skip") || view.activity === "skipping"}
            disabled={!attempt.settled}
            onConfirm={() => attempt.skip()}
          />
        )}
      </div>
    </div>
  );
}
