// A resource once it is there, and otherwise why it is not.

import { CircleAlert } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { Resource } from "../api/useResource";
import { t } from "../i18n";
import { Button } from "../ui/Button";
import { Message } from "../ui/Message";
import { Notice } from "../ui/Notice";
import { Loading } from "../ui/Page";

export function Loaded<T>(props: { of: Resource<T>; children(value: T): ComponentChildren }) {
  const { value, problem, reload } = props.of;
  if (problem) {
    const again = <Button onClick={reload}>{t("Try again")}</Button>;
    return (
      <div role="alert">
        <Notice tone="bad" icon={CircleAlert} title={t("This can't be shown")} action={again}>
          <Message text={problem.message} />
        </Notice>
      </div>
    );
  }
  return value === undefined ? <Loading /> : props.children(value);
}
