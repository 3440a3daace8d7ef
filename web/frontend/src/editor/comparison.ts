// The difference between a draft and the saved file, loaded when there is first a conflict.

import { unifiedMergeView } from "@codemirror/merge";
import { type Extension, Text } from "@codemirror/state";

export function comparison(saved: string): Extension {
  const original = Text.of(saved.split("\n"));
  return unifiedMergeView({ original, mergeControls: false, gutter: false });
}
