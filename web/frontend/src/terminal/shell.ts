// One terminal on the page, and what the rest of the page may do with it.

import type { ReadonlySignal } from "@preact/signals";
import type { Terminal } from "@xterm/xterm";
import { t } from "../i18n";
import { dismissToast, toast } from "../ui/Toast";
import { guardAgainstClosing } from "./guard";
import { bindKeys, controlCharacter } from "./keys";
import { type Hooks, Link, type Status } from "./link";
import { Prompt } from "./prompt";
import { openScreen } from "./screen";

/** How long a clicked command waits for a quick one before it to end. */
const PATIENCE_MS = 1000;
const SCREEN_READER = "screen-reader";

export class Shell {
  readonly status: ReadonlySignal<Status>;
  private readonly screen: Terminal;
  private readonly link: Link;
  private readonly prompt: Prompt;
  private readonly open = new AbortController();
  private queue = Promise.resolve();

  constructor(element: HTMLElement, path: string, hooks: Hooks) {
    this.screen = openScreen(element);
    this.screen.options.screenReaderMode = localStorage.getItem(SCREEN_READER) === "true";
    this.prompt = new Prompt(this.screen);
    this.link = new Link(this.screen, path, hooks);
    this.status = this.link.status;
    bindKeys(this.screen);
    guardAgainstClosing(this, this.open.signal);
  }

  close(): void {
    this.open.abort();
    this.link.close();
    this.screen.dispose();
  }

  get focused(): boolean {
    return document.activeElement === this.screen.textarea;
  }

  focus(): void {
    this.screen.focus();
  }

  get screenReader(): boolean {
    return Boolean(this.screen.options.screenReaderMode);
  }

  set screenReader(on: boolean) {
    this.screen.options.screenReaderMode = on;
    localStorage.setItem(SCREEN_READER, String(on));
  }

  pressControl(letter: string): void {
    this.screen.input(controlCharacter(letter));
    this.focus();
  }

  /** Runs `command` at the shell's prompt, and asks before it types into anything else. */
  readonly run = (command: string): void => {
    this.focus();
    const giveUp = performance.now() + PATIENCE_MS;
    this.queue = this.queue.then(async () => {
      while (!this.ready && performance.now() < giveUp) {
        await new Promise((resolve) => setTimeout(resolve, 25));
      }
      if (this.open.signal.aborted) return;
      if (!this.ready) return this.decline(command);
      dismissToast();
      // Cuts what was half typed, which Ctrl+Y brings back.
      this.screen.input(controlCharacter("e") + controlCharacter("u"));
      this.enter(command);
    });
  };

  /** Whether the shell is waiting at its prompt. */
  get ready(): boolean {
    return this.status.value === "live" && this.prompt.waiting;
  }

  private enter(command: string): void {
    // As a paste, tabs don't complete, and no line is read as input by the command before it.
    // Enter inside a paste would only be text, so it follows on its own.
    this.screen.paste(command.replace(/[^\P{Cc}\t\n]/gu, "").trimEnd());
    this.screen.input("\r");
    this.focus();
  }

  private decline(command: string): void {
    if (this.status.value !== "live") {
      toast(t("Not run: the terminal is not connected."));
    } else if (this.prompt.fullScreen) {
      toast(t("Not run: an editor or viewer is open in the terminal. Close it first."));
    } else {
      toast(t("Not run: the terminal is busy. Let its command end, or stop it with Ctrl+C."), {
        label: t("Type it anyway"),
        run: () => this.open.signal.aborted || this.enter(command),
      });
    }
  }
}
