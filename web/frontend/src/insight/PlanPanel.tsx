// The student's latest plan, explained.

import { CircleCheck, FileDiff, History, Info, TriangleAlert } from "lucide-preact";
import { language, plural, t } from "../i18n";
import type { PanelProps } from "../lab/panelList";
import { Message } from "../ui/Message";
import { Notice } from "../ui/Notice";
import { Loading, Spinner } from "../ui/Page";
import { Attributes } from "./Attributes";
import { Sign } from "./actions";
import { Change, Drift } from "./Change";
import { ExitCode } from "./ExitCode";
import { Empty, Errors, Scroller, Trouble } from "./Parts";
import type { Action, Explanation, Mode, PlanView, Since, Status } from "./types";
import { useFollowed } from "./useFollowed";

/** More resources than this begin folded. */
const FEW = 6;

const STATUSES: Record<Status, { name: string; tone: string }> = {
  planning: { name: t("Planning…"), tone: "" },
  planned: { name: t("Plan only"), tone: "" },
  waiting: { name: t("Waiting for your yes"), tone: "warning" },
  applying: { name: t("Applying…"), tone: "warning" },
  applied: { name: t("Applied"), tone: "good" },
  declined: { name: t("Not applied"), tone: "" },
  failed: { name: t("Failed"), tone: "bad" },
};

const SINCE: Record<Since, string> = {
  edited: t("The configuration has been edited since."),
  state: t("Another command has worked on the state since."),
  cloud: t("The cloud has changed since."),
};

const MODES: Record<Mode, string> = {
  destroy: t("A plan to destroy: it deletes what the state holds, whatever the files say."),
  "refresh-only": t("A refresh-only plan: it updates the state, and changes nothing in the cloud."),
  "no-refresh": t("With `-refresh=false` the cloud was not asked, so drift goes unseen."),
  target: t("Only the resources that you singled out were planned. Others may have changes too."),
  replace: t("With `-replace`, a resource is replaced even if its configuration is the same."),
  saved: t("A saved plan is applied as it was made, without asking."),
};

export function PlanPanel({ attempt, front }: PanelProps) {
  const { value: view, trouble } = useFollowed<PlanView>(`${attempt.path}/plan`, front);
  return (
    <Scroller key={view?.started_at} label={t("Your latest plan")}>
      <Trouble trouble={trouble} />
      {!view ? (
        !trouble && <Loading />
      ) : view.status ? (
        <Latest view={view} status={view.status} />
      ) : (
        <Empty
          icon={FileDiff}
          title={t("No plan yet")}
          text={t("Run `terraform plan` in the terminal, and it is explained here.")}
        />
      )}
    </Scroller>
  );
}

function Latest({ view, status }: { view: PlanView; status: Status }) {
  const { plan } = view;
  const working = view.pending || status === "planning";
  return (
    <>
      <header class="plan-head">
        <h2 dir="ltr">
          <span>{view.folder}$</span> {view.command}
        </h2>
        {view.workspace !== "default" && (
          <span class="badge">{t("Workspace {name}", { name: view.workspace })}</span>
        )}
        <span role="status" class={`badge ${STATUSES[status].tone}`}>
          {STATUSES[status].name}
        </span>
        {view.exit_code !== null && (
          <span class="badge">{t("Exit code {code}", { code: view.exit_code })}</span>
        )}
        {plan && <Totals totals={plan.totals} />}
      </header>
      {view.since.length > 0 && status !== "applied" && (
        <Notice tone="warning" icon={History} title={t("This plan is out of date")}>
          {[
            ...view.since.map((each) => SINCE[each]),
            t("Plan again to see what applies now."),
          ].join(" ")}
        </Notice>
      )}
      <Errors errors={view.errors} />
      {plan && <Remarks view={view} status={status} />}
      {working && (
        <p class="loading">
          <Spinner />
          {t("Reading the plan…")}
        </p>
      )}
      {plan && <Contents plan={plan} done={status === "applied"} />}
      {!plan && !working && status !== "failed" && (
        <Notice tone="calm" icon={Info} title={t("This plan can't be shown")}>
          <Message
            text={t(
              "What it was made from is gone, as after a resume or with a secret typed at a prompt. Plan again: with `-out=tfplan`, the plan is read from that file.",
            )}
          />
        </Notice>
      )}
      {view.exit_code !== null && !working && <ExitCode view={view} code={view.exit_code} />}
    </>
  );
}

