// Panels behind a row of tabs. A hidden panel stays alive.

import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

export interface Panel {
  id: string;
  label: string;
  icon: LucideIcon;
  /** Shown beside the tabs while the panel is in front. */
  tools?: ComponentChildren;
  content: ComponentChildren;
}

export function Tabs({ panels }: { panels: Panel[] }) {
  const [chosen, choose] = useState<string>();
  const front = panels.find((panel) => panel.id === chosen) ?? panels[0];
  return (
    <>
      <div class="tab-bar">
        <div role="tablist">
          {panels.map((panel) => (
            <button
              key={panel.id}
              id={`tab-${panel.id}`}
              type="button"
              role="tab"
              aria-selected={panel === front}
              aria-controls={`panel-${panel.id}`}
              onClick={() => choose(panel.id)}
            >
              <panel.icon />
              {panel.label}
            </button>
          ))}
        </div>
        <div class="tab-tools">{front?.tools}</div>
      </div>
      {panels.map((panel) => (
        <div
          key={panel.id}
          id={`panel-${panel.id}`}
          class="panel"
          role="tabpanel"
          aria-labelledby={`tab-${panel.id}`}
          hidden={panel !== front}
        >
          {panel.content}
        </div>
      ))}
    </>
  );
}
