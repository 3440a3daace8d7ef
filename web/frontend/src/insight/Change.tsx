// One resource of a plan: what happens to it and why, or what happened to it outside.

import { ChevronRight, TriangleAlert } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { t } from "../i18n";
import { Message } from "../ui/Message";
import { Attributes } from "./Attributes";
import { ACTIONS, Sign } from "./actions";
import { LOSSES, reasonsFor } from "./reasons";
import type { Resource } from "./types";

interface Props {
  resource: Resource;
  open: boolean;
}

export function Change({ resource, open }: Props) {
  const { action, loss } = resource;
  return (
    <Card resource={resource} open={open} name={ACTIONS[action].name}>
      <p>
        <Message text={[ACTIONS[action].meaning, ...reasonsFor(resource)].join(" ")} />
      </p>
      {loss && (
        <p class="loss">
          <TriangleAlert />
          <Message text={LOSSES[loss]} />
        </p>
      )}
      <Attributes
        lines={resource.lines}
        before={action === "create" || action === "read" ? undefined : t("Before")}
        after={action === "destroy" || action === "forget" ? undefined : t("After")}
        fold={action !== "update"}
      />
    </Card>
  );
}

export function Drift({ resource, open }: Props) {
  const deleted = resource.action === "destroy";
  return (
    <Card
      resource={resource}
      open={open}
      name={deleted ? t("Deleted outside") : t("Changed outside")}
    >
      <Attributes
        lines={resource.lines}
        before={t("In the state")}
        after={deleted ? undefined : t("In the cloud")}
      />
    </Card>
  );
}

function Card(props: Props & { name: string; children: ComponentChildren }) {
  const { resource } = props;
  const [open, setOpen] = useState(props.open);
  return (
    <details
      class={`change does-${resource.action}`}
      open={open}
      onToggle={(event) => setOpen(event.currentTarget.open)}
    >
      <summary>
        <Sign action={resource.action} />
        <span class="address" dir="ltr">
          {resource.address}
        </span>
        {resource.loss && <span class="tag does-destroy">{t("Data loss")}</span>}
        <span class="action-name">{props.name}</span>
        <ChevronRight class="chevron" />
      </summary>
      {open && (
        <div class="change-body">
          {props.children}
          {resource.cut && (
            <p>{t("Some attributes are left out here. The terminal has them all.")}</p>
          )}
        </div>
      )}
    </details>
  );
}
