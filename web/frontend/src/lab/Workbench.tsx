// The working side of the page: its panels while there is a sandbox, and otherwise why there is none.

import { FilePen, WifiOff } from "lucide-preact";
import { language, t } from "../i18n";
import { ArticleSheet } from "../prose/ArticleSheet";
import { TerminalPanel } from "../terminal/TerminalPanel";
import { Message } from "../ui/Message";
import { Notice } from "../ui/Notice";
import { Split } from "../ui/Split";
import { hasEnded, type LabProps } from "./attempt";
import type { Bench } from "./bench";
import { TimeWarning } from "./Countdown";
import { Ended } from "./Ended";
import { Panels } from "./Panels";
import { Startup } from "./Startup";

export function Workbench({ attempt, view, bench }: LabProps & { bench: Bench }) {
  const offline = attempt.offline.value || bench.terminals.front.value?.status.value === "lost";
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
          <Panels attempt={attempt} view={view} chosen={bench.panel} />
          <TerminalPanel terminals={bench.terminals} />
        </Split>
      ) : (
        <Startup view={view} />
      )}
      {!view.terminal && <ArticleSheet owner={attempt.path} />}
      <div class="alerts" role="alert">
        {offline ? (
          <div class="offline">
            <Notice tone="warning" icon={WifiOff} title={t("Connection lost. Reconnecting…")}>
              {t("Your work is kept. Keys that you press in the terminal now are not sent.")}
            </Notice>
          </div>
        ) : (
          <TimeWarning attempt={attempt} view={view} />
        )}
        {hasEnded(view) && <Unsaved bench={bench} />}
      </div>
    </section>
  );
}

function Unsaved({ bench }: { bench: Bench }) {
  const paths = bench.files.unsaved.value.map((file) => `\`${file.path}\``);
  if (!paths.length) return null;
  const files = new Intl.ListFormat(language).format(paths);
  return (
    <Notice tone="warning" icon={FilePen} title={t("Your text is kept in this browser")}>
      <Message text={t("What you last typed in {files} is saved when you resume.", { files })} />
    </Notice>
  );
}
