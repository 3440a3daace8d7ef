// Find and replace, loaded when it is first asked for.

import { openSearchPanel, search, searchKeymap } from "@codemirror/search";
import { EditorState, Prec, StateEffect } from "@codemirror/state";
import { type EditorView, keymap } from "@codemirror/view";
import { t } from "../i18n";

const PHRASES = {
  Find: t("Find"),
  Replace: t("Replace"),
  next: t("Next match"),
  previous: t("Previous match"),
  all: t("Select all"),
  "match case": t("Match case"),
  regexp: t("Pattern"),
  "by word": t("Whole words"),
  replace: t("Replace"),
  "replace all": t("Replace all"),
  close: t("Close"),
  "Go to line": t("Go to line"),
  go: t("Go"),
};

const SEARCH = [
  search({ top: true }),
  Prec.high(keymap.of(searchKeymap)),
  EditorState.phrases.of(PHRASES),
];

export function beginSearch(view: EditorView): void {
  view.dispatch({ effects: StateEffect.appendConfig.of(SEARCH) });
  openSearchPanel(view);
}
