// Whether configuration, state and cloud agree on a resource, in marks and in words.

import { t } from "../i18n";
import type { Standing } from "./types";

export type Presence = "has" | "differs" | "lacks";

interface Words {
  /** For the configuration, the state and the cloud. */
  marks: [Presence, Presence, Presence];
  meaning: string;
}

export const PRESENCES: Record<Presence, string> = {
  has: t("Has it"),
  differs: t("Differs"),
  lacks: t("Lacks it"),
};

export const PLACES = [t("Configuration"), t("State"), t("Cloud")];

export const STANDINGS: Record<Standing, Words> = {
  agree: { marks: ["has", "has", "has"], meaning: t("Everything agrees.") },
  data: { marks: ["has", "has", "has"], meaning: t("A data source is only read, never managed.") },
  new: { marks: ["has", "lacks", "lacks"], meaning: t("It is only in the configuration so far.") },
  edited: {
    marks: ["differs", "has", "has"],
    meaning: t("The configuration asks for something other than what exists."),
  },
  removed: {
    marks: ["lacks", "has", "has"],
    meaning: t("It exists, but the configuration no longer has it."),
  },
  drifted: {
    marks: ["has", "has", "differs"],
    meaning: t("It was changed outside. An apply would change it back."),
  },
  diverged: {
    marks: ["differs", "has", "differs"],
    meaning: t("It was changed outside, and its configuration has changed too."),
  },
  behind: {
    marks: ["has", "differs", "has"],
    meaning: t(
      "It was changed outside, in a way that the configuration allows. The state is behind.",
    ),
  },
  vanished: {
    marks: ["has", "has", "lacks"],
    meaning: t("It was deleted outside. An apply would make it again."),
  },
  gone: { marks: ["lacks", "has", "lacks"], meaning: t("Only the state still has it.") },
  unimported: {
    marks: ["has", "lacks", "has"],
    meaning: t("It exists, but enters the state only when the import is applied."),
  },
  moved: {
    marks: ["has", "differs", "has"],
    meaning: t("The state still has it under its old address."),
  },
  tainted: { marks: ["has", "differs", "has"], meaning: t("The state marks it as tainted.") },
};
