// What linting and testing found in an uploaded lesson, the faults first.

import type { Upload } from "../handin/types";
import { t } from "../i18n";

const STATUSES = {
  failed: { label: t("Not passed"), tone: "bad" },
  error: { label: t("Platform fault"), tone: "warning" },
  warning: { label: t("Warning"), tone: "warning" },
  skipped: { label: t("Skipped"), tone: "" },
  passed: { label: t("Passed"), tone: "good" },
};
const ORDER = Object.keys(STATUSES);

export function LessonReport({ lesson: { problems, cases, state } }: { lesson: Upload }) {
  const findings = [
    ...problems.map(({ file, line, message, severity }) => ({
      status: severity === "error" ? ("failed" as const) : severity,
      name: line ? `${file}:${line}` : file,
      detail: message,
    })),
    ...cases.map(({ step, claim, status, detail }) => ({
      status,
      name: step ? `${step}: ${claim}` : claim,
      detail,
    })),
  ].sort((a, b) => ORDER.indexOf(a.status) - ORDER.indexOf(b.status));
  if (!findings.length) return null;
  return (
    <details class="lesson-report" open={state === "rejected" || state === "error"}>
      <summary>{t("Report")}</summary>
      <ul>
        {findings.map(({ status, name, detail }, index) => (
          <li key={index}>
            <span class={`badge ${STATUSES[status].tone}`}>{STATUSES[status].label}</span>
            <div lang="en" dir="ltr">
              <b>{name}</b>
              {detail && <p>{detail}</p>}
            </div>
          </li>
        ))}
      </ul>
    </details>
  );
}
