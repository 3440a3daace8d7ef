// The workdir as the page knows it, and the files that are open. It needs no editor on screen.

import { batch, computed, effect, signal } from "@preact/signals";
import { asProblem } from "../api/http";
import { t } from "../i18n";
import { toast } from "../ui/Toast";
import { isState, isWithin, MAX_BYTES, MISSING } from "./content";
import { Disk, type FileInfo } from "./disk";
import { Drafts, store } from "./drafts";
import { OpenFile } from "./file";

/** How long a command or a check waits for a save. */
const PATIENCE_MS = 15_000;
const RETRY_MS = 3000;

export interface Folder {
  files: ReadonlyMap<string, FileInfo>;
  folders: readonly string[];
  /** When the listing was asked for. */
  asked: number;
}

export class Files {
  readonly disk: Disk;
  /** Null until it is first listed. */
  readonly folder = signal<Folder | null>(null);
  readonly tabs = signal<readonly OpenFile[]>([]);
  readonly front = signal<OpenFile | undefined>(undefined);
  readonly unsaved = computed(() => this.tabs.value.filter((file) => file.draft.value));

  private readonly drafts: Drafts;
  private readonly writes = new Set<Promise<void>>();
  private listing?: Promise<void>;
  private stale = false;
  private retry?: number;
  private forget?: () => void;

  constructor(
    private readonly attempt: string,
    /** Relative to the home folder. */
    private readonly workdir: string,
  ) {
    this.disk = new Disk(attempt);
    this.drafts = new Drafts(attempt);
    for (const path of this.drafts.paths()) this.open(path);
  }

  /** Lists the workdir again. Any number of calls during one listing cause one more. */
  refresh(): Promise<void> {
    this.stale = true;
    this.listing ??= this.list().finally(() => (this.listing = undefined));
    return this.listing;
  }

  open(path: string): OpenFile {
    let file = this.find(path);
    if (!file) {
      file = new OpenFile(path, this.disk, this.drafts);
      this.tabs.value = [...this.tabs.value, file];
      void this.catchUp(file);
    }
    this.front.value = file;
    return file;
  }

  /** A tab whose text can't be saved stays open, and says why. */
  async close(file: OpenFile): Promise<void> {
    if (file.draft.value) await file.save();
    if (!file.draft.value) return this.drop(file);
    this.front.value = file;
    toast(t("`{file}` stays open, because it is not saved.", { file: file.path }));
  }

  /** Null if everything is saved. Otherwise it saves, and says so if something could not be. */
  flush(): Promise<void> | null {
    if (!this.unsaved.value.length && !this.writes.size) return null;
    const saving = Promise.all(this.writes).then(async () => {
      await Promise.all(this.unsaved.value.map((file) => file.save()));
      return this.unsaved.value.find((file) => file.conflict.value || file.problem.value);
    });
    const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
    return Promise.race([saving, late.then(() => this.unsaved.value[0])]).then((file) => {
      if (!file) return;
      const text = t("`{file}` is not saved, so your latest changes to it don't count yet.", {
        file: file.path,
      });
      toast(text);
    });
  }

  /** Puts a lesson's code in a file. What was there can be brought back. */
  write(path: string, text: string): void {
    const writing = this.overwrite(path, text).finally(() => this.writes.delete(writing));
    this.writes.add(writing);
  }

  /** Throws a Problem, as do `makeFolder`, `move` and `remove`. */
  async create(path: string): Promise<void> {
    await this.disk.write(path, MISSING);
    await this.refresh();
    this.open(path);
  }

  async makeFolder(path: string): Promise<void> {
    await this.disk.makeFolder(path);
    await this.refresh();
  }

  async move(path: string, to: string): Promise<void> {
    await this.flush();
    await this.disk.move(path, to);
    await this.refresh();
    const front = this.front.value;
    const moved = (file: OpenFile) => to + file.path.slice(path.length);
    batch(() => {
      for (const file of this.within(path)) {
        this.drafts.keep(moved(file), file.draft.value);
        file.discard();
        this.drop(file);
        this.open(moved(file));
      }
      if (front) this.open(isWithin(front.path, path) ? moved(front) : front.path);
    });
  }

