// The row of open files.

import { X } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../i18n";
import { along } from "../ui/arrows";
import { nameOf } from "./content";
import type { OpenFile } from "./file";
import type { Files } from "./files";

export function FileTabs({ files, onChoose }: { files: Files; onChoose(file: OpenFile): void }) {
  const row = useRef<HTMLUListElement>(null);
  const [tabs, front] = [files.tabs.value, files.front.value];
  const current = () => row.current?.querySelector<HTMLElement>("[aria-current=true]");
  useLayoutEffect(() => {
    // The row narrows once the file has loaded, when the buttons beside it appear.
    const sizes = new ResizeObserver(() =>
      current()?.parentElement?.scrollIntoView({ block: "nearest", inline: "nearest" }),
    );
    if (row.current) sizes.observe(row.current);
    return () => sizes.disconnect();
  }, [front]);

  function step(event: KeyboardEvent) {
    const next = along(tabs, front, event);
    if (!next) return;
    files.front.value = next;
    row.current?.children[tabs.indexOf(next)]?.querySelector("button")?.focus();
  }

  async function close(file: OpenFile) {
    await files.close(file);
    requestAnimationFrame(() => document.activeElement === document.body && current()?.focus());
  }

  function label({ path }: OpenFile): string {
    const namesakes = tabs.filter((other) => nameOf(other.path) === nameOf(path));
    return namesakes.length > 1 ? path : nameOf(path);
  }

  return (
    <ul ref={row} class="file-tabs" aria-label={t("Open files")} onKeyDown={step}>
      {tabs.map((file) => (
        <li key={file.path} class={file.draft.value ? "unsaved" : ""}>
          <button
            type="button"
            dir="ltr"
            title={file.path}
            tabIndex={file === front ? 0 : -1}
            aria-current={file === front}
            onClick={() => onChoose(file)}
          >
            {label(file)}
          </button>
          <button
            type="button"
            class="file-close"
            tabIndex={file === front ? 0 : -1}
            aria-label={t("Close {file}", { file: file.path })}
            onClick={() => close(file)}
          >
            <X />
          </button>
        </li>
      ))}
    </ul>
  );
}
