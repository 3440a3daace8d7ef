// The AWS calls behind each of the student's commands, the newest command first.

import { ChevronRight, Cloud } from "lucide-preact";
import { useState } from "preact/hooks";
import { language, plural, t } from "../i18n";
import type { PanelProps } from "../lab/panelList";
import { Loading, Spinner } from "../ui/Page";
import { Empty, Scroller, Trouble } from "./Parts";
import type { Call, CallsView, Fault, Group } from "./types";
import { useFollowed } from "./useFollowed";

const FAULTS: Record<Fault, string> = {
  quota: t("Lesson's fault: quota"),
  throttling: t("Lesson's fault: throttling"),
  expired_credentials: t("Lesson's fault: expired credentials"),
  conflict: t("Lesson's fault: conflict"),
  delay: t("Lesson's fault: delay"),
};

export function CallsPanel({ attempt, front }: PanelProps) {
  const { value: view, trouble } = useFollowed<CallsView>(`${attempt.path}/calls`, front);
  const calling = view?.groups.filter((group) => group.calls.length > 0) ?? [];
  return (
    <Scroller label={t("Calls by command")}>
      <Trouble trouble={trouble} />
      {!view ? (
        !trouble && <Loading />
      ) : calling.length === 0 ? (
        <Empty
          icon={Cloud}
          title={t("No cloud calls yet")}
          text={t(
            "When a command of yours calls the cloud, its calls appear here. Providers such as `random` and `local` make none.",
          )}
        />
      ) : (
        view.groups.map((group) => (
          <Command
            key={`${group.id} ${group.started_at}`}
            group={group}
            newest={calling.indexOf(group) < 2}
          />
        ))
      )}
      {view && view.dropped > 0 && (
        <p class="remark">
          {plural(
            "{count} older call is no longer kept.",
            "{count} older calls are no longer kept.",
            view.dropped,
          )}
        </p>
      )}
    </Scroller>
  );
}

function Command({ group, newest }: { group: Group; newest: boolean }) {
  const [chosen, choose] = useState<boolean>();
  const [whole, showWhole] = useState(false);
  const open = chosen ?? newest;
  const telling = group.calls.filter((call) => call.writes || wentWrong(call));
  const failed = group.calls.filter((call) => call.error && !call.routine).length > 0;
  // A few reads are all that there is to see, as of one AWS CLI command.
  const folds = group.calls.length - telling.length > (telling.length ? 0 : 3);
  const shown = whole || !folds ? group.calls : telling;
  const time = new Date(group.started_at * 1000).toLocaleTimeString(language);
  const head = (
    <>
      <span class="address" dir={group.command ? "ltr" : undefined}>
        {group.command || t("Another program")}
      </span>
      {group.running && <Spinner />}
      {failed && <span class="tag does-destroy">{t("Errors")}</span>}
      {group.writes > 0 && (
        <span class="tag does-update">
          {plural("{count} write", "{count} writes", group.writes)}
        </span>
      )}
      {group.reads > 0 && (
        <span class="tag">{plural("{count} read", "{count} reads", group.reads)}</span>
      )}
      {group.calls.length === 0 && <span class="action-name">{t("No calls")}</span>}
      <time>{time}</time>
    </>
  );
  if (group.calls.length === 0) return <div class="change command silent">{head}</div>;
  return (
    <details
      class="change command"
      open={open}
      onToggle={({ currentTarget }) => currentTarget.open === open || choose(!open)}
    >
      <summary>
        {head}
        <ChevronRight class="chevron" />
      </summary>
      {open && (
        <div class="change-body">
          {shown.length > 0 && (
            <ul class="calls">
              {shown.map((call, index) => (
                <Row key={index} call={call} />
              ))}
            </ul>
          )}
          {folds && (
            <div class="the-rest">
              {group.writes === 0 && !group.running && (
                <p>{t("This command only read. It changed nothing in the cloud.")}</p>
              )}
              <button type="button" aria-expanded={whole} onClick={() => showWhole(!whole)}>
                {whole ? t("Hide the reads") : t("Show the reads")}
              </button>
            </div>
          )}
          {group.left_out > 0 && (whole || !folds) && (
            <p>
              {plural(
                "{count} more call is not listed.",
                "{count} more calls are not listed.",
                group.left_out,
              )}
            </p>
          )}
        </div>
      )}
    </details>
  );
}

function Row({ call }: { call: Call }) {
  const names = call.parameters.join(", ");
  return (
    <li class={call.writes ? "write" : "read"}>
      <span class={`tag kind ${call.writes ? "does-update" : ""}`}>
        {call.writes ? t("Write") : t("Read")}
      </span>
      <span class="operation" dir="ltr" title={names && t("Parameters: {names}", { names })}>
        <span>{call.service}</span> <strong>{call.operation}</strong>
      </span>
      <span class="target" dir="ltr">
        {call.target}
      </span>
      {call.count > 1 && <span class="tag">×{call.count}</span>}
      {call.faults.map((fault) => (
        <span key={fault} class="tag does-replace">
          {FAULTS[fault]}
        </span>
      ))}
      {call.error && (
        <span
          class={`tag ${call.routine ? "" : "does-destroy"}`}
          title={
            call.routine ? t("This is how the cloud says that something is not there.") : undefined
          }
        >
          {call.error}
        </span>
      )}
    </li>
  );
}

function wentWrong(call: Call): boolean {
  return call.faults.length > 0 || Boolean(call.error && !call.routine);
}
