// The engine's problems with the folder of the file in front, asked for as its files are saved.

import { type ReadonlySignal, useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { asProblem } from "../api/http";
import { folderOf } from "./content";
import type { FileProblem } from "./disk";
import type { Files } from "./files";

/** Long enough for the check that a save sets off to get to the probe first. */
const PAUSE_MS = 500;
const CONFIGURATION = /\.(tf|tofu)(\.json)?$/;
const JUDGED = /\.((tf|tofu)(\.json)?|tfvars|hcl)$/;

export interface Findings {
  problems: readonly FileProblem[];
  /** "unknown" if the engine has not been asked about these files, or gave no answer. */
  state: "unknown" | "checking" | "known";
}

const UNKNOWN: Findings = { problems: [], state: "unknown" };

/** An engine costs too much to run for a student who has not turned to the files: see `wanted`. */
export function useProblems(files: Files, wanted: boolean): ReadonlySignal<Findings> {
  const findings = useSignal(UNKNOWN);
  const turn = useRef(Promise.resolve());
  const path = files.front.value?.path ?? "";
  const scope = CONFIGURATION.test(path) ? folderOf(path) : JUDGED.test(path) ? path : null;
  const subject = configuration(files);

  useEffect(() => {
    findings.value = UNKNOWN;
  }, [scope]);

  useEffect(() => {
    if (scope === null || !wanted) return;
    let current = true;
    async function ask() {
      if (!current) return;
      let answer = UNKNOWN;
      try {
        answer = { problems: await files.disk.problems(path), state: "known" };
      } catch (error) {
        asProblem(error);
      }
      if (current) findings.value = answer;
    }
    findings.value = { ...findings.value, state: "checking" };
    const timer = setTimeout(() => (turn.current = turn.current.then(ask)), PAUSE_MS);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [scope, subject, wanted]);

  return findings;
}

/** Changes whenever a file does that could change what the engine finds. */
export function configuration(files: Files): string {
  const listed = [...(files.folder.value?.files.values() ?? [])];
  // A file of another kind matters by its name, as `file()` may look for it.
  return listed.map(({ path, version }) => (JUDGED.test(path) ? path + version : path)).join();
}
