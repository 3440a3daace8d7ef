// What concerns the whole attempt: its name, its time, its files and its end.

import { Download, Power } from "lucide-preact";
import { ClassBar } from "../classroom/ClassBar";
import { t } from "../i18n";
import { ConfirmButton } from "../ui/Dialog";
import { Brand } from "../ui/Page";
import { Preferences } from "../ui/Preferences";
import { type Attempt, hasEnded, type LabProps } from "./attempt";
import { Countdown } from "./Countdown";
import { RestartSandbox } from "./Restarts";

export function TopBar({ attempt, view }: LabProps) {
  return (
    <>
      <header class="top-bar">
        <Brand />
        <h1 lang={view.lesson.language}>{view.lesson_title}</h1>
        <Countdown attempt={attempt} view={view} />
        {!hasEnded(view) && (
          <>
            <DownloadLink attempt={attempt} class="button quiet" />
            <RestartSandbox attempt={attempt} view={view} />
            <ConfirmButton
              label={t("End the lab")}
              icon={Power}
              question={t("End this lab?")}
              consequence={t(
                "The terminal closes and anything running in it stops. Your files and progress are kept, so you can resume later.",
              )}
              confirmation={t("End it")}
              busy={attempt.awaits("end")}
              onConfirm={() => attempt.end()}
            />
          </>
        )}
        <Preferences />
      </header>
      <ClassBar view={view} />
    </>
  );
}

export function DownloadLink(props: { attempt: Attempt; class: string }) {
  return (
    <a href={props.attempt.archive} download class={props.class} title={t("Download files")}>
      <Download />
      {t("Download files")}
    </a>
  );
}
