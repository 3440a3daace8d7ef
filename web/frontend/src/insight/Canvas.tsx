// The drawing itself. One resource at a time takes the Tab key, and the arrow keys move between them.

import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { t } from "../i18n";
import { ACTIONS } from "./actions";
import { type Camera, LEGIBLE } from "./camera";
import type { Arrow, Box, Card, Chip, Layout, Point } from "./layout";
import { STANDINGS } from "./standings";
import type { Block, Standing } from "./types";

const DIRECTIONS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

interface Props {
  layout: Layout;
  camera: Camera;
  chosen: Chip | undefined;
  /** Chips for which this is false recede. */
  lit(chip: Chip): boolean;
  choose(address: string | undefined): void;
}

export function Canvas({ layout, camera, chosen, lit, choose }: Props) {
  const frame = useRef<HTMLDivElement>(null);
  useEffect(() => {
    camera.element = frame.current;
    const resizes = new ResizeObserver(() => camera.moved || camera.fit(layout));
    if (frame.current) resizes.observe(frame.current);
    return () => resizes.disconnect();
  }, [layout]);

  const current = chosen ?? layout.chips[0];
  function press(event: KeyboardEvent) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const way = DIRECTIONS[event.key];
    if (way && event.shiftKey) camera.pan(-80 * way.x, -80 * way.y);
    else if (way && current) {
      const next = nearest(layout.chips, current, way) ?? current;
      choose(next.instance.address);
      const buttons = frame.current?.querySelectorAll("button");
      buttons?.[layout.chips.indexOf(next)]?.focus({ preventScroll: true });
    } else if (event.key === "+" || event.key === "=") camera.zoom(1.25);
    else if (event.key === "-") camera.zoom(0.8);
    else if (event.key === "0") camera.fit(layout);
    else if (event.key === "Escape") choose(undefined);
    else return;
    event.preventDefault();
  }

  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset is for forms
    <div
      ref={frame}
      class="canvas"
      dir="ltr"
      role="group"
      aria-label={t("Resources. Arrow keys move between them, and plus and minus zoom.")}
      onKeyDown={press}
      onClick={({ target }) =>
        camera.dragged || (target as Element).closest("button") || choose(undefined)
      }
      {...camera.handlers}
    >
      <World camera={camera}>
        <svg width={layout.width} height={layout.height} aria-hidden="true">
          {layout.arrows.map((arrow) => (
            <path
              key={`${arrow.from.id} ${arrow.to.id}`}
              class={chosen && touches(arrow, chosen.block) ? "lit" : undefined}
              d={curve(arrow.points)}
            />
          ))}
        </svg>
        {layout.cards.map((card) => (
          <div key={card.id} class="type-card" style={placed(card)}>
            {card.module && <span class="card-module">{card.module}</span>}
            <span class="card-type">{card.type}</span>
          </div>
        ))}
        {layout.chips.map((chip) => {
          const { address, action, standing } = chip.instance;
          const words = `${address}\n${ACTIONS[action].name}\n${STANDINGS[standing].meaning}`;
          return (
            <button
              key={address}
              type="button"
              class={`chip does-${action} ${lit(chip) ? "" : "receded"}`}
              style={placed(chip)}
              title={words}
              aria-pressed={chip === chosen}
              tabIndex={chip === current ? 0 : -1}
              onClick={() => choose(address)}
              onFocus={({ currentTarget }) =>
                currentTarget.matches(":focus-visible") && camera.reveal(chip)
              }
            >
              <span class="visually-hidden">{words}</span>
              <b aria-hidden="true">{ACTIONS[action].symbol}</b>
              <span class="chip-label" aria-hidden="true">
                {chip.label}
              </span>
              <Marks standing={standing} inCloud={chip.block.in_cloud} />
            </button>
          );
        })}
        {layout.cards.map((card) => (
          <Caption key={card.id} card={card} />
        ))}
      </World>
    </div>
  );
}

/** Apart from the rest, so that moving the view draws nothing again. */
function World({ camera, children }: { camera: Camera; children: ComponentChildren }) {
  const { x, y, zoom } = camera.view.value;
  return (
    <div
      class={`world ${zoom < LEGIBLE ? "far" : ""}`}
      style={{ transform: `translate(${x}px, ${y}px) scale(${zoom})`, "--zoom": zoom }}
    >
      {children}
    </div>
  );
}

/** A card's heading, large enough to read from afar. It grows upwards, and so hides no chip. */
function Caption({ card }: { card: Card }) {
  const { module, type, chips } = card;
  const heading = { ...card, height: (chips[0]?.y ?? card.y) - card.y };
  const count = chips.length > 1 ? ` ×${chips.length}` : "";
  const above = module && `${module.replaceAll("module.", "")}: `;
  const fitting = (card.width + 50) / (`${above}${type}${count}`.length * 0.62);
  return (
    <div class="caption" style={placed(heading)} aria-hidden="true">
      <span style={{ "--fitting": `${fitting}px` }}>
        <small>{above}</small>
        {type}
        <small>{count}</small>
      </span>
    </div>
  );
}

export function Marks({ standing, inCloud }: { standing: Standing; inCloud: boolean }) {
  return (
    <span class="pips" aria-hidden="true">
      {STANDINGS[standing].marks.slice(0, inCloud ? 3 : 2).map((mark, at) => (
        <i key={at} class={`pip ${mark}`} />
      ))}
    </span>
  );
}

function placed({ x, y, width, height }: Box) {
  return { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` };
}

function touches({ from, to }: Arrow, block: Block): boolean {
  const needs = (one: Block, other: Block) => one.needs.includes(other.address);
  const holds = (chips: Chip[]) => chips.some((chip) => chip.block.address === block.address);
  return (
    (holds(from.chips) && to.chips.some((chip) => needs(block, chip.block))) ||
    (holds(to.chips) && from.chips.some((chip) => needs(chip.block, block)))
  );
}

/** Level at every point that it passes, and with a head at the last. */
function curve(points: Point[]): string {
  const steps = points.map(({ x, y }, at) => {
    const last = points[at - 1];
    if (!last) return `M${x},${y}`;
    const [middle, back] = [(last.x + x) / 2, Math.sign(last.x - x) * 6];
    const head = at === points.length - 1 ? `m${back},-4L${x},${y}l${back},4` : "";
    return `C${middle},${last.y} ${middle},${y} ${x},${y}${head}`;
  });
  return steps.join("");
}

function nearest(chips: Chip[], from: Chip, way: Point): Chip | undefined {
  const cost = (chip: Chip) => {
    const x = chip.x + chip.width / 2 - from.x - from.width / 2;
    const y = chip.y - from.y;
    const ahead = x * way.x + y * way.y;
    return ahead > 1 ? ahead + 3 * Math.abs(x * way.y + y * way.x) : Infinity;
  };
  return chips.filter((chip) => cost(chip) < Infinity).sort((a, b) => cost(a) - cost(b))[0];
}
