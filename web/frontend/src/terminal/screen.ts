// xterm.js, set up as the page wants it.

import { FitAddon } from "@xterm/addon-fit";
import { Unicode11Addon } from "@xterm/addon-unicode11";
import { type ITerminalOptions, Terminal } from "@xterm/xterm";
import { t } from "../i18n";

const FONT_FAMILY = '"JetBrains Mono Variable", ui-monospace, monospace';
const FONT_SIZE = 14;

const THEME = {
  background: "#11131c",
  foreground: "#dfe3ef",
  cursor: "#a79dff",
  cursorAccent: "#11131c",
  selectionBackground: "#6f62f566",
  black: "#262a3a",
  red: "#ff7b86",
  green: "#62d99a",
  yellow: "#f2c76e",
  blue: "#7aabff",
  magenta: "#cf9bff",
  cyan: "#66d4e3",
  white: "#cdd2e1",
  brightBlack: "#858ca5",
  brightRed: "#ff9ba3",
  brightGreen: "#8ceab8",
  brightYellow: "#ffdc94",
  brightBlue: "#a1c4ff",
  brightMagenta: "#e0bbff",
  brightCyan: "#97e6f0",
  brightWhite: "#ffffff",
};

/** xterm.js measures its cells once, so the font has to be there first. */
export async function loadFont(): Promise<void> {
  await Promise.allSettled([document.fonts.load(`${FONT_SIZE}px ${FONT_FAMILY}`)]);
}

export function newScreen(options: ITerminalOptions = {}): Terminal {
  Terminal.strings.promptLabel = t("Terminal. Press Shift+Tab to leave it.");
  const screen = new Terminal({
    allowProposedApi: true,
    fontFamily: FONT_FAMILY,
    fontSize: FONT_SIZE,
    lineHeight: 1.1,
    minimumContrastRatio: 4.5,
    scrollback: 10_000,
    theme: THEME,
    ...options,
  });
  screen.loadAddon(new Unicode11Addon());
  screen.unicode.activeVersion = "11";
  return screen;
}

/** Opens a terminal that fills `element` at every size. */
export function openScreen(element: HTMLElement): Terminal {
  const screen = newScreen();
  const fitter = new FitAddon();
  screen.loadAddon(fitter);
  screen.open(element);
  fitter.fit();
  const observer = new ResizeObserver(() => element.offsetWidth && fitter.fit());
  screen.loadAddon({
    activate: () => observer.observe(element),
    dispose: () => observer.disconnect(),
  });
  return screen;
}
