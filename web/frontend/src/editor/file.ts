// One open file: what the sandbox holds, what the student has typed since, and saving it.

import { batch, computed, signal } from "@preact/signals";
import { asProblem, type Problem } from "../api/http";
import { type Content, isState, MAX_BYTES, MISSING } from "./content";
import { type Disk, type FileInfo, OUTDATED } from "./disk";
import { type Draft, type Drafts, store } from "./drafts";

const PAUSE_MS = 600;
const RETRY_MS = 3000;
const KEPT_TEXTS = 10;

export class OpenFile {
  /** Null until the file has been read. */
  readonly saved = signal<Content | null>(null);
  readonly draft = signal<Draft | null>(null);
  readonly text = computed(() => this.draft.value?.text ?? this.saved.value?.text ?? "");
  /** The file has changed under the draft. Nothing is saved until the student chooses. */
  readonly conflict = computed(() => {
    const [draft, saved] = [this.draft.value, this.saved.value];
    return Boolean(draft && saved && draft.base !== saved.version);
  });
  /** Why the file could not be read or saved. */
  readonly problem = signal<Problem | null>(null);
  /** Texts that were replaced whole, the latest last. */
  readonly earlier = signal<readonly string[]>([]);
  /** What the file held before something deleted it. */
  lastText?: string;
  /** The draft would be lost with the page. */
  atRisk = false;

  private turn = Promise.resolve();
  private timer?: number;
  /** When `saved` was last learnt from the file itself. */
  private learnt = 0;
  /** Texts that were sent since. One whose save had no answer may have arrived all the same. */
  private readonly sent = new Set<string>();

  constructor(
    readonly path: string,
    private readonly disk: Disk,
    private readonly drafts: Drafts,
  ) {
    this.setDraft(drafts.get(path));
    this.earlier.value = JSON.parse(sessionStorage.getItem(this.earlierKey) ?? "[]");
  }

  get editable(): boolean {
    const kind = this.saved.value?.kind;
    return !isState(this.path) && (kind === "text" || kind === "missing" || !!this.draft.value);
  }

  edit(text: string): void {
    const base = this.draft.value?.base ?? this.saved.value?.version ?? "";
    this.setDraft({ text, base });
    this.saveAfter(PAUSE_MS);
  }

  /** Sets the whole text, and keeps what was there for `undoReplacement`. */
  replace(text: string): void {
    if (text !== this.text.value) this.setAside(this.text.value);
    this.edit(text);
  }

  undoReplacement(): void {
    const text = this.earlier.value.at(-1);
    if (text === undefined) return;
    this.setEarlier(this.earlier.value.slice(0, -1));
    this.edit(text);
    void this.save();
  }

  keepMine(): void {
    const saved = this.saved.value ?? MISSING;
    this.setAside(saved.text);
    this.setDraft({ text: this.text.value, base: saved.version });
    void this.save();
  }

  takeSaved(): void {
    this.setAside(this.text.value);
    this.discard();
  }

  discard(): void {
    this.setDraft(null);
    this.problem.value = null;
  }

  /** Never throws: afterwards, a draft that is still there has a conflict or a problem. */
  save(): Promise<void> {
    clearTimeout(this.timer);
    return this.inTurn(() => this.write());
  }

  /** Catches up with a listing that was asked for at the time `asked`. */
  follow(listed: FileInfo | undefined, asked: number): Promise<void> {
    return this.inTurn(async () => {
      if ((listed?.version ?? "") !== this.saved.value?.version) {
        if (listed && listed.size > MAX_BYTES) {
          this.learn({ ...MISSING, kind: "large", version: listed.version });
        } else if (listed || asked < this.learnt) await this.read();
        else this.learn(MISSING);
      }
      if (this.draft.value && this.timer === undefined) this.saveAfter(0);
    });
  }

  /** Stops saving. The draft stays in the browser. */
  close(): void {
    clearTimeout(this.timer);
  }

  private async write(): Promise<void> {
    this.timer = undefined;
    const [draft, saved] = [this.draft.value, this.saved.value];
    if (!draft || !saved) return this.problem.value ? this.read() : undefined;
    if (this.conflict.value) return;
    this.sent.add(draft.text);
    try {
      this.learn(await this.disk.write(this.path, { ...saved, text: draft.text }));
    } catch (error) {
      if (asProblem(error).status !== OUTDATED) throw error;
      await this.read();
      // If the change was an earlier save of ours, the rest can follow now.
      if (this.saved.value?.version !== saved.version) await this.write();
    }
  }

  private async read(): Promise<void> {
    this.learn(await this.disk.read(this.path));
  }

  private learn(content: Content): void {
    const draft = this.draft.value;
    if (this.saved.value?.text) this.lastText = this.saved.value.text;
    batch(() => {
      this.saved.value = content;
      this.problem.value = null;
      if (!draft || content.kind !== "text") return;
      if (content.text === draft.text) this.setDraft(null);
      else if (this.sent.has(content.text)) this.setDraft({ ...draft, base: content.version });
    });
    this.sent.clear();
    this.learnt = performance.now();
  }

  private inTurn(job: () => Promise<void>): Promise<void> {
    this.turn = this.turn.then(job).catch((error) => {
      const problem = asProblem(error);
      this.problem.value = problem;
      if (problem.status === 0 || problem.status >= 500) this.saveAfter(RETRY_MS);
    });
    return this.turn;
  }

  private saveAfter(ms: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.save(), ms);
  }

  private setDraft(draft: Draft | null): void {
    this.draft.value = draft;
    this.atRisk = !this.drafts.keep(this.path, draft);
  }

  private setAside(text: string): void {
    if (text) this.setEarlier([...this.earlier.value, text].slice(-KEPT_TEXTS));
  }

  private setEarlier(texts: string[]): void {
    this.earlier.value = texts;
    store(sessionStorage, this.earlierKey, texts);
  }

  private get earlierKey(): string {
    return `earlier:${this.disk.address(this.path)}`;
  }
}
