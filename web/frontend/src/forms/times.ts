// Times and numbers as the viewer's language and zone have them.

import { language } from "../i18n";

const MINUTE_MS = 60_000;

export const zoneName = () => Intl.DateTimeFormat().resolvedOptions().timeZone;

/** The value of a `datetime-local` input. */
export function localTime(iso: string): string {
  const time = new Date(iso);
  return new Date(+time - time.getTimezoneOffset() * MINUTE_MS).toISOString().slice(0, 16);
}

const unit = (name: string) => new Intl.NumberFormat(language, { style: "unit", unit: name });
const [MINUTES, HOURS, DAYS] = [unit("minute"), unit("hour"), unit("day")];

/** In whole units of the largest kind that is still telling, such as "75 min" or "3 days". */
export function span(ms: number): string {
  const minutes = Math.floor(Math.max(0, ms) / MINUTE_MS);
  if (minutes < 120) return MINUTES.format(minutes);
  const hours = Math.floor(minutes / 60);
  return hours < 48 ? HOURS.format(hours) : DAYS.format(Math.floor(hours / 24));
}

export const figure = new Intl.NumberFormat(language, { maximumFractionDigits: 2 }).format;
