// Draws a Mermaid diagram as an image, in which nothing can run, link or style the page.

import mermaid from "mermaid";
import { dark } from "../ui/theme";

export interface Drawing {
  address: string;
  description: string;
  width: number;
}

/** An image can't use the page's fonts, and labels must be measured in the one that it will use. */
const FONT = "system-ui, sans-serif";
const RIGHT_TO_LEFT = /[\p{Script=Arabic}\p{Script=Hebrew}]/u;

/** Lays it out to fit `availableWidth` if it can. */
export async function draw(source: string, availableWidth: number): Promise<Drawing> {
  const fixed = { theme: "base", fontFamily: FONT, themeVariables: colours() } as const;
  mermaid.initialize({
    ...fixed,
    // A diagram's own front matter can't change these.
    secure: Object.keys(fixed),
    securityLevel: "stricter",
    suppressErrorRendering: true,
    flowchart: { nodeSpacing: 28, rankSpacing: 32, padding: 10, diagramPadding: 4 },
  });
  const {
    svg: markup,
    width,
    height,
  } = await mermaid.render("diagram", source, { availableWidth });
  const svg = new DOMParser().parseFromString(markup, "image/svg+xml").documentElement;
  svg.setAttribute("width", `${width}`);
  svg.setAttribute("height", `${height}`);
  const words = [...svg.querySelectorAll("title, desc, text")].map((node) => node.textContent);
  for (const label of svg.querySelectorAll("text")) {
    if (RIGHT_TO_LEFT.test(label.textContent)) isolate(label);
  }
  return {
    address: `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(svg))}`,
    description: words.filter(Boolean).join("; "),
    width: Math.ceil(width),
  };
}

/** Mermaid sets every line left to right. Setting `direction` would move its anchor too. */
function isolate(node: Node): void {
  if (node instanceof Text) node.data = `\u2067${node.data}\u2069`;
  else node.childNodes.forEach(isolate);
}

/** The theme's variables hold both themes' colours, which only an element resolves. */
function colour(name: string): string {
  const probe = document.body.appendChild(document.createElement("div"));
  probe.style.color = `var(--${name})`;
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}

function colours() {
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
