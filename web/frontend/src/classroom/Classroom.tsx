// The pages of a class's students: the two kinds of link, and the class itself.

import { useEffect } from "preact/hooks";
import { call } from "../api/http";
import { Form } from "../forms/Form";
import { Field } from "../forms/fields";
import { t } from "../i18n";
import { path } from "../router";
import { Loading, Page, Unavailable } from "../ui/Page";
import { Launch } from "./Launch";
import { myClassPage, replaceAddress, useLink } from "./links";
import { MyClassPage } from "./MyClassPage";
import type { MyClass } from "./types";

export function Classroom() {
  const [, section, id = ""] = path.value.split("/");
  if (section === "join") return <Join />;
  if (section === "launch") return <Launch />;
  return section === "enter" ? <Enter /> : <MyClassPage key={id} id={id} />;
}

function Enter() {
  const { value, problem } = useLink<MyClass>("/enter");
  useEffect(() => value && replaceAddress(myClassPage(value.id)), [value]);
  return problem ? <Unavailable message={problem.message} /> : <Loading />;
}

function Join() {
  const link = useLink<{ id: string; title: string; joined: boolean }>("/join/look");
  const { secret, value: found, problem } = link;
  useEffect(() => {
    if (found?.joined) replaceAddress(myClassPage(found.id));
  }, [found]);
  if (problem) return <Unavailable message={problem.message} />;
  if (!found || found.joined) return <Loading />;
  const title = t("Join {title}", { title: found.title });
  return (
    <Page title={title} nav={null}>
      <div class="gate">
        <h1>{title}</h1>
        <p>{t("Your instructor sees your work and your scores under the name that you give.")}</p>
        <Form
          action={t("Join the class")}
          onSubmit={async (entries) => {
            await call("POST", "/join", { secret, name: entries.text("name") });
            replaceAddress(myClassPage(found.id));
          }}
        >
          <Field
            name="name"
            label={t("Your full name")}
            autocomplete="name"
            maxLength={200}
            required
          />
        </Form>
        <small>{t("If you have a personal link to this class, open that instead.")}</small>
      </div>
    </Page>
  );
}
