// A button that keeps the keyboard's focus while it can't be pressed.

import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { Spinner } from "./Page";

interface Props {
  kind?: "primary" | "success" | "danger" | "quiet";
  icon?: LucideIcon;
  busy?: boolean;
  disabled?: boolean;
  title?: string;
  onClick(): void;
  children: ComponentChildren;
}

export function Button({ kind, icon: Icon, busy, disabled, title, onClick, children }: Props) {
  const inert = Boolean(busy || disabled);
  return (
    <button
      type="button"
      class={`button ${kind ?? ""}`}
      title={title}
      aria-disabled={inert}
      aria-busy={busy}
      onClick={() => inert || onClick()}
    >
      {busy ? <Spinner /> : Icon && <Icon />}
      {children}
    </button>
  );
}
