// Tells whether the shell is waiting for a new command.

import type { Terminal } from "@xterm/xterm";

const BRACKETED_PASTE = 2004;

/** Bash turns bracketed paste on as it starts to read a line, and off as it runs one. */
export class Prompt {
  /** Enter has been sent, and the shell has not yet come back. */
  private entered = false;

  constructor(private readonly screen: Terminal) {
    screen.onData((data) => {
      if (data.endsWith("\r")) this.entered = true;
    });
    screen.parser.registerCsiHandler({ prefix: "?", final: "h" }, (modes) => {
      if (modes.includes(BRACKETED_PASTE)) this.entered = false;
      return false;
    });
  }

  get waiting(): boolean {
    // Editors ask for bracketed paste too, but on the alternate screen.
    const reading = this.screen.modes.bracketedPasteMode && !this.fullScreen;
    // `> ` continues an unclosed quote or heredoc; `>>> ` and `... ` are Python's.
    return reading && !this.entered && !/^(>|\.\.\.)/.test(this.line());
  }

  get fullScreen(): boolean {
    return this.screen.buffer.active.type === "alternate";
  }

  /** The first row of the line that the cursor is on. */
  private line(): string {
    const buffer = this.screen.buffer.active;
    let row = buffer.baseY + buffer.cursorY;
    while (row > 0 && buffer.getLine(row)?.isWrapped) row -= 1;
    return buffer.getLine(row)?.translateToString(true) ?? "";
  }
}
