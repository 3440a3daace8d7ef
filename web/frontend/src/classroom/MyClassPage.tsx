// A class as one of its students sees it.

import { Link2, LogOut } from "lucide-preact";
import { call } from "../api/http";
import { useResource } from "../api/useResource";
import { FormButton, ModalButton } from "../forms/Form";
import { Copyable, ZoneNote } from "../forms/fields";
import { t } from "../i18n";
import { navigate } from "../router";
import { Loading, Page, Unavailable } from "../ui/Page";
import { AssignmentCard } from "./AssignmentCard";
import type { MyClass } from "./types";

const REFRESH_MS = 30_000;

export function MyClassPage({ id }: { id: string }) {
  const path = `/me/classes/${id}`;
  const { value: mine, problem, reload } = useResource<MyClass>(path, REFRESH_MS);
  if (problem) return <Unavailable message={problem.message} />;
  if (!mine) return <Loading />;
  const link = (
    <Copyable
      label={t("Your personal link")}
      help={t(
        "It opens your work in any browser. Keep it to yourself: whoever has it can work as you.",
      )}
      value={mine.personal_url}
    />
  );
  return (
    <Page title={mine.title} nav={null}>
      <header class="class-heading">
        <div>
          <h1>
            <bdi>{mine.title}</bdi>
          </h1>
          <p>{t("You are working as {name}.", { name: mine.name })}</p>
        </div>
        <ModalButton label={t("Your personal link")} icon={Link2}>
          {() => link}
        </ModalButton>
        <FormButton
          label={t("Sign out")}
          icon={LogOut}
          title={t("Sign out of your classes?")}
          action={t("Sign out")}
          onSubmit={() => call("DELETE", "/me").then(() => navigate("/"))}
        >
          <p>{t("Your work is kept, but you will need your personal link to come back to it.")}</p>
          {link}
        </FormButton>
      </header>
      <section class="coursework">
        <h2 class="visually-hidden">{t("Assignments")}</h2>
        {mine.assignments.map((each) => (
          <AssignmentCard
            key={each.id}
            assignment={each}
            path={`${path}/assignments/${each.id}`}
            reload={reload}
          />
        ))}
        {mine.assignments.length ? (
          <ZoneNote />
        ) : (
          <p class="nothing">{t("Nothing has been assigned yet.")}</p>
        )}
      </section>
    </Page>
  );
}
