// Keys that move the focus between the guide and the terminal.

import { useEffect } from "preact/hooks";
import { isPaneSwitch, isTyping } from "../terminal/keys";
import type { Shell } from "../terminal/shell";
import { focusGuide } from "./Guide";

const TAKES_TEXT = "dialog, textarea, input[type=text], [contenteditable]";

export function useFocusKeys(shell: Shell | null): void {
  useEffect(() => {
    if (!shell) return;
    const route = (event: KeyboardEvent) => {
      if (isPaneSwitch(event)) {
        event.preventDefault();
        if (shell.focused) focusGuide();
        else shell.focus();
      } else if (isTyping(event) && !document.activeElement?.closest(TAKES_TEXT)) {
        // After a click on Check, the next command would be lost, and its space would press Next.
        shell.focus();
      }
    };
    addEventListener("keydown", route);
    return () => removeEventListener("keydown", route);
  }, [shell]);
}
