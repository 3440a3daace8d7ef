// One open file: its text, or why that can't be shown, and what needs the student's decision.

import type { Signal } from "@preact/signals";
import { Download, GitCompareArrows, Lock, TriangleAlert } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../i18n";
import { Button } from "../ui/Button";
import { Message } from "../ui/Message";
import { Notice } from "../ui/Notice";
import { Loading } from "../ui/Page";
import { isState } from "./content";
import type { FileProblem, Place } from "./disk";
import type { OpenFile } from "./file";
import type { Files } from "./files";
import { Sheet } from "./sheet";

/** A wish for the keyboard's focus, which the file's text grants once it is on screen. */
export type Focusing = Signal<{ file: OpenFile; at?: Place | null } | null>;

interface Props {
  files: Files;
  file: OpenFile;
  problems: readonly FileProblem[];
  focusing: Focusing;
}

export function FilePane(props: Props) {
  const { files, file } = props;
  const kind = file.draft.value ? "text" : file.saved.value?.kind;
  return (
    <div class="file-pane" hidden={files.front.value !== file}>
      <div aria-live="assertive">
        <Alert file={file} />
      </div>
      {kind === "text" ? <Text {...props} /> : <Substitute {...props} />}
    </div>
  );
}

function Text({ files, file, problems, focusing }: Props) {
  const element = useRef<HTMLDivElement>(null);
  const sheet = useRef<Sheet>(null);
  useLayoutEffect(() => {
    sheet.current = new Sheet(file, element.current as HTMLElement);
    return () => sheet.current?.close();
  }, [file]);
  useEffect(() => void sheet.current?.mark(problems), [problems]);
  const wish = focusing.value;
  useLayoutEffect(() => {
    if (wish?.file !== file || files.front.value !== file) return;
    focusing.value = null;
    sheet.current?.focus(wish.at);
  });
  return <div ref={element} class="sheet" dir="ltr" onFocusOut={() => file.save()} />;
}

function Alert({ file }: { file: OpenFile }) {
  const problem = file.problem.value;
  if (file.conflict.value) return <Conflict file={file} />;
  if (problem && file.draft.value) {
    return (
      <Notice tone="warning" icon={TriangleAlert} title={t("Your text is kept in this browser")}>
        <Message text={problem.message} />
      </Notice>
    );
  }
  if (!isState(file.path)) return null;
  return (
    <Notice tone="calm" icon={Lock} title={t("Read only")}>
      <Message text={t("Terraform writes this file. To change it, use `terraform state`.")} />
    </Notice>
  );
}

function Conflict({ file }: { file: OpenFile }) {
  const deleted = file.saved.value?.kind === "missing";
  return (
    <Notice
      tone="warning"
      icon={GitCompareArrows}
      title={
        deleted
          ? t("This file was deleted while you were typing")
          : t("This file changed while you were typing")
      }
      action={
        <div class="buttons">
          <Button onClick={() => file.keepMine()}>{t("Keep mine")}</Button>
          <Button onClick={() => file.takeSaved()}>
            {deleted ? t("Leave it deleted") : t("Take the file's")}
          </Button>
        </div>
      }
    >
      {deleted
        ? t("Your text is not saved yet.")
        : t("Struck-out lines are the file's, and green lines are yours.")}
    </Notice>
  );
}

function Substitute({ files, file }: Props) {
  const { problem, lastText } = file;
  switch (file.saved.value?.kind) {
    case "missing":
      return (
        <Blank text={t("`{file}` is no longer there.", { file: file.path })}>
          {lastText !== undefined && file.editable && (
            <Button onClick={() => file.edit(lastText)}>{t("Bring it back")}</Button>
          )}
          <Button onClick={() => files.close(file)}>{t("Close the tab")}</Button>
        </Blank>
      );
    case "binary":
    case "large":
      return (
        <Blank
          text={
            file.saved.value.kind === "large"
              ? t("This file is larger than 1 MiB. Open it in the terminal, or download it.")
              : t("This file is not UTF-8 text, so editing it here would damage it.")
          }
        >
          <a class="button" href={files.disk.address(file.path)} download>
            <Download />
            {t("Download it")}
          </a>
        </Blank>
      );
    default:
      if (!problem.value) return <Loading />;
      return (
        <Blank text={problem.value.message}>
          <Button onClick={() => files.refresh()}>{t("Try again")}</Button>
        </Blank>
      );
  }
}

export function Blank({ text, children }: { text: string; children?: ComponentChildren }) {
  return (
    <div class="placard">
      <p>
        <Message text={text} />
      </p>
      <div class="buttons">{children}</div>
    </div>
  );
}
