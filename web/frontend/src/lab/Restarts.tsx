// The two ways to start over, and what calls for them.

import { MemoryStick, RefreshCw, RotateCcw, Undo2 } from "lucide-preact";
import { t } from "../i18n";
import { Button } from "../ui/Button";
import { ConfirmButton } from "../ui/Dialog";
import { Message } from "../ui/Message";
import { Notice } from "../ui/Notice";
import { hasEnded, type LabProps } from "./attempt";
import { focusGuide } from "./Guide";

export function RestartStep({ attempt, view, look }: LabProps & { look?: "plain" | "primary" }) {
  function restart() {
    // A prominent offer goes away with its cause, and the focus must not go with it.
    if (look) focusGuide();
    void attempt.restartStep();
  }
  return (
    <ConfirmButton
      label={t("Restart this step")}
      icon={RotateCcw}
      look={look}
      question={t("Restart this step?")}
      consequence={t(
        "Your files, the state and the cloud go back to how they were when this step began. A copy of your files as they are now is kept for you to download.",
      )}
      confirmation={t("Restart")}
      busy={attempt.awaits("restart") || view.activity === "restarting"}
      disabled={!attempt.settled && !hasEnded(view)}
      onConfirm={restart}
    />
  );
}

export function RestartSandbox({ attempt, view, look }: LabProps & { look?: "plain" }) {
  return (
    <ConfirmButton
      label={t("Restart the sandbox")}
      icon={RefreshCw}
      look={look}
      question={t("Restart the sandbox?")}
      consequence={
        view.lesson.docker
          ? t(
              "You get a new sandbox with the same files, state and progress, but without your containers. To have them again, apply or restart the step. Anything running in a terminal stops.",
            )
          : t(
              "You get a new sandbox with the same files, state, cloud resources and progress. Anything running in a terminal stops, and what it had half done to the state and the cloud is undone.",
            )
      }
      confirmation={t("Restart it")}
      kind="primary"
      busy={attempt.awaits("restart sandbox")}
      disabled={view.state !== "ready"}
      onConfirm={() => attempt.restartSandbox()}
    />
  );
}

export function DeadEnd({ reason, ...lab }: LabProps & { reason: string }) {
  return (
    <Notice tone="warning" icon={Undo2} title={t("Editing will not undo this")}>
      <Message text={reason} />
      <div class="buttons">
        <RestartStep {...lab} look="primary" />
      </div>
    </Notice>
  );
}

export function OutOfMemory({ attempt, view }: LabProps) {
  const seen = attempt.memoryKillsSeen;
  function dismiss() {
    focusGuide();
    seen.value = view.memory_kills;
  }
  return (
    <div class="mishap" role="alert">
      {view.memory_kills > seen.value && (
        <Notice tone="warning" icon={MemoryStick} title={t("The sandbox ran out of memory")}>
          {t(
            "A program was killed to make room, and your files are safe. Stop what you don't need, then run your command again. If an apply was cut short, restart the step, as the state may have missed something.",
          )}
          <div class="buttons">
            <RestartSandbox attempt={attempt} view={view} look="plain" />
            <Button kind="quiet" onClick={dismiss}>
              {t("Dismiss")}
            </Button>
          </div>
        </Notice>
      )}
    </div>
  );
}
