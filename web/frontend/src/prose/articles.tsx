// Links to reference articles, and the trail of those that are open.

import { signal } from "@preact/signals";
import { BookOpen } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { path } from "../router";

/** The ids of the articles that led to the open one, which is last. */
export const trail = signal<string[]>([]);
let opener: HTMLElement | null = null;

path.subscribe(() => (trail.value = []));

export function closeArticle(): void {
  trail.value = [];
  opener?.focus({ preventScroll: true });
  opener = null;
}

export function ArticleLink({ id, children }: { id: string; children: ComponentChildren }) {
  function open(event: MouseEvent) {
    event.preventDefault();
    const link = event.currentTarget as HTMLElement;
    const onward = link.closest(".article-sheet");
    if (!onward) opener = link;
    trail.value = onward ? [...trail.value, id] : [id];
  }
  return (
    <a href={`#${id}`} class="article-link" onClick={open}>
      {children}
      {"\u2060"}
      <BookOpen />
    </a>
  );
}
