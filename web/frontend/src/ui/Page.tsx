// The frame of the pages that scroll, and what they show while they have no content.

import { ArrowLeft, Compass, LoaderCircle } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { t } from "../i18n";
import { Link } from "../router";
import { Preferences } from "./Preferences";
import "../styles/navigation.css";

export function useTitle(title: string | undefined): void {
  useEffect(() => {
    document.title = title ? `${title} · planlab` : "planlab";
  }, [title]);
}

export function Brand() {
  return (
    <Link href="/" class="brand">
      <span class="brand-mark" />
      planlab
    </Link>
  );
}

export function Spinner() {
  return <LoaderCircle class="spinner" />;
}

export function AllLessons(props: { class: string }) {
  return (
    <Link href="/" class={props.class}>
      <ArrowLeft class="directional" />
      {t("All lessons")}
    </Link>
  );
}

interface PageProps {
  title?: string;
  /** The header's links. By default, the one to the instructors' pages. */
  nav?: ComponentChildren;
  class?: string;
  children: ComponentChildren;
}

export function Page(props: PageProps) {
  useTitle(props.title);
  const {
    nav = (
      <Link href="/teach" class="button quiet">
        {t("For instructors")}
      </Link>
    ),
  } = props;
  return (
    <>
      <header class="site-header">
        <div class="column">
          <Brand />
          {nav && (
            <nav class="site-nav" aria-label={t("Site")}>
              {nav}
            </nav>
          )}
          <Preferences />
        </div>
      </header>
      <main class={`column page ${props.class ?? ""}`}>{props.children}</main>
    </>
  );
}

export function Loading() {
  return (
    <p class="loading" role="status">
      <Spinner />
      {t("Loading…")}
    </p>
  );
}

export function Unavailable(props: { message: string }) {
  const title = t("This page can't be shown");
  return (
    <Page title={title}>
      <div class="placard">
        <Compass class="placard-icon" />
        <h1>{title}</h1>
        <p role="alert">{props.message}</p>
        <div class="buttons">
          <AllLessons class="button primary" />
          <button type="button" class="button" onClick={() => location.reload()}>
            {t("Try again")}
          </button>
        </div>
      </div>
    </Page>
  );
}
