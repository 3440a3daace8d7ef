// One attempt as the page knows it: the server's view, kept live, and what the student can ask for.

import { batch, type Signal, signal } from "@preact/signals";
import { API, asProblem, call, type Problem } from "../api/http";
import { Socket } from "../api/socket";
import type { Answer, AttemptSummary, AttemptView, StepResult } from "../api/types";
import { t } from "../i18n";
import { remembered } from "../ui/remembered";
import { toast } from "../ui/Toast";

type Request =
  | "check"
  | "next"
  | "restart"
  | "hint"
  | "solution"
  | "skip"
  | "restart sandbox"
  | `action ${number}`
  | "extend"
  | "resume"
  | "end";

export function hasEnded({ state }: AttemptSummary): boolean {
  return state === "expired" || state === "failed";
}

export class Attempt {
  readonly view = signal<AttemptView | null>(null);
  /** When the sandbox ends, on the clock of `performance.now()`, which no one can set wrong. */
  readonly deadline = signal(0);
  readonly offline = signal(false);
  /** Why the attempt can't be shown at all. */
  readonly unavailable = signal<Problem | null>(null);
  /** Why the last resume was refused. */
  readonly refusal = signal<Problem | null>(null);
  /** Answers to the open step's questions that are not yet sent. */
  readonly drafts = signal<ReadonlyMap<number, Answer>>(new Map());
  /** How many of the sandbox's kills for lack of memory the student has dismissed. */
  readonly memoryKillsSeen: Signal<number>;
  readonly path: string;
  readonly archive: string;
  /** Saves what is typed in the editor, so that a request finds it in the files. */
  flush: () => Promise<void> | null = () => null;

  private readonly pending = signal<readonly Request[]>([]);
  private socket?: Socket;
  private updates = 0;

  constructor(id: string) {
    this.path = `/attempts/${encodeURIComponent(id)}`;
    this.archive = `${API}${this.path}/archive`;
    this.memoryKillsSeen = remembered(`memory kills:${id}`, 0, sessionStorage);
  }

  /** Keeps the view current until the returned function is called. */
  follow(): () => void {
    const following = new AbortController();
    void this.refresh().then(() => {
      if (this.view.value && !following.signal.aborted) this.listen();
    });
    // `performance.now()` may stand still while the computer sleeps.
    const wake = () => document.hidden || this.refresh();
    document.addEventListener("visibilitychange", wake, { signal: following.signal });
    return () => {
      following.abort();
      this.socket?.close();
    };
  }

  awaits(request: Request): boolean {
    return this.pending.value.includes(request);
  }

  /** Whether the open step can be worked on: there is a sandbox, and nothing is changing it. */
  get settled(): boolean {
    const view = this.view.value;
    return view?.state === "ready" && (view.activity === null || view.activity === "checking");
  }

  draft(question: number, answer: Answer): void {
    this.drafts.value = new Map(this.drafts.value).set(question, answer);
  }

  check(): Promise<void> {
    const at = this.position();
    return this.request("check", async () => {
      const sent = this.drafts.value;
      if (sent.size === 0) await call("POST", `${this.path}/check`);
      // Sending an answer checks the step too.
      for (const [question, answer] of sent) {
        const path = `${this.path}/answers/${question}`;
        const result = await call<StepResult>("PUT", path, { ...at, ...answer });
        if (result.verdict === "pass") break;
      }
      await this.refresh();
      const changedMeanwhile = [...this.drafts.value].filter(([n, draft]) => sent.get(n) !== draft);
      this.drafts.value = new Map(changedMeanwhile);
    });
  }

  next(): Promise<void> {
    return this.request("next", () => this.load("POST", "/next", this.position()));
  }

  restartStep(): Promise<void> {
    return this.request("restart", async () => {
      await this.load("POST", "/restart-step", this.position());
      this.drafts.value = new Map();
      toast(t("Everything is back as it was when this step began."));
    });
  }

  restartSandbox(): Promise<void> {
    return this.request("restart sandbox", () => this.load("POST", "/restart-sandbox"));
  }

  takeHint(number: number): Promise<void> {
    return this.request("hint", () => this.load("POST", `/hints/${number}`, this.position()));
  }

  showSolution(): Promise<void> {
    return this.request("solution", () => this.load("POST", "/solution", this.position()));
  }

  skip(): Promise<void> {
    return this.request("skip", () => this.load("POST", "/skip", this.position()));
  }

  act(index: number, label: string): Promise<void> {
    return this.request(`action ${index}`, async () => {
      await this.load("POST", `/actions/${index}`, this.position());
      toast(t("Done: {action}", { action: label }));
    });
  }

  extend(): Promise<void> {
    return this.request("extend", () => this.load("POST", "/extend"));
  }

  resume(): Promise<void> {
    this.refusal.value = null;
    return this.request("resume", () =>
      this.load("POST", "/resume").catch((error) => {
        this.refusal.value = asProblem(error);
      }),
    );
  }

  end(): Promise<void> {
    return this.request("end", () => this.load("DELETE", ""));
  }

  private position(): { step?: number } {
    return { step: this.view.value?.step };
  }

  private async request(name: Request, send: () => Promise<void>): Promise<void> {
    if (this.awaits(name)) return;
    this.pending.value = [...this.pending.value, name];
    try {
      if (this.view.value?.terminal && !["hint", "extend"].includes(name)) await this.flush();
      await send();
    } catch (error) {
      toast(asProblem(error).message);
    } finally {
      this.pending.value = this.pending.value.filter((each) => each !== name);
    }
  }

  private async load(method: string, suffix: string, body?: object): Promise<void> {
    const before = this.updates;
    const view = await call<AttemptView>(method, this.path + suffix, body);
    // A socket that spoke meanwhile may have said something newer, and will bring this too.
    if (this.updates === before || this.offline.value) this.show(view);
  }

  private async refresh(): Promise<void> {
    try {
      await this.load("GET", "");
    } catch (error) {
      const problem = asProblem(error);
      if (this.view.value && !problem.isMissing) return;
      this.unavailable.value = problem;
      this.socket?.close();
    }
  }

  private listen(): void {
    this.socket = new Socket(() => `${this.path}/updates`, {
      frame: (frame) => {
        if (frame.type !== "attempt") return;
        this.updates += 1;
        this.offline.value = false;
        this.show(frame.attempt);
      },
      lost: () => {
        this.offline.value = true;
        // A refused handshake gives no reason; a request does.
        void this.refresh();
      },
    });
  }

  private show(view: AttemptView): void {
    batch(() => {
      if (view.step !== this.view.value?.step) this.drafts.value = new Map();
      if (view.state !== "ready") this.memoryKillsSeen.value = 0;
      this.view.value = view;
      this.deadline.value = performance.now() + view.seconds_left * 1000;
    });
  }
}

export interface LabProps {
  attempt: Attempt;
  view: AttemptView;
}
