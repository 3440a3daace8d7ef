// Keeps Ctrl+W, which searches in nano and deletes a word in bash, from closing the tab unasked.

import { t } from "../i18n";
import { toast } from "../ui/Toast";
import { MAC } from "./keys";
import type { Shell } from "./shell";

/**
 * A page never sees Ctrl+W, but it does see Control go down first. Leaving in any other way is not
 * questioned, as the shell outlives the page.
 */
export function guardAgainstClosing(shell: Shell, signal: AbortSignal): void {
  if (MAC) return;
  let controlDown = false;
  function track(event: KeyboardEvent | PointerEvent) {
    controlDown = event.ctrlKey;
  }
  function ask(event: BeforeUnloadEvent) {
    if (!controlDown || !shell.focused) return;
    event.preventDefault();
    // This runs once the student has chosen to stay.
    setTimeout(() =>
      toast(
        t("The browser keeps Ctrl+W for itself. Press Ctrl+Alt+W to send it to the terminal."),
        {
          label: t("Send Ctrl+W"),
          run: () => shell.pressControl("w"),
        },
      ),
    );
  }
  for (const type of ["keydown", "keyup", "pointermove"] as const) {
    addEventListener(type, track, { signal, capture: true });
  }
  addEventListener("beforeunload", ask, { signal });
}
