// What the teaching API shows a student; web/api/teaching/ defines it.

import type { AttemptSummary, CheckResult } from "../api/types";

export type Solutions = "never" | "after_due" | "always";

export interface Account {
  id: string;
  username: string;
  name: string;
  role: "admin" | "instructor" | "assistant";
  disabled: boolean;
}

export interface Session {
  account: Account | null;
  practice: boolean;
}

export interface StepScore {
  id: string;
  status: "passed" | "late" | "forfeited" | "pending" | "failed" | "untried" | "withheld";
  score: number;
  max_score: number;
  passed_at: string | null;
}

export interface MyAssignment {
  id: string;
  title: string;
  summary: string;
  minutes: number | null;
  open: boolean;
  opens_at: string | null;
  due_at: string | null;
  extended: boolean;
  hints: boolean;
  solutions: Solutions;
  hand_in: boolean;
  attempts_left: number | null;
  attempts: AttemptSummary[];
  score: number;
  max_score: number;
  withheld: number;
  overridden: boolean;
  steps: (StepScore & { title: string; checks: CheckResult[] })[];
}

export interface MyClass {
  id: string;
  title: string;
  name: string;
  personal_url: string;
  assignments: MyAssignment[];
}

export interface Coursework {
  class_id: string;
  class_title: string;
  assignment_id: string;
  name: string | null;
  hand_in: boolean;
  due_at: string | null;
}
