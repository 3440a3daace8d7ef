// An assignment's grid, kept up to date over a socket.

import { batch, signal } from "@preact/signals";
import { Socket } from "../../api/socket";
import type { GridChange, Row, StepColumn } from "./types";

const TICK_MS = 15_000;

export class Feed {
  readonly steps = signal<StepColumn[] | null>(null);
  /** A row that has not changed stays the same object, and so is not drawn again. */
  readonly rows = signal<ReadonlyMap<string, Row>>(new Map());
  /** By the server's clock. */
  readonly now = signal(Date.now());
  readonly lost = signal(false);
  private skew = 0;

  constructor(private readonly path: string) {}

  /** Gives the function that stops following. */
  follow(): () => void {
    const socket = new Socket<GridChange>(() => this.path, {
      frame: (frame) => frame.type === "grid" && batch(() => this.take(frame)),
      lost: () => (this.lost.value = true),
    });
    const ticker = setInterval(() => (this.now.value = Date.now() + this.skew), TICK_MS);
    return () => {
      clearInterval(ticker);
      socket.close();
    };
  }

  private take(change: GridChange): void {
    const rows = new Map(change.whole ? [] : this.rows.value);
    for (const row of change.rows) rows.set(row.student_id, row);
    this.rows.value = rows;
    this.steps.value = change.steps ?? this.steps.value;
    this.lost.value = false;
    if (change.whole) {
      this.now.value = Date.parse(change.now);
      this.skew = this.now.value - Date.now();
    }
  }
}
