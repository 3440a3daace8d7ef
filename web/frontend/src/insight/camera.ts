// What part of the graph is in view: moved by dragging, the wheel, pinching or the keyboard.

import { signal } from "@preact/signals";
import type { Box, Point } from "./layout";

const MARGIN = 14;
const NEAREST = 2;
const FARTHEST = 0.08;
/** The least zoom at which a chip's name can be read. */
export const LEGIBLE = 0.62;

export class Camera {
  readonly view = signal({ x: 0, y: 0, zoom: 1 });
  element: HTMLElement | null = null;
  /** Whether the view is the student's own doing, and so is kept when the graph changes. */
  moved = false;
  private readonly pointers = new Map<number, Point>();
  private travelled = 0;

  get size(): { width: number; height: number } {
    return { width: this.element?.clientWidth || 800, height: this.element?.clientHeight || 300 };
  }

  /** The pointer was last used to drag, so its release is no click. */
  get dragged(): boolean {
    return this.travelled > 5;
  }

  fit(whole: { width: number; height: number }): void {
    const { width, height } = this.size;
    const fitting = Math.min(
      (width - 2 * MARGIN) / whole.width,
      (height - 2 * MARGIN) / whole.height,
    );
    const zoom = Math.max(FARTHEST, Math.min(1.1, fitting));
    const [x, y] = [(width - whole.width * zoom) / 2, (height - whole.height * zoom) / 2];
    this.view.value = { x, y, zoom };
    this.moved = false;
  }

  /** Moves only if `box` is out of view or too small to read. */
  reveal(box: Box): void {
    const { width, height } = this.size;
    const { x, y, zoom: was } = this.view.peek();
    const inside =
      x + box.x * was >= 0 &&
      y + box.y * was >= 0 &&
      x + (box.x + box.width) * was <= width &&
      y + (box.y + box.height) * was <= height;
    if (inside && was >= LEGIBLE) return;
    const zoom = was < LEGIBLE ? 0.9 : was;
    const centre = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    this.view.value = { x: width / 2 - centre.x * zoom, y: height / 2 - centre.y * zoom, zoom };
    this.moved = true;
  }

  pan(right: number, down: number): void {
    const { x, y, zoom } = this.view.peek();
    this.view.value = { x: x + right, y: y + down, zoom };
    this.moved = true;
  }

  /** `around` is a point of the page that stays where it is. */
  zoom(factor: number, around?: Point): void {
    const { x, y, zoom: was } = this.view.peek();
    const frame = this.element?.getBoundingClientRect() ?? new DOMRect();
    const fixed = around
      ? { x: around.x - frame.x, y: around.y - frame.y }
      : { x: frame.width / 2, y: frame.height / 2 };
    const zoom = Math.max(FARTHEST, Math.min(NEAREST, was * factor));
    const by = zoom / was;
    this.view.value = { x: fixed.x - (fixed.x - x) * by, y: fixed.y - (fixed.y - y) * by, zoom };
    this.moved = true;
  }

  readonly handlers = {
    onWheel: (event: WheelEvent) => {
      event.preventDefault();
      const step = Math.max(-100, Math.min(100, event.deltaY * (event.ctrlKey ? 5 : 1)));
      this.zoom(Math.exp(-step / 500), event);
    },
    onPointerDown: (event: PointerEvent) => {
      if (event.isPrimary) this.pointers.clear();
      this.pointers.set(event.pointerId, { x: event.x, y: event.y });
      this.travelled = 0;
    },
    onPointerMove: (event: PointerEvent) => {
      const last = this.pointers.get(event.pointerId);
      if (!last || !event.buttons) return;
      const other = [...this.pointers.values()].find((each) => each !== last);
      this.travelled += distance(last, event);
      if (this.dragged) this.element?.setPointerCapture(event.pointerId);
      if (other) this.zoom(distance(event, other) / (distance(last, other) || 1), other);
      else this.pan(event.x - last.x, event.y - last.y);
      this.pointers.set(event.pointerId, { x: event.x, y: event.y });
    },
    onPointerUp: (event: PointerEvent) => this.pointers.delete(event.pointerId),
  };
}

function distance(one: Point, other: Point): number {
  return Math.hypot(one.x - other.x, one.y - other.y);
}
