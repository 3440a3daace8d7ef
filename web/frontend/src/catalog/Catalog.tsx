// The front page: the visitor's attempts, and every lesson in its track.

import type { Track } from "../api/lessons";
import type { LessonSummary, ListedAttempt } from "../api/types";
import { ClassesOnly, MyClasses, useClassesOnly } from "../classroom/Enrolment";
import { t } from "../i18n";
import { Loading, Page, Unavailable } from "../ui/Page";
import { AttemptList } from "./AttemptList";
import { Tracks } from "./Tracks";
import { useFetched } from "./useFetched";

export function Catalog() {
  const lessons = useFetched<LessonSummary[]>("/lessons");
  const tracks = useFetched<Track[]>("/tracks");
  const attempts = useFetched<ListedAttempt[]>("/attempts");
  const classesOnly = useClassesOnly();
  const problem = lessons.problem ?? tracks.problem ?? attempts.problem;
  if (problem) return <Unavailable message={problem.message} />;
  return (
    <Page>
      <Welcome />
      <MyClasses />
      {lessons.value && tracks.value && attempts.value && classesOnly !== undefined ? (
        <>
          <AttemptList attempts={attempts.value} />
          {classesOnly ? (
            <ClassesOnly />
          ) : (
            <Tracks tracks={tracks.value} lessons={lessons.value} attempts={attempts.value} />
          )}
        </>
      ) : (
        <Loading />
      )}
    </Page>
  );
}

function Welcome() {
  return (
    <section class="welcome">
      <div>
        <h1>{t("Learn Terraform by running it")}</h1>
        <p class="lead">
          {t(
            "Each lesson gives you a real terminal and a practice cloud of your own, and checks your work as you go. There is nothing to install, and no bill.",
          )}
        </p>
      </div>
      <pre class="sample" aria-hidden="true">
        <span class="dim">$</span> terraform plan{"\n\n"}
        <span class="change">~</span> resource "aws_s3_bucket" "logs" {"{\n    "}
        <span class="change">~</span> tags = {"{\n        "}
        <span class="add">+ "Team" = "platform"</span>
        {"\n      }\n  }\n\n"}
        <b>Plan:</b> 0 to add, 1 to change, 0 to destroy.
      </pre>
    </section>
  );
}
