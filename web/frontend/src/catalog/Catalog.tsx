// The front page: the visitor's attempts, and every lesson.

import { CircleCheck } from "lucide-preact";
import type { AttemptSummary, LessonSummary } from "../api/types";
import { t } from "../i18n";
import { Link, lessonPage } from "../router";
import { Loading, Page, Unavailable } from "../ui/Page";
import { AttemptList } from "./AttemptList";
import { LessonFacts } from "./LessonFacts";
import { useFetched } from "./useFetched";

export function Catalog() {
  const lessons = useFetched<LessonSummary[]>("/lessons");
  const attempts = useFetched<AttemptSummary[]>("/attempts");
  const problem = lessons.problem ?? attempts.problem;
  if (problem) return <Unavailable message={problem.message} />;
  return (
    <Page>
      <Welcome />
      {lessons.value && attempts.value ? (
        <Shelves lessons={lessons.value} attempts={attempts.value} />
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

function Shelves({ lessons, attempts }: { lessons: LessonSummary[]; attempts: AttemptSummary[] }) {
  const finished = new Set(attempts.filter((each) => each.finished).map((each) => each.lesson_id));
  return (
    <>
      <AttemptList attempts={attempts} />
      <section>
        <h2 class="section-title">{t("Lessons")}</h2>
        {lessons.length === 0 && <p class="lead">{t("This server has no lessons yet.")}</p>}
        <ul class="cards">
          {lessons.map((lesson) => (
            <li key={lesson.id} class="card">
              <h3 lang={lesson.language} dir="auto">
                <Link href={lessonPage(lesson.id)} class="stretched">
                  {lesson.title}
                </Link>
              </h3>
              <p lang={lesson.language} dir="auto">
                {lesson.summary}
              </p>
              {finished.has(lesson.id) && (
                <span class="badge good">
                  <CircleCheck />
                  {t("Finished")}
                </span>
              )}
              <LessonFacts lesson={lesson} />
            </li>
          ))}
        </ul>
      </section>
    </>
  );
}
