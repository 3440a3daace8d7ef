// One student's line of the grid.

import { useComputed } from "@preact/signals";
import { memo } from "preact/compat";
import { STEP_STATUSES } from "../../classroom/wording";
import { span } from "../../forms/times";
import { plural, t } from "../../i18n";
import { Message } from "../../ui/Message";
import type { Feed } from "./feed";
import { STATUSES } from "./statuses";
import type { Row } from "./types";

/** The stylesheet draws each mark: thousands of icons would be too many elements. */
export const MARKS = {
  passed: t("Passed"),
  late: t("Passed late"),
  skipped: t("Skipped"),
  working: STATUSES.working.label,
  stuck: STATUSES.stuck.label,
  fault: STATUSES.fault.label,
  stopped: STATUSES.stopped.label,
};

interface Props {
  row: Row;
  stepCount: number;
  feed: Feed;
  open(student: string): void;
}

export const GridRow = memo(({ row, stepCount, feed, open }: Props) => {
  const { label, tone } = STATUSES[row.status];
  const atWork = row.status === "stuck" || row.status === "working" || row.status === "fault";
  return (
    <tr>
      <th scope="row">
        {row.attempt_id ? (
          <button type="button" class="row-opener" onClick={() => open(row.student_id)}>
            <bdi>{row.name}</bdi>
          </button>
        ) : (
          <bdi>{row.name}</bdi>
        )}
      </th>
      {Array.from({ length: stepCount }, (_, step) => (
        <td key={step} class="step-cell">
          {mark(row, step)}
        </td>
      ))}
      <td class="standing">
        <span class={`badge ${tone}`}>{label}</span>
        {row.hand_in && <span class="badge">{t("Handed in")}</span>}
        {(row.late.length > 0 || row.hand_in?.late) && (
          <span class="badge warning">{t("Late")}</span>
        )}
        {atWork && row.since && <Elapsed key={row.since} since={row.since} feed={feed} />}
      </td>
      <td class="obstacle">{row.message && <Message text={row.message} />}</td>
    </tr>
  );
});

function Elapsed({ since, feed }: { since: string; feed: Feed }) {
  const text = useComputed(() => span(feed.now.value - Date.parse(since)));
  return <time dateTime={since}>{text}</time>;
}

function mark(row: Row, step: number) {
  if (row.hand_in) {
    const status = row.hand_in.steps[step];
    const label = status && STEP_STATUSES[status].label;
    return status && <span class={`mark ${status}`} role="img" aria-label={label} title={label} />;
  }
  if (step > row.step || row.status === "absent") return null;
  const help = row.help.find((each) => each.step === step);
  const late = row.late.includes(step);
  const done = help?.skipped ? "skipped" : late ? "late" : "passed";
  const kind = step < row.step || row.status === "finished" ? done : row.status;
  const words = [
    MARKS[kind],
    help?.hints && plural("{count} hint", "{count} hints", help.hints),
    help?.solution && t("Saw the solution"),
  ];
  const label = words.filter(Boolean).join(" · ");
  const helped = help?.solution ? "told" : help?.hints ? "hinted" : "";
  return <span class={`mark ${kind} ${helped}`} role="img" aria-label={label} title={label} />;
}
