// The engine's problems on their lines, loaded when there is first one.

import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { type Compartment, Prec } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";

const GUTTER = Prec.high(lintGutter());

export function showMarks(view: EditorView, gutter: Compartment, marks: Diagnostic[]): void {
  view.dispatch({ effects: gutter.reconfigure(GUTTER) });
  view.dispatch(setDiagnostics(view.state, marks));
}
