// The author's way through a step.

import { Eye } from "lucide-preact";
import type { SolutionPart } from "../api/types";
import { t } from "../i18n";
import { Message } from "../ui/Message";
import { Notice } from "../ui/Notice";
import { Prose } from "../ui/Prose";

function instruction({ kind, name }: SolutionPart): string {
  return {
    action: t("Press the button “{label}”.", { label: name }),
    file: t("Write the file `{path}`:", { path: name }),
    run: t("Run this in the terminal:"),
    answer: t("Give this answer:"),
  }[kind];
}

export function Solution({ parts }: { parts: SolutionPart[] }) {
  return (
    <Notice tone="calm" icon={Eye} title={t("One solution, from the start of this step")}>
      <ol class="solution">
        {parts.map((part, index) => (
          <li key={index}>
            <Message text={instruction(part)} />
            {part.html && <Prose html={part.html} />}
          </li>
        ))}
      </ol>
    </Notice>
  );
}
