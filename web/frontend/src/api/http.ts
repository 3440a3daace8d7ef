// Calls to the HTTP API. The browser's cookie is the credential.

import { t } from "../i18n";

export const API = "/api/v1";

/** A call that failed, with a message fit for the student. `status` is 0 if nothing answered. */
export class Problem extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }

  get isFull(): boolean {
    return this.status === 503;
  }

  get isMissing(): boolean {
    return this.status === 401 || this.status === 404;
  }
}

/** Narrows what a `catch` received. Anything else is a bug, and is thrown on. */
export function asProblem(error: unknown): Problem {
  if (error instanceof Problem) return error;
  throw error;
}

export function unanswered(): Problem {
  return new Problem(0, t("The server did not answer. Check your connection, then try again."));
}

/** A `Blob` or a form is sent as it is, and any other body as JSON. */
export async function call<T>(method: string, path: string, body?: object): Promise<T> {
  let response: Response;
  let answer: T & { detail: string };
  try {
    const json = { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
    response = await fetch(API + path, {
      method,
      ...(body instanceof Blob || body instanceof FormData ? { body } : body && json),
    });
    if (response.status === 204) return undefined as T;
    // A proxy whose server is down answers with a page of its own, which fails here.
    answer = await response.json();
  } catch {
    throw unanswered();
  }
  if (!response.ok) throw new Problem(response.status, answer.detail);
  return answer;
}
