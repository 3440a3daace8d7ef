// Before and after for each attribute. What matters least is folded away until it is asked for.

import { EyeOff } from "lucide-preact";
import { useState } from "preact/hooks";
import { plural, t } from "../i18n";
import type { Line } from "./types";

const SIGNS = {
  "+": { action: "create", name: t("Added") },
  "-": { action: "destroy", name: t("Removed") },
  "~": { action: "update", name: t("Changed") },
  "=": { action: "none", name: t("Unchanged") },
};

interface Props {
  lines: Line[];
  /** The columns' headings. A side that has none is left out. */
  before?: string | undefined;
  after?: string | undefined;
  /** Whether attributes that are unknown until apply are only named, below the rest. */
  fold?: boolean;
}

export function Attributes({ lines, before, after, fold }: Props) {
  const [whole, showWhole] = useState(false);
  const attributes = byAttribute(lines);
  const later = attributes.filter(([head]) => fold && head?.unknown && !head.forces);
  const telling = attributes.filter(
    (each) => each[0]?.sign !== "=" && !later.includes(each) && !repeatsTags(each, attributes),
  );
  const forcing = (each: Line[]) => Number(each.some((line) => line.forces));
  const shown = (whole ? attributes : telling)
    .toSorted((one, other) => forcing(other) - forcing(one))
    .flat();
  const more = attributes.length - telling.length;
  return (
    <>
      {shown.length > 0 && (
        <table class="attributes" dir="ltr">
          <thead>
            <tr>
              <th scope="col">{t("Name")}</th>
              {before && <th scope="col">{before}</th>}
              {after && <th scope="col">{after}</th>}
            </tr>
          </thead>
          <tbody>
            {shown.map((line, index) => (
              <Row key={index} line={line} before={Boolean(before)} after={Boolean(after)} />
            ))}
          </tbody>
        </table>
      )}
      {more > 0 && (
        <div class="the-rest">
          {!whole && later.length > 0 && (
            <p>
              {t("Unknown until apply:")}{" "}
              <span class="names" dir="ltr">
                {later.map(([head]) => head?.name).join(", ")}
              </span>
            </p>
          )}
          <button type="button" aria-expanded={whole} onClick={() => showWhole(!whole)}>
            {whole
              ? t("Show fewer attributes")
              : plural("Show {count} more attribute", "Show {count} more attributes", more)}
          </button>
        </div>
      )}
    </>
  );
}

function Row({ line, before, after }: { line: Line; before: boolean; after: boolean }) {
  const { action, name } = SIGNS[line.sign];
  return (
    <tr class={`does-${action} ${line.forces ? "forcing" : ""}`}>
      <th scope="row" style={{ "--depth": Math.min(line.depth, 8) }}>
        <span class="line-sign" role="img" aria-label={name}>
          {line.sign === "=" ? "" : line.sign}
        </span>
        {line.name || (line.shape === "value" ? "" : "•")}
        {line.shape === "json" && <span class="tag">JSON</span>}
        {line.forces && <span class="tag does-replace">{t("forces replacement")}</span>}
      </th>
      {before && (
        <td class="before">
          <Value text={line.before} line={line} />
        </td>
      )}
      {after && (
        <td class="after">
          {line.unknown ? (
            <em title={t("Only the apply can tell this value.")}>{line.after}</em>
          ) : (
            <Value text={line.after} line={line} />
          )}
        </td>
      )}
    </tr>
  );
}

function Value({ text, line }: { text: string | null; line: Line }) {
  if (text === null) return null;
  if (!line.sensitive) return <span class="value">{text}</span>;
  return (
    <em>
      <EyeOff /> {text}
    </em>
  );
}

/** Each attribute with the lines nested in it. */
function byAttribute(lines: Line[]): Line[][] {
  const attributes: Line[][] = [];
  for (const line of lines) {
    if (line.depth === 0) attributes.push([]);
    attributes.at(-1)?.push(line);
  }
  return attributes;
}

/** `tags_all` is `tags` again, unless the provider adds some. */
function repeatsTags([head, ...inner]: Line[], attributes: Line[][]): boolean {
  if (head?.name !== "tags_all" || inner.length === 0) return false;
  const tags = attributes.find(([first]) => first?.name === "tags");
  return JSON.stringify(tags?.slice(1)) === JSON.stringify(inner);
}
