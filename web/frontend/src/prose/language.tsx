// The language of an author's text, which need not be the interface's.

import { Languages } from "lucide-preact";
import type { LessonDetail } from "../api/types";
import { t } from "../i18n";

const RIGHT_TO_LEFT = /^(Arab|Hebr|Thaa|Syrc|Nkoo|Adlm)$/;

/** Attributes for text in `lang`. Guessing would misplace Arabic that starts with "Terraform". */
export function writtenIn(lang: string) {
  const script = new Intl.Locale(lang.replace(/-.*/, "")).maximize().script ?? "";
  return { lang, dir: RIGHT_TO_LEFT.test(script) ? "rtl" : "ltr" } as const;
}

export function stepTitleIn(lesson: LessonDetail, index: number) {
  return writtenIn(lesson.step_languages[index] ?? lesson.language);
}

export function ModelWritten({ text }: { text: { model_written: boolean } }) {
  if (!text.model_written) return null;
  return (
    <small class="model-written">
      <Languages />
      {t("Translated by a language model")}
    </small>
  );
}
