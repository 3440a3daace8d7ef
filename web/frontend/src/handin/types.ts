// Hand-ins and uploaded lessons; web/api/teaching/{receipts,uploads}.py define them.

export interface HandIn {
  id: number;
  kind: "hand_in" | "dry_run" | "download";
  member_id: string | null;
  name: string;
  received_at: string;
  digest: string;
  late: boolean;
  counts: boolean;
  state: "waiting" | "graded" | "error" | "withheld";
  score: number | null;
  max_score: number;
}

export interface Receipt extends HandIn {
  files: { path: string; size: number }[];
  steps: { id: string; title: string; passed: boolean; partial: boolean; message: string }[];
  remarks: string;
}

export interface MyHandIns {
  left: number | null;
  hand_ins: HandIn[];
  dry_run: HandIn | null;
}

export interface ClassHandIns {
  hand_ins: HandIn[];
  unmatched: HandIn[];
  missing: { id: string; name: string }[];
}

export interface Upload {
  id: string;
  title: string;
  state: "testing" | "accepted" | "rejected" | "error";
  offered: boolean;
  public: boolean;
  problems: { file: string; line: number | null; message: string; severity: "error" | "warning" }[];
  cases: {
    step: string;
    claim: string;
    status: "passed" | "failed" | "error" | "skipped" | "warning";
    detail: string;
  }[];
  uploaded_at: string;
}
