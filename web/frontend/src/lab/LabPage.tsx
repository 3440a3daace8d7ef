// The lesson page: the guide on one side, the workbench on the other.

import { useEffect, useMemo } from "preact/hooks";
import { t } from "../i18n";
import { RunCommand } from "../ui/Code";
import { Loading, Unavailable } from "../ui/Page";
import { LessonLanguage } from "../ui/Prose";
import { Split } from "../ui/Split";
import { useMedia } from "../ui/useMedia";
import { WriteFile } from "../ui/WriteFile";
import { Attempt, type LabProps } from "./attempt";
import { Bench, CurrentBench } from "./bench";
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
  const { attempt, view } = props;
  const bench = useMemo(() => {
    const made = new Bench(attempt.path, view.workdir);
    attempt.flush = () => made.files.flush();
    return made;
  }, [attempt]);
  useEffect(() => bench.guard(), [bench]);
  useEffect(() => (view.terminal ? bench.follow() : undefined), [bench, view.terminal]);
  useFocusKeys(bench);
  const stacked = useMedia("(width < 56rem)");
  return (
    <LessonLanguage.Provider value={props.view.lesson.language}>
      <RunCommand.Provider value={bench.terminals.front.value?.run ?? null}>
        <WriteFile.Provider value={view.terminal ? bench.write : null}>
          <div class="lab">
            <TopBar {...props} />
            <main class="pane">
              <Split
                name={stacked ? "lesson above" : "lesson"}
                label={t("Resize the lesson and the workbench")}
                stacked={stacked}
                initial={stacked ? 42 : 39}
              >
                <Guide {...props} />
                <CurrentBench.Provider value={bench}>
                  <Workbench {...props} bench={bench} />
                </CurrentBench.Provider>
              </Split>
            </main>
          </div>
        </WriteFile.Provider>
      </RunCommand.Provider>
    </LessonLanguage.Provider>
  );
}
