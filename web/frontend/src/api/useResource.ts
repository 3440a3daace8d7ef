// What a page shows and can change, fetched again on demand.

import { useCallback, useEffect, useRef, useState } from "preact/hooks";
import { asProblem, call, type Problem } from "./http";

export interface Resource<T> {
  value?: T;
  problem?: Problem;
  /** The old value stays until the new one is there. */
  reload(): Promise<void>;
}

/** With `everyMs`, it is also fetched that often while the page is in view. */
export function useResource<T>(path: string, everyMs?: number): Resource<T> {
  const [state, setState] = useState<{ path?: string; value?: T; problem?: Problem }>({});
  const latest = useRef(0);
  const reload = useCallback(async () => {
    const asked = ++latest.current;
    const outcome = await call<T>("GET", path).then(
      (value) => ({ value }),
      (error) => ({ problem: asProblem(error) }),
    );
    if (asked !== latest.current) return;
    // A lost connection takes nothing off the screen, least of all a half-filled form.
    const offline = "problem" in outcome && outcome.problem.status === 0;
    setState((was) => (offline && was.path === path && was.value ? was : { path, ...outcome }));
  }, [path]);
  useEffect(() => {
    reload();
    if (!everyMs) return;
    const timer = setInterval(() => document.hidden || reload(), everyMs);
    return () => clearInterval(timer);
  }, [reload, everyMs]);
  return state.path === path ? { ...state, reload } : { reload };
}
