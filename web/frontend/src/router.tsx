// The address bar as a signal, and links that change it without loading the page again.

import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";

export const path = signal(location.pathname);

addEventListener("popstate", () => {
  path.value = location.pathname;
});

export function navigate(to: string): void {
  history.pushState(null, "", to);
  path.value = location.pathname;
  scrollTo(0, 0);
}

export const lessonPage = (id: string) => `/lessons/${encodeURIComponent(id)}`;
export const attemptPage = (id: string) => `/attempts/${encodeURIComponent(id)}`;

interface LinkProps {
  href: string;
  class?: string;
  /** Whether it leads to the page that is shown. */
  current?: boolean;
  children: ComponentChildren;
}

export function Link(props: LinkProps) {
  function follow(event: MouseEvent) {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    navigate(props.href);
  }
  return (
    <a
      href={props.href}
      class={props.class}
      aria-current={props.current ? "page" : undefined}
      onClick={follow}
    >
      {props.children}
    </a>
  );
}
