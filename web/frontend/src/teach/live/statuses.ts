// How each standing of a student is named and coloured, the most urgent first.

import { t } from "../../i18n";
import type { Status } from "./types";

export const STATUSES: Record<Status, { label: string; tone: string }> = {
  stuck: { label: t("Stuck"), tone: "bad" },
  fault: { label: t("Platform fault"), tone: "warning" },
  working: { label: t("Working"), tone: "hint" },
  stopped: { label: t("Stopped"), tone: "" },
  absent: { label: t("Not started"), tone: "" },
  finished: { label: t("Finished"), tone: "good" },
};

export const URGENCY = Object.keys(STATUSES) as Status[];
