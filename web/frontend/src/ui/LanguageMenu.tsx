// The choice of language, for the interface, the checker and the lessons alike.

import { Languages } from "lucide-preact";
import { chooseLanguage, LANGUAGES, language, t } from "../i18n";
import "../styles/language.css";

export function LanguageMenu() {
  return (
    <span class="button quiet language-menu" title={t("Language")}>
      <Languages />
      <span aria-hidden="true">{language.toUpperCase()}</span>
      <select
        aria-label={t("Language")}
        value={language}
        onChange={(event) => chooseLanguage(event.currentTarget.value)}
      >
        {Object.entries(LANGUAGES).map(([tag, name]) => (
          <option key={tag} value={tag} lang={tag}>
            {name}
          </option>
        ))}
      </select>
    </span>
  );
}
