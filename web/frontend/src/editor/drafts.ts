// Text that is not saved yet, kept in the browser so that it outlives the page.

export interface Draft {
  text: string;
  /** The version of the file that the text grew from. */
  base: string;
}

/** A tab finds its own draft in its session, and that of a closed tab in local storage. */
export class Drafts {
  private readonly prefix: string;

  constructor(attempt: string) {
    this.prefix = `draft:${attempt}:`;
  }

  paths(): string[] {
    const keys = new Set([...Object.keys(sessionStorage), ...Object.keys(localStorage)]);
    return [...keys].flatMap((key) =>
      key.startsWith(this.prefix) ? key.slice(this.prefix.length) : [],
    );
  }

  get(path: string): Draft | null {
    const key = this.prefix + path;
    return JSON.parse(sessionStorage.getItem(key) ?? localStorage.getItem(key) ?? "null");
  }

  /** False if the browser has no room for it. */
  keep(path: string, draft: Draft | null): boolean {
    const key = this.prefix + path;
    // What another tab has put there since is not ours to remove.
    if (localStorage.getItem(key) === sessionStorage.getItem(key)) localStorage.removeItem(key);
    sessionStorage.removeItem(key);
    return !draft || [sessionStorage, localStorage].every((each) => store(each, key, draft));
  }
}

/** False if the browser has no room for it. */
export function store(storage: Storage, key: string, value: unknown): boolean {
  try {
    storage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
