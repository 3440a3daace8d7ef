// The latest verdict on the open step, in a live region.

import { CircleCheck, CircleDashed, CircleX, Hourglass, SkipForward, Wrench } from "lucide-preact";
import type { StepResult } from "../api/types";
import { t } from "../i18n";
import { writtenIn } from "../prose/language";
import { Message } from "../ui/Message";
import { Notice } from "../ui/Notice";
import { Prose } from "../ui/Prose";
import type { LabProps } from "./attempt";
import { DeadEnd } from "./Restarts";

export function Verdict({ attempt, view }: LabProps) {
  const step = view.steps[view.step];
  const result = view.activity === "skipping" ? null : view.result;
  const passed = step?.status === "passed";
  return (
    <div
      class="verdict"
      role="status"
      aria-label={t("Verdict")}
      aria-busy={!passed && (attempt.awaits("check") || view.activity === "checking")}
    >
      {passed && step.content?.checked && (
        <Notice tone="good" icon={CircleCheck} title={t("Step passed")}>
          {step.content.success_html && <Prose html={step.content.success_html} />}
          {result?.note && <Message text={result.note} />}
        </Notice>
      )}
      {step?.status === "skipped" && (
        <Notice tone="calm" icon={SkipForward} title={t("Step skipped")} />
      )}
      {view.activity === "skipping" && (
        <Notice tone="calm" icon={Hourglass} title={t("Doing this step for you…")} />
      )}
      {result?.dead_end && <DeadEnd attempt={attempt} view={view} reason={result.dead_end} />}
      {/* A new key makes a screen reader repeat a verdict that was asked for a second time. */}
      {!passed && result && <Unmet key={result.requested && result.checked_at} result={result} />}
    </div>
  );
}

function appearance({ verdict, requested }: StepResult) {
  if (verdict === "busy") {
    return { tone: "calm", icon: Hourglass, title: t("Waiting for your command to end") } as const;
  }
  if (verdict === "error") {
    const title = t("The check could not run. This is our fault, not yours.");
    return { tone: "warning", icon: Wrench, title } as const;
  }
  // Nobody asked for an automatic check, so work in progress is not shown as a mistake.
  return requested
    ? ({ tone: "bad", icon: CircleX, title: t("Not right yet") } as const)
    : ({ tone: "calm", icon: CircleDashed, title: t("Still to do") } as const);
}

function Unmet({ result }: { result: StepResult }) {
  const unmet = result.checks.filter((check) => check.verdict !== "pass");
  const messages = new Map(
    unmet.filter((each) => each.message).map((each) => [each.message, each.advice]),
  );
  const total = result.checks.length;
  const met = total - unmet.length;
  return (
    <Notice {...appearance(result)}>
      <ul class="findings">
        {[...messages].map(([message, advice]) => (
          <li key={message}>
            {advice && (
              <p {...writtenIn(advice.language)}>
                <Message text={advice.text} />
              </p>
            )}
            <Message text={message.slice(advice?.text.length).trim()} />
          </li>
        ))}
      </ul>
      {result.verdict === "fail" && met > 0 && (
        <small>{t("Checks passed: {met} of {total}", { met, total })}</small>
      )}
    </Notice>
  );
}
