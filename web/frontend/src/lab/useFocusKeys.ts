// Keys that move the focus between the guide, the editor and the terminal.

import { useEffect } from "preact/hooks";
import { isPaneSwitch, isTyping } from "../terminal/keys";
import type { Bench } from "./bench";
import { focusGuide } from "./Guide";

const TAKES_TEXT = "dialog, textarea, select, input:not([type=radio], [type=checkbox]), .cm-editor";

export function useFocusKeys(bench: Bench): void {
  useEffect(() => {
    const route = (event: KeyboardEvent) => {
      const shell = bench.terminals.front.value;
      if (!shell) return;
      if (isPaneSwitch(event)) {
        event.preventDefault();
        if (event.shiftKey) bench.focusEditor();
        else if (shell.focused) focusGuide();
        else shell.focus();
      } else if (
        isTyping(event) &&
        !event.defaultPrevented &&
        !document.activeElement?.closest(TAKES_TEXT)
      ) {
        // After a click on Check, the next command would be lost, and its space would press Next.
        shell.focus();
      }
    };
    addEventListener("keydown", route);
    return () => removeEventListener("keydown", route);
  }, [bench]);
}
