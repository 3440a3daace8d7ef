// The lesson page: the guide on one side, the workbench on the other.

import { useSignal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { t } from "../i18n";
import type { Shell } from "../terminal/shell";
import { RunCommand } from "../ui/Code";
import { Loading, Unavailable } from "../ui/Page";
import { LessonLanguage } from "../ui/Prose";
import { Attempt, type LabProps } from "./attempt";
import { Guide } from "./Guide";
import { TopBar } from "./TopBar";
import { useFocusKeys } from "./useFocusKeys";
import { Workbench } from "./Workbench";

export function LabPage({ id }: { id: string }) {
  const attempt = useMemo(() => new Attempt(id), [id]);
  useEffect(() => attempt.follow(), [attempt]);
  const problem = attempt.unavailable.value;
  if (problem) {
    const missing = t("This lab was started in another browser, or no longer exists.");
    return <Unavailable message={problem.isMissing ? missing : problem.message} />;
  }
  const view = attempt.view.value;
  return view ? <Lab attempt={attempt} view={view} /> : <Loading />;
}

function Lab(props: LabProps) {
  const shell = useSignal<Shell | null>(null);
  useFocusKeys(shell.value);
  return (
    <LessonLanguage.Provider value={props.view.lesson.language}>
      <RunCommand.Provider value={shell.value?.run ?? null}>
        <div class="lab">
          <TopBar {...props} />
          <main class="panes">
            <Guide {...props} />
            <Workbench {...props} shell={shell} />
          </main>
        </div>
      </RunCommand.Provider>
    </LessonLanguage.Provider>
  );
}
