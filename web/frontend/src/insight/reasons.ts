// Why the plan does what it does to a resource, and what that would cost.

import { language, t } from "../i18n";
import type { Loss, Resource } from "./types";

export const LOSSES: Record<Loss, string> = {
  bucket: t("Every object in this bucket is deleted with it."),
  "bucket-if-empty": t(
    "A bucket's objects go with it. Without `force_destroy`, the apply fails unless it is empty.",
  ),
  content: t("The content that it holds is deleted."),
  database: t("The records in it are deleted, unless you have a backup or a snapshot."),
  disk: t("The files on its disk are deleted."),
  key: t("The key is lost. What was encrypted with it can no longer be read."),
  logs: t("The logs in it are deleted."),
  messages: t("The messages that wait in it are deleted."),
  secret: t("The value that it holds is lost."),
};

const REASONS: Record<string, string> = {
  deposed: t("This is the old object from a replacement that did not finish."),
  replace_because_tainted: t("It is tainted: its creation failed, or it was marked by hand."),
  replace_by_request: t("You asked for this with `-replace`."),
  replace_by_triggers: t("Something in its `replace_triggered_by` changes."),
  delete_because_no_resource_config: t("The configuration no longer has this resource."),
  delete_because_no_module: t("The configuration no longer has its module."),
  delete_because_wrong_repetition: t(
    "Its address no longer fits, as `count` or `for_each` was added or removed.",
  ),
  delete_because_count_index: t("Its index is past the end of `count`."),
  delete_because_each_key: t("Its key is no longer in `for_each`."),
  delete_because_no_move_target: t("It was moved to an address that the configuration lacks."),
};

export function reasonsFor(resource: Resource): string[] {
  const names = new Intl.ListFormat(language).format(resource.forced_by.map((n) => `\`${n}\``));
  const alone = resource.action === "import" || resource.action === "move";
  return [
    names && t("The replacement is forced by {names}, which can't be changed in place.", { names }),
    REASONS[resource.reason],
    resource.moved_from && t("It moves here from `{address}`.", { address: resource.moved_from }),
    resource.imported && !alone && t("It is imported first."),
  ].filter((sentence): sentence is string => Boolean(sentence));
}
