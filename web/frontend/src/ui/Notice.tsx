// A tinted box that says how things stand.

import { CircleAlert, Hourglass, type LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { Problem } from "../api/http";
import { t } from "../i18n";
import { Message } from "./Message";

export type Tone = "good" | "bad" | "warning" | "calm" | "hint";

interface Props {
  tone: Tone;
  icon: LucideIcon;
  title: string;
  action?: ComponentChildren;
  children?: ComponentChildren;
}

export function Notice({ tone, icon: Icon, title, action, children }: Props) {
  return (
    <div class={`notice ${tone}`}>
      <Icon />
      <div class="notice-body">
        <strong>{title}</strong>
        {children}
      </div>
      {action}
    </div>
  );
}

/** Why a sandbox was not started. */
export function Refusal({ problem }: { problem: Problem | null }) {
  return (
    <div role="alert" class="refusal">
      {problem && (
        <Notice
          tone={problem.isFull ? "warning" : "bad"}
          icon={problem.isFull ? Hourglass : CircleAlert}
          title={problem.isFull ? t("The server is full") : t("The lab did not start")}
        >
          <Message text={problem.message} />
        </Notice>
      )}
    </div>
  );
}
