// One class, behind its row of tabs.

import type { ComponentChildren } from "preact";
import { useResource } from "../api/useResource";
import { taughtClassPage } from "../classroom/links";
import { Loaded } from "../forms/Loaded";
import { t } from "../i18n";
import { path as address, Link } from "../router";
import { Page } from "../ui/Page";
import { PassbackWarning } from "./lti/course";
import { TABS } from "./tabs";
import type { ClassView } from "./types";

export function ClassPage({ id, nav }: { id: string; nav: ComponentChildren }) {
  const path = `/classes/${id}`;
  const resource = useResource<ClassView>(path);
  const [, , , , wanted] = address.value.split("/");
  return (
    <Page title={resource.value?.title} nav={nav} class="teach">
      <Loaded of={resource}>
        {(taught) => {
          const tabs = TABS.filter((each) => each.shown?.(taught) ?? true);
          const tab = tabs.find((each) => each.id === wanted) ?? tabs[0];
          return (
            <>
              <header class="class-tabs">
                <h1>
                  <bdi>{taught.title}</bdi>
                </h1>
                <nav aria-label={t("Class")}>
                  {tabs.map((each) => (
                    <Link
                      key={each.id}
                      href={`${taughtClassPage(id)}/${each.id}`}
                      current={each === tab}
                    >
                      {each.label}
                    </Link>
                  ))}
                </nav>
              </header>
              {tab?.id !== "platform" && <PassbackWarning classId={id} />}
              {tab && <tab.content taught={taught} path={path} reload={resource.reload} />}
            </>
          );
        }}
      </Loaded>
    </Page>
  );
}
