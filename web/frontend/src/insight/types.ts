// The bodies of the plan, graph and calls routes; web/insight/views.py defines them.

export type Action =
  | "create"
  | "update"
  | "replace"
  | "create-first"
  | "destroy"
  | "forget"
  | "read"
  | "move"
  | "import"
  | "none";

export type Loss =
  | "bucket"
  | "bucket-if-empty"
  | "content"
  | "database"
  | "disk"
  | "key"
  | "logs"
  | "messages"
  | "secret";

export interface Line {
  depth: number;
  name: string;
  sign: "+" | "-" | "~" | "=";
  shape: "value" | "nested" | "json" | "text";
  before: string | null;
  after: string | null;
  unknown: boolean;
  sensitive: boolean;
  forces: boolean;
}

export interface Resource {
  address: string;
  action: Action;
  reason: string;
  moved_from: string | null;
  imported: boolean;
  forced_by: string[];
  loss: Loss | null;
  lines: Line[];
  cut: boolean;
}

export interface Explanation {
  totals: Partial<Record<"add" | "change" | "destroy" | "import" | "forget" | "move", number>>;
  changes: Resource[];
  drift: Resource[];
  outputs: Line[];
  unchanged: number;
  left_out: number;
}

export interface EngineError {
  summary: string;
  detail: string;
  file: string | null;
  line: number;
}

export type Status =
  "planning" | "planned" | "waiting" | "applying" | "applied" | "declined" | "failed";
export type Since = "edited" | "state" | "cloud";
export type Mode = "destroy" | "refresh-only" | "no-refresh" | "target" | "replace" | "saved";

export interface PlanView {
  status: Status | null;
  started_at: number;
  command: string;
  folder: string;
  workspace: string;
  modes: Mode[];
  since: Since[];
  exit_code: number | null;
  applies: boolean;
  detailed_exitcode: boolean;
  has_changes: boolean;
  errors: EngineError[];
  pending: boolean;
  plan: Explanation | null;
}

export type Standing =
  | "agree"
  | "new"
  | "edited"
  | "removed"
  | "drifted"
  | "diverged"
  | "behind"
  | "vanished"
  | "gone"
  | "unimported"
  | "moved"
  | "tainted"
  | "data";

export interface Instance {
  address: string;
  key: string;
  action: Action;
  standing: Standing;
}

export interface Block {
  address: string;
  module: string;
  type: string;
  name: string;
  in_cloud: boolean;
  instances: Instance[];
  needs: string[];
}

export interface Graph {
  blocks: Block[];
  left_out: number;
}

export interface GraphView {
  pending: boolean;
  folder: string;
  command: string | null;
  graph: Graph | null;
  errors: EngineError[];
}

export type Fault = "quota" | "throttling" | "expired_credentials" | "conflict" | "delay";

export interface Call {
  service: string;
  operation: string;
  writes: boolean;
  target: string;
  parameters: string[];
  error: string | null;
  routine: boolean;
  faults: Fault[];
  count: number;
}

export interface Group {
  id: string;
  command: string;
  started_at: number;
  running: boolean;
  exit_code: number | null;
  writes: number;
  reads: number;
  calls: Call[];
  left_out: number;
}

export interface CallsView {
  groups: Group[];
  dropped: number;
}
