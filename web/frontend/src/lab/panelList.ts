// The panels above the terminals. Each is loaded when it is first opened, and then stays alive.

import { FileCode, type LucideIcon } from "lucide-preact";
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
];
