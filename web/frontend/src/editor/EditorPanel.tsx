// The editor: the files, their tabs, and the one in front.

import { useSignal } from "@preact/signals";
import { Check, Undo2, WandSparkles } from "lucide-preact";
import { useContext, useRef } from "preact/hooks";
import { asProblem } from "../api/http";
import { t } from "../i18n";
import { type Bench, CurrentBench } from "../lab/bench";
import type { PanelProps } from "../lab/panelList";
import { Button } from "../ui/Button";
import { IconButton } from "../ui/IconButton";
import { Loading, Spinner } from "../ui/Page";
import { Split } from "../ui/Split";
import { toast } from "../ui/Toast";
import { isHcl } from "./content";
import type { FileProblem, Place } from "./disk";
import { Blank, FilePane, type Focusing } from "./FilePane";
import { FileTabs } from "./FileTabs";
import { FileTree } from "./FileTree";
import type { OpenFile } from "./file";
import type { Files } from "./files";
import { Problems } from "./Problems";
import { configuration, useProblems } from "./useProblems";

export function EditorPanel({ front }: PanelProps) {
  const { files } = useContext(CurrentBench) as Bench;
  return files.folder.value ? <Editor files={files} front={front} /> : <Loading />;
}

function Editor({ files, front }: { files: Files; front: boolean }) {
  const file = files.front.value;
  const focusing: Focusing = useSignal(null);
  const formatting = useSignal(false);
  const visited = useSignal(false);
  const untouched = useRef(configuration(files)).current === configuration(files);
  const { problems, state } = useProblems(files, front && (visited.value || !untouched)).value;
  const formattable = file && isHcl(file.path) && file.saved.value?.kind === "text";

  function show(path: string, at?: Place | null) {
    focusing.value = { file: files.open(path), at };
  }

  function goTo({ path, version, start }: FileProblem) {
    if (!path) return;
    const { draft, saved } = files.open(path);
    const moved = draft.value || (saved.value && saved.value.version !== version);
    show(path, start && moved ? { ...start, column: 1 } : start);
  }

  async function tidy() {
    if (!formattable || formatting.value) return;
    formatting.value = true;
    await format(files, file);
    formatting.value = false;
  }

  function press(event: KeyboardEvent) {
    // The place of a key stands in for its letter on layouts that have no Latin ones.
    const letter = /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() : event.code.slice(3);
    const is = (wanted: string) => letter.toLowerCase() === wanted;
    if ((event.ctrlKey || event.metaKey) && !event.altKey && is("s")) void file?.save();
    else if (event.altKey && event.shiftKey && !event.ctrlKey && is("f")) void tidy();
    else return;
    event.preventDefault();
  }

  return (
    <div class="editor" onKeyDownCapture={press} onFocusIn={() => (visited.value = true)}>
      <Split name="files" label={t("Resize the list of files")} initial={23}>
        <FileTree files={files} onOpen={show} />
        <div class="editor-main">
          <div class="editor-bar">
            <FileTabs files={files} onChoose={({ path }) => show(path)} />
            {file && <Status file={file} checking={state === "checking"} />}
            {file && file.earlier.value.length > 0 && (
              <IconButton
                label={t("Bring back the text that was replaced")}
                icon={Undo2}
                onClick={() => file.undoReplacement()}
              />
            )}
            {formattable && (
              <Button kind="quiet" icon={WandSparkles} busy={formatting.value} onClick={tidy}>
                {t("Format")}
              </Button>
            )}
          </div>
          {files.tabs.value.map((each) => (
            <FilePane key={each.path} {...{ files, problems, focusing }} file={each} />
          ))}
          {!file && <Blank text={t("No file is open. Choose one from the list, or make one.")} />}
          <Problems problems={problems} onChoose={goTo} />
        </div>
      </Split>
    </div>
  );
}

function Status({ file, checking }: { file: OpenFile; checking: boolean }) {
  const stuck = file.conflict.value || file.problem.value;
  if (file.draft.value) {
    return <small class="save-state">{stuck ? t("Not saved") : t("Saving…")}</small>;
  }
  if (!file.editable || file.saved.value?.kind !== "text") return null;
  return (
    <small class="save-state" title={checking ? t("Looking for problems") : undefined}>
      {checking ? <Spinner /> : <Check />}
      {t("Saved")}
    </small>
  );
}

async function format(files: Files, file: OpenFile): Promise<void> {
  await files.flush();
  const saved = file.saved.value;
  if (!saved || file.draft.value) return;
  try {
    const { kind, text } = await files.disk.formatted(file.path, saved.version);
    // What was typed meanwhile is worth more than the layout.
    if (kind !== "text" || file.text.value !== saved.text) return;
    if (text === saved.text) return toast(t("This file is already formatted."));
    file.edit(text);
    await file.save();
  } catch (error) {
    toast(asProblem(error).message);
  }
}
