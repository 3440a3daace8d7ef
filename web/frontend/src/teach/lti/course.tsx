// A class's course on a learning platform, and the warning that its scores are not arriving.

import { TriangleAlert } from "lucide-preact";
import { useResource } from "../../api/useResource";
import { taughtClassPage } from "../../classroom/links";
import { plural, t } from "../../i18n";
import { Link } from "../../router";
import { Notice } from "../../ui/Notice";

export const REFRESH_MS = 10_000;

export interface CourseLink {
  id: string;
  title: string;
  lesson: string;
  graded: boolean;
  sent: number;
  withheld: boolean;
  due_at: string | null;
}

interface Failure {
  link_id: string;
  member_id: string;
  name: string;
  errors: number;
  problem: string;
  retry_at: string;
}

export interface Course {
  platform: string;
  title: string;
  links: CourseLink[];
  failures: Failure[];
}

export function PassbackWarning({ classId }: { classId: string }) {
  const course = useResource<Course | null>(`/classes/${classId}/lti`).value;
  if (!course?.failures.length) return null;
  const title = plural(
    "{count} score has not reached {platform}",
    "{count} scores have not reached {platform}",
    course.failures.length,
    { platform: course.platform },
  );
  const why = (
    <Link href={`${taughtClassPage(classId)}/platform`} class="button">
      {t("See why")}
    </Link>
  );
  return (
    <Notice tone="warning" icon={TriangleAlert} title={title} action={why}>
      {t("planlab keeps trying, at least once an hour.")}
    </Notice>
  );
}
