// Copying text, also on a page served over plain HTTP.

import { t } from "../i18n";
import { toast } from "./Toast";

export async function copy(text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // Outside HTTPS and localhost there is no `navigator.clipboard`.
    if (!copyFromField(text))
      return toast(t("The browser would not copy. Select the text instead."));
  }
  toast(t("Copied"));
}

function copyFromField(text: string): boolean {
  const focused = document.activeElement;
  const field = document.createElement("textarea");
  field.className = "visually-hidden";
  field.readOnly = true;
  field.value = text;
  document.body.append(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  return copied;
}
