// A student's files, from their sandbox or, once it has ended, from the store.

import { Download, RefreshCw } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { API } from "../../api/http";
import { useResource } from "../../api/useResource";
import { Action } from "../../forms/Action";
import { Loaded } from "../../forms/Loaded";
import { Scroller } from "../../forms/Table";
import { t } from "../../i18n";
import { Loading } from "../../ui/Page";

const LARGEST_SHOWN = 512 * 1024;
const MOST_LISTED = 1000;

interface File {
  path: string;
  size: number;
  modified_at: string;
}

export function Files({ path }: { path: string }) {
  const listing = useResource<{ files: File[] }>(`${path}/files`);
  const [chosen, choose] = useState<string>();
  return (
    <Loaded of={listing}>
      {({ files }) => {
        const file =
          files.find((each) => each.path === chosen) ??
          files.find((each) => each.path.endsWith(".tf")) ??
          files[0];
        return (
          <div class="student-files">
            <div class="buttons">
              <Action kind="quiet" icon={RefreshCw} run={listing.reload}>
                {t("Refresh")}
              </Action>
              <a class="button quiet" href={`${API}${path}/archive`} download>
                <Download />
                {t("Download files")}
              </a>
            </div>
            <ul dir="ltr" aria-label={t("Files")}>
              {files.slice(0, MOST_LISTED).map((each) => (
                <li key={each.path}>
                  <button
                    type="button"
                    aria-current={each === file}
                    onClick={() => choose(each.path)}
                  >
                    {each.path}
                  </button>
                </li>
              ))}
            </ul>
            {file ? (
              <Content key={JSON.stringify(file)} base={path} file={file} />
            ) : (
              <p class="nothing">{t("There are no files.")}</p>
            )}
          </div>
        );
      }}
    </Loaded>
  );
}

function Content({ base, file }: { base: string; file: File }) {
  const address = `${API}${base}/files/${file.path.split("/").map(encodeURIComponent).join("/")}`;
  const [text, setText] = useState<string | null | undefined>();
  useEffect(() => {
    if (file.size > LARGEST_SHOWN) return setText(null);
    fetch(address)
      .then((response) => (response.ok ? response.text() : null))
      .then(setText, () => setText(null));
  }, [address]);
  if (text === undefined) return <Loading />;
  if (text === null || text.includes("\0")) {
    return (
      <p class="nothing">
        <a href={address} download>
          {t("This file can't be shown here. Download it.")}
        </a>
      </p>
    );
  }
  return (
    <Scroller label={file.path}>
      <pre>{text}</pre>
    </Scroller>
  );
}
