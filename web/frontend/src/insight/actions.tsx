// Each planned action's symbol, name and meaning. The symbols are the engine's, where it has one.

import { t } from "../i18n";
import type { Action } from "./types";

interface Words {
  symbol: string;
  name: string;
  meaning: string;
}

export const ACTIONS: Record<Action, Words> = {
  create: { symbol: "+", name: t("Create"), meaning: t("A new object is made.") },
  update: {
    symbol: "~",
    name: t("Update in place"),
    meaning: t("The object stays, and some of its settings change."),
  },
  replace: {
    symbol: "-/+",
    name: t("Replace"),
    meaning: t(
      "The old object is destroyed, and then a new one is made. In between there is none.",
    ),
  },
  "create-first": {
    symbol: "+/-",
    name: t("Replace, creating first"),
    meaning: t("A new object is made, and then the old one is destroyed."),
  },
  destroy: { symbol: "-", name: t("Destroy"), meaning: t("The object is deleted.") },
  forget: {
    symbol: ".",
    name: t("Forget"),
    meaning: t("It leaves the state. The object itself stays, and is no longer managed."),
  },
  read: {
    symbol: "<=",
    name: t("Read during apply"),
    meaning: t("This data source can't be read until the changes that it depends on are made."),
  },
  move: {
    symbol: "→",
    name: t("Move"),
    meaning: t("Only its address in the state changes. The object is not touched."),
  },
  import: {
    symbol: "↓",
    name: t("Import"),
    meaning: t("An object that already exists enters the state. The object is not touched."),
  },
  none: { symbol: "=", name: t("No change"), meaning: t("Nothing is planned for it.") },
};

/** Always beside words that say the same, so a screen reader skips it. */
export function Sign({ action }: { action: Action }) {
  return (
    <span class={`action-sign does-${action}`} dir="ltr" aria-hidden="true">
      {ACTIONS[action].symbol}
    </span>
  );
}
