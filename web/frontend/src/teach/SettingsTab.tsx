// What only a class's instructor decides: its assistants, its title and its end.

import { UserPlus } from "lucide-preact";
import { call } from "../api/http";
import { Form, FormButton } from "../forms/Form";
import { Field } from "../forms/fields";
import { Section } from "../forms/Section";
import { Table } from "../forms/Table";
import { t } from "../i18n";
import { navigate } from "../router";
import { toast } from "../ui/Toast";
import { DeleteButton } from "./DeleteButton";
import { LinkButton } from "./LinkButton";
import type { TabProps } from "./tabs";

export function SettingsTab({ taught, path, reload }: TabProps) {
  const invite = (
    <LinkButton
      label={t("Invite an assistant")}
      icon={UserPlus}
      help={t("Send this link to one person. They can make an account with it, or use their own.")}
      method="POST"
      path={`${path}/assistants`}
    />
  );
  return (
    <>
      <Section
        title={t("Assistants")}
        help={t(
          "An assistant sees the grid, the scores and students' work, and can give extensions. Only you change the class, its roster and its scores.",
        )}
        actions={invite}
      >
        <Table
          label={t("Assistants")}
          rows={taught.staff.filter((each) => !each.owner)}
          id={(each) => each.id}
          empty={t("This class has no assistants.")}
          columns={[
            { title: t("Full name"), cell: (each) => <bdi>{each.name}</bdi> },
            { title: t("User name"), cell: (each) => <bdi>{each.username}</bdi> },
            {
              title: t("Actions"),
              kind: "actions",
              cell: ({ id, name }) => (
                <FormButton
                  label={t("Remove")}
                  kind="quiet"
                  title={t("Remove {name} from this class?", { name })}
                  action={t("Remove")}
                  danger
                  onSubmit={() => call("DELETE", `${path}/assistants/${id}`).then(reload)}
                />
              ),
            },
          ]}
        />
      </Section>
      <Section title={t("Rename the class")}>
        <Form
          action={t("Save")}
          onSubmit={async (entries) => {
            await call("PATCH", path, { title: entries.text("title") }).then(reload);
            toast(t("Saved"));
          }}
        >
          <Field
            name="title"
            label={t("Title")}
            defaultValue={taught.title}
            maxLength={200}
            required
          />
        </Form>
      </Section>
      <Section
        title={t("Delete the class")}
        help={t("Its roster, links and assignments go with it.")}
      >
        <div class="buttons">
          <DeleteButton
            label={t("Delete the class")}
            question={t("Delete {title}?", { title: taught.title })}
            path={path}
            done={() => navigate("/teach")}
          />
        </div>
      </Section>
    </>
  );
}