  async remove(path: string, version?: string): Promise<void> {
    await this.disk.remove(path, version);
    for (const file of this.within(path)) {
      file.discard();
      this.drop(file);
    }
    await this.refresh();
  }

  /** Sends what is unsaved on its way. The browser keeps it in case that fails. */
  leave(): void {
    this.forget?.();
    clearTimeout(this.retry);
    for (const file of this.tabs.value) void file.save().then(() => file.close());
  }

  private async overwrite(path: string, text: string): Promise<void> {
    await this.refresh();
    const file = this.open(path);
    await this.catchUp(file);
    if (!file.editable) {
      const unread = file.problem.value?.message ?? t("The lab is not connected.");
      const refusal = t("`{file}` can't be edited here, so it was left as it is.", { file: path });
      return toast(file.saved.value || isState(path) ? refusal : unread);
    }
    const replaces = file.text.value && file.text.value !== text;
    file.replace(text);
    await file.save();
    if (file.draft.value) return;
    const undo = { label: t("Undo"), run: () => this.open(path).undoReplacement() };
    toast(t("Wrote `{file}`.", { file: path }), replaces ? undo : undefined);
  }

  private async list(): Promise<void> {
    clearTimeout(this.retry);
    try {
      while (this.stale) {
        this.stale = false;
        const asked = performance.now();
        const { files, folders, skipped } = await this.disk.list();
        const large = skipped
          .filter((path) => path.startsWith(`${this.workdir}/`) && !path.endsWith("/"))
          .map((path) => path.slice(this.workdir.length + 1))
          .map((path) => ({ path, size: MAX_BYTES + 1, version: "*" }));
        const listed = new Map([...files, ...large].map((file) => [file.path, file]));
        const first = !this.folder.value;
        this.folder.value = { files: listed, folders, asked };
        for (const file of this.tabs.value) void this.catchUp(file);
        if (first) this.reopen([...listed.keys()]);
      }
    } catch (error) {
      if (!asProblem(error).isMissing) this.retry = setTimeout(() => this.refresh(), RETRY_MS);
    }
  }

  /** Opens the tabs that were open before a reload, or else the likeliest file. */
  private reopen(paths: string[]): void {
    const key = `tabs:${this.attempt}`;
    const likeliest = [/^main\.tf$/, /^[^./][^/]*\.tf$/, /\.tf$/, /^[^.]/].flatMap(
      (pattern) => paths.find((path) => pattern.test(path) && !isState(path)) ?? [],
    );
    const before: string[] = JSON.parse(sessionStorage.getItem(key) ?? "[]");
    const unsaved = this.front.value;
    for (const path of before) if (paths.includes(path)) this.open(path);
    if (unsaved) this.front.value = unsaved;
    if (!this.front.value && likeliest[0]) this.open(likeliest[0]);
    this.forget = effect(() => {
      const open = [...this.tabs.value, this.front.value].map((file) => file?.path);
      store(sessionStorage, key, open);
    });
  }

  private async catchUp(file: OpenFile): Promise<void> {
    const folder = this.folder.value;
    if (folder) await file.follow(folder.files.get(file.path), folder.asked);
  }

  private find(path: string): OpenFile | undefined {
    return this.tabs.value.find((file) => file.path === path);
  }

  private within(path: string): OpenFile[] {
    return this.tabs.value.filter((file) => isWithin(file.path, path));
  }

  private drop(file: OpenFile): void {
    const at = this.tabs.value.indexOf(file);
    batch(() => {
      this.tabs.value = this.tabs.value.filter((each) => each !== file);
      if (this.front.value === file) this.front.value = this.tabs.value[Math.max(0, at - 1)];
    });
  }
}
