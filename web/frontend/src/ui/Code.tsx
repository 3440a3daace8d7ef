// Code in lesson text, to be copied or run with a click.

import { Copy, Play } from "lucide-preact";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { t } from "../i18n";
import { Button } from "./Button";
import { copy } from "./clipboard";

/** Runs a command in the terminal. Null where there is none. */
export const RunCommand = createContext<((command: string) => void) | null>(null);

export function CodeBlock(props: { code: string; language?: string; runnable: boolean }) {
  const run = useContext(RunCommand);
  const code = props.code.replace(/\n$/, "");
  return (
    <div class="code-block">
      <div class="code-bar">
        <span class="code-language">{props.language}</span>
        <Button kind="quiet" icon={Copy} onClick={() => copy(code)}>
          {t("Copy")}
        </Button>
        {props.runnable && run && (
          <Button kind="primary" icon={Play} onClick={() => run(code)}>
            {t("Run")}
          </Button>
        )}
      </div>
      <pre>
        <code>{code}</code>
      </pre>
    </div>
  );
}

export function InlineCode({ code }: { code: string }) {
  function copyUnlessSelecting() {
    if (!getSelection()?.toString()) void copy(code);
  }
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: a tab stop on each word would bury the controls
    <code class="copyable" title={t("Click to copy")} onClick={copyUnlessSelecting}>
      {code}
    </code>
  );
}
