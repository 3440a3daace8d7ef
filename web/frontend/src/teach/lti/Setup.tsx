// An instructor's launch: signing in, linking the course to a class, and choosing a lesson.

import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { call } from "../../api/http";
import type { LessonSummary } from "../../api/types";
import { useResource } from "../../api/useResource";
import type { LaunchView } from "../../classroom/Launch";
import { replaceAddress, taughtClassPage, useLink } from "../../classroom/links";
import type { Session } from "../../classroom/types";
import { Form } from "../../forms/Form";
import { Choice } from "../../forms/fields";
import { Loaded } from "../../forms/Loaded";
import { dateAndTime, t } from "../../i18n";
import { Loading, Page, Unavailable } from "../../ui/Page";
import { SignInForm } from "../account/SignIn";
import type { Assignment, ClassSummary } from "../types";

interface Props {
  launch: LaunchView;
  secret: string;
}

const NEW = "new";

export function Setup() {
  const { secret, value: opened, problem } = useLink<LaunchView>("/lti/enter");
  const session = useResource<Session>("/session");
  const [linked, setLinked] = useState<LaunchView>();
  const launch = linked ?? opened;
  if (problem) return <Unavailable message={problem.message} />;
  if (!launch) return <Loading />;
  const { course, platform } = launch;
  const gate = (title: string, body: ComponentChildren) => (
    <Page title={title} nav={null}>
      <div class="gate">
        <h1>{title}</h1>
        <p>{t("You came from {course} on {platform}.", { course, platform })}</p>
        {body}
      </div>
    </Page>
  );
  return (
    <Loaded of={session}>
      {({ account }) => {
        const props = { launch, secret };
        if (!account) {
          const form = (
            <>
              <SignInForm action={t("Sign in")} done={session.reload} />
              <small>{t("For an account or a new password, ask whoever runs this server.")}</small>
            </>
          );
          return gate(t("Sign in to teach"), form);
        }
        if (!launch.class_id) {
          return gate(t("Link this course to a class"), <Linking {...props} done={setLinked} />);
        }
        if (launch.assignment_id) return <OnTo address={taughtClassPage(launch.class_id)} />;
        return gate(t("Choose a lesson"), <Choosing {...props} classId={launch.class_id} />);
      }}
    </Loaded>
  );
}

function OnTo({ address }: { address: string }) {
  useEffect(() => replaceAddress(address), [address]);
  return <Loading />;
}

function Linking({ launch, secret, done }: Props & { done(linked: LaunchView): void }) {
  const classes = useResource<ClassSummary[]>("/classes");
  async function link(chosen: string) {
    const create = () => call<ClassSummary>("POST", "/classes", { title: launch.course });
    const id = chosen === NEW ? (await create()).id : chosen;
    done(await call<LaunchView>("PUT", `/classes/${id}/lti`, { secret }));
  }
  return (
    <Loaded of={classes}>
      {(all) => (
        <Form action={t("Link the course")} onSubmit={(entries) => link(entries.text("class"))}>
          <Choice
            name="class"
            label={t("Class")}
            help={t("The course's students join this class, and can open all of its assignments.")}
            options={[
              [NEW, t("A new class")],
              ...all.filter((each) => each.owner).map(({ id, title }) => [id, title] as const),
            ]}
          />
        </Form>
      )}
    </Loaded>
  );
}

function Choosing({ launch, secret, classId }: Props & { classId: string }) {
  const list = `/classes/${classId}/assignments`;
  const assignments = useResource<Assignment[]>(list);
  const lessons = useResource<LessonSummary[]>("/lessons");
  async function choose(chosen: string) {
    const lesson = chosen.match(/^lesson:(.*)/)?.[1];
    const id = lesson ? (await call<Assignment>("POST", list, { lesson })).id : chosen;
    const made = await call<{ return_path: string | null }>("POST", `${list}/${id}/lti`, {
      secret,
    });
    if (made.return_path) handBack(made.return_path);
    else replaceAddress(taughtClassPage(classId));
  }
  const assigned = ({ id, title, due_at }: Assignment) => {
    const label = due_at
      ? t("{title} (assigned, due {time})", { title, time: dateAndTime(due_at) })
      : t("{title} (assigned)", { title });
    return [id, label] as const;
  };
  return (
    <Loaded of={assignments}>
      {(all) => (
        <Loaded of={lessons}>
          {(offered) => (
            <Form
              action={launch.picking ? t("Add to the course") : t("Use for this link")}
              onSubmit={(entries) => choose(entries.text("lesson"))}
            >
              <Choice
                name="lesson"
                label={t("Lesson")}
                help={t("Set its due time and rules on the class's page in planlab.")}
                options={[
                  ...all.map(assigned),
                  ...offered.map(({ id, title }) => [`lesson:${id}`, title] as const),
                ]}
              />
            </Form>
          )}
        </Loaded>
      )}
    </Loaded>
  );
}

/** A platform waits for its answer where it asked: in the frame that opened this window, if any. */
function handBack(path: string): void {
  const url = location.origin + path;
  if (openedByOurFrame()) {
    window.opener.location.replace(url);
    close();
  } else {
    location.replace(url);
  }
}

function openedByOurFrame(): boolean {
  try {
    return window.opener?.location.pathname === "/lti/login";
  } catch {
    return false; // Another site's window hides its address.
  }
}
