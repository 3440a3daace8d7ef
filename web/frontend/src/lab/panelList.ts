// The panels above the terminals. Each is loaded when it is first opened, and then stays alive.

import { Cloud, FileCode, FileDiff, type LucideIcon, Network } from "lucide-preact";
import type { ComponentType } from "preact";
import { t } from "../i18n";
import type { LabProps } from "./attempt";

export interface PanelProps extends LabProps {
  /** False while another panel hides this one. */
  front: boolean;
}

export interface LazyPanel {
  id: string;
  label(): string;
  icon: LucideIcon;
  load(): Promise<ComponentType<PanelProps>>;
}

export const PANELS: LazyPanel[] = [
  {
    id: "editor",
    label: () => t("Editor"),
    icon: FileCode,
    load: async () => (await import("../editor/EditorPanel")).EditorPanel,
  },
  {
    id: "plan",
    label: () => t("Plan"),
    icon: FileDiff,
    load: async () => (await import("../insight/PlanPanel")).PlanPanel,
  },
  {
    id: "graph",
    label: () => t("Graph"),
    icon: Network,
    load: async () => (await import("../insight/GraphPanel")).GraphPanel,
  },
  {
    id: "calls",
    label: () => t("Cloud calls"),
    icon: Cloud,
    load: async () => (await import("../insight/CallsPanel")).CallsPanel,
  },
];
