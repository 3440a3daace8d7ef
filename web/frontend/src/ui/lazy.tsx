// A page whose code is downloaded only by those who open it.

import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { useEffect } from "preact/hooks";
import { t } from "../i18n";
import { Loading, Unavailable } from "./Page";

export function lazyPage(load: () => Promise<ComponentType>): ComponentType {
  const loaded = signal<ComponentType | "failed" | null>(null);
  return function Lazy() {
    useEffect(() => {
      load().then(
        (page) => (loaded.value = page),
        () => (loaded.value = "failed"),
      );
    }, []);
    const Loaded = loaded.value;
    if (Loaded !== "failed") return Loaded ? <Loaded /> : <Loading />;
    return <Unavailable message={t("The page did not load. Check your connection.")} />;
  };
}
