// Which keys belong to the shell, which to the page and which to the browser, on any layout.

import type { Terminal } from "@xterm/xterm";
import { copy } from "../ui/clipboard";

/** A Mac has Command for copy, paste and closing a tab, which leaves Control to the shell. */
export const MAC = /Mac|iPhone|iPad/.test(navigator.userAgent);

const PUNCTUATION: Record<string, string> = { BracketLeft: "[", BracketRight: "]", Period: "." };

export function controlCharacter(letter: string): string {
  return String.fromCharCode(letter.charCodeAt(0) & 0x1f);
}

export function isPaneSwitch(event: KeyboardEvent): boolean {
  return event.ctrlKey && !event.altKey && event.code === "Backquote";
}

/** Whether the key enters text: a paste, or any character but the space, which presses buttons. */
export function isTyping(event: KeyboardEvent): boolean {
  if (event.ctrlKey || event.metaKey) return shortcutKey(event) === "v";
  return !event.altKey && /^\S$/u.test(event.key);
}

/** Whether the key types in another script, such as Cyrillic or Arabic. */
function isForeign(event: KeyboardEvent): boolean {
  return /^[^\p{Script=Latin}\p{Script=Common}]+$/u.test(event.key);
}

/** The key's name in a shortcut: its label on a Latin layout, and otherwise its place. */
function shortcutKey(event: KeyboardEvent): string | undefined {
  if (!isForeign(event)) return event.key.toLowerCase();
  return event.code.match(/^Key([A-Z])$/)?.[1]?.toLowerCase() ?? PUNCTUATION[event.code];
}

/** What to do in place of xterm.js: an action, `"browser"` to keep out of the way, or nothing. */
function override(screen: Terminal, event: KeyboardEvent): (() => void) | "browser" | undefined {
  const { ctrlKey: control, altKey: alt, shiftKey: shift } = event;
  if (isPaneSwitch(event) || (shift && event.key === "Tab")) return "browser";
  const key = shortcutKey(event);
  if (!key || event.metaKey || event.getModifierState("AltGraph")) return undefined;
  const send = (data: string) => () => screen.input(data);

  if (control && alt) return key === "w" ? send(controlCharacter("w")) : undefined;
  if (control && !MAC && key === "v") return "browser";
  if (control && !MAC && key === "c" && (shift || screen.hasSelection())) {
    return () => {
      if (screen.hasSelection()) void copy(screen.getSelection());
      screen.clearSelection();
    };
  }
  // xterm.js goes by `keyCode`, which on these layouts may be 0 or another key's.
  if (!isForeign(event)) return undefined;
  if (control && !shift && key !== ".") return send(controlCharacter(key));
  if (alt && !MAC) return send(`\x1b${shift ? key.toUpperCase() : key}`);
  return undefined;
}

export function bindKeys(screen: Terminal): void {
  screen.attachCustomKeyEventHandler((event) => {
    const action = event.type === "keydown" ? override(screen, event) : undefined;
    if (typeof action === "function") {
      event.preventDefault();
      action();
    }
    return action === undefined;
  });
}
