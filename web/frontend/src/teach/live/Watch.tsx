// A student's terminals, to look at but not to type in.

import { Eye } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Socket } from "../../api/socket";
import { t } from "../../i18n";
import { loadFont, newScreen } from "../../terminal/screen";
import type { Shells } from "./types";

const RESET = "\x1bc\x1b[?25h";

export function Watch({ path }: { path: string }) {
  const host = useRef<HTMLDivElement>(null);
  const [wanted, setWanted] = useState("");
  const [shells, setShells] = useState<Shells | null>(null);
  useEffect(() => {
    const address = `${path}?${new URLSearchParams({ shell: wanted })}`;
    const mirrored = loadFont().then(
      () => host.current && mirror(host.current, address, setShells),
    );
    return () => void mirrored.then((stop) => stop?.());
  }, [path, wanted]);
  return (
    <div class="watch">
      <div class="watch-bar">
        <p role="status">
          <Eye />
          {!shells && t("Connecting…")}
          {shells?.shown && t("You can't type here. The student is told that you are watching.")}
          {shells && !shells.shown && t("The student has no terminal open.")}
        </p>
        {shells &&
          shells.shells.length > 1 &&
          shells.shells.map(({ name }, index) => (
            <button
              key={name}
              type="button"
              class="tally"
              aria-pressed={name === shells.shown}
              onClick={() => setWanted(name)}
            >
              {t("Terminal {number}", { number: index + 1 })}
            </button>
          ))}
      </div>
      <div ref={host} class="watch-screen" dir="ltr" />
    </div>
  );
}

/** Draws at the student's size, since programs place their text by row and column. */
function mirror(host: HTMLElement, path: string, listed: (shells: Shells | null) => void) {
  const screen = newScreen({ disableStdin: true, fontSize: 13 });
  screen.attachCustomKeyEventHandler(() => false);
  screen.open(host);
  // The student's screen may be larger than this one. The text area follows the cursor.
  screen.onCursorMove(() => screen.textarea?.scrollIntoView({ block: "nearest" }));
  const socket = new Socket<Shells>(() => path, {
    opened: () => screen.write(RESET),
    bytes: (bytes) => screen.write(bytes),
    frame(frame) {
      if (frame.type !== "shells") return;
      const shown = frame.shells.find((each) => each.name === frame.shown);
      if (shown) screen.resize(shown.columns, shown.rows);
      listed(frame);
    },
    lost: () => listed(null),
  });
  return () => {
    socket.close();
    screen.dispose();
  };
}
