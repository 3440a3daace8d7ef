// Two panes, and a bar between them that a mouse, a finger or the keyboard can move.

import type { ComponentChildren } from "preact";
import { useId, useMemo, useRef } from "preact/hooks";
import { remembered } from "./remembered";

const LEAST = 12;
const MOST = 88;
const STEP = 3;

interface Props {
  /** The position is remembered under this name. */
  name: string;
  label: string;
  /** One pane above the other, rather than side by side. */
  stacked?: boolean;
  /** The first pane's share, in percent. */
  initial: number;
  children: [ComponentChildren, ComponentChildren];
}

export function Split({ name, label, stacked = false, initial, children }: Props) {
  const share = useMemo(() => remembered(`split:${name}`, initial), [name, initial]);
  const frame = useRef<HTMLDivElement>(null);
  const first = useId();
  const mirrored = () => getComputedStyle(frame.current as Element).direction === "rtl";

  function move(to: number) {
    share.value = Math.round(Math.max(LEAST, Math.min(MOST, to)) * 10) / 10;
  }

  function drag(event: PointerEvent) {
    if (!frame.current || !(event.target as Element).hasPointerCapture(event.pointerId)) return;
    const box = frame.current.getBoundingClientRect();
    const across = mirrored() ? box.right - event.clientX : event.clientX - box.left;
    move(100 * (stacked ? (event.clientY - box.top) / box.height : across / box.width));
  }

  function press(event: KeyboardEvent) {
    const sideways = mirrored() ? ["ArrowRight", "ArrowLeft"] : ["ArrowLeft", "ArrowRight"];
    const [less = "", more = ""] = stacked ? ["ArrowUp", "ArrowDown"] : sideways;
    const to = {
      [less]: share.value - STEP,
      [more]: share.value + STEP,
      Home: LEAST,
      End: MOST,
      Enter: initial,
    }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    move(to);
  }

  return (
    <div
      ref={frame}
      class={stacked ? "split stacked" : "split"}
      style={{ "--share": `${share.value}%` }}
    >
      <div id={first} class="pane">
        {children[0]}
      </div>
      {/* biome-ignore lint/a11y/useSemanticElements: an <hr> can't hold the wider grip */}
      <div
        class="splitter"
        role="separator"
        tabIndex={0}
        aria-label={label}
        aria-controls={first}
        aria-orientation={stacked ? "horizontal" : "vertical"}
        aria-valuemin={LEAST}
        aria-valuemax={MOST}
        aria-valuenow={Math.round(share.value)}
        onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
        onPointerMove={drag}
        onDblClick={() => move(initial)}
        onKeyDown={press}
      />
      <div class="pane">{children[1]}</div>
    </div>
  );
}
