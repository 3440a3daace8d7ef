// A lesson's front page, from which an attempt is started or continued.

import { Play } from "lucide-preact";
import { useState } from "preact/hooks";
import { asProblem, call, type Problem } from "../api/http";
import type { AttemptSummary, LessonDetail } from "../api/types";
import { ClassesOnly, useClassesOnly } from "../classroom/Enrolment";
import { t } from "../i18n";
import { ArticleSheet } from "../prose/ArticleSheet";
import { ModelWritten, stepTitleIn, writtenIn } from "../prose/language";
import { attemptPage, Link, navigate } from "../router";
import { Button } from "../ui/Button";
import { Refusal } from "../ui/Notice";
import { AllLessons, Loading, Page, Unavailable } from "../ui/Page";
import { LessonLanguage, Prose } from "../ui/Prose";
import { LessonFacts } from "./LessonFacts";
import { useFetched } from "./useFetched";

export function LessonStart({ id }: { id: string }) {
  const path = `/lessons/${encodeURIComponent(id)}`;
  const { value: lesson, problem } = useFetched<LessonDetail>(path);
  const attempts = useFetched<AttemptSummary[]>("/attempts");
  const failure = problem ?? attempts.problem;
  if (failure) return <Unavailable message={failure.message} />;
  if (!lesson || !attempts.value) {
    return (
      <Page>
        <Loading />
      </Page>
    );
  }
  const unfinished = attempts.value.find((each) => each.lesson_id === id && !each.finished);
  return (
    <Page title={lesson.title}>
      <div class="lesson-start">
        <article>
          <AllLessons class="back" />
          <h1 {...writtenIn(lesson.language)}>{lesson.title}</h1>
          <p class="lead" {...writtenIn(lesson.summary_language)}>
            {lesson.summary}
          </p>
          <LessonFacts lesson={lesson} />
          <ModelWritten text={lesson} />
          <LessonLanguage.Provider value={lesson.language}>
            <Prose html={lesson.introduction_html} />
          </LessonLanguage.Provider>
        </article>
        <aside class="card outline">
          <Launch lesson={id} unfinished={unfinished} />
          <h2 class="section-title">{t("Steps")}</h2>
          <ol>
            {lesson.step_titles.map((title, index) => (
              <li key={index}>
                <span {...stepTitleIn(lesson, index)}>{title}</span>
              </li>
            ))}
          </ol>
        </aside>
      </div>
      <ArticleSheet owner={path} />
    </Page>
  );
}

function Launch({ lesson, unfinished }: { lesson: string; unfinished?: AttemptSummary }) {
  const [starting, setStarting] = useState(false);
  const [refusal, setRefusal] = useState<Problem | null>(null);
  const classesOnly = useClassesOnly();
  async function start() {
    setStarting(true);
    setRefusal(null);
    try {
      navigate(attemptPage((await call<AttemptSummary>("POST", "/attempts", { lesson })).id));
    } catch (error) {
      setStarting(false);
      setRefusal(asProblem(error));
    }
  }
  if (classesOnly) return <ClassesOnly />;
  return (
    <div class="launch">
      {unfinished && (
        <Link href={attemptPage(unfinished.id)} class="button primary">
          {t("Continue from step {step}", { step: unfinished.step + 1 })}
        </Link>
      )}
      <Button kind={unfinished ? undefined : "primary"} icon={Play} busy={starting} onClick={start}>
        {unfinished ? t("Start again") : t("Start the lab")}
      </Button>
      <Refusal problem={refusal} />
      <small>{t("No account needed. Your work is saved.")}</small>
    </div>
  );
}
