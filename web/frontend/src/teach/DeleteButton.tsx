// Deleting a class or an assignment, which takes a second yes if students' work goes with it.

import { Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { asProblem, call, Problem } from "../api/http";
import type { Entries } from "../forms/entries";
import { FormButton } from "../forms/Form";
import { Toggle } from "../forms/fields";
import { t } from "../i18n";

interface Props {
  label: string;
  kind?: "quiet";
  question: string;
  path: string;
  done(): unknown;
}

export function DeleteButton({ label, kind, question, path, done }: Props) {
  const [holdsWork, setHoldsWork] = useState(false);
  async function remove(entries: Entries) {
    try {
      await call("DELETE", entries.checked("discard") ? `${path}?discard=true` : path);
    } catch (error) {
      if (asProblem(error).status !== 409) throw error;
      setHoldsWork(true);
      throw new Problem(409, t("Students have worked in this. Export their scores first."));
    }
    await done();
  }
  return (
    <FormButton
      label={label}
      kind={kind}
      icon={Trash2}
      title={question}
      action={t("Delete")}
      danger
      onSubmit={remove}
    >
      <p>{t("This can't be undone.")}</p>
      {holdsWork && <Toggle name="discard" label={t("Delete the students' work and scores too")} />}
    </FormButton>
  );
}
