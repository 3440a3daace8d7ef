// The upper half of the workbench.

import { type Signal, useSignal } from "@preact/signals";
import type { ComponentType } from "preact";
import { useEffect } from "preact/hooks";
import { t } from "../i18n";
import { ArticleSheet } from "../prose/ArticleSheet";
import { Button } from "../ui/Button";
import { Loading } from "../ui/Page";
import type { LabProps } from "./attempt";
import { type LazyPanel, PANELS, type PanelProps } from "./panelList";
import { Tabs } from "./Tabs";

export function Panels({ chosen, ...props }: LabProps & { chosen: Signal<string> }) {
  const { aws, yandex } = props.view.lesson;
  const useful = PANELS.filter((panel) => panel.id !== "calls" || aws || yandex);
  const tabs = useful.map((panel) => ({
    id: panel.id,
    label: panel.label(),
    icon: panel.icon,
    content: (front: boolean) => <Lazy {...props} panel={panel} front={front} />,
  }));
  return (
    <div class="panels">
      <Tabs label={t("Panels")} tabs={tabs} chosen={chosen} />
      <ArticleSheet owner={props.attempt.path} />
    </div>
  );
}

function Lazy({ panel, ...props }: PanelProps & { panel: LazyPanel }) {
  const loaded = useSignal<ComponentType<PanelProps> | "failed" | null>(null);
  useEffect(() => {
    if (!props.front || loaded.value) return;
    panel.load().then(
      (component) => (loaded.value = component),
      () => (loaded.value = "failed"),
    );
  }, [props.front]);
  const Loaded = loaded.value;
  if (Loaded !== "failed") return Loaded ? <Loaded {...props} /> : props.front && <Loading />;
  // A browser remembers a failed import until the page is loaded again.
  return (
    <div class="placard">
      <p role="alert">{t("This panel could not be loaded. Your work is kept.")}</p>
      <Button onClick={() => location.reload()}>{t("Reload the page")}</Button>
    </div>
  );
}
