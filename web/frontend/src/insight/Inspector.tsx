// The chosen resource: its action, where it stands, and its neighbours.

import { Focus, X } from "lucide-preact";
import { t } from "../i18n";
import { ACTIONS, Sign } from "./actions";
import type { Chip } from "./layout";
import { PLACES, PRESENCES, STANDINGS } from "./standings";
import type { Block } from "./types";

interface Props {
  chip: Chip;
  blocks: Block[];
  focused: boolean;
  toggleFocus(): void;
  choose(address: string | undefined): void;
}

export function Inspector({ chip, blocks, focused, toggleFocus, choose }: Props) {
  const { block, instance } = chip;
  const { marks, meaning } = STANDINGS[instance.standing];
  const needs = blocks.filter((other) => block.needs.includes(other.address));
  const neededBy = blocks.filter((other) => other.needs.includes(block.address));
  return (
    <aside class="inspector" aria-label={t("Chosen resource")}>
      <header>
        <h3 class="address" dir="ltr">
          {instance.address}
        </h3>
        <button
          type="button"
          class="tool"
          aria-label={t("Close")}
          onClick={() => choose(undefined)}
        >
          <X />
        </button>
      </header>
      <p class={`planned does-${instance.action}`}>
        <Sign action={instance.action} />
        {ACTIONS[instance.action].name}
      </p>
      <dl>
        {marks.slice(0, block.in_cloud ? 3 : 2).map((mark, at) => (
          <div key={at}>
            <dt>{PLACES[at]}</dt>
            <dd>
              {PRESENCES[mark]}
              <i class={`pip ${mark}`} />
            </dd>
          </div>
        ))}
      </dl>
      <p>{meaning}</p>
      {!block.in_cloud && <p>{t("This type lives only in the state, not in a cloud.")}</p>}
      <button type="button" class="tool" aria-pressed={focused} onClick={toggleFocus}>
        <Focus />
        {t("Only its neighbours")}
      </button>
      <Neighbours title={t("Depends on")} blocks={needs} choose={choose} />
      <Neighbours title={t("Needed by")} blocks={neededBy} choose={choose} />
    </aside>
  );
}

function Neighbours(props: { title: string; blocks: Block[]; choose(address?: string): void }) {
  if (props.blocks.length === 0) return null;
  function go(event: MouseEvent, block: Block) {
    // The button is about to go, and the keyboard's focus must not go with it.
    (event.currentTarget as Element).closest("aside")?.querySelector("button")?.focus();
    props.choose(block.instances[0]?.address);
  }
  return (
    <>
      <h4>{props.title}</h4>
      <ul>
        {props.blocks.map((block) => (
          <li key={block.address}>
            <button type="button" dir="ltr" onClick={(event) => go(event, block)}>
              {block.address}
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}
