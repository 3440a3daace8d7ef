// The frame of everything under /teach, for whoever is signed in.

import { LogOut } from "lucide-preact";
import { call } from "../api/http";
import { useResource } from "../api/useResource";
import type { Account, Session } from "../classroom/types";
import { Action } from "../forms/Action";
import { t } from "../i18n";
import { Link, path } from "../router";
import { Loading, Page, Unavailable } from "../ui/Page";
import { Invitation } from "./account/Invitation";
import { SignIn } from "./account/SignIn";
import { ClassPage } from "./ClassPage";
import { PAGES } from "./tabs";
import "../styles/teach.css";

/** A session that has ended brings the sign-in form back, at the same address. */
const SESSION_MS = 60_000;

export function Teach() {
  return path.value === "/invitation" ? <Invitation /> : <Guarded />;
}

function Guarded() {
  const { value: session, problem, reload } = useResource<Session>("/session", SESSION_MS);
  if (problem) return <Unavailable message={problem.message} />;
  if (!session) return <Loading />;
  if (!session.account) return <SignIn done={reload} />;
  return <Desk account={session.account} signOut={() => call("DELETE", "/session").then(reload)} />;
}

function Desk({ account, signOut }: { account: Account; signOut(): Promise<void> }) {
  const [, , section, id] = path.value.split("/");
  const pages = PAGES.filter((each) => each.shown?.(account) ?? true);
  const page = section ? pages.find((each) => each.id === section) : pages[0];
  if (!page) return <Unavailable message={t("Nothing is at this address.")} />;
  const nav = (
    <>
      {pages.map((each) => (
        <Link key={each.id} href={`/teach/${each.id}`} class="button quiet" current={each === page}>
          {each.label}
        </Link>
      ))}
      <Action kind="quiet" icon={LogOut} run={signOut}>
        {t("Sign out")}
      </Action>
    </>
  );
  if (page.id === "classes" && id) return <ClassPage key={id} id={id} nav={nav} />;
  return (
    <Page title={page.label} nav={nav} class="teach">
      <page.content account={account} />
    </Page>
  );
}
