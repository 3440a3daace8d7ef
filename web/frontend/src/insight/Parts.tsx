// What the three panels share: their frame, an empty state, and the engine's errors.

import { CircleAlert, type LucideIcon, WifiOff } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { t } from "../i18n";
import { Message } from "../ui/Message";
import { Notice } from "../ui/Notice";
import type { EngineError } from "./types";

export function Scroller(props: { label: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: so that the keyboard can scroll it
    <section class="insight" aria-label={props.label} tabIndex={0}>
      {props.children}
    </section>
  );
}

export function Empty(props: { icon: LucideIcon; title: string; text: string }) {
  return (
    <div class="insight-empty">
      <props.icon />
      <h2>{props.title}</h2>
      <p>
        <Message text={props.text} />
      </p>
    </div>
  );
}

export function Trouble({ trouble }: { trouble: string | undefined }) {
  if (!trouble) return null;
  return (
    <Notice tone="warning" icon={WifiOff} title={t("This panel may be out of date")}>
      <Message text={trouble} />
    </Notice>
  );
}

export function Errors({ errors }: { errors: EngineError[] }) {
  return (
    <>
      {errors.map(({ summary, detail, file, line }, index) => (
        <Notice key={index} tone="bad" icon={CircleAlert} title={summary}>
          {file && <Message text={t("In `{file}`, line {line}.", { file, line })} />}
          <span class="message" dir="auto" lang="en">
            {detail}
          </span>
        </Notice>
      ))}
    </>
  );
}
