// One file's CodeMirror view, kept equal to the file's text in both directions.

import { isolateHistory } from "@codemirror/commands";
import type { Diagnostic } from "@codemirror/lint";
import {
  Annotation,
  type ChangeSpec,
  Compartment,
  EditorState,
  type Text,
} from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { effect } from "@preact/signals";
import type { FileProblem, Place } from "./disk";
import type { OpenFile } from "./file";
import { setup } from "./setup";

const followed = Annotation.define<true>();

export class Sheet {
  private readonly view: EditorView;
  private readonly comparison = new Compartment();
  private readonly gutter = new Compartment();
  private marking?: Promise<typeof import("./marks") | undefined>;
  private readonly stops: (() => void)[];
  /** The view's text, which is costly to ask it for. */
  private shown: string;
  private comparedWith?: string;

  constructor(
    private readonly file: OpenFile,
    parent: HTMLElement,
  ) {
    this.shown = file.text.peek();
    const typing = EditorView.updateListener.of((update) => {
      if (!update.docChanged || update.transactions.some((each) => each.annotation(followed)))
        return;
      this.shown = update.state.doc.toString();
      file.edit(this.shown);
    });
    const extensions = [setup(file.path), this.comparison.of([]), this.gutter.of([]), typing];
    this.view = new EditorView({
      state: EditorState.create({ doc: this.shown, extensions }),
      parent,
    });
    this.stops = [
      effect(() => this.follow(file.text.value)),
      effect(() => void this.compare(file.conflict.value ? file.saved.value?.text : undefined)),
    ];
  }

  close(): void {
    for (const stop of this.stops) stop();
    this.view.destroy();
  }

  focus(at?: Place | null): void {
    if (at) {
      const anchor = offset(this.view.state.doc, at);
      const effects = EditorView.scrollIntoView(anchor, { y: "center" });
      this.view.dispatch({ selection: { anchor }, effects });
    }
    this.view.focus();
  }

  /** Marks that were made for another text are left where typing has carried them. */
  async mark(problems: readonly FileProblem[]): Promise<void> {
    const own = problems.filter((problem) => problem.path === this.file.path);
    // The list below the text says the same, should this fail to load.
    if (own.length) this.marking ??= import("./marks").catch(() => undefined);
    const marking = await this.marking;
    if (!marking) return;
    const version = this.file.draft.peek() ? undefined : this.file.saved.peek()?.version;
    if (own.some((problem) => problem.version !== version)) return;
    const { state } = this.view;
    const marks = own.flatMap(({ severity, summary, detail, start, end }): Diagnostic[] => {
      if (!start) return [];
      const from = offset(state.doc, start);
      const to = Math.max(from, offset(state.doc, end ?? { ...start, column: Infinity }));
      return [{ from, to, severity, message: `${summary}\n${detail}` }];
    });
    marking.showMarks(this.view, this.gutter, marks);
  }

  private follow(text: string): void {
    if (text === this.shown) return;
    const changes = difference(this.shown, text);
    this.shown = text;
    this.view.dispatch({ changes, annotations: [followed.of(true), isolateHistory.of("full")] });
  }

  /** Shows how the text differs from `original`, or stops doing so. */
  private async compare(original?: string): Promise<void> {
    if (original === this.comparedWith) return;
    this.comparedWith = original;
    this.view.dispatch({ effects: this.comparison.reconfigure([]) });
    if (original === undefined) return;
    // The choice can be made without it, and a lost connection is a likely cause of a conflict.
    const merge = await import("./comparison").catch(() => undefined);
    if (!merge || original !== this.comparedWith) return;
    this.view.dispatch({ effects: this.comparison.reconfigure(merge.comparison(original)) });
  }
}

function offset(doc: Text, { line, column }: Place): number {
  const { from, to } = doc.line(Math.max(1, Math.min(line, doc.lines)));
  return Math.min(from + column - 1, to);
}

/** Changes no more than it must, so that the cursor and the scroll stay where they are. */
function difference(before: string, after: string): ChangeSpec {
  const [old, fresh] = [before.split("\n"), after.split("\n")];
  // Formatting touches many lines and keeps their number.
  const pairs = old.length === fresh.length ? old.map((line, at) => [line, fresh[at]]) : [];
  let position = 0;
  return (pairs.length ? pairs : [[before, after]]).flatMap(([was = "", now = ""]) => {
    const start = position;
    position += was.length + 1;
    if (was === now) return [];
    const most = Math.min(was.length, now.length);
    let [head, tail] = [0, 0];
    while (head < most && was[head] === now[head]) head += 1;
    while (tail < most - head && was.at(-1 - tail) === now.at(-1 - tail)) tail += 1;
    const insert = now.slice(head, now.length - tail);
    return { from: start + head, to: start + was.length - tail, insert };
  });
}
