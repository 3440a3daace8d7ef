// Moving along a row of controls with the arrow keys, as in a tab list.

/** The item that the key leads to from `at`, if it is such a key. The row is read as it is drawn. */
export function along<T>(items: readonly T[], at: T, event: KeyboardEvent): T | undefined {
  const forward = getComputedStyle(event.currentTarget as Element).direction === "rtl" ? -1 : 1;
  const index = items.indexOf(at);
  const to = { ArrowRight: index + forward, ArrowLeft: index - forward, Home: 0, End: -1 }[
    event.key
  ];
  if (to === undefined || event.altKey || event.ctrlKey || event.metaKey) return undefined;
  event.preventDefault();
  return items.at(to % items.length);
}
