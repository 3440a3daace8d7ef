// What the page reads of web/api/schemas.py.

export type Html = string;
export type State = "queued" | "starting" | "ready" | "expired" | "failed";
export type Phase = "sandbox" | "cloud" | "setup" | "restore";
export type Verdict = "pass" | "fail" | "busy" | "error";

export interface LessonSummary {
  id: string;
  title: string;
  summary: string;
  language: string;
  summary_language: string;
  model_written: boolean;
  minutes: number | null;
  step_count: number;
  engine: string;
}

export interface LessonDetail extends LessonSummary {
  introduction_html: Html;
  step_titles: string[];
  step_languages: string[];
  aws: boolean;
  yandex: boolean;
  docker: boolean;
}

export interface CheckResult {
  verdict: Verdict;
  message: string;
  advice: { text: string; language: string } | null;
}

export interface StepResult {
  verdict: Verdict;
  step: number;
  checks: CheckResult[];
  note: string | null;
  dead_end: string | null;
  requested: boolean;
  checked_at: string;
}

export interface Answer {
  chosen: number[];
  text: string;
}

export interface Question extends Answer {
  question_html: Html;
  /** Empty when the answer is typed. */
  options_html: Html[];
  multiple: boolean;
}

export interface SolutionPart {
  kind: "action" | "file" | "run" | "answer";
  name: string;
  html: Html;
}

export interface StepContent {
  text_html: Html;
  hints_html: Html[];
  hint_count: number;
  solution: SolutionPart[] | null;
  success_html: Html | null;
  questions: Question[];
  actions: string[];
  action_languages: string[];
  checked: boolean;
}

export interface StepView {
  id: string;
  title: string;
  status: "passed" | "skipped" | "open" | "locked";
  content: StepContent | null;
}

export interface Ending {
  reason: "idle" | "cap" | "deleted" | "dismissed" | "died" | "start-failed";
  message: string;
}

export interface AttemptSummary {
  id: string;
  lesson_id: string;
  lesson_title: string;
  state: State;
  step: number;
  step_count: number;
  finished: boolean;
  created_at: string;
  expires_at: string;
}

export interface ListedAttempt extends AttemptSummary {
  /** How many of its steps. */
  skipped: number;
}

export interface AttemptView extends AttemptSummary {
  lesson: LessonDetail;
  workdir: string;
  phase: Phase | null;
  place: number | null;
  terminal: boolean;
  activity: "checking" | "opening" | "restarting" | "skipping" | "acting" | null;
  steps: StepView[];
  result: StepResult | null;
  offers: ("hint" | "solution" | "skip")[];
  backups: { id: number; step: number; reason: "skip" | "restore"; made_at: string }[];
  memory_kills: number;
  keep_seconds: number | null;
  recap_html: Html | null;
  ended: Ending | null;
  seconds_left: number;
  idle_seconds: number;
  max_expires_at: string;
  watchers: string[];
}

export type Frame =
  | { type: "attempt"; attempt: AttemptView }
  | { type: "replayed" }
  | { type: "exit"; exit_code: number }
  | { type: "ping" | "error" };

export type Control =
  | { type: "resize"; columns: number; rows: number }
  | { type: "ack"; bytes: number }
  | { type: "ping" };
