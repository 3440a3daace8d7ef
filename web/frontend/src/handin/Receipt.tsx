// One hand-in or dry run: when it came, what it held, and what the checks made of it.

import { FileArchive } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { API } from "../api/http";
import { useResource } from "../api/useResource";
import { outOf } from "../classroom/wording";
import { Loaded } from "../forms/Loaded";
import { language, plural, t } from "../i18n";
import { Message } from "../ui/Message";
import { Spinner } from "../ui/Page";
import type { HandIn, Receipt } from "./types";
import "../styles/handin.css";

const POLL_MS = 1000;
const SECONDS = new Intl.DateTimeFormat(language, { dateStyle: "medium", timeStyle: "medium" });
const BYTES = new Intl.NumberFormat(language, { style: "unit", unit: "byte", unitDisplay: "long" });

export const receivedAt = (handIn: HandIn) => SECONDS.format(new Date(handIn.received_at));

export function Outcome({ of }: { of: HandIn }) {
  return (
    <span class="outcome">
      {of.score !== null && <b>{outOf({ ...of, score: of.score })}</b>}
      {of.state === "waiting" && <span class="badge hint">{t("Being checked")}</span>}
      {of.state === "withheld" && <span class="badge">{t("Shown after the due time")}</span>}
      {of.state === "error" && <span class="badge warning">{t("Platform fault")}</span>}
      {of.late && <span class="badge warning">{t("Late")}</span>}
      {of.counts && <span class="badge good">{t("This one counts")}</span>}
    </span>
  );
}

export function ReceiptView({ path, onGraded }: { path: string; onGraded?(): void }) {
  const [waiting, setWaiting] = useState(true);
  const receipt = useResource<Receipt>(path, waiting ? POLL_MS : undefined);
  const state = receipt.value?.state;
  useEffect(() => {
    if (!state || state === "waiting") return;
    setWaiting(false);
    onGraded?.();
  }, [state]);
  return <Loaded of={receipt}>{(value) => <Sheet receipt={value} path={path} />}</Loaded>;
}

function Sheet({ receipt, path }: { receipt: Receipt; path: string }) {
  const dry = receipt.kind === "dry_run";
  const { files } = receipt;
  return (
    <section class="receipt" aria-label={dry ? t("Dry run") : t("Receipt")}>
      <header>
        <h3>{dry ? t("Dry run") : t("Receipt {number}", { number: `${receipt.id}` })}</h3>
        <small>{receivedAt(receipt)}</small>
        <Outcome of={receipt} />
      </header>
      <div role="status" class="receipt-report">
        {dry && <small>{t("A dry run hands nothing in.")}</small>}
        {receipt.state === "waiting" && (
          <p class="receipt-waiting">
            <Spinner />
            {t("The files are stored, and are being checked. You may close this.")}
          </p>
        )}
        {receipt.steps.map(({ id, title, passed, partial, message }) => (
          <div key={id} class="receipt-step">
            <bdi>{title}</bdi>
            <span class={passed ? "badge good" : "badge bad"}>
              {!passed ? t("Not passed") : partial ? t("Visible checks passed") : t("Passed")}
            </span>
            {message && <Message text={message} />}
          </div>
        ))}
        {receipt.remarks && <Message text={receipt.remarks} />}
      </div>
      {files.length > 0 && (
        <details>
          <summary>{plural("{count} file", "{count} files", files.length)}</summary>
          <ul class="receipt-files">
            {files.map((file) => (
              <li key={file.path}>
                <code dir="ltr">{file.path}</code>
                <small>{BYTES.format(file.size)}</small>
              </li>
            ))}
          </ul>
        </details>
      )}
      {!dry && files.length > 0 && (
        <footer>
          <small dir="ltr" class="receipt-digest">
            SHA-256 {receipt.digest}
          </small>
          <a class="button quiet" href={`${API}${path}/archive`} download>
            <FileArchive />
            {t("Download")}
          </a>
        </footer>
      )}
    </section>
  );
}
