// The classes that an account teaches or assists in.

import { BookOpen, Plus, Users } from "lucide-preact";
import { call } from "../api/http";
import { useResource } from "../api/useResource";
import { taughtClassPage } from "../classroom/links";
import type { Entries } from "../forms/entries";
import { FormButton } from "../forms/Form";
import { Field } from "../forms/fields";
import { Loaded } from "../forms/Loaded";
import { plural, t } from "../i18n";
import { Link, navigate } from "../router";
import type { PageProps } from "./tabs";
import type { ClassSummary } from "./types";

export function ClassesPage({ account }: PageProps) {
  const classes = useResource<ClassSummary[]>("/classes");
  async function create(entries: Entries) {
    const made = await call<ClassSummary>("POST", "/classes", { title: entries.text("title") });
    navigate(taughtClassPage(made.id));
  }
  return (
    <>
      <header class="class-heading">
        <h1>{t("Classes")}</h1>
        {account.role !== "assistant" && (
          <FormButton
            label={t("New class")}
            icon={Plus}
            kind="primary"
            action={t("Create the class")}
            onSubmit={create}
          >
            <Field name="title" label={t("Title")} maxLength={200} required />
          </FormButton>
        )}
      </header>
      <Loaded of={classes}>
        {(all) =>
          all.length ? (
            <ul class="cards">
              {all.map((each) => (
                <Card key={each.id} taught={each} />
              ))}
            </ul>
          ) : (
            <p class="nothing">{t("You have no classes yet.")}</p>
          )
        }
      </Loaded>
    </>
  );
}

function Card({ taught }: { taught: ClassSummary }) {
  return (
    <li class="card">
      <h2 dir="auto">
        <Link href={taughtClassPage(taught.id)} class="stretched">
          {taught.title}
        </Link>
      </h2>
      {!taught.owner && <span class="badge">{t("You assist")}</span>}
      <ul class="facts">
        <li>
          <Users />
          {plural("{count} student", "{count} students", taught.member_count)}
        </li>
        <li>
          <BookOpen />
          {plural("{count} assignment", "{count} assignments", taught.assignment_count)}
        </li>
      </ul>
    </li>
  );
}
