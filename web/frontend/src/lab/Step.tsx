// A step's text, buttons, questions and hints.

import { CircleCheck, Zap } from "lucide-preact";
import type { StepContent } from "../api/types";
import { t } from "../i18n";
import { Button } from "../ui/Button";
import { Notice } from "../ui/Notice";
import { Prose } from "../ui/Prose";
import type { LabProps } from "./attempt";
import { Hints } from "./Hints";
import { Quiz } from "./Quiz";

interface Props extends LabProps {
  index: number;
  content: StepContent;
}

export function Step({ attempt, view, index, content }: Props) {
  const current = index === view.step;
  const unsolved = view.steps[index]?.status === "open";
  return (
    <>
      <Prose html={content.text_html} />
      {current && content.actions.length > 0 && (
        <div class="buttons">
          {content.actions.map((label, action) => (
            <Button
              key={action}
              icon={Zap}
              busy={attempt.awaits(`action ${action}`)}
              disabled={!attempt.settled}
              onClick={() => attempt.act(action, label)}
            >
              <bdi lang={content.action_languages[action]}>{label}</bdi>
            </Button>
          ))}
        </div>
      )}
      {content.questions.map((question, number) => (
        <Quiz
          key={number}
          attempt={attempt}
          number={number}
          question={question}
          numbered={content.questions.length > 1}
          open={unsolved}
        />
      ))}
      <Hints attempt={attempt} view={view} content={content} current={current} />
      {!current && content.success_html && (
        <Notice tone="good" icon={CircleCheck} title={t("Step passed")}>
          <Prose html={content.success_html} />
        </Notice>
      )}
    </>
  );
}
