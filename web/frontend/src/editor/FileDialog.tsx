// Asks for a name, or for leave to delete, and then does it.

import { useSignal } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { asProblem } from "../api/http";
import { t } from "../i18n";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Message } from "../ui/Message";
import { folderOf, isState, isWithin } from "./content";
import type { Files } from "./files";

export interface Errand {
  kind: "file" | "folder" | "rename" | "delete";
  /** What is renamed or deleted, or how a new path begins. */
  path: string;
}

interface Props {
  files: Files;
  errand: Errand;
  /** Gets the path that was made, if one was. */
  onDone(path?: string): void;
}

export function FileDialog({ files, errand: { kind, path }, onDone }: Props) {
  const field = useRef<HTMLInputElement>(null);
  const buttons = useRef<HTMLDivElement>(null);
  const refusal = useSignal("");
  const busy = useSignal(false);
  // The student agrees to delete the file as it was when they were asked.
  const listed = useMemo(() => files.folder.value?.files, []);
  const holdsState = [...(listed?.keys() ?? [])].some(
    (each) => isWithin(each, path) && isState(each),
  );
  const [title, verb] = {
    file: [t("New file"), t("Create")],
    folder: [t("New folder"), t("Create")],
    rename: [t("Rename or move {file}", { file: path }), t("Rename")],
    delete: [t("Delete {file}?", { file: path }), t("Delete it")],
  }[kind];

  useLayoutEffect(() => field.current?.setSelectionRange(folderOf(path).length, path.length), []);

  const close = (made = "") => buttons.current?.closest("dialog")?.close(made);

  async function submit() {
    const name = (field.current?.value ?? "").trim().replace(/^(\.\/)+|\/+$/g, "");
    if (busy.value) return;
    if (kind === "rename" && name === path) return close();
    if (kind !== "delete" && name.split("/").some((part) => /^\.{0,2}$/.test(part))) {
      refusal.value = t("Give a path inside this folder, such as `main.tf` or `modules/network`.");
      return;
    }
    busy.value = true;
    try {
      if (kind === "file") await files.create(name);
      else if (kind === "folder") await files.makeFolder(name);
      else if (kind === "rename") await files.move(path, name);
      else await files.remove(path, listed?.get(path)?.version);
      close(name);
    } catch (error) {
      refusal.value = asProblem(error).message;
    }
    busy.value = false;
  }

  function enter(event: KeyboardEvent) {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    void submit();
  }

  return (
    <Dialog title={title ?? ""} onClose={(made) => onDone(made || undefined)}>
      {kind !== "delete" ? (
        <input
          ref={field}
          type="text"
          class="path-field"
          dir="ltr"
          aria-label={t("Path")}
          autocapitalize="off"
          autocomplete="off"
          spellcheck={false}
          defaultValue={path}
          onKeyDown={enter}
        />
      ) : holdsState ? (
        <p>{t("It holds a state file. Terraform will forget the resources that it lists.")}</p>
      ) : listed?.has(path) ? (
        <p>{t("The file is deleted for good.")}</p>
      ) : (
        <p>{t("The folder and all that it holds are deleted for good.")}</p>
      )}
      <div role="alert" class="path-refusal">
        {refusal.value && <Message text={refusal.value} />}
      </div>
      <div ref={buttons} class="buttons">
        <Button onClick={() => close()}>{t("Cancel")}</Button>
        <Button kind={kind === "delete" ? "danger" : "primary"} busy={busy.value} onClick={submit}>
          {verb}
        </Button>
      </div>
    </Dialog>
  );
}
