// A page whose code is downloaded only by those who open it.

import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { t } from "../i18n";
import { Loading, Unavailable } from "./Page";

export function lazyPage(load: () => Promise<ComponentType>): ComponentType {
  const loaded = signal<ComponentType | "failed" | null>(null);
  let asked: Promise<unknown> | undefined;
  return function Lazy() {
    asked ??= load().then(
      (page) => (loaded.value = page),
      () => (loaded.value = "failed"),
    );
    const Loaded = loaded.value;
    if (Loaded !== "failed") return Loaded ? <Loaded /> : <Loading />;
    return <Unavailable message={t("The page did not load. Check your connection.")} />;
  };
}
