// The platform's course that a class is linked to, and how its scores are getting there.

import { Send, Unlink } from "lucide-preact";
import { call } from "../../api/http";
import { useResource } from "../../api/useResource";
import { FormButton } from "../../forms/Form";
import { Loaded } from "../../forms/Loaded";
import { Section } from "../../forms/Section";
import { Table } from "../../forms/Table";
import { dateAndTime, t } from "../../i18n";
import type { TabProps } from "../tabs";
import { type Course, type CourseLink, REFRESH_MS } from "./course";

export function CourseTab({ taught, path }: TabProps) {
  const resource = useResource<Course | null>(`${path}/lti`, REFRESH_MS);
  const actions = taught.owner && (
    <>
      <FormButton
        label={t("Send all scores again")}
        icon={Send}
        action={t("Send")}
        onSubmit={() => call("POST", `${path}/lti/resend`).then(resource.reload)}
      >
        <p>{t("They may replace grades that were changed in the course's gradebook.")}</p>
      </FormButton>
      <FormButton
        label={t("Unlink the course")}
        icon={Unlink}
        action={t("Unlink")}
        danger
        onSubmit={() => call("DELETE", `${path}/lti`).then(resource.reload)}
      >
        <p>{t("Its links stop working and it gets no more scores. Classes and work are kept.")}</p>
      </FormButton>
    </>
  );
  return (
    <Loaded of={resource}>
      {(course) =>
        course ? (
          <>
            <Section
              title={t("{course} on {platform}", {
                course: course.title,
                platform: course.platform,
              })}
              help={t("A link is listed, and gets its scores, once anyone has opened it there.")}
              actions={actions}
            >
              <Links links={course.links} />
            </Section>
            {course.failures.length > 0 && <Failures course={course} />}
          </>
        ) : (
          <Section title={t("Learning platform")}>
            <p class="nothing">
              {t("No course is linked. To link one, add planlab to it in your learning platform.")}
            </p>
          </Section>
        )
      }
    </Loaded>
  );
}

function Links({ links }: { links: CourseLink[] }) {
  return (
    <Table
      label={t("Links in the course")}
      rows={links}
      id={(each) => each.id}
      empty={t("No link has been opened yet.")}
      columns={[
        { title: t("Link"), cell: (each) => <bdi>{each.title}</bdi> },
        { title: t("Lesson"), cell: (each) => <bdi>{each.lesson}</bdi> },
        { title: t("Gradebook"), cell: (each) => <Standing link={each} /> },
        { title: t("Scores sent"), kind: "number", cell: (each) => each.sent },
      ]}
    />
  );
}

function Standing({ link }: { link: CourseLink }) {
  if (!link.graded) return <span class="badge">{t("Has no column for it")}</span>;
  if (!link.withheld) return <span class="badge good">{t("Gets scores as they change")}</span>;
  if (link.due_at) return <span class="badge hint">{t("Gets hidden points at the due time")}</span>;
  return <span class="badge warning">{t("Gets no hidden points without a due time")}</span>;
}

function Failures({ course }: { course: Course }) {
  const title = t("Scores that have not arrived");
  const titles = new Map(course.links.map((each) => [each.id, each.title]));
  return (
    <Section title={title} help={t("planlab keeps trying, at least once an hour.")}>
      <Table
        label={title}
        rows={course.failures}
        id={(each) => each.link_id + each.member_id}
        search={(each) => each.name}
        empty=""
        columns={[
          {
            title: t("Full name"),
            cell: (each) => <bdi>{each.name}</bdi>,
            order: (each) => each.name,
          },
          { title: t("Link"), cell: (each) => <bdi>{titles.get(each.link_id)}</bdi> },
          { title: t("Cause"), cell: (each) => <small dir="ltr">{each.problem}</small> },
          { title: t("Tries"), kind: "number", cell: (each) => each.errors },
          { title: t("Next try"), cell: (each) => dateAndTime(each.retry_at) },
        ]}
      />
    </Section>
  );
}
