// A small button that shows only its icon.

import type { LucideIcon } from "lucide-preact";

interface Props {
  label: string;
  icon: LucideIcon;
  disabled?: boolean;
  pressed?: boolean;
  onClick(): void;
}

export function IconButton({ label, icon: Icon, disabled, pressed, onClick }: Props) {
  return (
    <button
      type="button"
      class="button quiet icon"
      title={label}
      aria-label={label}
      aria-disabled={disabled}
      aria-pressed={pressed}
      onClick={() => disabled || onClick()}
    >
      <Icon />
    </button>
  );
}
