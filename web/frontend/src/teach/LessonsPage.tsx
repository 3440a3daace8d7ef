// An instructor's own lessons: uploading one, its report, and a preview.

import { Download, Play, Trash2, Upload as UploadIcon } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { call } from "../api/http";
import type { AttemptSummary } from "../api/types";
import { useResource } from "../api/useResource";
import { Action } from "../forms/Action";
import { download } from "../forms/download";
import { Form, FormButton, ModalButton } from "../forms/Form";
import { Field } from "../forms/fields";
import { Loaded } from "../forms/Loaded";
import { FilePicker, uploadOf } from "../handin/FilePicker";
import type { Upload } from "../handin/types";
import { dateAndTime, t } from "../i18n";
import { attemptPage, navigate } from "../router";
import { LessonReport } from "./LessonReport";

const POLL_MS = 2000;
const STATES = {
  testing: { label: t("Being tested"), tone: "hint" },
  accepted: { label: t("Ready"), tone: "good" },
  rejected: { label: t("Needs mending"), tone: "bad" },
  error: { label: t("Platform fault"), tone: "warning" },
};

export function LessonsPage() {
  const [testing, setTesting] = useState(false);
  const lessons = useResource<Upload[]>("/uploads", testing ? POLL_MS : undefined);
  const busy = Boolean(lessons.value?.some((each) => each.state === "testing"));
  useEffect(() => setTesting(busy), [busy]);
  return (
    <>
      <header class="class-heading">
        <h1>{t("Your lessons")}</h1>
        <ModalButton label={t("Upload a lesson")} icon={UploadIcon} kind="primary" wide>
          {(close) => <Sending path="/uploads" done={lessons.reload} close={close} fresh />}
        </ModalButton>
      </header>
      <Loaded of={lessons}>
        {(all) => (
          <section class="coursework">
            <h2 class="visually-hidden">{t("Lessons")}</h2>
            {all.map((each) => (
              <Card key={each.id} lesson={each} reload={lessons.reload} />
            ))}
            {!all.length && (
              <p class="nothing">
                {t("A lesson that you upload is checked and tested. Then you can assign it.")}
              </p>
            )}
          </section>
        )}
      </Loaded>
    </>
  );
}

function Sending(props: { path: string; fresh?: boolean; done(): Promise<void>; close(): void }) {
  const [files, setFiles] = useState<File[]>([]);
  async function send(name: string) {
    const body = await uploadOf(files);
    body.append("name", name);
    await call(props.fresh ? "POST" : "PUT", props.path, body);
    await props.done();
    props.close();
  }
  return (
    <Form
      action={t("Upload and test")}
      onSubmit={(entries) => send(entries.text("name"))}
      onCancel={props.close}
    >
      <FilePicker
        files={files}
        onChange={setFiles}
        help={t("A lesson.yaml, a lesson's folder, or a zip or tarball of it.")}
      />
      {props.fresh && (
        <Field
          name="name"
          label={t("Name")}
          help={t("For its address. If empty, that of its folder, or else its title.")}
          maxLength={60}
        />
      )}
    </Form>
  );
}

function Card({ lesson, reload }: { lesson: Upload; reload(): Promise<void> }) {
  const { id, title, state, offered } = lesson;
  const path = `/uploads/${encodeURIComponent(id)}`;
  const preview = async () =>
    navigate(attemptPage((await call<AttemptSummary>("POST", "/attempts", { lesson: id })).id));
  return (
    <article class="card assignment">
      <div class="assignment-text">
        <h3>
          <bdi>{title}</bdi>
          <span class={`badge ${STATES[state].tone}`}>{STATES[state].label}</span>
        </h3>
        <ul class="facts">
          <li>
            <code dir="ltr">{id}</code>
          </li>
          <li>{t("Uploaded {time}", { time: dateAndTime(lesson.uploaded_at) })}</li>
          {offered && (
            <li>{lesson.public ? t("Anyone can practise it") : t("For your classes only")}</li>
          )}
        </ul>
        {offered && state !== "accepted" && (
          <small>{t("The earlier version stays on offer until a new one passes its test.")}</small>
        )}
        {state === "error" && (
          <small>{t("The server could not finish the test. Upload the lesson again.")}</small>
        )}
      </div>
      <LessonReport lesson={lesson} />
      <div class="buttons card-actions">
        {offered && (
          <Action kind="quiet" icon={Play} run={preview}>
            {t("Preview as a student")}
          </Action>
        )}
        <ModalButton label={t("Upload a new version")} icon={UploadIcon} kind="quiet" wide>
          {(close) => <Sending path={path} done={reload} close={close} />}
        </ModalButton>
        <Action kind="quiet" icon={Download} run={() => download(`${path}/archive`)}>
          {t("Download")}
        </Action>
        <FormButton
          label={t("Delete")}
          kind="quiet"
          icon={Trash2}
          title={t("Delete {title}?", { title })}
          action={t("Delete")}
          danger
          onSubmit={() => call("DELETE", path).then(reload)}
        >
          <p>{t("Assignments keep the lesson as they have it, with their scores.")}</p>
        </FormButton>
      </div>
    </article>
  );
}
