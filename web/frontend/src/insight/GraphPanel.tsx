// The graph of the student's resources, with ways to find one's way in a large one.

import { Expand, type LucideIcon, Network, Scan, ZoomIn, ZoomOut } from "lucide-preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { plural, t } from "../i18n";
import type { PanelProps } from "../lab/panelList";
import { Message } from "../ui/Message";
import { Loading, Spinner } from "../ui/Page";
import { ACTIONS, Sign } from "./actions";
import { Canvas, Marks } from "./Canvas";
import { Camera } from "./camera";
import { Inspector } from "./Inspector";
import { type Chip, layOut } from "./layout";
import { Empty, Errors, Scroller, Trouble } from "./Parts";
import { PRESENCES } from "./standings";
import type { Action, Block, Graph, GraphView, Instance } from "./types";
import { useFollowed } from "./useFollowed";

export function GraphPanel({ attempt, front }: PanelProps) {
  const { value, trouble } = useFollowed<GraphView>(`${attempt.path}/graph`, front);
  // The last drawing stays up while the next is made.
  const settled = useRef<GraphView | undefined>(undefined);
  if (value && !value.pending) settled.current = value;
  const view = settled.current;
  if (view?.graph?.blocks.length) {
    return <Explorer view={view} graph={view.graph} stale={Boolean(value?.pending || trouble)} />;
  }
  return (
    <Scroller label={t("Resources and dependencies")}>
      <Trouble trouble={trouble} />
      {!view ? (
        !trouble && <Loading />
      ) : view.graph ? (
        <Empty
          icon={Network}
          title={t("No resources yet")}
          text={t("Resources appear here once `{folder}` has some.", { folder: view.folder })}
        />
      ) : (
        <>
          <h2>{t("No graph can be drawn just now")}</h2>
          <p class="remark">
            <Message
              text={t(
                "It needs a plan that works. Run `terraform init` if you have not, and mend any errors.",
              )}
            />
          </p>
          <Errors errors={view.errors} />
        </>
      )}
    </Scroller>
  );
}

function Explorer({ view, graph, stale }: { view: GraphView; graph: Graph; stale: boolean }) {
  const root = useRef<HTMLElement>(null);
  const [camera] = useState(() => new Camera());
  const [address, setAddress] = useState<string>();
  const [query, setQuery] = useState("");
  const [centre, setCentre] = useState<string>();
  const [onlyChanges, setOnlyChanges] = useState(false);
  const layout = useMemo(() => {
    const { width, height } = camera.size;
    return layOut(visible(graph.blocks, centre, onlyChanges), width / height);
  }, [graph, centre, onlyChanges]);
  const chosen = layout.chips.find((chip) => chip.instance.address === address);
  useLayoutEffect(() => camera.fit(layout), [centre, onlyChanges]);
  useEffect(() => (chosen && !centre ? camera.reveal(chosen) : undefined), [address]);

  const sought = query.trim().toLowerCase();
  const matches = (chip: Chip) => chip.instance.address.toLowerCase().includes(sought);
  const found = layout.chips.filter(matches);
  const lit = (chip: Chip) => (sought ? matches(chip) : !chosen || beside(chosen, chip));

  function choose(next: string | undefined) {
    setAddress(next);
    if (layout.chips.some((chip) => chip.instance.address === next)) return;
    setCentre(centre && next);
    if (next) setOnlyChanges(false);
  }

  function seek(event: KeyboardEvent) {
    if (event.key !== "Enter" || found.length === 0) return;
    const at = chosen ? found.indexOf(chosen) : -1;
    choose(found[(at + 1) % found.length]?.instance.address);
  }

  function enlarge() {
    void (document.fullscreenElement
      ? document.exitFullscreen()
      : root.current?.requestFullscreen());
  }

  return (
    <section ref={root} class="explorer" aria-label={t("Resources and dependencies")}>
      <div class="explorer-bar">
        <input
          type="search"
          dir="auto"
          aria-label={t("Find a resource")}
          placeholder={t("Find a resource")}
          value={query}
          onInput={(event) => setQuery(event.currentTarget.value)}
          onKeyDown={seek}
        />
        <label>
          <input
            type="checkbox"
            checked={onlyChanges}
            onChange={() => setOnlyChanges(!onlyChanges)}
          />
          {t("Only differences")}
        </label>
        <span role="status">
          {stale && <Spinner />}
          {sought
            ? plural("{count} match", "{count} matches", found.length)
            : plural("{count} resource", "{count} resources", layout.chips.length)}
        </span>
        <Tool icon={ZoomOut} name={t("Zoom out")} onClick={() => camera.zoom(0.8)} />
        <Tool icon={ZoomIn} name={t("Zoom in")} onClick={() => camera.zoom(1.25)} />
        <Tool icon={Scan} name={t("Show the whole graph")} onClick={() => camera.fit(layout)} />
        {document.fullscreenEnabled && (
          <Tool icon={Expand} name={t("Full screen")} onClick={enlarge} />
        )}
      </div>
      <div class="explorer-body">
        <Canvas layout={layout} camera={camera} chosen={chosen} lit={lit} choose={choose} />
        {chosen && (
          <Inspector
            chip={chosen}
            blocks={graph.blocks}
            focused={Boolean(centre)}
            toggleFocus={() => setCentre(centre ? undefined : chosen.instance.address)}
            choose={choose}
          />
        )}
      </div>
      <Legend view={view} graph={graph} />
    </section>
  );
}

