// One passing message at a time, at the top of the window.

import { signal } from "@preact/signals";
import { X } from "lucide-preact";
import { t } from "../i18n";
import { Message } from "./Message";

interface Toast {
  text: string;
  action?: { label: string; run(): void };
}

const current = signal<Toast | null>(null);
let timer: number | undefined;

export function toast(text: string, action?: Toast["action"]): void {
  current.value = { text, action };
  clearTimeout(timer);
  const readingMs = 1500 + 80 * text.length;
  timer = setTimeout(dismissToast, readingMs);
}

export function dismissToast(): void {
  current.value = null;
}

export function Toasts() {
  const shown = current.value;
  function act() {
    dismissToast();
    shown?.action?.run();
  }
  return (
    <div class="toasts" role="status">
      {shown && (
        <div class="toast">
          <Message text={shown.text} />
          {shown.action && (
            <button type="button" class="toast-action" onClick={act}>
              {shown.action.label}
            </button>
          )}
          <button type="button" aria-label={t("Dismiss")} onClick={dismissToast}>
            <X />
          </button>
        </div>
      )}
    </div>
  );
}
