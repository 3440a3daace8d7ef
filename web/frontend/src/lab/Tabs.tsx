// Panels behind a row of tabs. A hidden panel stays alive.

import type { Signal } from "@preact/signals";
import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { along } from "../ui/arrows";

export interface Tab {
  id: string;
  label: string;
  icon: LucideIcon;
  content(front: boolean): ComponentChildren;
}

interface Props {
  label: string;
  tabs: Tab[];
  /** The id of the tab in front. */
  chosen: Signal<string>;
  /** Shown after the tabs. */
  children?: ComponentChildren;
}

export function Tabs({ label, tabs, chosen, children }: Props) {
  const front = tabs.find((tab) => tab.id === chosen.value) ?? tabs[0];
  function step(event: KeyboardEvent) {
    const next = along(tabs, front, event);
    if (!next) return;
    chosen.value = next.id;
    document.getElementById(`tab-${next.id}`)?.focus();
  }
  return (
    <>
      <div class="tab-bar">
        <div role="tablist" aria-label={label} onKeyDown={step}>
          {tabs.map((tab) => (
            <button
              key={tab.id}
              id={`tab-${tab.id}`}
              type="button"
              role="tab"
              tabIndex={tab === front ? 0 : -1}
              aria-selected={tab === front}
              aria-controls={`panel-${tab.id}`}
              onClick={() => (chosen.value = tab.id)}
            >
              <tab.icon />
              {tab.label}
            </button>
          ))}
        </div>
        {children}
      </div>
      {tabs.map((tab) => (
        <div
          key={tab.id}
          id={`panel-${tab.id}`}
          class="panel"
          role="tabpanel"
          aria-labelledby={`tab-${tab.id}`}
          hidden={tab !== front}
        >
          {tab.content(tab === front)}
        </div>
      ))}
    </>
  );
}
