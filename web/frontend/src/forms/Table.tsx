// A table that can be sorted, and searched once it is long.

import { ArrowDown, ArrowUp } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { language, t } from "../i18n";
import "../styles/tables.css";

const SEARCH_FROM = 12;

export const collate = new Intl.Collator(language, { numeric: true }).compare;

export interface Column<Row> {
  title: string;
  cell(row: Row): ComponentChildren;
  /** Makes the column sortable. */
  order?(row: Row): string | number;
  /** A column of `actions` shows its title to screen readers alone. */
  kind?: "number" | "actions";
}

interface Props<Row> {
  label: string;
  /** The first names its row, and sorts the table at first if it can. */
  columns: Column<Row>[];
  rows: readonly Row[];
  id(row: Row): string | number;
  /** The text that a search looks in. */
  search?(row: Row): string;
  empty: string;
}

export function Table<Row>({ label, columns, rows, id, search, empty }: Props<Row>) {
  const [query, setQuery] = useState("");
  const [sort, setSort] = useState({ column: columns[0]?.order ? 0 : -1, sign: 1 });
  if (!rows.length) return <p class="nothing">{empty}</p>;
  const searchable = search && rows.length >= SEARCH_FROM;
  const shown = rows.filter((row) => !searchable || matches(search(row), query));
  const order = columns[sort.column]?.order;
  if (order) shown.sort((a, b) => sort.sign * compare(order(a), order(b)));
  const heading = (column: Column<Row>, index: number) => {
    const sign = index === sort.column ? sort.sign : 0;
    const direction = sign > 0 ? "ascending" : "descending";
    return (
      <th key={index} scope="col" class={column.kind} aria-sort={sign ? direction : undefined}>
        {column.order ? (
          <button type="button" onClick={() => setSort({ column: index, sign: -sign || 1 })}>
            {column.title}
            {sign !== 0 && (sign > 0 ? <ArrowUp /> : <ArrowDown />)}
          </button>
        ) : (
          <span class={column.kind === "actions" ? "visually-hidden" : ""}>{column.title}</span>
        )}
      </th>
    );
  };
  return (
    <>
      {searchable && <Search value={query} onChange={setQuery} />}
      <Scroller label={label}>
        <table class="table">
          <thead>
            <tr>{columns.map(heading)}</tr>
          </thead>
          <tbody>
            {shown.map((row) => (
              <tr key={id(row)}>
                {columns.map(({ cell, kind }, index) => {
                  const Cell = index ? "td" : "th";
                  return (
                    <Cell key={index} scope={index ? undefined : "row"} class={kind}>
                      {cell(row)}
                    </Cell>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
        {!shown.length && <p class="nothing">{t("Nothing matches.")}</p>}
      </Scroller>
    </>
  );
}

export function Scroller(props: { label: string; class?: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section class={`scroller ${props.class ?? ""}`} aria-label={props.label} tabIndex={0}>
      {props.children}
    </section>
  );
}

export function Search(props: { value: string; onChange(value: string): void }) {
  return (
    <input
      type="search"
      class="search"
      aria-label={t("Search")}
      placeholder={t("Search")}
      value={props.value}
      onInput={(event) => props.onChange(event.currentTarget.value)}
    />
  );
}

export function matches(text: string, query: string): boolean {
  return !query || folded(text).includes(folded(query.trim()));
}

const folded = (text: string) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

function compare(a: string | number, b: string | number): number {
  return typeof a === "number" && typeof b === "number" ? a - b : collate(`${a}`, `${b}`);
}
