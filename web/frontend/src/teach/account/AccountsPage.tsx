// Everyone with an account on this server, for an admin to keep.

import { Pencil, UserPlus } from "lucide-preact";
import { call } from "../../api/http";
import { useResource } from "../../api/useResource";
import type { Account } from "../../classroom/types";
import { FormButton } from "../../forms/Form";
import { Choice, Toggle } from "../../forms/fields";
import { Loaded } from "../../forms/Loaded";
import { Table } from "../../forms/Table";
import { t } from "../../i18n";
import { LinkButton } from "../LinkButton";

const ROLES = { admin: t("Admin"), instructor: t("Instructor"), assistant: t("Assistant") };

export function AccountsPage() {
  const accounts = useResource<Account[]>("/accounts");
  return (
    <>
      <header class="class-heading">
        <div>
          <h1>{t("People")}</h1>
          <p>{t("Everyone with an account. Each instructor sees only their own classes.")}</p>
        </div>
        <LinkButton
          label={t("Invite an instructor")}
          icon={UserPlus}
          kind="primary"
          help={t(
            "Send this link to one person. They can make an account with it, or use their own.",
          )}
          method="POST"
          path="/invitations"
        />
      </header>
      <Loaded of={accounts}>
        {(all) => (
          <Table
            label={t("People")}
            rows={all}
            id={(each) => each.id}
            search={(each) => `${each.name} ${each.username}`}
            empty=""
            columns={[
              {
                title: t("Full name"),
                cell: (each) => <bdi>{each.name}</bdi>,
                order: (each) => each.name,
              },
              { title: t("User name"), cell: (each) => <bdi>{each.username}</bdi> },
              {
                title: t("Role"),
                cell: (each) =>
                  each.disabled ? <span class="badge">{t("Disabled")}</span> : ROLES[each.role],
                order: (each) => each.role,
              },
              {
                title: t("Actions"),
                kind: "actions",
                cell: (each) => <Actions account={each} reload={accounts.reload} />,
              },
            ]}
          />
        )}
      </Loaded>
    </>
  );
}

function Actions({ account, reload }: { account: Account; reload(): Promise<void> }) {
  const path = `/accounts/${account.id}`;
  return (
    <>
      <LinkButton
        label={t("Reset the password")}
        kind="quiet"
        help={t("Whoever opens this link can set a new password for {name}.", {
          name: account.name,
        })}
        method="POST"
        path={`${path}/reset`}
      />
      <FormButton
        label={t("Edit")}
        kind="quiet"
        icon={Pencil}
        title={account.name}
        action={t("Save")}
        onSubmit={(entries) =>
          call("PATCH", path, {
            role: entries.text("role"),
            disabled: entries.checked("disabled"),
          }).then(reload)
        }
      >
        <Choice
          name="role"
          label={t("Role")}
          options={Object.entries(ROLES)}
          initial={account.role}
        />
        <Toggle name="disabled" label={t("Disable this account")} initial={account.disabled} />
      </FormButton>
    </>
  );
}
