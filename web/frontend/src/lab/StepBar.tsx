// The foot of the open step: its verdict, and the buttons that check, restart or leave it.

import { ArrowRight, ListChecks } from "lucide-preact";
import { t } from "../i18n";
import { Button } from "../ui/Button";
import { hasEnded, type LabProps } from "./attempt";
import { RestartStep } from "./Restarts";
import { Verdict } from "./Verdict";

interface Props extends LabProps {
  onFinish(): void;
}

export function StepBar(props: Props) {
  const { attempt, view } = props;
  const step = view.steps[view.step];
  return (
    <footer class="step-bar">
      <Verdict attempt={attempt} view={view} />
      <div class="step-buttons">
        {step?.status === "open" && !view.result?.dead_end && !hasEnded(view) && (
          <RestartStep attempt={attempt} view={view} />
        )}
        <WayOn {...props} />
      </div>
    </footer>
  );
}

/** One button throughout, so that the focus stays on it as Check turns into Next. */
function WayOn({ attempt, view, onFinish }: Props) {
  const status = view.steps[view.step]?.status;
  if (status === "open" || status === "locked") {
    return (
      <Button
        kind="primary"
        icon={ListChecks}
        busy={attempt.awaits("check")}
        disabled={!attempt.settled}
        onClick={() => attempt.check()}
      >
        {t("Check")}
      </Button>
    );
  }
  return (
    <Button
      kind="success"
      busy={attempt.awaits("next") || view.activity === "opening"}
      disabled={!view.finished && !attempt.settled}
      onClick={view.finished ? onFinish : () => attempt.next()}
    >
      {view.finished ? t("Finish") : t("Next")}
      <ArrowRight class="directional" />
    </Button>
  );
}
