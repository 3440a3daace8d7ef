// The catalogue's way in to the visitor's classes, and what it says when there is no other.

import { GraduationCap, LockKeyhole } from "lucide-preact";
import { useResource } from "../api/useResource";
import { plural, t } from "../i18n";
import { Link } from "../router";
import { Notice } from "../ui/Notice";
import { myClassPage } from "./links";
import type { MyClass, Session } from "./types";
import "../styles/classroom.css";

export function MyClasses() {
  const classes = useResource<MyClass[]>("/me/classes").value;
  if (!classes?.length) return null;
  return (
    <section>
      <h2 class="section-title">{t("Your classes")}</h2>
      <ul class="cards">
        {classes.map(({ id, title, name, assignments }) => (
          <li key={id} class="card">
            <h3 dir="auto">
              <Link href={myClassPage(id)} class="stretched">
                {title}
              </Link>
            </h3>
            <ul class="facts">
              <li>
                <GraduationCap />
                <bdi>{name}</bdi>
              </li>
              <li>{plural("{count} assignment", "{count} assignments", assignments.length)}</li>
            </ul>
          </li>
        ))}
      </ul>
    </section>
  );
}

/** Whether lessons start only as assignments for this visitor. Undefined until that is known. */
export function useClassesOnly(): boolean | undefined {
  const { value: session, problem } = useResource<Session>("/session");
  return problem ? false : session && !session.practice && !session.account;
}

export function ClassesOnly() {
  return (
    <Notice tone="hint" icon={LockKeyhole} title={t("The lessons here are for classes")}>
      {t("To take one, open the link that your instructor gave you.")}
    </Notice>
  );
}
