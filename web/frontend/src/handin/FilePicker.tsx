// Choosing files or a folder, and making an upload of them.

import { FileUp, FolderUp } from "lucide-preact";
import { useRef } from "preact/hooks";
import { Problem } from "../api/http";
import { plural, t } from "../i18n";
import { Button } from "../ui/Button";
import "../styles/handin.css";

/** The server would pass over these, and a `.terraform` holds hundreds of megabytes. */
const BULKY = /(^|\/)(\.terraform|\.git|\.venv|\.terragrunt-cache)\//;
const NAMED = 4;

const pathOf = (file: File) => file.webkitRelativePath || file.name;

interface Props {
  files: File[];
  help: string;
  onChange(files: File[]): void;
}

export function FilePicker({ files, help, onChange }: Props) {
  const loose = useRef<HTMLInputElement>(null);
  const folder = useRef<HTMLInputElement>(null);
  function take({ currentTarget: input }: { currentTarget: HTMLInputElement }) {
    onChange([...(input.files ?? [])].filter((file) => !BULKY.test(pathOf(file))));
    input.value = ""; // so that the same file can be chosen again, once it is mended
  }
  const names = files.slice(0, NAMED).map(pathOf).join(", ") + (files.length > NAMED ? ", …" : "");
  return (
    <div class="file-picker">
      <div class="file-picker-text" role="status">
        {files.length ? (
          <>
            <b>{plural("{count} file chosen", "{count} files chosen", files.length)}</b>
            <small dir="ltr">{names}</small>
          </>
        ) : (
          <small>{help}</small>
        )}
      </div>
      <Button icon={FileUp} onClick={() => loose.current?.click()}>
        {t("Choose files")}
      </Button>
      <Button icon={FolderUp} onClick={() => folder.current?.click()}>
        {t("Choose a folder")}
      </Button>
      <input ref={loose} type="file" multiple hidden onChange={take} />
      <input ref={folder} type="file" hidden onChange={take} {...{ webkitdirectory: true }} />
    </div>
  );
}

export async function uploadOf(files: File[]): Promise<FormData> {
  if (!files.length) throw new Problem(0, t("Choose your files first."));
  const body = new FormData();
  for (const file of files) {
    // A browser refuses to read a file that was saved again after it was chosen.
    await file
      .slice(0, 1)
      .arrayBuffer()
      .catch(() => {
        const values = { name: pathOf(file) };
        throw new Problem(
          0,
          t("`{name}` has changed since you chose it. Choose it again.", values),
        );
      });
    body.append("file", file, pathOf(file));
  }
  return body;
}
