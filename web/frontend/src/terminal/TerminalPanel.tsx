// The lower half of the workbench: the terminals, behind their tabs.

import { Plus, SquareTerminal, X } from "lucide-preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../i18n";
import { Tabs } from "../lab/Tabs";
import { Dialog } from "../ui/Dialog";
import { IconButton } from "../ui/IconButton";
import { loadFont } from "./screen";
import { TerminalTools } from "./TerminalTools";
import { FIRST, type Terminals } from "./terminals";

export function TerminalPanel({ terminals }: { terminals: Terminals }) {
  const [names, shell] = [terminals.names.value, terminals.front.value];
  const tabs = names.map((name) => ({
    id: name,
    label: name === FIRST ? t("Terminal") : t("Terminal {name}", { name }),
    icon: SquareTerminal,
    content: () => <Host terminals={terminals} name={name} />,
  }));
  const chosen = terminals.chosen.value;
  return (
    <div class="terminals">
      <Tabs label={t("Terminals")} tabs={tabs} chosen={terminals.chosen}>
        <IconButton label={t("New terminal")} icon={Plus} onClick={() => terminals.open()} />
        {chosen !== FIRST && names.includes(chosen) && (
          <Close terminals={terminals} name={chosen} />
        )}
        <div class="tab-tools">{shell && <TerminalTools shell={shell} />}</div>
      </Tabs>
    </div>
  );
}

interface Props {
  terminals: Terminals;
  name: string;
}

function Host({ terminals, name }: Props) {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    let wanted = true;
    let close: (() => void) | undefined;
    void loadFont().then(() => {
      if (wanted && element.current) close = terminals.show(name, element.current);
    });
    return () => {
      wanted = false;
      close?.();
    };
  }, [terminals, name]);
  const status = terminals.shell(name)?.status.value;
  return <div ref={element} class="terminal-host" dir="ltr" data-status={status} />;
}

function Close({ terminals, name }: Props) {
  const [asking, setAsking] = useState(false);
  function answered(answer: string) {
    setAsking(false);
    if (answer === "yes") void terminals.close(name);
  }
  return (
    <>
      <IconButton
        label={t("Close this terminal")}
        icon={X}
        onClick={() => (terminals.shell(name)?.ready ? terminals.close(name) : setAsking(true))}
      />
      {asking && (
        <Dialog title={t("Close this terminal?")} onClose={answered}>
          <p>
            {t(
              "A command is running in it, and will be killed. Terraform may then not record what it has made: Ctrl+C stops it safely.",
            )}
          </p>
          <div class="buttons">
            <button type="submit" class="button">
              {t("Cancel")}
            </button>
            <button type="submit" class="button danger" value="yes">
              {t("Close it")}
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}
