// Where a launch from a learning platform arrives. A learner goes on to the assigned lesson.

import { useEffect } from "preact/hooks";
import { asProblem, call } from "../api/http";
import type { AttemptSummary } from "../api/types";
import { attemptPage } from "../router";
import { lazyPage } from "../ui/lazy";
import { Loading, Unavailable } from "../ui/Page";
import { toast } from "../ui/Toast";
import { myClassPage, replaceAddress, useLink } from "./links";
import type { MyClass } from "./types";

export interface LaunchView {
  role: "staff" | "learner";
  platform: string;
  course: string;
  class_id: string | null;
  assignment_id: string | null;
  /** Whether the platform asks for a new link. */
  picking: boolean;
}

const Setup = lazyPage(async () => (await import("../teach/lti/Setup")).Setup);

export function Launch() {
  const { value: launch, problem } = useLink<LaunchView>("/lti/enter");
  useEffect(() => {
    if (launch?.role !== "learner" || !launch.class_id) return;
    const home = myClassPage(launch.class_id);
    lessonOf(launch)
      .catch((error) => void toast(asProblem(error).message))
      .then((attempt) => replaceAddress(attempt ? attemptPage(attempt.id) : home));
  }, [launch]);
  if (problem) return <Unavailable message={problem.message} />;
  return launch?.role === "staff" ? <Setup /> : <Loading />;
}

/** Their latest attempt, or else a first. The class's page has all that is not a lab to open. */
async function lessonOf(launch: LaunchView): Promise<AttemptSummary | undefined> {
  const path = `/me/classes/${launch.class_id}`;
  const { assignments } = await call<MyClass>("GET", path);
  const assigned = assignments.find((each) => each.id === launch.assignment_id);
  if (!assigned?.open || assigned.hand_in) return undefined;
  const [latest] = assigned.attempts;
  return latest ?? call<AttemptSummary>("POST", `${path}/assignments/${assigned.id}/attempts`);
}
