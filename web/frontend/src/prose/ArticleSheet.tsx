// The open reference article. It covers its parent, whose other children stay alive beneath it.

import { ArrowLeft, BookOpen, X } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Article } from "../api/lessons";
import { useFetched } from "../catalog/useFetched";
import { t } from "../i18n";
import { Button } from "../ui/Button";
import { IconButton } from "../ui/IconButton";
import { Loading } from "../ui/Page";
import { LessonLanguage, Prose } from "../ui/Prose";
import { closeArticle, trail } from "./articles";
import { ModelWritten, writtenIn } from "./language";

/** `owner` is the API's path of the lesson or the attempt. */
export function ArticleSheet({ owner }: { owner: string }) {
  const id = trail.value.at(-1);
  const path = `${owner}/articles/${encodeURIComponent(id ?? "")}`;
  return id ? <Sheet key={path} path={path} /> : null;
}

function Sheet({ path }: { path: string }) {
  const { value: article, problem } = useFetched<Article>(path);
  const page = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => page.current?.focus({ preventScroll: true }), [trail.value]);
  return (
    <section
      class="article-sheet"
      aria-label={t("Reference article")}
      onKeyDown={(event) => event.key === "Escape" && closeArticle()}
    >
      <header>
        <span class="eyebrow">
          <BookOpen />
          {t("Reference")}
        </span>
        {trail.value.length > 1 && (
          <Button kind="quiet" onClick={() => (trail.value = trail.value.slice(0, -1))}>
            <ArrowLeft class="directional" />
            {t("Previous article")}
          </Button>
        )}
        <IconButton label={t("Close the article")} icon={X} onClick={closeArticle} />
      </header>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it is scrolled with the keys */}
      <div ref={page} class="article-page" tabIndex={0}>
        {problem && <p role="alert">{problem.message}</p>}
        {!problem && !article && <Loading />}
        {article && (
          <LessonLanguage.Provider value={article.language}>
            <h2 {...writtenIn(article.language)}>{article.title}</h2>
            <ModelWritten text={article} />
            <Prose html={article.html} />
          </LessonLanguage.Provider>
        )}
      </div>
    </section>
  );
}