function Tool(props: { icon: LucideIcon; name: string; onClick(): void }) {
  const { name } = props;
  return (
    <button type="button" class="tool" aria-label={name} title={name} onClick={props.onClick}>
      <props.icon />
    </button>
  );
}

function Legend({ view, graph }: { view: GraphView; graph: Graph }) {
  const planned = graph.blocks.flatMap((block) => block.instances.map((each) => each.action));
  const actions = (Object.keys(ACTIONS) as Action[]).filter((action) => planned.includes(action));
  const count = graph.left_out;
  return (
    <ul class="graph-key" aria-label={t("Legend")}>
      {view.command && (
        <li>
          <Message text={t("Actions of `{command}`:", { command: view.command })} />
        </li>
      )}
      {actions.map((action) => (
        <li key={action}>
          <Sign action={action} />
          {ACTIONS[action].name}
        </li>
      ))}
      {count > 0 && (
        <li>
          {plural(
            "{count} more resource is not listed.",
            "{count} more resources are not listed.",
            count,
          )}
        </li>
      )}
      <li class="key-pips">
        <Marks standing="agree" inCloud />
        {t("Configuration, state, cloud")}
      </li>
      {(["differs", "lacks"] as const).map((mark) => (
        <li key={mark}>
          <i class={`pip ${mark}`} />
          {PRESENCES[mark]}
        </li>
      ))}
    </ul>
  );
}

type Member = Pick<Chip, "block" | "instance">;

/** The engine links blocks. Inside a module, only what is in the same instance of it is linked. */
function beside(one: Member, other: Member): boolean {
  const [a, b] = [one.block, other.block];
  const within = ({ block, instance: { address } }: Member) =>
    address.slice(0, address.indexOf(`.${block.type}.${block.name}`));
  if (a.module && a.module === b.module && within(one) !== within(other)) return false;
  return a.address === b.address || a.needs.includes(b.address) || b.needs.includes(a.address);
}

function differs({ action, standing }: Instance): boolean {
  return action !== "none" || (standing !== "agree" && standing !== "data");
}

function visible(blocks: Block[], centre: string | undefined, onlyChanges: boolean): Block[] {
  const members = blocks.flatMap((block) =>
    block.instances.map((instance) => ({ block, instance })),
  );
  const middle = members.find(({ instance }) => instance.address === centre);
  const stays = (each: Member) =>
    middle ? beside(middle, each) : !onlyChanges || differs(each.instance);
  return blocks
    .map((block) => ({
      ...block,
      instances: block.instances.filter((instance) => stays({ block, instance })),
    }))
    .filter((block) => block.instances.length > 0);
}
