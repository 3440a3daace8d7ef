// A Mermaid diagram in lesson text. Mermaid is fetched when the first one comes into view.

import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../i18n";
import { CodeBlock } from "../ui/Code";
import { Spinner } from "../ui/Page";
import { dark } from "../ui/theme";
import type { Drawing } from "./drawing";

/** Narrower than this share of its size, a diagram's labels can't be read, so it scrolls. */
const SMALLEST = 0.7;
const PADDING = 24;

export function Diagram({ source }: { source: string }) {
  const frame = useRef<HTMLElement>(null);
  const [drawing, setDrawing] = useState<Drawing | Error | null>(null);
  useEffect(() => {
    let wanted = true;
    const observer = new IntersectionObserver(async (entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      observer.disconnect();
      const room = (frame.current?.clientWidth ?? 0) - PADDING;
      const result = await import("./drawing").then(({ draw }) => draw(source, room)).catch(Error);
      if (wanted) setDrawing(result);
    });
    observer.observe(frame.current as Element);
    return () => {
      wanted = false;
      observer.disconnect();
    };
  }, [source, dark.value]);

  if (drawing instanceof Error) {
    return (
      <figure ref={frame} class="undrawn">
        <CodeBlock code={source} language="mermaid" />
        <figcaption>
          <small title={drawing.message}>{t("This diagram could not be drawn.")}</small>
        </figcaption>
      </figure>
    );
  }
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a wide diagram is scrolled with the keys
    <figure ref={frame} class="diagram" aria-busy={!drawing} tabIndex={0}>
      {drawing ? (
        <img
          src={drawing.address}
          alt={drawing.description}
          width={drawing.width}
          style={{ minInlineSize: `${drawing.width * SMALLEST}px` }}
        />
      ) : (
        <Spinner />
      )}
    </figure>
  );
}
