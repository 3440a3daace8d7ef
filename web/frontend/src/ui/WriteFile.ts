// Lets lesson text put a block of code in a file.

import { createContext } from "preact";

/** Writes `text` to `path`, relative to the workdir, and shows it. Null where there is no editor. */
export const WriteFile = createContext<((path: string, text: string) => void) | null>(null);
