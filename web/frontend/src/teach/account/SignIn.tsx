// The way in for instructors and assistants.

import { call } from "../../api/http";
import { Form } from "../../forms/Form";
import { Field } from "../../forms/fields";
import { t } from "../../i18n";
import { Page } from "../../ui/Page";

export function SignIn({ done }: { done(): Promise<void> }) {
  return (
    <Page title={t("Sign in")} nav={null}>
      <div class="gate">
        <h1>{t("Sign in to teach")}</h1>
        <p>{t("Students need no account: they open the link that their instructor gives them.")}</p>
        <SignInForm action={t("Sign in")} done={done} />
        <small>{t("For an account or a new password, ask whoever runs this server.")}</small>
      </div>
    </Page>
  );
}

export function SignInForm({ action, done }: { action: string; done(): Promise<void> }) {
  return (
    <Form
      action={action}
      onSubmit={(entries) => {
        const body = { username: entries.text("username"), password: entries.exact("password") };
        return call("POST", "/session", body).then(done);
      }}
    >
      <UsernameField />
      <Field
        name="password"
        type="password"
        label={t("Password")}
        autocomplete="current-password"
        required
      />
    </Form>
  );
}

export function UsernameField() {
  return (
    <Field
      name="username"
      label={t("User name")}
      autocomplete="username"
      autocapitalize="none"
      spellcheck={false}
      maxLength={100}
      required
    />
  );
}

export function NewPasswordField() {
  return (
    <Field
      name="password"
      type="password"
      label={t("New password")}
      help={t("At least 10 characters.")}
      autocomplete="new-password"
      minLength={10}
      required
    />
  );
}
