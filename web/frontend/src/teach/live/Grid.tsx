// Students by step, with the most urgent at the top.

import { useState } from "preact/hooks";
import { collate, matches, Scroller, Search } from "../../forms/Table";
import { figure } from "../../forms/times";
import { t } from "../../i18n";
import type { Feed } from "./feed";
import { GridRow, MARKS } from "./GridRow";
import { STATUSES, URGENCY } from "./statuses";
import type { Row, Status, StepColumn } from "./types";

interface Props {
  feed: Feed;
  steps: StepColumn[];
  open(student: string): void;
}

export function Grid({ feed, steps, open }: Props) {
  const [only, setOnly] = useState<Status | null>(null);
  const [query, setQuery] = useState("");
  const rows = [...feed.rows.value.values()];
  const shown = rows
    .filter((row) => (!only || row.status === only) && matches(row.name, query))
    .sort(byUrgency);
  return (
    <>
      <div class="grid-tools">
        {URGENCY.map((status) => {
          const count = rows.filter((row) => row.status === status).length;
          if (status === "fault" && !count && only !== status) return null;
          return (
            <button
              key={status}
              type="button"
              class={`tally ${count ? STATUSES[status].tone : ""}`}
              aria-pressed={only === status}
              onClick={() => setOnly(only === status ? null : status)}
            >
              <b>{figure(count)}</b> {STATUSES[status].label}
            </button>
          );
        })}
        <Search value={query} onChange={setQuery} />
      </div>
      <Scroller label={t("Students by step")} class="grid">
        <table class="table" style={{ "--steps": steps.length }}>
          <thead>
            <tr>
              <th scope="col">{t("Student")}</th>
              {steps.map(({ title }, index) => (
                <th key={index} scope="col" class="step-cell" title={title}>
                  {figure(index + 1)}
                  <span class="visually-hidden"> {title}</span>
                </th>
              ))}
              <th scope="col" class="standing">
                {t("Status")}
              </th>
              <th scope="col">{t("Held up by")}</th>
            </tr>
          </thead>
          <tbody>
            {shown.map((row) => (
              <GridRow
                key={row.student_id}
                row={row}
                stepCount={steps.length}
                feed={feed}
                open={open}
              />
            ))}
          </tbody>
        </table>
        {!shown.length && (
          <p class="nothing">
            {rows.length ? t("Nothing matches.") : t("This class has no students yet.")}
          </p>
        )}
      </Scroller>
      <Legend />
    </>
  );
}

/** Among the stuck, the longest wait comes first. The others keep still, in order of name. */
function byUrgency(a: Row, b: Row): number {
  const waited = (row: Row) => (row.status === "stuck" && row.since ? Date.parse(row.since) : 0);
  return (
    URGENCY.indexOf(a.status) - URGENCY.indexOf(b.status) ||
    waited(a) - waited(b) ||
    collate(a.name, b.name)
  );
}

function Legend() {
  const entries = [
    ...(["passed", "late", "skipped", "working", "stuck"] as const).map((k) => [k, MARKS[k]]),
    ["passed hinted", t("Took a hint")],
    ["passed told", t("Saw the solution")],
  ];
  return (
    <ul class="facts grid-legend" aria-hidden="true">
      {entries.map(([kind, label]) => (
        <li key={kind}>
          <span class={`mark ${kind}`} />
          {label}
        </li>
      ))}
    </ul>
  );
}
