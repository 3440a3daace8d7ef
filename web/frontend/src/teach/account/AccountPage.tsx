// One's own password and API tokens.

import { KeyRound, Plus } from "lucide-preact";
import { useState } from "preact/hooks";
import { call } from "../../api/http";
import { useResource } from "../../api/useResource";
import type { Entries } from "../../forms/entries";
import { FormButton } from "../../forms/Form";
import { Copyable, Field } from "../../forms/fields";
import { Loaded } from "../../forms/Loaded";
import { Section } from "../../forms/Section";
import { Table } from "../../forms/Table";
import { dateAndTime, t } from "../../i18n";
import { toast } from "../../ui/Toast";
import type { PageProps } from "../tabs";
import { NewPasswordField } from "./SignIn";

interface Token {
  id: string;
  label: string;
  created_at: string;
}

export function AccountPage({ account }: PageProps) {
  async function change(entries: Entries) {
    const body = { current: entries.exact("current"), password: entries.exact("password") };
    await call("PUT", "/account/password", body);
    toast(t("Your password is changed, and your other browsers are signed out."));
  }
  return (
    <>
      <header class="class-heading">
        <div>
          <h1>
            <bdi>{account.name}</bdi>
          </h1>
          <p>{t("You sign in as {name}.", { name: account.username })}</p>
        </div>
        <FormButton
          label={t("Change your password")}
          icon={KeyRound}
          action={t("Save")}
          onSubmit={change}
        >
          <Field
            name="current"
            type="password"
            label={t("Current password")}
            autocomplete="current-password"
            required
          />
          <NewPasswordField />
        </FormButton>
      </header>
      <Tokens />
    </>
  );
}

function Tokens() {
  const tokens = useResource<Token[]>("/account/tokens");
  const [made, setMade] = useState<Token & { token: string }>();
  async function create(entries: Entries) {
    setMade(await call("POST", "/account/tokens", { label: entries.text("label") }));
    await tokens.reload();
  }
  const add = (
    <FormButton label={t("New token")} icon={Plus} action={t("Create the token")} onSubmit={create}>
      <Field name="label" label={t("What it is for")} maxLength={200} required />
    </FormButton>
  );
  return (
    <Section
      title={t("API tokens")}
      help={t("A token lets a script do in your classes whatever you can, until you revoke it.")}
      actions={add}
    >
      {made && tokens.value?.some(({ id }) => id === made.id) && (
        <Copyable
          label={t("Your new token")}
          help={t("Copy it now. It is not shown again.")}
          value={made.token}
        />
      )}
      <Loaded of={tokens}>
        {(all) => (
          <Table
            label={t("API tokens")}
            rows={all}
            id={(each) => each.id}
            empty={t("You have no tokens.")}
            columns={[
              { title: t("What it is for"), cell: (each) => <bdi>{each.label}</bdi> },
              { title: t("Created"), cell: (each) => dateAndTime(each.created_at) },
              {
                title: t("Actions"),
                kind: "actions",
                cell: ({ id, label }) => (
                  <FormButton
                    label={t("Revoke")}
                    kind="quiet"
                    title={t("Revoke the token for {label}?", { label })}
                    action={t("Revoke")}
                    danger
                    onSubmit={() => call("DELETE", `/account/tokens/${id}`).then(tokens.reload)}
                  />
                ),
              },
            ]}
          />
        )}
      </Loaded>
    </Section>
  );
}
