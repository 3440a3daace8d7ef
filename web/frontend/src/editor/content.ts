// A file's bytes as text to edit, and back again with nothing else changed.

export const MAX_BYTES = 1024 * 1024;
const BOM = "\ufeff";

export interface Content {
  kind: "text" | "missing" | "binary" | "large";
  /** The SHA-256 of the bytes, or the empty string if the file is missing. */
  version: string;
  /** Without its byte order mark, and with "\n" for each line ending if they are all CRLF. */
  text: string;
  bom: boolean;
  crlf: boolean;
}

export const MISSING: Content = { kind: "missing", version: "", text: "", bom: false, crlf: false };

export function decode(bytes: Uint8Array, version: string): Content {
  if (bytes.length > MAX_BYTES) return { ...MISSING, kind: "large", version };
  const binary: Content = { ...MISSING, kind: "binary", version };
  if (bytes.includes(0)) return binary;
  let whole: string;
  try {
    whole = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return binary;
  }
  const bom = whole.startsWith(BOM);
  const crlf = whole.includes("\r\n") && !/(?<!\r)\n/.test(whole);
  const text = whole.slice(bom ? 1 : 0);
  return { kind: "text", version, text: crlf ? text.replaceAll("\r\n", "\n") : text, bom, crlf };
}

export function encode({ text, bom, crlf }: Content): Uint8Array<ArrayBuffer> {
  return new TextEncoder().encode((bom ? BOM : "") + (crlf ? text.replaceAll("\n", "\r\n") : text));
}

/** State files, their backups and their locks are the engine's alone to write. */
export function isState(path: string): boolean {
  return /\.tfstate(\.(\d+\.)?backup|\.lock\.info)?$/.test(path);
}

export function isHcl(path: string): boolean {
  return /\.(tf|tofu|tfvars|hcl)$/.test(path);
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** With its closing slash, or the empty string for the workdir. */
export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/") + 1);
}

export function isWithin(path: string, top: string): boolean {
  return path === top || path.startsWith(`${top}/`);
}
