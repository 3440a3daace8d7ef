// An attempt without a sandbox: why, and the ways on.

import { Moon, Play, TriangleAlert } from "lucide-preact";
import { t } from "../i18n";
import { Button } from "../ui/Button";
import { Message } from "../ui/Message";
import { Refusal } from "../ui/Notice";
import type { LabProps } from "./attempt";
import { DownloadLink } from "./TopBar";

export function Ended({ attempt, view }: LabProps) {
  const reason = view.ended?.reason;
  const unstarted = reason === "start-failed";
  const Icon = unstarted || reason === "died" ? TriangleAlert : Moon;
  return (
    <div class="placard">
      <Icon class="placard-icon" />
      <h2>{unstarted ? t("The lab did not start") : t("This lab has stopped")}</h2>
      <p role="alert">
        <Message text={view.ended?.message ?? ""} />
      </p>
      <div class="buttons">
        <Button
          kind="primary"
          icon={Play}
          busy={attempt.awaits("resume")}
          onClick={() => attempt.resume()}
        >
          {unstarted ? t("Try again") : t("Resume the lab")}
        </Button>
        <DownloadLink attempt={attempt} class="button" />
      </div>
      <Refusal problem={attempt.refusal.value} />
    </div>
  );
}
