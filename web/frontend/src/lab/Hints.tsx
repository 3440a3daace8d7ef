// A step's hints, uncovered one at a time.

import { Lightbulb } from "lucide-preact";
import { useRef, useState } from "preact/hooks";
import type { Html } from "../api/types";
import { t } from "../i18n";
import { Button } from "../ui/Button";
import { Notice } from "../ui/Notice";
import { Prose } from "../ui/Prose";

export function Hints(props: { name: string; hints: Html[]; offered: boolean }) {
  const key = `hints:${props.name}`;
  const total = props.hints.length;
  const [count, setCount] = useState(() => Number(sessionStorage.getItem(key)));
  const list = useRef<HTMLDivElement>(null);
  if (total === 0) return null;

  function uncover() {
    sessionStorage.setItem(key, String(count + 1));
    setCount(count + 1);
    requestAnimationFrame(() => {
      // The button is gone after the last hint, and the focus must not go with it.
      if (count + 1 === total) list.current?.focus({ preventScroll: true });
      list.current?.parentElement?.scrollIntoView({ block: "end" });
    });
  }
  return (
    <div class="hints">
      <div ref={list} tabIndex={-1} aria-live="polite">
        {props.hints.slice(0, count).map((hint, index) => (
          <Notice
            key={index}
            tone="hint"
            icon={Lightbulb}
            title={t("Hint {number} of {total}", { number: index + 1, total })}
          >
            <Prose html={hint} />
          </Notice>
        ))}
      </div>
      {props.offered && count < total && (
        <Button icon={Lightbulb} onClick={uncover}>
          {count === 0 ? t("Show a hint") : t("Show another hint")}
        </Button>
      )}
    </div>
  );
}
