// The place on the page where a terminal lives.

import type { Signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { loadFont } from "./screen";
import { Shell } from "./shell";

/** Holds its Shell in `shell` for as long as it is on the page. */
export function TerminalPanel({ path, shell }: { path: string; shell: Signal<Shell | null> }) {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    let wanted = true;
    void loadFont().then(() => {
      if (!wanted || !element.current) return;
      shell.value = new Shell(element.current, path);
      if (document.activeElement === document.body) shell.value.focus();
    });
    return () => {
      wanted = false;
      shell.value?.close();
      shell.value = null;
    };
  }, [path, shell]);
  return (
    <div ref={element} class="terminal-host" dir="ltr" data-status={shell.value?.status.value} />
  );
}
