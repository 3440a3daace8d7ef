// Modal dialogs, and the button that asks before it acts.

import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../i18n";
import { Button } from "./Button";

interface DialogProps {
  title: string;
  /** Gets the `value` of the button that closed it, or the empty string for Escape. */
  onClose(answer: string): void;
  children: ComponentChildren;
}

export function Dialog({ title, onClose, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog
      ref={dialog}
      class="dialog"
      aria-labelledby={heading}
      onClose={(event) => onClose(event.currentTarget.returnValue)}
    >
      <form method="dialog">
        <h2 id={heading}>{title}</h2>
        {children}
      </form>
    </dialog>
  );
}

interface ConfirmProps {
  label: string;
  icon: LucideIcon;
  question: string;
  consequence: string;
  confirmation: string;
  /** That of the button which asks, by default quiet. */
  look?: "plain" | "primary";
  /** That of the button which confirms, by default a warning. */
  kind?: "primary";
  busy?: boolean;
  disabled?: boolean;
  onConfirm(): void;
}

export function ConfirmButton(props: ConfirmProps) {
  const [asking, setAsking] = useState(false);
  function answered(answer: string) {
    setAsking(false);
    if (answer === "yes") props.onConfirm();
  }
  return (
    <>
      <Button
        kind={props.look === "plain" ? undefined : (props.look ?? "quiet")}
        icon={props.icon}
        busy={props.busy}
        disabled={props.disabled}
        title={props.label}
        onClick={() => setAsking(true)}
      >
        {props.label}
      </Button>
      {asking && (
        <Dialog title={props.question} onClose={answered}>
          <p>{props.consequence}</p>
          <div class="buttons">
            <button type="submit" class="button">
              {t("Cancel")}
            </button>
            <button type="submit" class={`button ${props.kind ?? "danger"}`} value="yes">
              {props.confirmation}
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}
