// An attempt's terminals, and which of them is in front.

import { computed, signal } from "@preact/signals";
import { asProblem, call } from "../api/http";
import { t } from "../i18n";
import { toast } from "../ui/Toast";
import type { Hooks } from "./link";
import { Shell } from "./shell";

/** The terminal that is always there: when its shell ends, another takes its place. */
export const FIRST = "main";

export class Terminals {
  readonly names = signal<readonly string[]>([FIRST]);
  readonly chosen = signal(FIRST);
  private readonly shells = signal<ReadonlyMap<string, Shell>>(new Map());
  readonly front = computed(() =>
    this.shells.value.get(this.names.value.includes(this.chosen.value) ? this.chosen.value : FIRST),
  );
  /** The terminal that this page has just opened, and that is to get the focus. */
  private awaited?: string;
  private closing?: string;

  constructor(
    private readonly attempt: string,
    private readonly beforeEnter: Hooks["beforeEnter"],
  ) {}

  /** Draws a terminal in `element` until the returned function is called. */
  show(name: string, element: HTMLElement): () => void {
    const path = `${this.attempt}/terminal?name=${name}`;
    const exited = (code: number) => this.exited(name, code);
    const shell = new Shell(element, path, { beforeEnter: this.beforeEnter, exited });
    this.shells.value = new Map(this.shells.value).set(name, shell);
    const idle = name === FIRST && document.activeElement === document.body;
    if (idle || name === this.awaited) shell.focus();
    if (name === this.awaited) this.awaited = undefined;
    return () => {
      this.shells.value = new Map([...this.shells.value].filter(([, each]) => each !== shell));
      shell.close();
    };
  }

  shell(name: string): Shell | undefined {
    return this.shells.value.get(name);
  }

  async open(): Promise<void> {
    try {
      const { name } = await call<{ name: string }>("POST", `${this.attempt}/terminals`);
      if (!this.names.value.includes(name)) this.names.value = [...this.names.value, name];
      this.chosen.value = name;
      if (this.shell(name)) this.focus();
      else this.awaited = name;
      this.closing = undefined;
    } catch (error) {
      toast(asProblem(error).message);
    }
  }

  async close(name: string): Promise<void> {
    this.closing = name;
    try {
      await call("DELETE", `${this.attempt}/terminals/${name}`);
      this.remove(name);
      this.focus();
    } catch (error) {
      toast(asProblem(error).message);
    }
  }

  /** A new sandbox has the first terminal alone. */
  reset(): void {
    this.names.value = [FIRST];
    this.chosen.value = FIRST;
  }

  /** Says what happened, and whether a new shell is wanted in the same place. */
  private exited(name: string, code: number): boolean {
    if (name === FIRST) {
      toast(
        code
          ? t(
              "The shell ended with status {code}, so here is a new one. Your files are as you left them.",
              { code },
            )
          : t("The shell ended, so here is a new one. Your files are as you left them."),
      );
      return true;
    }
    if (this.shell(name)?.focused) this.focus();
    if (name !== this.closing) {
      toast(
        t("Terminal {name} closed, because its shell ended. Your files are as you left them.", {
          name,
        }),
        {
          label: t("New terminal"),
          run: () => this.open(),
        },
      );
    }
    this.remove(name);
    return false;
  }

  private remove(name: string): void {
    this.names.value = this.names.value.filter((each) => each !== name);
    if (this.chosen.value === name) this.chosen.value = FIRST;
  }

  /** A terminal can take the focus only once it is drawn in front. */
  private focus(): void {
    requestAnimationFrame(() => this.front.value?.focus());
  }
}
