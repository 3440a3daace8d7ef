// One student's attempt: what they were told, their files and terminal, and their sandbox's time.

import { useSignal } from "@preact/signals";
import { Files as FilesIcon, ListChecks, Power, SquareTerminal, TimerReset } from "lucide-preact";
import { call } from "../../api/http";
import type { AttemptSummary } from "../../api/types";
import { useResource } from "../../api/useResource";
import { Action } from "../../forms/Action";
import { FormButton } from "../../forms/Form";
import { Loaded } from "../../forms/Loaded";
import { dateAndTime, t } from "../../i18n";
import { Tabs } from "../../lab/Tabs";
import { Files } from "./Files";
import { type History, Verdicts } from "./Verdicts";
import { Watch } from "./Watch";

const REFRESH_MS = 3_000;

export function StudentDetail({ path }: { path: string }) {
  const resource = useResource<AttemptSummary & History>(path, REFRESH_MS);
  const chosen = useSignal("verdicts");
  return (
    <Loaded of={resource}>
      {(attempt) => {
        const ended = attempt.state === "expired" || attempt.state === "failed";
        const time = dateAndTime(attempt.expires_at);
        const terminal = ended ? (
          <p class="nothing">{t("There is no terminal, because the sandbox has ended.")}</p>
        ) : (
          <Watch path={`${path}/terminal`} />
        );
        const tabs = [
          {
            id: "verdicts",
            label: t("Verdicts"),
            icon: ListChecks,
            content: () => <Verdicts history={attempt} />,
          },
          {
            id: "files",
            label: t("Files"),
            icon: FilesIcon,
            content: (front: boolean) => front && <Files path={path} />,
          },
          {
            id: "watch",
            label: t("Watch the terminal"),
            icon: SquareTerminal,
            content: (front: boolean) => front && terminal,
          },
        ];
        return (
          <div class="student-detail">
            <div class="score-heading">
              <p>
                {ended
                  ? t("The sandbox ended {time}. The student can resume it.", { time })
                  : t("If left alone, the sandbox ends {time}.", { time })}
              </p>
              {!ended && <Controls path={path} reload={resource.reload} />}
            </div>
            <Tabs label={t("The student's work")} tabs={tabs} chosen={chosen} />
          </div>
        );
      }}
    </Loaded>
  );
}

function Controls({ path, reload }: { path: string; reload(): Promise<void> }) {
  return (
    <>
      <Action
        icon={TimerReset}
        run={() => call("POST", `${path}/extend`, { minutes: 30 }).then(reload)}
      >
        {t("Add 30 minutes")}
      </Action>
      <FormButton
        label={t("End the sandbox")}
        icon={Power}
        title={t("End this sandbox?")}
        action={t("End it")}
        danger
        onSubmit={() => call("POST", `${path}/end`).then(reload)}
      >
        <p>{t("Whatever runs in it stops. The student's work is kept, and they can resume it.")}</p>
      </FormButton>
    </>
  );
}
