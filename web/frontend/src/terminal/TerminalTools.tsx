// Buttons for the keys that a browser or a tablet withholds, and the list of shortcuts.

import { Keyboard } from "lucide-preact";
import { useState } from "preact/hooks";
import { t } from "../i18n";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { MAC } from "./keys";
import type { Shell } from "./shell";

export function TerminalTools({ shell }: { shell: Shell }) {
  const [listing, setListing] = useState(false);
  return (
    <>
      <Button
        kind="quiet"
        title={t("Stop the running command")}
        onClick={() => shell.pressControl("c")}
      >
        <kbd>Ctrl+C</kbd>
      </Button>
      <Button
        kind="quiet"
        title={t("Send Ctrl+W, which the browser keeps for itself")}
        onClick={() => shell.pressControl("w")}
      >
        <kbd>Ctrl+W</kbd>
      </Button>
      <Button kind="quiet" icon={Keyboard} onClick={() => setListing(true)}>
        {t("Keys")}
      </Button>
      {listing && <Shortcuts shell={shell} onClose={() => setListing(false)} />}
    </>
  );
}

function Shortcuts({ shell, onClose }: { shell: Shell; onClose(): void }) {
  const shortcuts = [
    ["Shift+Tab", t("Leave the terminal")],
    ["Ctrl+`", t("Switch between the terminal and the lesson")],
    [MAC ? "⌘C" : "Ctrl+Shift+C", t("Copy what is selected")],
    [MAC ? "⌘V" : "Ctrl+V", t("Paste")],
    ["Ctrl+C", t("Stop the running command")],
    [MAC ? "Ctrl+W" : "Ctrl+Alt+W", t("Search in nano, or delete a word in the shell")],
    ["Shift+PageUp", t("Scroll back")],
    ["Ctrl+Shift+`", t("Go to the editor")],
    ["Esc, Tab", t("Leave the editor")],
    [MAC ? "⌘F" : "Ctrl+F", t("Find and replace in the editor")],
    [MAC ? "⇧⌥F" : "Shift+Alt+F", t("Format the file")],
  ];
  return (
    <Dialog title={t("Keys")} onClose={onClose}>
      <dl class="shortcuts">
        {shortcuts.map(([keys, effect]) => (
          <div key={keys}>
            <dt>{effect}</dt>
            <dd>
              <kbd>{keys}</kbd>
            </dd>
          </div>
        ))}
      </dl>
      <label class="setting">
        <input
          type="checkbox"
          checked={shell.screenReader}
          onChange={(event) => {
            shell.screenReader = event.currentTarget.checked;
          }}
        />
        {t("Let a screen reader read the terminal")}
      </label>
      <div class="buttons">
        <button type="submit" class="button">
          {t("Close")}
        </button>
      </div>
    </Dialog>
  );
}
