// What the teaching API shows staff; web/api/teaching/ defines it.

import type { AttemptSummary, CheckResult } from "../api/types";
import type { Solutions, StepScore } from "../classroom/types";

export interface SecretLink {
  url: string;
  expires_at: string | null;
}

export interface ClassSummary {
  id: string;
  title: string;
  owner: boolean;
  member_count: number;
  assignment_count: number;
  created_at: string;
}

export interface ClassView extends ClassSummary {
  join_url: string | null;
  staff: { id: string; username: string; name: string; owner: boolean }[];
}

export interface Member {
  id: string;
  name: string;
  email: string;
  login: string;
  student_id: string;
  section: string;
  origin: "roster" | "link" | "lti";
  dropped: boolean;
  entered_at: string | null;
}

export interface RosterReport {
  added: Member[];
  updated: Member[];
  unchanged: number;
  absent: Member[];
}

export interface Rules {
  opens_at: string | null;
  due_at: string | null;
  hints: boolean;
  solutions: Solutions;
  max_attempts: number | null;
  hand_in: boolean;
}

export interface Extension {
  member_id: string;
  due_at: string | null;
  extra_attempts: number;
}

export interface Assignment extends Rules {
  id: string;
  lesson_id: string;
  title: string;
  max_score: number;
  steps: { id: string; title: string; points: number; hidden: boolean }[];
  extensions: Extension[];
  public: boolean;
  outdated: boolean;
}

export interface Override {
  score: number | null;
  reason: string;
  by: string;
  created_at: string;
}

export interface Score {
  member_id: string;
  name: string;
  score: number;
  earned: number;
  max_score: number;
  due_at: string | null;
  attempt_count: number;
  override: Override | null;
  steps: StepScore[];
}

export interface Mark {
  id: number;
  attempt_id: string | null;
  step_id: string;
  worked_at: string;
  status: "pass" | "fail" | "pending" | "unjudged" | "spare";
  counted: boolean;
  checks: CheckResult[];
}

export interface ScoreDetail extends Score {
  attempts: AttemptSummary[];
  marks: Mark[];
  overrides: Override[];
}

export interface ScoreChange {
  member_id: string;
  name: string;
  before: number;
  after: number;
  gained: string[];
  lost: string[];
  overridden: boolean;
}

export interface Regrade {
  id: string;
  state: "running" | "ready" | "applied" | "stale";
  done: number;
  total: number;
  inconclusive: number;
  changes: ScoreChange[];
  created_at: string;
}
