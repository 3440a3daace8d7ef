// The tracks in order, each with its lessons and how far this browser has come.

import { Check, ChevronRight, Clock, Library } from "lucide-preact";
import type { Track } from "../api/lessons";
import type { LessonSummary, ListedAttempt } from "../api/types";
import { language, plural, t } from "../i18n";
import { writtenIn } from "../prose/language";
import { Link, lessonPage } from "../router";
import { finishedWith } from "./AttemptList";
import { LessonFacts } from "./LessonFacts";
import "../styles/tracks.css";

interface Props {
  tracks: Track[];
  lessons: LessonSummary[];
  attempts: ListedAttempt[];
}

interface Stop {
  lesson: LessonSummary;
  /** The finished attempt that skipped the fewest steps. */
  finished?: ListedAttempt;
  /** The newest attempt that is not finished. */
  begun?: ListedAttempt;
}

export function Tracks({ tracks, lessons, attempts }: Props) {
  if (lessons.length === 0) return <p class="lead">{t("This server has no lessons yet.")}</p>;

  const stops = new Map(
    lessons.map((lesson) => {
      const own = attempts.filter((attempt) => attempt.lesson_id === lesson.id);
      const finished = own.toSorted((a, b) => a.skipped - b.skipped).find((each) => each.finished);
      return [lesson.id, { lesson, finished, begun: own.find((each) => !each.finished) }];
    }),
  );
  const tracked = new Set(tracks.flatMap((track) => track.lessons));
  const others = {
    id: ".others",
    title: tracks.length ? t("More lessons") : t("Lessons"),
    summary: "",
    language,
    lessons: [...stops.keys()].filter((id) => !tracked.has(id)),
  };
  const next = [...tracked].find((id) => !stops.get(id)?.finished);
  return (
    <div class="tracks">
      {[...tracks, ...(others.lessons.length ? [others] : [])].map((track, index) => (
        <Shelf
          key={track.id}
          track={track}
          number={track === others ? undefined : index + 1}
          stops={track.lessons.flatMap((id) => stops.get(id) ?? [])}
          next={next}
        />
      ))}
    </div>
  );
}

function Shelf(props: { track: Track; number?: number; stops: Stop[]; next?: string }) {
  const { track, number, stops } = props;
  const total = stops.length;
  const done = stops.filter((stop) => stop.finished).length;
  const minutes = stops.reduce((sum, stop) => sum + (stop.lesson.minutes ?? 0), 0);
  const progress = t("Finished: {done} of {total}", { done, total });
  return (
    <section class="track" aria-label={track.title}>
      <header>
        {number && <p class="eyebrow">{t("Track {number}", { number })}</p>}
        <h2 {...writtenIn(track.language)}>{track.title}</h2>
        {track.summary && <p {...writtenIn(track.language)}>{track.summary}</p>}
        <ul class="facts">
          <li>
            <Library />
            {plural("{count} lesson", "{count} lessons", total)}
          </li>
          {minutes > 0 && (
            <li>
              <Clock />
              {duration(minutes)}
            </li>
          )}
        </ul>
        <div class="track-progress">
          <progress max={total} value={done} aria-label={progress} />
          <small aria-hidden="true">{progress}</small>
        </div>
      </header>
      <ol class={number ? "stops" : "stops unordered"}>
        {stops.map((stop, index) => (
          <Row
            key={stop.lesson.id}
            {...stop}
            number={number && index + 1}
            next={stop.lesson.id === props.next}
          />
        ))}
      </ol>
    </section>
  );
}

function Row({ lesson, finished, begun, number, next }: Stop & { number?: number; next: boolean }) {
  const standing = finished ? "finished" : begun || next ? "current" : "";
  return (
    <li class={`stop ${standing}`}>
      <span class="stop-mark" aria-hidden="true">
        {finished ? <Check /> : number}
      </span>
      <div class="stop-text">
        <div class="stop-title">
          <h3 {...writtenIn(lesson.language)}>
            <Link href={lessonPage(lesson.id)} class="stretched">
              {lesson.title}
            </Link>
          </h3>
          {finished ? (
            <span class={finished.skipped ? "badge warning" : "badge good"}>
              {finishedWith(finished.skipped)}
            </span>
          ) : begun ? (
            <span class="badge">
              {t("Step {step} of {total}", { step: begun.step + 1, total: begun.step_count })}
            </span>
          ) : (
            next && <span class="badge">{t("Up next")}</span>
          )}
        </div>
        {lesson.summary && <p {...writtenIn(lesson.summary_language)}>{lesson.summary}</p>}
      </div>
      <LessonFacts lesson={lesson} brief />
      <ChevronRight class="directional" />
    </li>
  );
}

function duration(total: number): string {
  const [hours, minutes] = [Math.floor(total / 60), total % 60];
  if (hours === 0) return t("{minutes} min", { minutes });
  return minutes ? t("{hours} h {minutes} min", { hours, minutes }) : t("{hours} h", { hours });
}
