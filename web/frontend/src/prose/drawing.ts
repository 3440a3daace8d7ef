// Draws a Mermaid diagram as an image, in which nothing can run, link or style the page.

import mermaid, { type MermaidConfig } from "mermaid";
import { dark } from "../ui/theme";

export interface Drawing {
  address: string;
  description: string;
  width: number;
}

/** An image can't use the page's fonts, and labels must be measured in the one that it will use. */
const FONT = "system-ui, sans-serif";
const FIXED: MermaidConfig = {
  securityLevel: "stricter",
  suppressErrorRendering: true,
  theme: "base",
  fontFamily: FONT,
};

let drawn = 0;

export async function draw(source: string): Promise<Drawing> {
  const bench = document.body.appendChild(document.createElement("div"));
  bench.className = "diagram-bench";
  try {
    mermaid.initialize({
      ...FIXED,
      flowchart: { nodeSpacing: 28, rankSpacing: 32, padding: 10, diagramPadding: 4 },
      themeVariables: colours(bench),
      // A diagram's own front matter can't change these.
      secure: [...Object.keys(FIXED), "secure", "themeVariables", "maxEdges"],
    });
    const { svg } = await mermaid.render(`diagram-${drawn++}`, source, bench);
    return asImage(svg);
  } finally {
    bench.remove();
  }
}

function asImage(markup: string): Drawing {
  const svg = new DOMParser().parseFromString(markup, "text/html").querySelector("svg");
  if (!svg) throw new Error("Mermaid drew nothing");
  const { width, height } = svg.viewBox.baseVal;
  svg.setAttribute("width", `${width}`);
  svg.setAttribute("height", `${height}`);
  const words = [...svg.querySelectorAll("title, desc, text")].map((node) => node.textContent);
  return {
    address: `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(svg))}`,
    description: words.filter(Boolean).join("; "),
    width: Math.ceil(width),
  };
}

function colours(probe: HTMLElement) {
  const colour = (name: string) => {
    probe.style.color = `var(--${name})`;
    return getComputedStyle(probe).color;
  };
  return {
    darkMode: dark.value,
    fontFamily: FONT,
    fontSize: "14px",
    useGradient: false,
    background: colour("canvas"),
    primaryColor: colour("accent-tint"),
    primaryBorderColor: colour("accent"),
    primaryTextColor: colour("text"),
    secondaryColor: colour("sunken"),
    tertiaryColor: colour("surface"),
    clusterBorder: colour("line-strong"),
    edgeLabelBackground: colour("canvas"),
    lineColor: colour("muted"),
    textColor: colour("text"),
    noteBkgColor: colour("warning-tint"),
    noteTextColor: colour("text"),
  };
}
