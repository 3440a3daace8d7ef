// The grid's part of the API; web/monitoring/sights.py defines it.

import type { StepScore } from "../../classroom/types";

export type Status = "absent" | "working" | "stuck" | "fault" | "stopped" | "finished";

export interface StepHelp {
  step: number;
  hints: number;
  solution: boolean;
  skipped: boolean;
}

export interface Row {
  student_id: string;
  name: string;
  status: Status;
  attempt_id: string | null;
  step: number;
  since: string | null;
  message: string | null;
  late: number[];
  help: StepHelp[];
  hand_in: { at: string; late: boolean; steps: Record<number, StepScore["status"]> } | null;
}

export interface Failure {
  kind: string;
  message_id: string;
  example: string;
  students: number;
  waiting: number;
}

export interface StepColumn {
  title: string;
  failures: Failure[];
}

export interface GridChange {
  type: "grid";
  now: string;
  whole: boolean;
  steps: StepColumn[] | null;
  rows: Row[];
}

export interface Shell {
  name: string;
  columns: number;
  rows: number;
}

export interface Shells {
  type: "shells";
  shells: Shell[];
  shown: string | null;
}
