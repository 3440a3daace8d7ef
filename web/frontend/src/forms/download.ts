// Saving what the API answers as a file. Unlike a plain link, it can say why it was refused.

import { API, Problem, unanswered } from "../api/http";

export async function download(path: string): Promise<void> {
  let response: Response;
  let answer: Blob | { detail: string };
  try {
    response = await fetch(API + path);
    answer = await (response.ok ? response.blob() : response.json());
  } catch {
    throw unanswered();
  }
  if (!(answer instanceof Blob)) throw new Problem(response.status, answer.detail);
  const name = response.headers.get("Content-Disposition")?.match(/filename\*=UTF-8''(.+)/)?.[1];
  const link = document.createElement("a");
  link.href = URL.createObjectURL(answer);
  link.download = decodeURIComponent(name ?? "");
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
