// On the lesson page of a class's attempt: whose work it is, when it is due, and who is watching.

import { ArrowLeft, CalendarClock, Eye, GraduationCap, Send } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { useResource } from "../api/useResource";
import { dateAndTime, language, plural, t } from "../i18n";
import { Link } from "../router";
import { myClassPage, taughtClassPage } from "./links";
import type { Coursework } from "./types";
import "../styles/classroom.css";

const REFRESH_MS = 60_000;

/** Its height is fixed, so that being watched does not resize the terminal. */
export function ClassBar({ view }: { view: { id: string; watchers: string[] } }) {
  const work = useResource<Coursework | null>(`/attempts/${view.id}/coursework`, REFRESH_MS).value;
  const { watchers } = view;
  if (!work && !watchers.length) return null;
  const names = new Intl.ListFormat(language).format(watchers);
  return (
    <section class="class-bar" aria-label={t("Class")}>
      {work && <Whose work={work} />}
      <p role="status" class="watched">
        {watchers.length > 0 && (
          <span class="badge">
            <Eye />
            {plural(
              "{names} is watching your terminal",
              "{names} are watching your terminal",
              watchers.length,
              { names },
            )}
          </span>
        )}
      </p>
    </section>
  );
}

function Whose({ work }: { work: Coursework }) {
  const { class_id, name, due_at } = work;
  return (
    <>
      <Link href={name ? myClassPage(class_id) : taughtClassPage(class_id)} class="back">
        <ArrowLeft class="directional" />
        <bdi>{work.class_title}</bdi>
      </Link>
      <p>
        <GraduationCap />
        <bdi>{name ?? t("Preview: nothing here is scored")}</bdi>
      </p>
      {due_at && <Due time={due_at} />}
      {work.hand_in && name && (
        <Link href={myClassPage(class_id)} class="back">
          <Send />
          <span>{t("Hand in your files to score")}</span>
        </Link>
      )}
    </>
  );
}

function Due({ time }: { time: string }) {
  const [, tick] = useState({});
  const left = Date.parse(time) - Date.now();
  useEffect(() => {
    if (left < 0 || left > 2 * REFRESH_MS) return;
    const timer = setTimeout(() => tick({}), left + 1);
    return () => clearTimeout(timer);
  });
  const values = { time: dateAndTime(time) };
  return (
    <p class={left < 0 ? "overdue" : ""}>
      <CalendarClock />
      <span>
        {left < 0
          ? t("Was due {time}. New work earns no points.", values)
          : t("Due {time}", values)}
      </span>
    </p>
  );
}
