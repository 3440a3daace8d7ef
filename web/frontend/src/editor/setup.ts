// CodeMirror, set up as the page wants it.

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { json } from "@codemirror/lang-json";
import {
  bracketMatching,
  indentOnInput,
  StreamLanguage,
  syntaxHighlighting,
} from "@codemirror/language";
import { shell } from "@codemirror/legacy-modes/mode/shell";
import { yaml } from "@codemirror/legacy-modes/mode/yaml";
import { EditorState, type Extension } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { tagHighlighter, tags } from "@lezer/highlight";
import { hcl } from "codemirror-lang-hcl";
import { unanswered } from "../api/http";
import { t } from "../i18n";
import { toast } from "../ui/Toast";
import { isHcl, isState } from "./content";

/** Their colours are in styles/sheet.css, so that they follow the theme. */
const TOKENS = tagHighlighter([
  { tag: [tags.keyword, tags.typeName], class: "token-keyword" },
  { tag: [tags.string, tags.labelName], class: "token-string" },
  { tag: [tags.number, tags.bool, tags.null, tags.atom, tags.escape], class: "token-value" },
  { tag: [tags.propertyName, tags.definition(tags.variableName)], class: "token-name" },
  { tag: [tags.function(tags.variableName), tags.standard(tags.name)], class: "token-call" },
  { tag: tags.comment, class: "token-comment" },
]);

function find(view: EditorView): boolean {
  import("./search").then(
    ({ beginSearch }) => beginSearch(view),
    () => toast(unanswered().message),
  );
  return true;
}

function language(path: string): Extension {
  if (isHcl(path) || /\.(tfbackend|tftpl)$/.test(path)) return hcl();
  if (path.endsWith(".json") || isState(path)) return json();
  if (/\.ya?ml$/.test(path)) return StreamLanguage.define(yaml);
  return /\.(sh|bash|bashrc|env)$/.test(path) ? StreamLanguage.define(shell) : [];
}

export function setup(path: string): Extension {
  return [
    // A stray carriage return stays in the text, where it is drawn as a mark.
    EditorState.lineSeparator.of("\n"),
    EditorView.clipboardInputFilter.of((text) => text.replace(/\r\n?/g, "\n")),
    EditorState.readOnly.of(isState(path)),
    EditorState.phrases.of({ "Control character": t("Control character") }),
    EditorView.contentAttributes.of({
      "aria-label": t("Text of {file}. Press Escape, then Tab, to leave it.", { file: path }),
      tabindex: "0",
    }),
    lineNumbers(),
    highlightActiveLine(),
    highlightActiveLineGutter(),
    highlightSpecialChars(),
    history(),
    indentOnInput(),
    bracketMatching(),
    closeBrackets(),
    syntaxHighlighting(TOKENS),
    language(path),
    keymap.of([
      ...closeBracketsKeymap,
      { key: "Mod-f", run: find },
      ...defaultKeymap,
      ...historyKeymap,
      indentWithTab,
    ]),
  ];
}
