// The workdir as the rows of a tree.

import { folderOf, nameOf } from "./content";
import type { Folder } from "./files";

export interface Row {
  path: string;
  level: number;
  /** Undefined for a file. */
  expanded?: boolean;
}

/** What editors and the engine keep beside a file only while they run. */
const PASSING = /(^|\/)\.([^/]+\.(sw[a-p]|lock\.info)|planlab-[0-9a-f]+)$/;
const byName = new Intl.Collator("en", { numeric: true }).compare;

/** Folders come first and hidden names last. Only the content of expanded folders is listed. */
export function rowsOf(folder: Folder, isExpanded: (path: string) => boolean): Row[] {
  const children = new Map<string, string[]>();
  const folders = new Set(folder.folders);
  for (const path of [...folders, ...folder.files.keys()]) {
    const siblings = children.get(folderOf(path)) ?? [];
    if (!PASSING.test(path)) siblings.push(path);
    children.set(folderOf(path), siblings);
  }
  const rank = (path: string) => (nameOf(path)[0] === "." ? 2 : 0) + (folders.has(path) ? 0 : 1);
  const rows: Row[] = [];
  function add(above: string, level: number) {
    const paths = children.get(above) ?? [];
    for (const path of paths.sort((a, b) => rank(a) - rank(b) || byName(a, b))) {
      const expanded = folders.has(path) ? isExpanded(path) : undefined;
      rows.push({ path, level, expanded });
      if (expanded) add(`${path}/`, level + 1);
    }
  }
  add("", 1);
  return rows;
}
