// The choices that every page's header offers: theme and language.

import { Monitor, Moon, Sun } from "lucide-preact";
import { t } from "../i18n";
import { LanguageMenu } from "./LanguageMenu";
import { theme } from "./theme";

export function Preferences() {
  const choices = [
    ["light", t("Light"), Sun],
    ["dark", t("Dark"), Moon],
    ["system", t("Same as the system"), Monitor],
  ] as const;
  return (
    <div class="preferences">
      <LanguageMenu />
      <div class="theme-switch" role="radiogroup" aria-label={t("Theme")}>
        {choices.map(([choice, label, Icon]) => (
          <label key={choice} title={label}>
            <input
              type="radio"
              name="theme"
              aria-label={label}
              checked={theme.value === choice}
              onChange={() => (theme.value = choice)}
            />
            <Icon />
          </label>
        ))}
      </div>
    </div>
  );
}
