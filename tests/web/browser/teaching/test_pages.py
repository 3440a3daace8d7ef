import json
import re
from datetime import datetime

import pytest
from playwright.async_api import expect

from tests.serving import serving
from tests.web.browser.accessibility import serious_findings
from tests.web.browser.teaching.desk import Desk
from tests.web.monitoring import crowd
from tests.web.monitoring.course import LESSON, Course, store
from tests.web.student import write_lesson
from tests.web.teaching.school import moment

MARKUP = "<img src=x onerror=alert(1)><u>x</u>"


@pytest.fixture(scope="module")
def shared_server(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("server")
    marked = LESSON.replace("Greet", json.dumps(MARKUP)).replace("Write two files", MARKUP)
    write_lesson(folder / "labs", "markup", marked)
    write_lesson(folder / "labs", "files", LESSON)
    with serving(folder, folder / "labs") as server:
        yield server


@pytest.fixture
def desk(server, page):
    return Desk(page)


async def sound(desk, shows=MARKUP):
    """What is in front shows a user's text as text, and has no serious finding."""
    front = desk.page.locator("main, dialog[open]").last
    await expect(front).to_contain_text(shows)
    await expect(desk.page.locator(".loading")).to_have_count(0)
    assert await desk.page.locator("img, u").count() == 0
    assert await serious_findings(desk.page) == []


@pytest.mark.parametrize("scheme", ["light", pytest.param("dark", marks=pytest.mark.slow)])
async def test_every_page_is_accessible_and_shows_markup_as_text(server, desk, scheme):
    page = desk.page
    await page.emulate_media(color_scheme=scheme)
    course = Course(server, "markup", teacher=MARKUP, title=MARKUP, due_at=moment(days=1))
    course.ask("POST", "/meetings", json=course.meeting(600, 60))
    student = course.start(MARKUP)
    student.save("greeting.txt", MARKUP)
    student.save("<u>.tf", MARKUP)
    for _ in range(3):
        student.check()

    await page.goto(f"{server.url}/teach")
    await sound(desk, "Sign in")
    await page.goto(course.ask("POST", "/assistants")["url"])
    await sound(desk)
    await page.goto(course.ask("PATCH", json={"joinable": True})["join_url"])
    await sound(desk)
    member = course.ask("GET", "/members")[0]["id"]
    await page.goto(course.ask("GET", f"/members/{member}/link")["url"])
    await page.get_by_text("Points by step").click()
    await sound(desk)
    await page.get_by_role("link", name="planlab").click()
    await expect(desk.heading("Your classes")).to_be_visible()
    await sound(desk)

    await desk.sign_in(course)
    for tab, dialog in {
        "Assignments": "Times and rules",
        "Roster": "Upload a roster",
        "Schedule": "Edit",
        "Settings": None,
    }.items():
        await desk.tab(tab)
        await sound(desk)
        if dialog:
            await desk.press(dialog)
            await sound(desk, "Cancel")
            await desk.close()
    await desk.tab("Scores")
    await expect(desk.row(MARKUP)).to_be_visible()
    await sound(desk)
    await desk.press(MARKUP)
    await desk.submit("Override the score", "Save", {"Score": "1", "Reason": MARKUP})
    await desk.dialog.locator("summary").first.click()
    await sound(desk, f"{MARKUP} set the score to 1")
    await desk.close()
    await desk.tab("Live")
    await expect(desk.row(MARKUP).get_by_role("cell").last).to_contain_text("<u>x</u>")
    await sound(desk)
    await desk.press(MARKUP)
    for tab, shows in {"Verdicts": "Step 1", "Files": "<u>.tf", "Watch": "terminal"}.items():
        await page.get_by_role("tab", name=tab).click()
        await sound(desk, shows)
    await desk.close()
    for name in ("Classes", "People", "Your account"):
        await desk.tab(name)
        await sound(desk)


async def test_a_mended_lesson_is_regraded_only_once_the_changes_have_been_shown(
    server, desk, tolerated
):
    tolerated.append("status of 409")
    write_lesson(server.labs, "faulty", LESSON.replace("contains: hello", "contains: hullo"))
    course = Course(server, "faulty")
    student = course.start("Wronged")
    student.save("greeting.txt", "hello")
    assert student.check()["verdict"] == "fail"
    student.ask("DELETE")
    write_lesson(server.labs, "faulty", LESSON)
    await desk.sign_in(course)
    await desk.tab("Scores")
    await desk.press("Use the edited lesson")
    changes = desk.page.get_by_role("region", name="Score changes")
    await expect(changes.get_by_role("cell")).to_have_text(["Greet", "", "0", "2"])
    assert course.ask("GET", f"{course.work}/scores")[0]["score"] == 0
    await desk.press("Apply the changes")
    await expect(desk.row("Wronged").last).to_contain_text("2 of 3")

    write_lesson(server.labs, "faulty", LESSON.replace("points: 2", "points: 5"))
    await desk.page.reload()
    await expect(changes.get_by_role("cell")).to_have_text(["", "", "2", "5"])
    await desk.press("Use the edited lesson")
    await expect(desk.row("Wronged").last).to_contain_text("5 of 6")
    await extend_meet_and_delete(desk, course)


async def extend_meet_and_delete(desk, course):
    day = moment(days=30)[:10]
    course.taught.rule(due_at=moment())
    await desk.tab("Assignments")
    await desk.press("Extensions")
    await desk.fill({"Due": f"{day}T09:00", "Extra attempts": "2"}, desk.dialog)
    await desk.press("Give the extension")
    await expect(desk.button("Withdraw")).to_be_visible()
    (given,) = course.ask("GET", course.work)["extensions"]
    assert (local(given["due_at"]), given["extra_attempts"]) == (f"{day}T09:00", 2)
    await desk.close()

    await desk.tab("Schedule")
    times = {"Starts": f"{day}T09:00", "Ends": f"{day}T10:30", "Warm sandboxes": "3"}
    await desk.submit("Schedule a meeting", "Save", times)
    (meeting,) = course.ask("GET", "/meetings")
    assert (local(meeting["ends_at"]), meeting["spares"]) == (times["Ends"], 3)
    await desk.submit("Delete", "Delete")
    assert course.ask("GET", "/meetings") == []

    await desk.tab("Assignments")
    await expect(desk.button("Times and rules")).to_be_visible()
    await desk.press("Delete")
    confirm = desk.dialog.get_by_role("button", name="Delete", exact=True)
    await confirm.click()
    await expect(desk.dialog).to_contain_text("Export their scores first")
    assert course.taught.scores() == {"Wronged": 5}
    await desk.dialog.get_by_label("Delete the students' work and scores too").check()
    await confirm.click()
    await expect(desk.page.locator("dialog[open]")).to_have_count(0)
    assert course.ask("GET", "/assignments") == []


def local(instant):
    """As it is typed into a browser on this machine."""
    return f"{datetime.fromisoformat(instant).astimezone():%Y-%m-%dT%H:%M}"


async def test_an_invited_assistant_keeps_their_account_and_is_offered_no_owners_work(
    server, desk, tolerated
):
    tolerated.append("status of 401")
    course, page = Course(server, "files"), desk.page
    await page.goto(course.ask("POST", "/assistants")["url"])
    await desk.fill({"Your full name": "Aide", "User name": "aide", "New password": "first secret"})
    await desk.press("Make the account")
    await desk.tab("Your account")
    passwords = {"Current password": "first secret", "New password": " second secret "}
    await desk.submit("Change your password", "Save", passwords)
    await desk.submit("New token", "Create the token", {"What it is for": "A script"})
    token = await page.get_by_label("Your new token").input_value()
    course.teacher.bearer = token
    assert course.ask("GET")["owner"] is False
    await desk.submit("Revoke", "Revoke")
    assert course.send("GET").status_code == 401

    await desk.press("Sign out")
    await expect(desk.heading("Sign in to teach")).to_be_visible()
    await page.goto(f"{server.url}/teach/classes/{course.id}")
    await desk.fill({"User name": "aide", "Password": "first secret"})
    await desk.press("Sign in")
    await expect(page.get_by_role("alert")).to_contain_text("password")
    await desk.fill({"Password": " second secret "})
    await desk.press("Sign in")
    await expect(desk.button("Extensions")).to_be_visible()
    await expect(page.get_by_text(re.compile("Assign a lesson|Settings|Delete"))).to_have_count(0)
    await desk.press("Preview as a student")
    await expect(page.get_by_text("Preview: nothing here is scored")).to_be_visible()


async def test_a_student_downloads_none_of_the_instructors_pages(server, desk):
    scripts = []
    desk.page.on("response", lambda each: each.url.endswith(".js") and scripts.append(each))
    await desk.page.goto(Course(server, "files").enrol("A Student"))
    await expect(desk.button("Start the lab")).to_be_visible()
    code = "".join([await each.text() for each in scripts])
    assert "Your personal link" in code
    assert "Assign a lesson" not in code


async def test_among_500_students_one_verdict_redraws_one_row(server, desk):
    course = Course(server, "files")
    with store(server) as db:
        crowd.fill(db, course.assignment, 499, steps=2, failures=5)
        attempt = crowd.begin(db, course.assignment, crowd.enrol(db, course.assignment, "Zed"), 700)
    await desk.sign_in(course)
    await desk.tab("Live")
    rows = desk.page.locator("tbody tr")
    await expect(rows).to_have_count(500)
    await desk.page.evaluate(
        """() => {
        window.touched = new Set();
        const note = ({ target, addedNodes }) => {
            const element = target.closest ? target : target.parentElement;
            if (element?.localName === "time") return; // the minutes go by
            const rows = element?.localName === "tbody" ? addedNodes : [element?.closest("tr")];
            for (const row of rows) if (row) touched.add(row.firstChild.textContent);
        };
        const all = { subtree: true, childList: true, attributes: true, characterData: true };
        new MutationObserver((changes) => changes.forEach(note))
            .observe(document.querySelector("tbody"), all);
    }"""
    )
    with store(server) as db:
        crowd.judge(db, attempt, 0, (crowd.missing("x"), 600, True))
    await expect(rows.first).to_contain_text("Zed")
    assert await desk.page.evaluate("[...touched]") == ["Zed"]
