// Where a student tries their files, hands them in, and finds their receipts.

import { CircleAlert, FlaskConical, Send } from "lucide-preact";
import { useState } from "preact/hooks";
import { asProblem, call } from "../api/http";
import { useResource } from "../api/useResource";
import type { MyAssignment } from "../classroom/types";
import { ModalButton } from "../forms/Form";
import { Loaded } from "../forms/Loaded";
import { plural, t } from "../i18n";
import { Button } from "../ui/Button";
import { Message } from "../ui/Message";
import { FilePicker, uploadOf } from "./FilePicker";
import { Outcome, ReceiptView, receivedAt } from "./Receipt";
import type { MyHandIns, Receipt } from "./types";

interface Props {
  assignment: MyAssignment;
  /** Its place in the API. */
  path: string;
  /** Fetches `assignment` again. */
  reload(): Promise<void>;
}

export function HandInButton(props: Props) {
  const { title } = props.assignment;
  return (
    <ModalButton label={t("Hand in files")} title={title} icon={Send} kind="primary" wide>
      {() => <Desk {...props} />}
    </ModalButton>
  );
}

function Desk({ assignment, path, reload }: Props) {
  const own = useResource<MyHandIns>(`${path}/hand-ins`);
  const [chosen, show] = useState<number>();
  const refresh = () => Promise.all([own.reload(), reload()]);
  return (
    <Loaded of={own}>
      {({ left, hand_ins, dry_run }) => {
        const shown = chosen ?? Math.max(hand_ins[0]?.id ?? 0, dry_run?.id ?? 0);
        const others = hand_ins.filter((each) => each.id !== shown);
        return (
          <>
            <Sending
              assignment={assignment}
              path={path}
              left={left}
              onSent={(receipt) => refresh().then(() => show(receipt.id))}
            />
            {shown > 0 && (
              <ReceiptView key={shown} path={`${path}/hand-ins/${shown}`} onGraded={refresh} />
            )}
            {others.length > 0 && (
              <ol class="receipt-list" aria-label={t("Your receipts")}>
                {others.map((each) => (
                  <li key={each.id}>
                    <Button kind="quiet" onClick={() => show(each.id)}>
                      {t("Receipt {number}", { number: `${each.id}` })}
                    </Button>
                    <small>{receivedAt(each)}</small>
                    <Outcome of={each} />
                  </li>
                ))}
              </ol>
            )}
          </>
        );
      }}
    </Loaded>
  );
}

interface SendingProps extends Omit<Props, "reload"> {
  left: number | null;
  onSent(receipt: Receipt): Promise<void>;
}

function Sending({ assignment, path, left, onSent }: SendingProps) {
  const [attempt] = assignment.attempts;
  const [fromLab, setFromLab] = useState(Boolean(attempt));
  const [files, setFiles] = useState<File[]>([]);
  const [busy, setBusy] = useState("");
  const [refusal, setRefusal] = useState("");
  async function send(route: "hand-ins" | "dry-runs") {
    setBusy(route);
    setRefusal("");
    try {
      await onSent(
        attempt && fromLab
          ? await call("POST", `${path}/${route}?attempt=${attempt.id}`)
          : await call("POST", `${path}/${route}`, await uploadOf(files)),
      );
    } catch (error) {
      setRefusal(asProblem(error).message);
    } finally {
      setBusy("");
    }
  }
  const source = (lab: boolean, label: string) => (
    <label class="toggle">
      <input
        type="radio"
        name="source"
        checked={fromLab === lab}
        onChange={() => setFromLab(lab)}
      />
      {label}
    </label>
  );
  const over = assignment.due_at && Date.parse(assignment.due_at) < Date.now();
  return (
    <div class="sending">
      {attempt && (
        <div class="sending-sources" role="radiogroup" aria-label={t("Which files")}>
          {source(true, t("The files in your lab"))}
          {source(false, t("Files from this computer"))}
        </div>
      )}
      {!fromLab && (
        <FilePicker
          files={files}
          onChange={setFiles}
          help={t("Your files, their folder, or a zip or tarball of it.")}
        />
      )}
      <div role="alert" class="refusal">
        {refusal && (
          <div class="notice bad">
            <CircleAlert />
            <Message text={refusal} />
          </div>
        )}
      </div>
      <div class="sending-buttons">
        <div>
          <small>
            {over
              ? t("Work that you do now earns no points.")
              : t("The last hand-in that is in time counts.")}
          </small>
          {left !== null && (
            <small>{plural("{count} hand-in left", "{count} hand-ins left", left)}</small>
          )}
        </div>
        <Button
          icon={FlaskConical}
          busy={busy === "dry-runs"}
          disabled={Boolean(busy)}
          onClick={() => send("dry-runs")}
        >
          {t("Dry run")}
        </Button>
        <Button
          kind="primary"
          icon={Send}
          busy={busy === "hand-ins"}
          disabled={Boolean(busy) || left === 0}
          onClick={() => send("hand-ins")}
        >
          {t("Hand in")}
        </Button>
      </div>
    </div>
  );
}
