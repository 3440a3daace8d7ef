// Scores and rules, in the same words for students and their instructors.

import { figure } from "../forms/times";
import { t } from "../i18n";
import type { Solutions, StepScore } from "./types";

export const STEP_STATUSES: Record<StepScore["status"], { label: string; tone: string }> = {
  passed: { label: t("Passed"), tone: "good" },
  late: { label: t("Passed late"), tone: "warning" },
  forfeited: { label: t("Solution used"), tone: "warning" },
  pending: { label: t("Being checked"), tone: "hint" },
  failed: { label: t("Not passed"), tone: "bad" },
  untried: { label: t("Not tried"), tone: "" },
  withheld: { label: t("Shown after the due time"), tone: "" },
};

export const SOLUTIONS: Record<Solutions, string> = {
  never: t("No solutions"),
  after_due: t("Solutions after the due time"),
  always: t("Solutions at any time"),
};

export const hintRule = (hints: boolean) => (hints ? t("Hints allowed") : t("No hints"));

export function outOf({ score, max_score }: { score: number; max_score: number }): string {
  return t("{score} of {most}", { score: figure(score), most: figure(max_score) });
}

export function StepBadge({ status }: { status: StepScore["status"] }) {
  const { label, tone } = STEP_STATUSES[status];
  return <span class={`badge ${tone}`}>{label}</span>;
}
