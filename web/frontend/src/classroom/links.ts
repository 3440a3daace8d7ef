// The addresses of a class's pages, and the secret that a link to one carries.

import { useEffect, useState } from "preact/hooks";
import { asProblem, call, type Problem } from "../api/http";
import { path } from "../router";

export const myClassPage = (id: string) => `/classes/${id}`;
export const taughtClassPage = (id: string) => `/teach/classes/${id}`;

/** Moves on from a link, leaving no secret in the tab's history. */
export function replaceAddress(to: string): void {
  history.replaceState(null, "", to);
  path.value = location.pathname;
}

interface Opened<T> {
  secret: string;
  value?: T;
  problem?: Problem;
}

/** Posts what follows the `#` to `route`, and again if another link is pasted into the same tab. */
export function useLink<T>(route: string): Opened<T> {
  const [state, setState] = useState<Opened<T>>({ secret: "" });
  useEffect(() => {
    function open() {
      const secret = location.hash.slice(1);
      setState({ secret });
      call<T>("POST", route, { secret }).then(
        (value) => setState({ secret, value }),
        (error) => setState({ secret, problem: asProblem(error) }),
      );
    }
    open();
    addEventListener("hashchange", open);
    return () => removeEventListener("hashchange", open);
  }, [route]);
  return state;
}
