// The working side of the page: its panels while there is a sandbox, and otherwise why there is none.

import { type Signal, useSignal } from "@preact/signals";
import { SquareTerminal, WifiOff } from "lucide-preact";
import { t } from "../i18n";
import { ArticleSheet } from "../prose/ArticleSheet";
import type { Shell } from "../terminal/shell";
import { TerminalPanel } from "../terminal/TerminalPanel";
import { TerminalTools } from "../terminal/TerminalTools";
import { Notice } from "../ui/Notice";
import { Split } from "../ui/Split";
import { hasEnded, type LabProps } from "./attempt";
import { TimeWarning } from "./Countdown";
import { Ended } from "./Ended";
import { Panels } from "./Panels";
import { Startup } from "./Startup";
import { Tabs } from "./Tabs";

export function Workbench({ attempt, view, shell }: LabProps & { shell: Signal<Shell | null> }) {
  const offline = attempt.offline.value || shell.value?.status.value === "lost";
  const panel = useSignal("editor");
  const chosen = useSignal("terminal");
  const terminal = {
    id: "terminal",
    label: t("Terminal"),
    icon: SquareTerminal,
    content: () => <TerminalPanel path={`${attempt.path}/terminal`} shell={shell} />,
  };
  return (
    <section class="workbench" aria-label={t("Workbench")}>
      {hasEnded(view) ? (
        <Ended attempt={attempt} view={view} />
      ) : view.terminal ? (
        <Split
          name="workbench"
          label={t("Resize the panels and the terminal")}
          stacked
          initial={55}
        >
          <Panels attempt={attempt} view={view} chosen={panel} />
          <div class="terminals">
            <Tabs label={t("Terminals")} tabs={[terminal]} chosen={chosen}>
              <div class="tab-tools">{shell.value && <TerminalTools shell={shell.value} />}</div>
            </Tabs>
          </div>
        </Split>
      ) : (
        <Startup view={view} />
      )}
      {!view.terminal && <ArticleSheet owner={attempt.path} />}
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
