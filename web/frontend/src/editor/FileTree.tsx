// The workdir's files and folders, and the buttons that change them.

import { useComputed, useSignal } from "@preact/signals";
import {
  ChevronDown,
  ChevronRight,
  File,
  FileCode,
  FileLock,
  FilePlus,
  FolderPlus,
  Pencil,
  Trash2,
} from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { plural, t } from "../i18n";
import { IconButton } from "../ui/IconButton";
import { folderOf, isHcl, isState, nameOf } from "./content";
import { type Errand, FileDialog } from "./FileDialog";
import type { Files } from "./files";
import { type Row, rowsOf } from "./rows";

const MAX_ROWS = 500;
/** With no more files than this, folders start out expanded. */
const FEW = 30;

export function FileTree({ files, onOpen }: { files: Files; onOpen(path: string): void }) {
  const tree = useRef<HTMLDivElement>(null);
  const toggled = useSignal<ReadonlyMap<string, boolean>>(new Map());
  const chosen = useSignal("");
  const errand = useSignal<Errand | null>(null);
  const all = useComputed(() => {
    const folder = files.folder.value;
    const usually = (path: string) => (folder?.files.size ?? 0) <= FEW && nameOf(path)[0] !== ".";
    return folder ? rowsOf(folder, (path) => toggled.value.get(path) ?? usually(path)) : [];
  }).value;
  const rows = all.slice(0, MAX_ROWS);
  const selected = rows.find((row) => row.path === chosen.value);
  const changeable = selected && !isState(selected.path) ? selected : undefined;

  const front = files.front.value?.path;
  useEffect(() => void (front && reveal(front)), [front]);

  function reveal(path: string) {
    const above = [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
    toggled.value = new Map([...toggled.value, ...above.map((each) => [each, true] as const)]);
    chosen.value = path;
  }

  function activate({ path, expanded }: Row) {
    chosen.value = path;
    if (expanded === undefined) onOpen(path);
    else toggled.value = new Map(toggled.value).set(path, !expanded);
  }

  function goTo(row?: Row) {
    if (!row) return;
    chosen.value = row.path;
    (tree.current?.children[rows.indexOf(row)] as HTMLElement | undefined)?.focus();
  }

  function add(kind: "file" | "folder") {
    const path = selected?.expanded === undefined ? (selected?.path ?? "") : `${selected.path}/`;
    errand.value = { kind, path: folderOf(path) };
  }

  function change(kind: "rename" | "delete") {
    if (changeable) errand.value = { kind, path: changeable.path };
  }

  function press(event: KeyboardEvent, row: Row) {
    const at = rows.indexOf(row);
    const parent = rows.find(({ path }) => `${path}/` === folderOf(row.path));
    const action = {
      ArrowDown: () => goTo(rows[at + 1]),
      ArrowUp: () => goTo(rows[at - 1]),
      ArrowRight: () =>
        row.expanded ? goTo(rows[at + 1]) : row.expanded === false && activate(row),
      ArrowLeft: () => (row.expanded ? activate(row) : goTo(parent)),
      Home: () => goTo(rows[0]),
      End: () => goTo(rows.at(-1)),
      Enter: () => activate(row),
      " ": () => activate(row),
      F2: () => change("rename"),
      Delete: () => change("delete"),
    }[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }

  function done(path?: string) {
    const kind = errand.value?.kind;
    errand.value = null;
    if (path) reveal(path);
    if (path && kind === "file") return onOpen(path);
    // The row that had the focus may be gone.
    requestAnimationFrame(() => {
      if (document.activeElement !== document.body) return;
      tree.current?.querySelector<HTMLElement>("[tabindex='0']")?.focus();
    });
  }

  return (
    <div class="file-tree">
      <div class="editor-bar">
        <IconButton label={t("New file")} icon={FilePlus} onClick={() => add("file")} />
        <IconButton label={t("New folder")} icon={FolderPlus} onClick={() => add("folder")} />
        <IconButton
          label={t("Rename")}
          icon={Pencil}
          disabled={!changeable}
          onClick={() => change("rename")}
        />
        <IconButton
          label={t("Delete")}
          icon={Trash2}
          disabled={!changeable}
          onClick={() => change("delete")}
        />
      </div>
      <div ref={tree} role="tree" aria-label={t("Files")} dir="ltr" hidden={!rows.length}>
        {rows.map((row) => (
          <div
            key={row.path}
            role="treeitem"
            title={row.path}
            tabIndex={row === (selected ?? rows[0]) ? 0 : -1}
            aria-level={row.level}
            aria-expanded={row.expanded}
            aria-selected={row === selected}
            style={{ "--level": row.level }}
            onFocus={() => (chosen.value = row.path)}
            onClick={() => activate(row)}
            onKeyDown={(event) => press(event, row)}
          >
            <RowIcon {...row} />
            <span>{nameOf(row.path)}</span>
          </div>
        ))}
      </div>
      {all.length > MAX_ROWS && (
        <small>
          {plural(
            "{count} more is not shown.",
            "{count} more are not shown.",
            all.length - MAX_ROWS,
          )}
        </small>
      )}
      {errand.value && <FileDialog files={files} errand={errand.value} onDone={done} />}
    </div>
  );
}

function RowIcon({ path, expanded }: Row) {
  if (expanded !== undefined) return expanded ? <ChevronDown /> : <ChevronRight />;
  if (isState(path)) return <FileLock />;
  return isHcl(path) ? <FileCode class="hcl" /> : <File />;
}
