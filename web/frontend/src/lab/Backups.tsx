// The student's own files from before each skip or restart of a step.

import { Download } from "lucide-preact";
import { API } from "../api/http";
import { dateAndTime, t } from "../i18n";
import type { LabProps } from "./attempt";

export function Backups({ attempt, view }: LabProps) {
  if (view.backups.length === 0) return null;
  return (
    <details class="backups">
      <summary>{t("Your earlier files ({count})", { count: view.backups.length })}</summary>
      <ul>
        {view.backups.toReversed().map(({ id, step, reason, made_at }) => (
          <li key={id}>
            <a href={`${API}${attempt.path}/backups/${id}`} download>
              <Download />
              {reason === "skip"
                ? t("Before you skipped step {step}", { step: step + 1 })
                : t("Before you restarted step {step}", { step: step + 1 })}
            </a>
            <small>{dateAndTime(made_at)}</small>
          </li>
        ))}
      </ul>
    </details>
  );
}