function Remarks({ view, status }: { view: PlanView; status: Status }) {
  const remarks = [
    status === "applied" && t("This is the plan that was applied."),
    status === "failed" && t("This is what the apply set out to do. Part of it may be done."),
    ...(status === "applied" ? view.since.map((each) => SINCE[each]) : []),
    ...view.modes.map((mode) => MODES[mode]),
  ].filter(Boolean);
  if (remarks.length === 0) return null;
  return (
    <p class="remark">
      <Message text={remarks.join(" ")} />
    </p>
  );
}

function Totals({ totals }: { totals: Explanation["totals"] }) {
  const { add = 0, change = 0, destroy = 0, move = 0, forget = 0 } = totals;
  const parts: [Action, number, string][] = [
    ["import", totals.import ?? 0, t("{count} to import", { count: totals.import ?? 0 })],
    ["create", add, t("{count} to add", { count: add })],
    ["update", change, t("{count} to change", { count: change })],
    ["destroy", destroy, t("{count} to destroy", { count: destroy })],
    ["move", move, t("{count} to move", { count: move })],
    ["forget", forget, t("{count} to forget", { count: forget })],
  ];
  return (
    <ul class="totals">
      {parts.map(
        ([action, count, words]) =>
          count > 0 && (
            <li key={action}>
              <Sign action={action} />
              {words}
            </li>
          ),
      )}
    </ul>
  );
}

function Contents({ plan, done }: { plan: Explanation; done: boolean }) {
  const { changes, drift, outputs, unchanged, left_out } = plan;
  const losing = changes.filter((change) => change.loss).map(({ address }) => `\`${address}\``);
  const names = new Intl.ListFormat(language).format(losing.slice(0, 3));
  return (
    <>
      {losing.length > 0 && !done && (
        <Notice tone="bad" icon={TriangleAlert} title={t("Applying this plan would lose data")}>
          <Message
            text={
              losing.length > 3
                ? plural(
                    "It destroys {count} resource that holds data.",
                    "It destroys {count} resources that hold data.",
                    losing.length,
                  )
                : t("What is stored in {names} does not come back.", { names })
            }
          />
        </Notice>
      )}
      {changes.length + outputs.length === 0 && (
        <Notice tone="good" icon={CircleCheck} title={t("No changes")}>
          {t("This plan creates, changes and destroys nothing.")}
        </Notice>
      )}
      {changes.map((each, at) => (
        <Change
          key={`${each.address} ${each.action} ${each.reason && at}`}
          resource={each}
          open={changes.length <= FEW}
        />
      ))}
      {unchanged > 0 && changes.length > 0 && (
        <p class="remark">
          {plural(
            "{count} other resource stays as it is.",
            "{count} other resources stay as they are.",
            unchanged,
          )}
        </p>
      )}
      {left_out > 0 && (
        <p class="remark">
          {plural(
            "{count} more resource is not listed.",
            "{count} more resources are not listed.",
            left_out,
          )}
        </p>
      )}
      {drift.length > 0 && (
        <>
          <h3>{t("Drift")}</h3>
          <p class="remark">
            {t(
              "The cloud no longer matches the state here. The plan starts from what the cloud has.",
            )}
          </p>
          {drift.map((each) => (
            <Drift key={each.address} resource={each} open={drift.length <= FEW} />
          ))}
        </>
      )}
      {outputs.length > 0 && (
        <>
          <h3>{t("Outputs")}</h3>
          <div class="change change-body">
            <Attributes lines={outputs} before={t("Before")} after={t("After")} />
          </div>
        </>
      )}
    </>
  );
}
