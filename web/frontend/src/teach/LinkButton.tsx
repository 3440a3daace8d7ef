// A button that asks the server for a secret link, and shows it to be copied.

import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { call } from "../api/http";
import { Action } from "../forms/Action";
import { Modal } from "../forms/Form";
import { Copyable } from "../forms/fields";
import { dateAndTime, t } from "../i18n";
import type { SecretLink } from "./types";

interface Props {
  label: string;
  icon?: LucideIcon;
  kind?: "primary" | "quiet";
  title?: string;
  help: string;
  method: "GET" | "POST";
  path: string;
  /** Further buttons, which may put another link in its place. */
  more?(show: (link: SecretLink) => void): ComponentChildren;
}

export function LinkButton({ label, icon, kind, title, help, method, path, more }: Props) {
  const [link, show] = useState<SecretLink | null>(null);
  const expiry =
    link?.expires_at && t("It works once, until {time}.", { time: dateAndTime(link.expires_at) });
  return (
    <>
      <Action kind={kind} icon={icon} run={() => call<SecretLink>(method, path).then(show)}>
        {label}
      </Action>
      {link && (
        <Modal title={title ?? label} onClose={() => show(null)}>
          {() => (
            <>
              <p>{help}</p>
              <Copyable label={t("Link")} value={link.url} help={expiry ?? undefined} />
              {more && <div class="buttons">{more(show)}</div>}
            </>
          )}
        </Modal>
      )}
    </>
  );
}
