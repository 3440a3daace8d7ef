// The working side of the page: its panels while there is a sandbox, and otherwise why there is none.

import type { Signal } from "@preact/signals";
import { SquareTerminal, WifiOff } from "lucide-preact";
import { t } from "../i18n";
import type { Shell } from "../terminal/shell";
import { TerminalPanel } from "../terminal/TerminalPanel";
import { TerminalTools } from "../terminal/TerminalTools";
import { Notice } from "../ui/Notice";
import { hasEnded, type LabProps } from "./attempt";
import { TimeWarning } from "./Countdown";
import { Ended } from "./Ended";
import { Startup } from "./Startup";
import { Tabs } from "./Tabs";

export function Workbench({ attempt, view, shell }: LabProps & { shell: Signal<Shell | null> }) {
  const offline = attempt.offline.value || shell.value?.status.value === "lost";
  const terminal = {
    id: "terminal",
    label: t("Terminal"),
    icon: SquareTerminal,
    tools: shell.value && <TerminalTools shell={shell.value} />,
    content: <TerminalPanel path={`${attempt.path}/terminal`} shell={shell} />,
  };
  return (
    <section class="workbench" aria-label={t("Workbench")}>
      {hasEnded(view) ? (
        <Ended attempt={attempt} view={view} />
      ) : view.terminal ? (
        <Tabs panels={[terminal]} />
      ) : (
        <Startup view={view} />
      )}
      <div class="alerts" role="alert">
        {offline ? (
          <div class="offline">
            <Notice tone="warning" icon={WifiOff} title={t("Connection lost. Reconnecting…")}>
              {t("Your work is kept. Keys that you press now are not sent.")}
            </Notice>
          </div>
        ) : (
          <TimeWarning attempt={attempt} view={view} />
        )}
      </div>
    </section>
  );
}
