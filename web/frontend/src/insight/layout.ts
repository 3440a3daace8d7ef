// Where each resource and arrow of the graph goes.
//
// A resource is a chip on a card. In a small graph a card is one block of the configuration; in a
// larger one it gathers a whole type, so that there are never too many cards to follow.

import dagre from "@dagrejs/dagre";
import { ACTIONS } from "./actions";
import type { Block, Instance } from "./types";

export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

export interface Chip extends Box {
  instance: Instance;
  block: Block;
  label: string;
}

export interface Card extends Box {
  id: string;
  module: string;
  type: string;
  chips: Chip[];
}

export interface Arrow {
  /** The card that depends on the other. */
  from: Card;
  to: Card;
  points: Point[];
}

export interface Layout {
  cards: Card[];
  chips: Chip[];
  arrows: Arrow[];
  width: number;
  height: number;
}

const MAX_CARDS = 24;
const MAX_LABEL = 26;
/** Of a character of the chips' font, as are the next sizes in graph.css. */
const CHARACTER = 7.3;
const CHIP_HEIGHT = 26;
const HEADING = 17;
const GAP = 4;
const PADDING = 7;
const APART = 22;
const RANK_GAP = 60;

/** `shape` is the ratio of width to height that suits the view. */
export function layOut(blocks: Block[], shape: number): Layout {
  const cards = [...gathered(blocks)].map(([id, members]) => cardOf(id, members));
  const holding = new Map(
    cards.flatMap((card) => card.chips.map((chip) => [chip.block.address, card])),
  );
  const needs = new Map(cards.map((card) => [card, new Set<Card>()]));
  for (const block of blocks) {
    const from = holding.get(block.address);
    for (const to of block.needs.map((address) => holding.get(address))) {
      if (from && to && from !== to) needs.get(from)?.add(to);
    }
  }
  const parts = connected(needs).map((part) => arranged(part, needs));
  const { width, height } = packed(parts, shape);
  for (const card of cards) for (const chip of card.chips) shift(chip, card);
  const arrows = parts.flatMap((part) => part.arrows);
  return { cards, chips: cards.flatMap((card) => card.chips), arrows, width, height };
}

function gathered(blocks: Block[]): Map<string, Block[]> {
  const by = (key: (block: Block) => string) => {
    const groups = new Map<string, Block[]>();
    for (const block of blocks) groups.set(key(block), [...(groups.get(key(block)) ?? []), block]);
    return groups;
  };
  if (blocks.length <= MAX_CARDS) return by((block) => block.address);
  const byModule = by((block) => `${block.module} ${block.type}`);
  return byModule.size <= 2 * MAX_CARDS ? byModule : by((block) => block.type);
}

function cardOf(id: string, blocks: Block[]): Card {
  const modules = new Set(blocks.map((block) => block.module));
  const module = modules.size === 1 ? (blocks[0]?.module ?? "") : "";
  const type = blocks[0]?.type ?? "";
  const labelled = blocks.flatMap((block) =>
    block.instances.map((instance) => {
      const above = block.module && !module ? `${block.module.replaceAll("module.", "")}.` : "";
      return { block, instance, label: abridged(above + block.name + instance.key) };
    }),
  );
  const longest = Math.max(
    ...labelled.map(({ label, instance }) => label.length + ACTIONS[instance.action].symbol.length),
  );
  const least = Math.ceil(longest * CHARACTER) + 50;
  const columns = Math.max(1, Math.round(Math.sqrt((labelled.length * CHIP_HEIGHT * 2.2) / least)));
  const heading = Math.min(Math.max(type.length, module.length), 60) * 6.7 + 2;
  const inner = Math.max(heading, columns * (least + GAP) - GAP);
  const width = (inner + GAP) / columns - GAP;
  const top = PADDING + HEADING * (module ? 2 : 1);
  const chips = labelled.map((each, at) => ({
    ...each,
    x: PADDING + (at % columns) * (width + GAP),
    y: top + Math.floor(at / columns) * (CHIP_HEIGHT + GAP),
    width,
    height: CHIP_HEIGHT,
  }));
  const height = top + Math.ceil(chips.length / columns) * (CHIP_HEIGHT + GAP) - GAP + PADDING;
  return { id, module, type, chips, x: 0, y: 0, width: inner + 2 * PADDING, height };
}

/** The end of a label is what tells instances apart. */
function abridged(label: string): string {
  return label.length <= MAX_LABEL ? label : `${label.slice(0, 9)}…${label.slice(10 - MAX_LABEL)}`;
}

