// The time that the sandbox has left, and the warning near its end.

import { Timer, TimerReset } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { t } from "../i18n";
import { Button } from "../ui/Button";
import { Notice } from "../ui/Notice";
import { useTitle } from "../ui/Page";
import type { LabProps } from "./attempt";

const WARNING_SECONDS = 300;
/** With more than this left, ticking seconds would only distract. */
const TICKING_SECONDS = 600;

function useTimeLeft({ attempt, view }: LabProps): { seconds: number; short: boolean } {
  const [, tick] = useState({});
  const ms = Math.max(0, attempt.deadline.value - performance.now());
  const running = view.state === "ready";
  useEffect(() => {
    if (!running || ms === 0) return;
    const timer = setTimeout(() => tick({}), ms % 1000);
    return () => clearTimeout(timer);
  });
  const seconds = Math.ceil(ms / 1000);
  return { seconds, short: running && seconds <= Math.min(WARNING_SECONDS, view.idle_seconds / 2) };
}

function clock(seconds: number): string {
  if (seconds > TICKING_SECONDS) return t("{minutes} min", { minutes: Math.round(seconds / 60) });
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export function Countdown(props: LabProps) {
  const { seconds, short } = useTimeLeft(props);
  const left = t("{time} left", { time: clock(seconds) });
  // The title is all that shows of a tab in the background.
  useTitle(short ? `${left} · ${props.view.lesson_title}` : props.view.lesson_title);
  if (props.view.state !== "ready") return null;
  return (
    <span
      class={short ? "badge countdown warning" : "badge countdown"}
      role="timer"
      title={t("The lab stops when it is left alone for this long. Your work is kept.")}
    >
      <Timer />
      {left}
    </span>
  );
}

export function TimeWarning({ attempt, view }: LabProps) {
  if (!useTimeLeft({ attempt, view }).short) return null;
  if (Date.parse(view.expires_at) >= Date.parse(view.max_expires_at)) {
    return (
      <Notice tone="warning" icon={Timer} title={t("This lab is near its time limit")}>
        {t("It will stop soon. Your work is kept, and you can resume it straight away.")}
      </Notice>
    );
  }
  const more = (
    <Button icon={TimerReset} busy={attempt.awaits("extend")} onClick={() => attempt.extend()}>
      {t("More time")}
    </Button>
  );
  return (
    <Notice tone="warning" icon={Timer} title={t("Still there?")} action={more}>
      {t("The lab stops soon if it is left alone. Your work is kept.")}
    </Notice>
  );
}
