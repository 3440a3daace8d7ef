// Code in lesson text, to be copied, run or written to its file with a click.

import { Copy, FileCode, FilePen, Play } from "lucide-preact";
import { type ComponentChildren, createContext } from "preact";
import { useContext } from "preact/hooks";
import { language as interfaceLanguage, t } from "../i18n";
import { trail } from "../prose/articles";
import { writtenIn } from "../prose/language";
import { Button } from "./Button";
import { copy } from "./clipboard";
import { WriteFile } from "./WriteFile";

/** Runs a command in the terminal. Null where there is none. */
export const RunCommand = createContext<((command: string) => void) | null>(null);

interface Props {
  code: string;
  language?: string;
  runnable?: boolean;
  /** The file that the block can be written to. */
  file?: string;
  /** The code, highlighted. */
  children?: ComponentChildren;
}

export function CodeBlock({ code, language, runnable, file, children }: Props) {
  const run = useContext(RunCommand);
  const write = useContext(WriteFile);
  const command = code.replace(/\n$/, "");
  function writeAndShow(path: string) {
    trail.value = [];
    write?.(path, code);
  }
  return (
    <div class="code-block">
      <div class="code-bar" {...writtenIn(interfaceLanguage)}>
        <span class="code-language">
          {file && <FileCode />}
          <bdi dir="ltr">{file ?? language}</bdi>
        </span>
        <Button kind="quiet" icon={Copy} onClick={() => copy(command)}>
          {t("Copy")}
        </Button>
        {file && write && (
          <Button
            kind="primary"
            icon={FilePen}
            title={t("Make this the whole of {file}", { file })}
            onClick={() => writeAndShow(file)}
          >
            {t("Write to file")}
          </Button>
        )}
        {runnable && run && (
          <Button kind="primary" icon={Play} onClick={() => run(command)}>
            {t("Run")}
          </Button>
        )}
      </div>
      <pre dir="ltr">{children ?? <code>{code}</code>}</pre>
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
