// Every string of the interface passes through `t`, keyed by its English text.

import type { Catalogue } from "*.po";

export type Values = Record<string, string | number>;

export const LANGUAGES = { en: "English", ru: "Русский", pl: "Polski", ar: "العربية" };
type Language = keyof typeof LANGUAGES;

const CATALOGUES = {
  en: async () => ({ default: {} }),
  ru: () => import("../locales/ru.po"),
  pl: () => import("../locales/pl.po"),
  ar: () => import("../locales/ar.po"),
};
/** The server reads it too, so that verdicts and lessons come in the same language. */
const COOKIE = "planlab_language";
/** A catalogue lists a text's plural forms in this order, less those that its language lacks. */
const FORMS = ["zero", "one", "two", "few", "many", "other"] as const;

export const language = wanted();
export const rightToLeft = language === "ar";
document.documentElement.lang = language;
document.documentElement.dir = rightToLeft ? "rtl" : "ltr";

// Awaited here, so that a module may call `t` as it loads.
const catalogue: Catalogue = (await CATALOGUES[language]()).default;
const rules = new Intl.PluralRules(language);
const forms = FORMS.filter((form) => rules.resolvedOptions().pluralCategories.includes(form));

export function t(text: string, values: Values = {}): string {
  return fill(catalogue[text]?.[0] ?? text, values);
}

/** `t` for a text whose form depends on `{count}`. */
export function plural(one: string, other: string, count: number, values: Values = {}): string {
  const translated = catalogue[one];
  // Russian and Polish have a form for fractions that catalogues lack. It reads as "few" does.
  const text = translated?.[forms.indexOf(rules.select(count))] ?? translated?.[1];
  return fill(text ?? (count === 1 ? one : other), { ...values, count });
}

export function dateAndTime(iso: string): string {
  return new Date(iso).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
}

export function chooseLanguage(chosen: string): void {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store needs HTTPS
  document.cookie = `${COOKIE}=${chosen}; Path=/; Max-Age=34560000; SameSite=Lax`;
  location.reload();
}

function wanted(): Language {
  const chosen = document.cookie.match(`(?:^|; )${COOKIE}=([^;]*)`)?.[1] ?? "";
  const tags = [chosen, ...navigator.languages].map((tag) => tag.replace(/-.*/, "").toLowerCase());
  return tags.find((tag): tag is Language => Object.hasOwn(LANGUAGES, tag)) ?? "en";
}

function fill(text: string, values: Values): string {
  return text.replace(/{(\w+)}/g, (placeholder, name, offset) => {
    const value = values[name] ?? placeholder;
    const inCode = text.slice(0, offset).split("`").length % 2 === 0;
    // Isolated, a Latin name keeps its punctuation on the proper side of an Arabic sentence.
    return rightToLeft && typeof value === "string" && !inCode
      ? `\u2068${value}\u2069`
      : `${value}`;
  });
}
