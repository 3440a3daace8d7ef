// Lesson text: HTML that the server has sanitised, with its code, asides and diagrams brought alive.

import { type ComponentChild, createContext, h } from "preact";
import { useContext, useMemo } from "preact/hooks";
import type { Html } from "../api/types";
import { Aside } from "../prose/Aside";
import { ArticleLink } from "../prose/articles";
import { Diagram } from "../prose/Diagram";
import { writtenIn } from "../prose/language";
import { CodeBlock, InlineCode } from "./Code";

export const LessonLanguage = createContext("en");

interface Props {
  html: Html;
  /** For text inside a control, where a click must do the control's job alone. */
  inert?: boolean;
}

export function Prose({ html, inert = false }: Props) {
  const lessonLanguage = useContext(LessonLanguage);
  const { language, content } = useMemo(() => {
    const template = document.createElement("template");
    template.innerHTML = html;
    const untranslated = template.content.querySelector<HTMLElement>("div[lang]");
    return {
      language: untranslated?.lang,
      content: childrenOf(untranslated ?? template.content, inert),
    };
  }, [html, inert]);
  return (
    <div class="prose" {...writtenIn(language ?? lessonLanguage)}>
      {content}
    </div>
  );
}

function childrenOf(parent: Node, inert: boolean): ComponentChild[] {
  return [...parent.childNodes].map((node) => convert(node, inert));
}

function convert(node: Node, inert: boolean): ComponentChild {
  if (node instanceof Text) return node.data;
  if (!(node instanceof HTMLElement)) return null;
  const tag = node.localName;
  if (!inert) {
    if (tag === "pre") return block(node);
    if (tag === "code") return <InlineCode code={node.textContent} />;
  }
  if (node.dataset.aside) return aside(node, node.dataset.aside, inert);
  const children = childrenOf(node, inert || tag === "a");
  if (node.dataset.article) return <ArticleLink id={node.dataset.article}>{children}</ArticleLink>;
  const attributes = Object.fromEntries([...node.attributes].map((a) => [a.name, a.value]));
  // Following a link must not take the terminal away.
  if (tag === "a" && !attributes.href?.startsWith("#")) attributes.target = "_blank";
  // A wide table is scrolled with the keys.
  if (tag === "table") attributes.tabindex = "0";
  return h(tag, attributes, ...children);
}

function block(pre: HTMLElement): ComponentChild {
  const { language, run, file } = pre.dataset;
  if (language === "mermaid") return <Diagram source={pre.textContent} />;
  return (
    <CodeBlock code={pre.textContent} language={language} runnable={run !== undefined} file={file}>
      {childrenOf(pre, true)}
    </CodeBlock>
  );
}

function aside(quotation: HTMLElement, kind: string, inert: boolean): ComponentChild {
  const [title, ...body] = quotation.children;
  return (
    <Aside kind={kind} title={title?.textContent ? childrenOf(title, true) : null}>
      {body.map((node) => convert(node, inert))}
    </Aside>
  );
}