function connected(needs: Map<Card, Set<Card>>): Card[][] {
  const linked = new Map([...needs].map(([card, others]) => [card, [...others]]));
  for (const [card, others] of needs) for (const other of others) linked.get(other)?.push(card);
  const left = new Set(needs.keys());
  const parts = [];
  for (const first of left) {
    const part = new Set([first]);
    for (const card of part) {
      left.delete(card);
      for (const other of linked.get(card) ?? []) part.add(other);
    }
    parts.push([...part]);
  }
  return parts;
}

interface Part {
  cards: Card[];
  arrows: Arrow[];
  width: number;
  height: number;
}

/** What is needed stands to the left of what needs it. */
function arranged(cards: Card[], needs: Map<Card, Set<Card>>): Part {
  const graph = new dagre.graphlib.Graph();
  graph.setGraph({ rankdir: "LR", nodesep: 24, edgesep: 8, ranksep: RANK_GAP });
  for (const { id, width, height } of cards) graph.setNode(id, { width, height });
  const pairs = cards.flatMap((from) => [...(needs.get(from) ?? [])].map((to) => ({ from, to })));
  for (const { from, to } of pairs) graph.setEdge(to.id, from.id, {});
  dagre.layout(graph);
  for (const card of cards) {
    const { x = 0, y = 0 } = graph.node(card.id);
    Object.assign(card, { x: x - card.width / 2, y: y - card.height / 2 });
  }
  // An arrow runs level through a column of cards, and turns only between columns.
  const columns = new Map<number, number>();
  for (const { x, width } of cards) {
    const middle = Math.round(x + width / 2);
    columns.set(middle, Math.max(columns.get(middle) ?? 0, width / 2));
  }
  const arrows = pairs.map(({ from, to }) => {
    const way = Math.sign(to.x + to.width / 2 - from.x - from.width / 2);
    const edge = ({ x, y }: Point, side: number) => ({
      x: x + side * (columns.get(Math.round(x)) ?? 0),
      y,
    });
    const bends: Point[] = graph.edge(to.id, from.id).points.slice(1, -1).toReversed();
    const crossings = bends.filter(({ x }) => columns.has(Math.round(x)));
    const [start, end] = [centre(from), centre(to)];
    const points = [
      { x: start.x + (way * from.width) / 2, y: start.y },
      edge(start, way),
      ...crossings.flatMap((point) => [edge(point, -way), edge(point, way)]),
      edge(end, -way),
      { x: end.x - (way * to.width) / 2, y: end.y },
    ];
    return { from, to, points: points.filter((each, at) => !near(each, points[at - 1])) };
  });
  const { width = 0, height = 0 } = graph.graph();
  return { cards, arrows, width, height };
}

function centre({ x, y, width, height }: Box): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

function near(one: Point, other: Point | undefined): boolean {
  return other !== undefined && Math.hypot(one.x - other.x, one.y - other.y) < 1;
}

/** In rows, the tallest first, at whichever width lets the whole be shown largest. */
function packed(parts: Part[], shape: number): { width: number; height: number } {
  const sorted = parts.toSorted((one, other) => other.height - one.height);
  const total = parts.reduce((sum, part) => sum + part.width + APART, 0);
  const tries = Array.from({ length: 40 }, (_, at) => rows(sorted, total / (1 + at * at * 0.02)));
  const bulk = (each: { width: number; height: number }) =>
    Math.max(each.width / shape, each.height);
  const best = tries.reduce((one, other) => (bulk(other) < bulk(one) ? other : one));
  for (const [part, place] of best.places) {
    const points = part.arrows.flatMap((arrow) => arrow.points);
    for (const each of [...part.cards, ...points]) shift(each, place);
  }
  return best;
}

/** Short parts are stacked beside the tall one that begins a row. */
function rows(parts: Part[], limit: number) {
  const places = new Map<Part, Point>();
  let [top, bottom, left, right, y, width] = [0, -APART, 0, -APART, Infinity, 0];
  for (const part of parts) {
    if (y + part.height > bottom || left + part.width > limit) [left, y] = [right + APART, top];
    if (left > 0 && left + part.width > limit) {
      [top, y, left, right] = [bottom + APART, bottom + APART, 0, 0];
    }
    places.set(part, { x: left, y });
    right = Math.max(right, left + part.width);
    bottom = Math.max(bottom, y + part.height);
    width = Math.max(width, right);
    y += part.height + APART;
  }
  return { places, width, height: Math.max(bottom, 0) };
}

function shift(point: Point, by: Point): void {
  point.x += by.x;
  point.y += by.y;
}
