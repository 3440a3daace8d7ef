// An admin's page: what a learning platform must be told of this server, and the platforms known.

import { Pencil, Plus } from "lucide-preact";
import { call } from "../../api/http";
import { useResource } from "../../api/useResource";
import type { Entries } from "../../forms/entries";
import { FormButton } from "../../forms/Form";
import { Copyable, Field } from "../../forms/fields";
import { Loaded } from "../../forms/Loaded";
import { Section } from "../../forms/Section";
import { Table } from "../../forms/Table";
import { t } from "../../i18n";

const PATH = "/lti/platforms";
const TEXTS = [
  "name",
  "issuer",
  "client_id",
  "auth_url",
  "token_url",
  "keys_url",
  "audience",
] as const;

type Text = (typeof TEXTS)[number];
type Platform = Record<Text | "id", string> & { deployments: string[] };
type Tool = Record<"login_url" | "launch_url" | "keys_url", string>;

export function PlatformsPage() {
  const tool = useResource<Tool>("/lti/tool");
  const platforms = useResource<Platform[]>(PATH);
  const save = (method: string, path: string) => (entries: Entries) =>
    call(method, path, {
      ...Object.fromEntries(TEXTS.map((name) => [name, entries.text(name)])),
      deployments: entries.text("deployments").match(/[^\s,]+/g) ?? [],
    }).then(platforms.reload);
  const add = (
    <FormButton
      label={t("Register a platform")}
      icon={Plus}
      kind="primary"
      action={t("Register")}
      onSubmit={save("POST", PATH)}
    >
      <Fields />
    </FormButton>
  );
  const actions = (platform: Platform) => (
    <div class="buttons">
      <FormButton
        label={t("Edit")}
        icon={Pencil}
        kind="quiet"
        title={platform.name}
        action={t("Save")}
        onSubmit={save("PUT", `${PATH}/${platform.id}`)}
      >
        <Fields platform={platform} />
      </FormButton>
      <FormButton
        label={t("Remove")}
        kind="quiet"
        title={t("Remove {name}?", { name: platform.name })}
        action={t("Remove")}
        danger
        onSubmit={() => call("DELETE", `${PATH}/${platform.id}`).then(platforms.reload)}
      >
        <p>{t("Its links stop working and it gets no more scores. Classes and work are kept.")}</p>
      </FormButton>
    </div>
  );
  return (
    <>
      <header class="class-heading">
        <h1>{t("Learning platforms")}</h1>
      </header>
      <Section
        title={t("What to tell the platform")}
        help={t("Add planlab there as an LTI 1.3 tool that may link content and post scores.")}
      >
        <Loaded of={tool}>
          {({ login_url, launch_url, keys_url }) => (
            <div class="form">
              <Copyable label={t("Login URL")} value={login_url} />
              <Copyable label={t("Launch, redirect and deep linking URL")} value={launch_url} />
              <Copyable label={t("Public key set URL")} value={keys_url} />
            </div>
          )}
        </Loaded>
      </Section>
      <Section title={t("Registered platforms")} actions={add}>
        <Loaded of={platforms}>
          {(all) => (
            <Table
              label={t("Registered platforms")}
              rows={all}
              id={(each) => each.id}
              empty={t("No platform is registered yet.")}
              columns={[
                { title: t("Name"), cell: (each) => <bdi>{each.name}</bdi> },
                { title: t("Issuer"), cell: (each) => <span dir="ltr">{each.issuer}</span> },
                { title: t("Client ID"), cell: (each) => <span dir="ltr">{each.client_id}</span> },
                {
                  title: t("Deployments"),
                  kind: "number",
                  cell: (each) => each.deployments.length,
                },
                { title: t("Actions"), kind: "actions", cell: actions },
              ]}
            />
          )}
        </Loaded>
      </Section>
    </>
  );
}

function Fields({ platform }: { platform?: Platform }) {
  const field = (name: Text) => ({ name, defaultValue: platform?.[name], dir: "ltr" }) as const;
  return (
    <>
      <Field {...field("name")} dir="auto" label={t("Name")} maxLength={200} required />
      <Field {...field("issuer")} label={t("Issuer")} required />
      <Field {...field("client_id")} label={t("Client ID")} required />
      <Field
        name="deployments"
        dir="ltr"
        defaultValue={platform?.deployments.join(", ")}
        label={t("Deployment IDs")}
        help={t("Separate them with commas. Launches from any other deployment are refused.")}
      />
      <Field {...field("auth_url")} type="url" label={t("Authentication URL")} required />
      <Field {...field("token_url")} type="url" label={t("Access token URL")} required />
      <Field {...field("keys_url")} type="url" label={t("The platform's key set URL")} required />
      <Field
        {...field("audience")}
        label={t("Token audience")}
        help={t("Leave it empty unless the platform names one.")}
      />
    </>
  );
}
