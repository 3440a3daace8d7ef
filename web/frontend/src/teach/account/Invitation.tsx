// A one-time link: to the first account, to teach or assist, or to a new password.

import { useState } from "preact/hooks";
import { call } from "../../api/http";
import { useResource } from "../../api/useResource";
import { replaceAddress, useLink } from "../../classroom/links";
import type { Session } from "../../classroom/types";
import { Form } from "../../forms/Form";
import { Field } from "../../forms/fields";
import { t } from "../../i18n";
import { Button } from "../../ui/Button";
import { Loading, Page, Unavailable } from "../../ui/Page";
import { NewPasswordField, SignInForm, UsernameField } from "./SignIn";

interface Offer {
  purpose: "first" | "instructor" | "assistant" | "reset";
  username: string | null;
  class_title: string | null;
}

export function Invitation() {
  const { secret, value: offer, problem } = useLink<Offer>("/invitations/look");
  const session = useResource<Session>("/session");
  const failure = problem ?? session.problem;
  if (failure) return <Unavailable message={failure.message} />;
  if (!offer || !session.value) return <Loading />;
  const accept = (fields = {}) =>
    call("POST", "/invitations/accept", { secret, ...fields }).then(() => replaceAddress("/teach"));
  const title = {
    first: t("Make the first account"),
    instructor: t("You are invited to teach"),
    assistant: t("You are invited to assist in {title}", { title: offer.class_title ?? "" }),
    reset: t("Set a new password for {name}", { name: offer.username ?? "" }),
  }[offer.purpose];
  return (
    <Page title={title} nav={null}>
      <div class="gate">
        <h1>{title}</h1>
        <Acceptance offer={offer} session={session.value} accept={accept} />
      </div>
    </Page>
  );
}

interface Props {
  offer: Offer;
  session: Session;
  accept(fields?: object): Promise<void>;
}

function Acceptance({ offer: { purpose }, session: { account }, accept }: Props) {
  const [known, setKnown] = useState(false);
  if (purpose === "reset") {
    return (
      <Form
        action={t("Set the password")}
        onSubmit={(each) => accept({ password: each.exact("password") })}
      >
        <NewPasswordField />
      </Form>
    );
  }
  if (account) {
    return (
      <Form action={t("Accept")} onSubmit={() => accept()}>
        <p>{t("You are signed in as {name}.", { name: account.name })}</p>
      </Form>
    );
  }
  return (
    <>
      {purpose === "first" && <p>{t("It can teach, and can invite other instructors.")}</p>}
      {known ? (
        <SignInForm action={t("Sign in and accept")} done={() => accept()} />
      ) : (
        <Form
          action={t("Make the account")}
          onSubmit={(entries) =>
            accept({
              name: entries.text("name"),
              username: entries.text("username"),
              password: entries.exact("password"),
            })
          }
        >
          <Field
            name="name"
            label={t("Your full name")}
            help={t("Students see it when you watch their terminal.")}
            autocomplete="name"
            maxLength={200}
            required
          />
          <UsernameField />
          <NewPasswordField />
        </Form>
      )}
      {purpose !== "first" && (
        <Button kind="quiet" onClick={() => setKnown(!known)}>
          {known ? t("I need an account") : t("I have an account")}
        </Button>
      )}
    </>
  );
}
