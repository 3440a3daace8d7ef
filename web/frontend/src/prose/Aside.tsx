// A note, a tip or a warning in lesson text, or a part that is folded away.

import { ChevronRight, Info, Lightbulb, TriangleAlert } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { language, t } from "../i18n";

interface Props {
  kind: string;
  /** Null if the author gave none. */
  title: ComponentChildren;
  children: ComponentChildren;
}

export function Aside({ kind, title, children }: Props) {
  const titled = (usual: string) => title ?? <span lang={language}>{usual}</span>;
  if (kind === "details") {
    return (
      <details class="folded-aside">
        <summary>
          <ChevronRight class="directional" />
          <span>{titled(t("More about this"))}</span>
        </summary>
        <div class="prose">{children}</div>
      </details>
    );
  }
  const [tone, Icon, usual] =
    kind === "warning"
      ? ["warning", TriangleAlert, t("Warning")]
      : kind === "tip"
        ? ["good", Lightbulb, t("Tip")]
        : ["hint", Info, t("Note")];
  return (
    <div class={`notice aside ${tone}`} role="note" aria-label={usual}>
      <Icon />
      <div class="notice-body">
        <strong>{titled(usual)}</strong>
        <div class="prose">{children}</div>
      </div>
    </div>
  );
}
