// Fetches what a page shows.

import { useEffect, useState } from "preact/hooks";
import { asProblem, call, type Problem } from "../api/http";

/** `path` must stay the same for as long as the component lives. */
export function useFetched<T>(path: string): { value?: T; problem?: Problem } {
  const [state, setState] = useState({});
  useEffect(() => {
    call<T>("GET", path).then(
      (value) => setState({ value }),
      (error) => setState({ problem: asProblem(error) }),
    );
  }, [path]);
  return state;
}
