// Every string of the interface passes through `t`, keyed by its English text.

export type Values = Record<string, string | number>;

export function t(text: string, values: Values = {}): string {
  return text.replace(/{(\w+)}/g, (placeholder, name) => String(values[name] ?? placeholder));
}

/** `t` for a text whose form depends on `{count}`. */
export function plural(one: string, other: string, count: number, values: Values = {}): string {
  return t(count === 1 ? one : other, { ...values, count });
}

export function dateAndTime(iso: string): string {
  const language = document.documentElement.lang;
  return new Date(iso).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
}
