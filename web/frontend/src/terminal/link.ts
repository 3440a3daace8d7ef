// Carries bytes between a screen and its shell, across lost connections and ended shells.

import { signal } from "@preact/signals";
import type { Terminal } from "@xterm/xterm";
import { Socket } from "../api/socket";
import type { Frame } from "../api/types";

export type Status = "connecting" | "replaying" | "live" | "lost";

export interface Hooks {
  /** What must happen before a line is entered, or null if nothing must. */
  beforeEnter(): Promise<void> | null;
  /** Hears that the shell has ended, and says whether another is wanted. */
  exited(code: number): boolean;
}

const encoder = new TextEncoder();
/** A full reset, which leaves a hidden cursor hidden, and the cursor shown. */
const RESET = encoder.encode("\x1bc\x1b[?25h");
/** Undoes what a program may have left on (alternate screen, mouse, modes), and keeps the text. */
const NEW_SHELL = encoder.encode("\x1b[?1047l\x1b[?1000l\x1b[!p\r\n");
const PASTE_START = "\x1b[200~";
const FRAME_BYTES = 64 * 1024;

export class Link {
  readonly status = signal<Status>("connecting");
  private readonly socket: Socket;
  /** Counts connections, so that what is drawn late is not credited to a newer one. */
  private connection = 0;
  private typedAhead: Uint8Array<ArrayBuffer>[] = [];
  private shellEnded = false;
  /** The last of the keys that wait behind an Enter. */
  private held?: Promise<void>;

  constructor(
    private readonly screen: Terminal,
    path: string,
    private readonly hooks: Hooks,
  ) {
    this.socket = new Socket(() => `${path}&flow=ack&columns=${screen.cols}&rows=${screen.rows}`, {
      opened: () => this.opened(),
      bytes: (bytes) =>
        this.draw(bytes, () => this.socket.send({ type: "ack", bytes: bytes.length })),
      frame: (frame) => this.control(frame),
      lost: () => this.lost(),
    });
    screen.onResize(() => this.sendSize());
    screen.onData((data) => this.isStaleAnswer(data) || this.type(data));
    // Another tab may have given the shell its own size since.
    screen.textarea?.addEventListener("focus", () => this.sendSize());
    screen.onBinary((data) => this.send(Uint8Array.from(data, (byte) => byte.charCodeAt(0))));
  }

  close(): void {
    this.connection += 1;
    this.socket.close();
  }

  private opened(): void {
    this.status.value = "replaying";
    // The same shell's scrollback holds what is on the screen now. A new shell's does not.
    this.screen.write(this.shellEnded ? NEW_SHELL : RESET);
    this.shellEnded = false;
    this.sendSize();
  }

  private control(frame: Frame): void {
    if (frame.type === "replayed") {
      this.draw(new Uint8Array(), () => {
        this.status.value = "live";
        for (const bytes of this.typedAhead.splice(0)) this.send(bytes);
      });
    } else if (frame.type === "exit") {
      this.shellEnded = true;
      this.status.value = "connecting";
      if (!this.hooks.exited(frame.exit_code)) this.close();
    }
  }

  private lost(): void {
    this.connection += 1;
    if (this.shellEnded) return;
    this.status.value = "lost";
    this.typedAhead = [];
  }

  private draw(bytes: Uint8Array, then: () => void): void {
    const connection = this.connection;
    this.screen.write(bytes, () => connection === this.connection && then());
  }

  /** The screen answers the queries in scrollback as if they were new. Each answer starts with ESC. */
  private isStaleAnswer(data: string): boolean {
    return this.status.value !== "live" && data.startsWith("\x1b") && !data.startsWith(PASTE_START);
  }

  private type(data: string): void {
    if (this.status.value === "lost") return;
    const wait = /[\r\n]/.test(data) ? this.hooks.beforeEnter() : null;
    const connection = this.connection;
    const send = () => connection === this.connection && this.send(encoder.encode(data));
    if (!wait && !this.held) return void send();
    const held = Promise.all([this.held, wait]).then(() => {
      if (this.held === held) this.held = undefined;
      send();
    });
    this.held = held;
  }

  private send(bytes: Uint8Array<ArrayBuffer>): void {
    // Keys from just before the loss may be missing, and the rest alone could be another command.
    if (this.status.value === "lost") return;
    if (this.status.value !== "live") {
      this.typedAhead.push(bytes);
      return;
    }
    for (let start = 0; start < bytes.length; start += FRAME_BYTES) {
      this.socket.send(bytes.subarray(start, start + FRAME_BYTES));
    }
  }

  private sendSize(): void {
    this.socket.send({ type: "resize", columns: this.screen.cols, rows: this.screen.rows });
  }
}
