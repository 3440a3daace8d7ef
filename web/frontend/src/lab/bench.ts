// The workbench's state. It outlives a sandbox, so that unsaved text does.

import { signal } from "@preact/signals";
import { createContext } from "preact";
import { Socket } from "../api/socket";
import { Files } from "../editor/files";
import { Terminals } from "../terminal/terminals";

const HOME = /^\/home\/[^/]+\//;

export class Bench {
  readonly files: Files;
  readonly terminals: Terminals;
  /** The id of the panel in front. */
  readonly panel = signal("editor");

  constructor(
    private readonly path: string,
    workdir: string,
  ) {
    this.files = new Files(path, workdir.replace(HOME, ""));
    this.terminals = new Terminals(path, () => this.files.flush());
  }

  /** Follows the sandbox's files and terminals until the returned function is called. */
  follow(): () => void {
    const socket = new Socket<{ type: "workbench"; terminals: string[] }>(
      () => `${this.path}/workbench`,
      {
        frame: (frame) => {
          if (frame.type !== "workbench") return;
          this.terminals.names.value = frame.terminals;
          void this.files.refresh();
        },
        lost: () => {},
      },
    );
    return () => {
      socket.close();
      this.terminals.reset();
    };
  }

  /** Looks after unsaved text until the returned function is called. */
  guard(): () => void {
    const ask = (event: BeforeUnloadEvent) => {
      if (this.files.unsaved.value.some((file) => file.atRisk)) event.preventDefault();
    };
    addEventListener("beforeunload", ask);
    return () => {
      removeEventListener("beforeunload", ask);
      this.files.leave();
    };
  }

  readonly write = (path: string, text: string): void => {
    this.panel.value = "editor";
    this.files.write(path, text);
  };

  focusEditor(): void {
    this.panel.value = "editor";
    requestAnimationFrame(() => {
      const text = document.querySelector<HTMLElement>(".file-pane:not([hidden]) .cm-content");
      (text ?? document.getElementById("tab-editor"))?.focus();
    });
  }
}

export const CurrentBench = createContext<Bench | null>(null);
