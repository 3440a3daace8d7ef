// Forms, on a page or in a dialog. One that is refused says why, and keeps what was typed.

import { CircleAlert, type LucideIcon, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { asProblem } from "../api/http";
import { t } from "../i18n";
import { Button } from "../ui/Button";
import { Message } from "../ui/Message";
import { Spinner } from "../ui/Page";
import { Entries } from "./entries";
import "../styles/forms.css";

interface FormProps {
  /** The label of the button that submits it. */
  action: string;
  danger?: boolean;
  /** A `Problem` that it throws is shown. */
  onSubmit(entries: Entries): Promise<unknown>;
  onCancel?(): void;
  children?: ComponentChildren;
}

export function Form({ action, danger, onSubmit, onCancel, children }: FormProps) {
  const [busy, setBusy] = useState(false);
  const [refusal, setRefusal] = useState("");
  async function submit(event: SubmitEvent) {
    event.preventDefault();
    if (busy) return;
    setBusy(true);
    setRefusal("");
    try {
      await onSubmit(new Entries(event.target as HTMLFormElement));
    } catch (error) {
      setRefusal(asProblem(error).message);
    } finally {
      setBusy(false);
    }
  }
  return (
    <form class="form" onSubmit={submit}>
      {children}
      <div role="alert" class="refusal">
        {refusal && (
          <div class="notice bad">
            <CircleAlert />
            <Message text={refusal} />
          </div>
        )}
      </div>
      <div class="buttons">
        {onCancel && <Button onClick={onCancel}>{t("Cancel")}</Button>}
        <button type="submit" class={danger ? "button danger" : "button primary"} aria-busy={busy}>
          {busy && <Spinner />}
          {action}
        </button>
      </div>
    </form>
  );
}

interface ModalProps {
  title: string;
  wide?: boolean;
  onClose(): void;
  /** `close` also gives the focus back to where it was. */
  children(close: () => void): ComponentChildren;
}

export function Modal({ title, wide, onClose, children }: ModalProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  const close = () => dialog.current?.close();
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog
      ref={dialog}
      class={wide ? "dialog modal wide" : "dialog modal"}
      aria-labelledby={heading}
      onClose={onClose}
    >
      <h2 id={heading}>{title}</h2>
      {children(close)}
      <button type="button" class="button quiet closer" aria-label={t("Close")} onClick={close}>
        <X />
      </button>
    </dialog>
  );
}

interface OpenerProps {
  label: string;
  icon?: LucideIcon;
  kind?: "primary" | "quiet";
  /** The dialog's heading, if not the button's label. */
  title?: string;
  wide?: boolean;
}

export function ModalButton(props: OpenerProps & Pick<ModalProps, "children">) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button kind={props.kind} icon={props.icon} onClick={() => setOpen(true)}>
        {props.label}
      </Button>
      {open && (
        <Modal title={props.title ?? props.label} wide={props.wide} onClose={() => setOpen(false)}>
          {props.children}
        </Modal>
      )}
    </>
  );
}

/** A button that opens a form in a dialog, which closes once the form is accepted. */
export function FormButton(props: OpenerProps & FormProps) {
  return (
    <ModalButton {...props}>
      {(close) => (
        <Form {...props} onCancel={close} onSubmit={(each) => props.onSubmit(each).then(close)} />
      )}
    </ModalButton>
  );
}
