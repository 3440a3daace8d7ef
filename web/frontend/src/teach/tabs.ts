// The instructor's pages and a class's tabs. A new one is one file, and one line here.

import type { ComponentType } from "preact";
import type { Account } from "../classroom/types";
import { t } from "../i18n";
import { AccountPage } from "./account/AccountPage";
import { AccountsPage } from "./account/AccountsPage";
import { AssignmentsTab } from "./assignments/AssignmentsTab";
import { ClassesPage } from "./ClassesPage";
import { HandInsTab } from "./HandInsTab";
import { LessonsPage } from "./LessonsPage";
import { LiveTab } from "./live/LiveTab";
import { CourseTab } from "./lti/CourseTab";
import { PlatformsPage } from "./lti/PlatformsPage";
import { perAssignment } from "./perAssignment";
import { RosterTab } from "./roster/RosterTab";
import { ScheduleTab } from "./ScheduleTab";
import { SettingsTab } from "./SettingsTab";
import { ScoresTab } from "./scores/ScoresTab";
import type { ClassView } from "./types";

export interface PageProps {
  account: Account;
}

export interface TabProps {
  taught: ClassView;
  /** The class's place in the API. */
  path: string;
  /** Fetches `taught` again. */
  reload(): Promise<void>;
}

interface Entry<Props, Viewer> {
  /** Its part of the address. */
  id: string;
  label: string;
  content: ComponentType<Props>;
  shown?(to: Viewer): boolean;
}

/** At /teach/ID. The first is also at /teach. */
export const PAGES: Entry<PageProps, Account>[] = [
  { id: "classes", label: t("Classes"), content: ClassesPage },
  {
    id: "lessons",
    label: t("Your lessons"),
    content: LessonsPage,
    shown: (a) => a.role !== "assistant",
  },
  { id: "accounts", label: t("People"), content: AccountsPage, shown: (a) => a.role === "admin" },
  {
    id: "platforms",
    label: t("Platforms"),
    content: PlatformsPage,
    shown: (a) => a.role === "admin",
  },
  { id: "account", label: t("Your account"), content: AccountPage },
];

/** At /teach/classes/CLASS/ID. */
export const TABS: Entry<TabProps, ClassView>[] = [
  { id: "assignments", label: t("Assignments"), content: AssignmentsTab },
  { id: "live", label: t("Live"), content: perAssignment(LiveTab) },
  { id: "scores", label: t("Scores"), content: perAssignment(ScoresTab) },
  { id: "hand-ins", label: t("Hand-ins"), content: perAssignment(HandInsTab) },
  { id: "roster", label: t("Roster"), content: RosterTab },
  { id: "schedule", label: t("Schedule"), content: ScheduleTab },
  { id: "platform", label: t("Platform"), content: CourseTab },
  { id: "settings", label: t("Settings"), content: SettingsTab, shown: (taught) => taught.owner },
];
