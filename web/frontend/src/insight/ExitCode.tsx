// The command's exit code, what it means, and what it would have been otherwise.

import { ChevronRight } from "lucide-preact";
import { t } from "../i18n";
import { Message } from "../ui/Message";
import type { PlanView } from "./types";

export function ExitCode({ view, code }: { view: PlanView; code: number }) {
  const outcome = view.status === "failed" ? 1 : view.has_changes || code === 2 ? 2 : 0;
  const known = view.plan !== null || view.detailed_exitcode || code !== 0;
  const outcomes = [
    { name: t("No changes"), codes: [0, 0] },
    { name: t("An error"), codes: [1, 1] },
    { name: t("Changes to make"), codes: [0, 2] },
  ];
  const sentence = (
    <>
      <strong>{t("Exit code {code}", { code })}</strong>
      <Message text={meaning(view, code)} />
    </>
  );
  if (view.applies || code > 2) return <p class="exit-code">{sentence}</p>;
  return (
    <details class="exit-codes">
      <summary class="exit-code">
        {sentence}
        <ChevronRight class="chevron" />
      </summary>
      <table>
        <thead>
          <tr>
            <th scope="col">{t("The plan finds")}</th>
            <th scope="col">
              <code>plan</code>
            </th>
            <th scope="col">
              <code>plan -detailed-exitcode</code>
            </th>
          </tr>
        </thead>
        <tbody>
          {outcomes.map(({ name, codes }, row) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              {codes.map((each, column) => (
                <td key={column}>
                  {known && row === outcome && column === Number(view.detailed_exitcode) ? (
                    <mark>{t("{code} (yours)", { code: each })}</mark>
                  ) : (
                    each
                  )}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </details>
  );
}

function meaning(view: PlanView, code: number): string {
  if (view.status === "declined") return t("You did not answer `yes`, so nothing was changed.");
  if (code > 128) return t("The command was stopped by a signal.");
  if (view.status === "failed") return t("The command failed.");
  if (view.applies) return t("The apply succeeded.");
  if (view.detailed_exitcode) {
    return code === 2
      ? t("The plan has changes to make. With `-detailed-exitcode`, 2 is not an error.")
      : t("There is nothing to change.");
  }
  if (!view.plan) return t("The plan succeeded. This code does not say whether it has changes.");
  return view.has_changes
    ? t("The plan succeeded. It has changes, so `-detailed-exitcode` would give 2.")
    : t("The plan succeeded. It has no changes, so `-detailed-exitcode` would give 0 too.");
}
