// Lesson text: HTML that the server has sanitised, with its code made interactive.

import { type ComponentChild, createContext, h } from "preact";
import { useContext, useMemo } from "preact/hooks";
import type { Html } from "../api/types";
import { CodeBlock, InlineCode } from "./Code";

export const LessonLanguage = createContext("en");

interface Props {
  html: Html;
  /** For text inside a control, where a click must do the control's job alone. */
  inert?: boolean;
}

export function Prose({ html, inert = false }: Props) {
  const content = useMemo(() => {
    const template = document.createElement("template");
    template.innerHTML = html;
    return childrenOf(template.content, inert);
  }, [html, inert]);
  return (
    <div class="prose" lang={useContext(LessonLanguage)} dir="auto">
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
  if (tag === "pre" && !inert) {
    const { language, run } = node.dataset;
    return <CodeBlock code={node.textContent} language={language} runnable={run !== undefined} />;
  }
  if (tag === "code" && !inert) return <InlineCode code={node.textContent} />;
  const attributes = Object.fromEntries([...node.attributes].map((a) => [a.name, a.value]));
  // Following a link must not take the terminal away.
  if (tag === "a" && !attributes.href?.startsWith("#")) attributes.target = "_blank";
  return h(tag, attributes, ...childrenOf(node, inert || tag === "a"));
}
