// An assignment's times and rules, as fields of a form.

import { SOLUTIONS } from "../../classroom/wording";
import type { Entries } from "../../forms/entries";
import { Choice, Field, TimeField, Toggle, ZoneNote } from "../../forms/fields";
import { t } from "../../i18n";
import type { Rules } from "../types";

export function RuleFields({ was }: { was?: Rules }) {
  return (
    <>
      <div class="side-by-side">
        <TimeField
          name="opens"
          label={t("Opens")}
          help={t("If empty, at once.")}
          initial={was?.opens_at}
        />
        <TimeField
          name="due"
          label={t("Due")}
          help={t("Later work earns no points.")}
          initial={was?.due_at}
        />
      </div>
      <ZoneNote />
      <div class="side-by-side">
        <Choice
          name="solutions"
          label={t("Solutions")}
          help={t("A step earns nothing once its solution is seen.")}
          options={Object.entries(SOLUTIONS)}
          initial={was?.solutions ?? "never"}
        />
        <Field
          name="attempts"
          type="number"
          min={1}
          max={1000}
          label={t("Attempts")}
          help={t("If empty, any number.")}
          defaultValue={`${was?.max_attempts ?? ""}`}
        />
      </div>
      <Toggle
        name="hand_in"
        label={t("Score files that students hand in, not their work in the lab")}
        initial={was?.hand_in}
      />
      <Toggle name="hints" label={t("Allow hints")} initial={was?.hints ?? true} />
    </>
  );
}

export function rulesFrom(entries: Entries) {
  return {
    opens_at: entries.time("opens"),
    due_at: entries.time("due"),
    hints: entries.checked("hints"),
    hand_in: entries.checked("hand_in"),
    solutions: entries.text("solutions"),
    max_attempts: entries.number("attempts"),
  };
}
