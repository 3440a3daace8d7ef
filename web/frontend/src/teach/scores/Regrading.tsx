// Mending an assignment's lesson, and regrading with the changes shown before they are made.

import { RefreshCw, Scale, Wrench } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { call } from "../../api/http";
import { useResource } from "../../api/useResource";
import { Action } from "../../forms/Action";
import { FormButton } from "../../forms/Form";
import { Toggle } from "../../forms/fields";
import { Table } from "../../forms/Table";
import { figure } from "../../forms/times";
import { language, plural, t } from "../../i18n";
import { Notice } from "../../ui/Notice";
import { toast } from "../../ui/Toast";
import type { AssignmentProps } from "../perAssignment";
import type { Assignment, Regrade, ScoreChange } from "../types";

const PROGRESS_MS = 1_000;

export function useRegrades(path: string) {
  const regrades = useResource<Regrade[]>(`${path}/regrades`);
  const [latest] = regrades.value ?? [];
  useEffect(() => {
    if (latest?.state !== "running") return;
    const timer = setInterval(regrades.reload, PROGRESS_MS);
    return () => clearInterval(timer);
  }, [latest?.state, regrades.reload]);
  const pending = latest?.state === "running" || latest?.state === "ready" ? latest : undefined;
  return { pending, reload: regrades.reload };
}

type Props = AssignmentProps & { pending?: Regrade };

export function RegradeButton({ assignment, path, reload }: Props) {
  const scored = assignment.steps.filter((step) => step.points > 0);
  return (
    <FormButton
      label={t("Regrade")}
      icon={RefreshCw}
      action={t("Check the work again")}
      onSubmit={(entries) => {
        const steps = scored.map(({ id }) => id).filter((id) => entries.checked(id));
        return call("POST", `${path}/regrades`, { steps: steps.length ? steps : null }).then(
          reload,
        );
      }}
    >
      <p>{t("Stored work is checked again. No score changes until you have seen the result.")}</p>
      <fieldset class="form">
        <legend>{t("Choose steps, or none for all whose checks were mended.")}</legend>
        {scored.map(({ id, title }) => (
          <Toggle key={id} name={id} label={title} />
        ))}
      </fieldset>
    </FormButton>
  );
}

export function Regrading(props: Props) {
  return (
    <>
      {props.assignment.outdated && <Mending {...props} />}
      {props.pending && <Proposal {...props} pending={props.pending} />}
    </>
  );
}

interface MendPreview {
  version: string;
  max_score: number;
  changes: ScoreChange[];
}

function Mending({ taught, assignment, path, reload }: Props) {
  const preview = useResource<MendPreview>(`${path}/mend`);
  const { version, max_score = assignment.max_score, changes = [] } = preview.value ?? {};
  async function mend() {
    // The lesson may have been edited once more since the preview.
    await call("POST", `${path}/mend`, { version }).catch(async (problem) => {
      await preview.reload();
      throw problem;
    });
    await call("POST", `${path}/regrades`, {}).finally(reload);
  }
  const action = taught.owner && (
    <Action icon={Wrench} run={mend}>
      {t("Use the edited lesson")}
    </Action>
  );
  return (
    <section class="proposal">
      <Notice tone="warning" icon={Wrench} title={t("The lesson has been edited")} action={action}>
        {t(
          "The class still has the earlier version. If you take the new one, work is checked again, and you see the outcome before it counts.",
        )}
        {changes.length > 0 && (
          <span>
            {t("Its points change the scores below. The highest score will be {score}.", {
              score: figure(max_score),
            })}
          </span>
        )}
      </Notice>
      {changes.length > 0 && <Changes assignment={assignment} changes={changes} />}
    </section>
  );
}

function Proposal({ taught, assignment, path, pending, reload }: Props & { pending: Regrade }) {
  const { id, state, done, total, changes, inconclusive } = pending;
  const place = `${path}/regrades/${id}`;
  async function apply() {
    await call("POST", `${place}/apply`).finally(reload);
    toast(t("The regrade is applied."));
  }
  const buttons = taught.owner && (
    <div class="buttons">
      <Action run={() => call("DELETE", place).then(reload)}>{t("Discard the regrade")}</Action>
      {state === "ready" && (
        <Action kind="primary" run={apply}>
          {t("Apply the changes")}
        </Action>
      )}
    </div>
  );
  const progress = t("{done} of {total} done", { done, total });
  const title =
    state === "ready"
      ? plural(
          "A regrade would change {count} score",
          "A regrade would change {count} scores",
          changes.length,
        )
      : t("Checking the work again");
  return (
    <section class="proposal" aria-label={t("Regrade")}>
      <Notice tone="hint" icon={Scale} title={title} action={buttons}>
        {state === "ready" ? (
          t("Nothing has changed yet.")
        ) : (
          <progress max={total} value={done} aria-label={progress} />
        )}
        {inconclusive > 0 && (
          <span>
            {plural(
              "{count} piece of work could not be checked again, and keeps its verdict.",
              "{count} pieces of work could not be checked again, and keep their verdicts.",
              inconclusive,
            )}
          </span>
        )}
      </Notice>
      {changes.length > 0 && <Changes assignment={assignment} changes={changes} />}
    </section>
  );
}

function Changes({ assignment, changes }: { assignment: Assignment; changes: ScoreChange[] }) {
  const titles = (ids: string[]) =>
    new Intl.ListFormat(language).format(
      assignment.steps.filter(({ id }) => ids.includes(id)).map(({ title }) => title),
    );
  return (
    <Table
      label={t("Score changes")}
      rows={changes}
      id={(each) => each.member_id}
      empty=""
      columns={[
        {
          title: t("Student"),
          order: (each) => each.name,
          cell: (each) => (
            <>
              <bdi>{each.name}</bdi>
              {each.overridden && <small>{t("Your override stays in force.")}</small>}
            </>
          ),
        },
        { title: t("Gains"), cell: (each) => <bdi>{titles(each.gained)}</bdi> },
        { title: t("Loses"), cell: (each) => <bdi>{titles(each.lost)}</bdi> },
        { title: t("Before"), kind: "number", cell: (each) => figure(each.before) },
        {
          title: t("After"),
          kind: "number",
          order: (each) => each.after - each.before,
          cell: ({ before, after }) => (
            <span class={after < before ? "badge bad" : "badge good"}>{figure(after)}</span>
          ),
        },
      ]}
    />
  );
}
