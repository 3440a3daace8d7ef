// An attempt's files, as the API offers them.

import { API, asProblem, call, Problem, unanswered } from "../api/http";
import { type Content, decode, encode, MISSING } from "./content";

export interface FileInfo {
  path: string;
  size: number;
  version: string;
}

export interface Listing {
  files: FileInfo[];
  folders: string[];
  /** Relative to the home folder. */
  skipped: string[];
}

export interface Place {
  line: number;
  column: number;
}

export interface FileProblem {
  severity: "error" | "warning";
  summary: string;
  detail: string;
  path: string | null;
  version: string | null;
  start: Place | null;
  end: Place | null;
}

export const OUTDATED = 412;
/** A request that hangs would hold back every later save of its file. */
const PATIENCE_MS = 60_000;

/** Each method throws a Problem. */
export class Disk {
  constructor(private readonly attempt: string) {}

  address(path: string): string {
    return API + this.route("files", path);
  }

  list(): Promise<Listing> {
    return call("GET", `${this.attempt}/files`);
  }

  async read(path: string): Promise<Content> {
    try {
      const { bytes, version } = await send(this.route("files", path), {});
      return decode(bytes, version);
    } catch (error) {
      if (asProblem(error).status === 404) return MISSING;
      throw error;
    }
  }

  /** Writes only if the file is still at `content.version`, and gives what is then there. */
  async write(path: string, content: Content): Promise<Content> {
    const request = { method: "PUT", body: encode(content), headers: terms(content.version) };
    const { version } = await send(this.route("files", path), request);
    return { ...content, kind: "text", version };
  }

  async remove(path: string, version?: string): Promise<void> {
    const headers = version ? terms(version) : {};
    await send(this.route("files", path), { method: "DELETE", headers });
  }

  async move(path: string, to: string): Promise<void> {
    await call("POST", `${this.attempt}/moves`, { path, to });
  }

  async makeFolder(path: string): Promise<void> {
    await call("POST", `${this.attempt}/folders`, { path });
  }

  async formatted(path: string, version: string): Promise<Content> {
    const { bytes } = await send(this.route("formatted", path), { headers: terms(version) });
    return decode(bytes, version);
  }

  problems(path: string): Promise<FileProblem[]> {
    return call("GET", this.route("diagnostics", path));
  }

  private route(kind: string, path: string): string {
    return `${this.attempt}/${kind}/${path.split("/").map(encodeURIComponent).join("/")}`;
  }
}

/** Like `call`, for answers that are not JSON. */
async function send(path: string, request: RequestInit) {
  let response: Response;
  let detail: string;
  try {
    response = await fetch(API + path, { ...request, signal: AbortSignal.timeout(PATIENCE_MS) });
    if (response.ok) {
      const version = response.headers.get("ETag")?.match(/\w{64}/)?.[0] ?? "";
      return { bytes: new Uint8Array(await response.arrayBuffer()), version };
    }
    ({ detail } = await response.json());
  } catch {
    throw unanswered();
  }
  throw new Problem(response.status, detail);
}

function terms(version: string): Record<string, string> {
  return version ? { "If-Match": `"${version}"` } : { "If-None-Match": "*" };
}
