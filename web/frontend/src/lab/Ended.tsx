// An attempt without a sandbox: why, and the ways on.

import { Moon, Play, TriangleAlert } from "lucide-preact";
import { dateAndTime, t } from "../i18n";
import { Button } from "../ui/Button";
import { Message } from "../ui/Message";
import { Refusal } from "../ui/Notice";
import type { LabProps } from "./attempt";
import { RestartStep } from "./Restarts";
import { DownloadLink } from "./TopBar";

export function Ended({ attempt, view }: LabProps) {
  const reason = view.ended?.reason;
  const unstarted = reason === "start-failed";
  const failed = unstarted || reason === "died";
  const Icon = failed ? TriangleAlert : Moon;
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
        {/* Work that can't be brought back, or that brings the sandbox down, must be no trap. */}
        {failed && view.steps[view.step]?.content && !view.result?.dead_end && (
          <RestartStep attempt={attempt} view={view} look="plain" />
        )}
        <DownloadLink attempt={attempt} class="button" />
      </div>
      {view.keep_seconds !== null && (
        <small>
          {t("Unless you resume it, this lab and its files are deleted on {date}.", {
            date: dateAndTime(
              new Date(Date.parse(view.expires_at) + view.keep_seconds * 1000).toISOString(),
            ),
          })}
        </small>
      )}
      <Refusal problem={attempt.refusal.value} />
    </div>
  );
}
