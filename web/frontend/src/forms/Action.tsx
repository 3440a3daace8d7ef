// Buttons that send a request at once, and say so if it fails.

import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { asProblem } from "../api/http";
import { Button } from "../ui/Button";
import { toast } from "../ui/Toast";

interface Props {
  kind?: "primary" | "quiet";
  icon?: LucideIcon;
  run(): Promise<unknown>;
  children: ComponentChildren;
}

export function Action({ run, ...button }: Props) {
  const [busy, setBusy] = useState(false);
  async function press() {
    setBusy(true);
    await run().catch((error) => toast(asProblem(error).message));
    setBusy(false);
  }
  return <Button {...button} busy={busy} onClick={press} />;
}
