// An assignment as the class works on it.

import { WifiOff } from "lucide-preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { Modal } from "../../forms/Form";
import { t } from "../../i18n";
import { Loading } from "../../ui/Page";
import type { AssignmentProps } from "../perAssignment";
import { Failures } from "./Failures";
import { Feed } from "./feed";
import { Grid } from "./Grid";
import { StudentDetail } from "./StudentDetail";
import "../../styles/grid.css";

export function LiveTab({ taught, path, picker }: AssignmentProps) {
  const feed = useMemo(() => new Feed(`${path}/grid/updates`), [path]);
  useEffect(() => feed.follow(), [feed]);
  const [opened, open] = useState<string | null>(null);
  const steps = feed.steps.value;
  const row = opened && feed.rows.value.get(opened);
  return (
    <div class="live">
      <div class="live-choice">
        {picker}
        <span role="status">
          {feed.lost.value && (
            <span class="badge warning">
              <WifiOff />
              {t("Not live. Reconnecting…")}
            </span>
          )}
        </span>
      </div>
      {steps ? (
        <>
          <Grid feed={feed} steps={steps} open={open} />
          <Failures feed={feed} steps={steps} />
        </>
      ) : (
        <Loading />
      )}
      {row && (
        <Modal title={row.name} wide onClose={() => open(null)}>
          {() => (
            <StudentDetail
              key={row.attempt_id}
              path={`/classes/${taught.id}/attempts/${row.attempt_id}`}
            />
          )}
        </Modal>
      )}
    </div>
  );
}
