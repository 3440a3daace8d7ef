// Asks for a panel's content again and again, but only while somebody can see it.

import { useEffect, useRef, useState } from "preact/hooks";
import { API } from "../api/http";
import { t } from "../i18n";

const PAUSE_MS = 700;
const RETRY_MS = 4000;

export interface Followed<T> {
  value?: T;
  /** Why the latest request failed. */
  trouble?: string;
}

export function useFollowed<T>(path: string, front: boolean): Followed<T> {
  const [followed, follow] = useState<Followed<T>>({});
  const known = useRef("");
  useEffect(() => {
    if (!front) return;
    const stopping = new AbortController();
    const { signal } = stopping;
    let timer: number | undefined;

    async function ask(): Promise<string | undefined> {
      try {
        const headers = { "If-None-Match": known.current };
        const response = await fetch(API + path, { headers, signal });
        if (response.status === 304) return;
        const body = await response.json();
        if (!response.ok) return body.detail;
        known.current = response.headers.get("ETag") ?? "";
        follow({ value: body });
      } catch {
        return t("The server did not answer. Check your connection, then try again.");
      }
    }

    async function look() {
      const trouble = document.hidden ? undefined : await ask();
      if (signal.aborted) return;
      if (trouble) {
        known.current = "";
        follow((was) => ({ ...was, trouble }));
      }
      timer = setTimeout(look, trouble ? RETRY_MS : PAUSE_MS);
    }

    void look();
    return () => {
      stopping.abort();
      clearTimeout(timer);
    };
  }, [path, front]);
  return followed;
}
