// What closes a finished lesson: what it taught, and where to go next.

import { ArrowRight } from "lucide-preact";
import type { Closing, Entry } from "../api/lessons";
import type { LessonSummary } from "../api/types";
import { LessonFacts } from "../catalog/LessonFacts";
import { useFetched } from "../catalog/useFetched";
import { t } from "../i18n";
import { writtenIn } from "../prose/language";
import { Link, lessonPage } from "../router";
import { InlineCode } from "../ui/Code";
import { AllLessons } from "../ui/Page";
import { Prose } from "../ui/Prose";
import type { LabProps } from "./attempt";
import { StepRecord } from "./StepRecord";
import { DownloadLink } from "./TopBar";

export function Summary({ attempt, view }: LabProps) {
  const { value: closing, problem } = useFetched<Closing>(`${attempt.path}/summary`);
  const next = closing?.next_lesson;
  return (
    <>
      <StepRecord view={view} />
      {view.recap_html && <Prose html={view.recap_html} />}
      {problem && <p role="alert">{problem.message}</p>}
      {closing && <Glossary title={t("Commands")} entries={closing.commands} code />}
      {closing && <Glossary title={t("Concepts")} entries={closing.concepts} />}
      {next && <NextLesson lesson={next} />}
      <div class="buttons">
        <AllLessons class={next ? "button" : "button primary"} />
        <DownloadLink attempt={attempt} class="button" />
      </div>
    </>
  );
}

function Glossary({ title, entries, code }: { title: string; entries: Entry[]; code?: boolean }) {
  if (entries.length === 0) return null;
  return (
    <section class="glossary" aria-label={title}>
      <h3>{title}</h3>
      <dl>
        {entries.map(({ name, language, html }) => (
          <div key={name}>
            <dt>
              {code ? <InlineCode code={name} /> : <span {...writtenIn(language)}>{name}</span>}
            </dt>
            <dd>
              <Prose html={html} />
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

function NextLesson({ lesson }: { lesson: LessonSummary }) {
  return (
    <section class="card next-lesson" aria-label={t("Next lesson")}>
      <p class="eyebrow">
        {t("Next lesson")}
        <ArrowRight class="directional" />
      </p>
      <h3 {...writtenIn(lesson.language)}>
        <Link href={lessonPage(lesson.id)} class="stretched">
          {lesson.title}
        </Link>
      </h3>
      {lesson.summary && <p {...writtenIn(lesson.summary_language)}>{lesson.summary}</p>}
      <LessonFacts lesson={lesson} />
    </section>
  );
}
