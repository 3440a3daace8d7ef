// A preference that this browser keeps.

import { type Signal, signal } from "@preact/signals";

export function remembered<T>(key: string, initial: T, storage = localStorage): Signal<T> {
  const kept = signal<T>(JSON.parse(storage.getItem(key) ?? "null") ?? initial);
  kept.subscribe((value) => {
    if (value === initial) storage.removeItem(key);
    else storage.setItem(key, JSON.stringify(value));
  });
  return kept;
}
