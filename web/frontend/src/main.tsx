// The entry point: shows the page that the address names.

import { render } from "preact";
import { Catalog } from "./catalog/Catalog";
import { LessonStart } from "./catalog/LessonStart";
import { t } from "./i18n";
import { LabPage } from "./lab/LabPage";
import { path } from "./router";
import { lazyPage } from "./ui/lazy";
import { Unavailable } from "./ui/Page";
import { Toasts } from "./ui/Toast";
import "./styles/index.css";

const Teach = lazyPage(async () => (await import("./teach/Teach")).Teach);
const Classroom = lazyPage(async () => (await import("./classroom/Classroom")).Classroom);

function Route() {
  const [, section, id] = path.value.split("/");
  if (!section) return <Catalog />;
  if (section === "lessons" && id) return <LessonStart key={id} id={decodeURIComponent(id)} />;
  if (section === "attempts" && id) return <LabPage key={id} id={decodeURIComponent(id)} />;
  if (section === "teach" || section === "invitation") return <Teach />;
  if (["join", "enter", "launch", "classes"].includes(section)) return <Classroom />;
  return <Unavailable message={t("Nothing is at this address.")} />;
}

render(
  <>
    <Route />
    <Toasts />
  </>,
  document.getElementById("app") as HTMLElement,
);
