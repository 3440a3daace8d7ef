import csv
import json
import re

import pytest
from junitparser import JUnitXml
from playwright.async_api import expect

from tests.serving import serving, until
from tests.web.browser.lab import TIMEOUT_MS
from tests.web.browser.teaching.desk import Desk
from tests.web.monitoring.course import LESSON
from tests.web.student import write_lesson
from tests.web.teaching.school import moment

ROSTER = b"Name,Email\r\nRight Student,right@example.org\r\nStuck Student,stuck@example.org\r\n"
SCORES = {"Right Student": 3, "Stuck Student": 2, "Late Student": 0}


def column(name, score):
    return lambda text: {
        row[name]: float(row[score])
        for row in csv.DictReader(text.splitlines())
        if row[name] != "Points Possible"
    }


READERS = {
    "csv": column("name", "score"),
    "canvas": column("Student", "Write two files"),
    "moodle": column("Full name", "Grade"),
    "json": lambda text: {r["student"]["name"]: r["score"] for r in json.loads(text)["results"]},
    "gradescope": lambda text: {
        each["extra_data"]["name"]: each["score"] for each in map(json.loads, text.splitlines())
    },
    "junit": lambda text: {
        suite.name: next(float(each.value) for each in suite.properties() if each.name == "score")
        for suite in JUnitXml.fromstring(text.encode())
    },
}


@pytest.fixture
def server(browser, tmp_path):
    write_lesson(tmp_path / "labs", "files", LESSON)
    with serving(tmp_path, tmp_path / "labs", practice=0) as server:
        yield server


@pytest.fixture
async def visitor(server, browser):
    """Opens an address in a browser of its own."""
    contexts = []

    async def visit(url, **options):
        contexts.append(await browser.new_context(**options))
        contexts[-1].set_default_timeout(TIMEOUT_MS)
        page = await contexts[-1].new_page()
        await page.goto(url)
        return Desk(page)

    yield visit
    for context in contexts:
        await context.close()


async def test_a_class_works_and_the_grid_the_scores_and_every_export_agree(server, visitor):
    first = until(lambda: re.search(r"http\S+/invitation#\S+", server.log))[0]
    teacher = await visitor(first, timezone_id="Asia/Kathmandu")
    await teacher.fill(
        {"Your full name": "The Teacher", "User name": "teacher", "New password": "a long password"}
    )
    await teacher.press("Make the account")
    await teacher.submit("New class", "Create the class", {"Title": "Cloud 101"})
    rules = {"Lesson": {"label": "Write two files"}, "Due": "2099-01-01T09:00", "Attempts": "2"}
    await teacher.submit("Assign a lesson", "Assign", rules)
    api = teacher.page.url.replace("/teach", "/api/v1")
    (assignment,) = await (await teacher.page.request.get(f"{api}/assignments")).json()
    assert assignment["due_at"] == "2099-01-01T03:15:00Z"
    links, join_link = await make_roster(teacher)
    await teacher.tab("Live")
    await expect(teacher.row("Right Student")).to_contain_text("Not started")

    right = await visitor(links["Right Student"], timezone_id="UTC")
    await expect(right.page.get_by_role("article")).to_contain_text(re.compile("3:15.*2 attempts"))
    await right.start_assignment()
    await expect(right.page.get_by_role("region", name="Class")).to_contain_text("Right Student")
    await solve(right, "3")
    await right.passes()
    await right.page.get_by_role("link", name="Cloud 101").click()
    await expect(right.page.get_by_role("article")).to_contain_text("3 of 3")

    stuck = await visitor(links["Stuck Student"])
    await stuck.start_assignment()
    await solve(stuck, "seven")
    await expect(stuck.verdict).to_contain_text("seven")
    await expect(teacher.row("Stuck Student").get_by_role("img")).to_have_count(2)
    await expect(teacher.row("Stuck Student")).to_contain_text("Working")
    for _ in range(3):
        async with stuck.page.expect_response("**/check"):
            await stuck.press("Check")

    await teacher.page.request.patch(
        f"{api}/assignments/{assignment['id']}", data={"due_at": moment()}
    )
    late = await visitor(server.url)
    await expect(late.page.get_by_text("The lessons here are for classes")).to_be_visible()
    await late.page.goto(join_link)
    await late.fill({"Your full name": "Late Student"})
    await late.press("Join the class")
    await late.start_assignment()
    await expect(late.page.get_by_role("region", name="Class")).to_contain_text("earns no points")
    await solve(late, "3")

    for name, marks in {
        "Right Student": ["Passed", "Passed"],
        "Stuck Student": ["Passed", "Stuck"],
        "Late Student": ["Passed late", "Passed late"],
    }.items():
        for index, mark in enumerate(marks):
            cell = teacher.row(name).get_by_role("img").nth(index)
            await expect(cell).to_have_accessible_name(mark)
    most_urgent = teacher.page.get_by_role("row").nth(1)
    await expect(most_urgent).to_contain_text(re.compile(r"Stuck\d+ min.*seven", re.DOTALL))
    failures = teacher.page.get_by_role("region", name="Commonest failures")
    await expect(failures).to_contain_text(re.compile("Count.*seven.*1 student", re.DOTALL))
    await help_out(teacher, stuck)

    await teacher.tab("Scores")
    for name, score in SCORES.items():
        await expect(teacher.row(name)).to_contain_text(f"{score} of 3")
    for format, read in READERS.items():
        export = teacher.submit("Export", "Download", {"File format": {"value": format}})
        assert read(await teacher.downloaded(export)) == SCORES, format


async def make_roster(teacher):
    await teacher.tab("Roster")
    await teacher.press("Upload a roster")
    for content in (b"Colour,Size\nred,1\n", ROSTER):
        file = {"name": "roster.csv", "mimeType": "text/csv", "buffer": content}
        await teacher.page.get_by_label("CSV file").set_input_files(file)
        await teacher.press("Read the file")
        await expect(teacher.dialog).to_contain_text("New: 2" if content == ROSTER else "headings")
    await teacher.press("Import the roster")
    text = await teacher.downloaded(teacher.page.get_by_role("link", name="Personal links").click())
    links = {row["Name"]: row["Link"] for row in csv.DictReader(text.splitlines())}
    await teacher.press("Turn joining on")
    return links, await teacher.page.get_by_label("Join link").input_value()


async def solve(student, count):
    await student.type("echo hello > greeting.txt")
    await student.passes()
    await student.press("Next")
    await expect(student.heading("Count")).to_be_visible()
    await student.type(f"echo {count} > count.txt")


async def help_out(teacher, stuck):
    notice = stuck.page.get_by_text("The Teacher is watching your terminal")
    await teacher.press("Stuck Student")
    await expect(teacher.dialog.get_by_role("list", name="Verdicts")).to_contain_text("seven")
    await expect(notice).to_be_hidden()
    await teacher.page.get_by_role("tab", name="Watch the terminal").click()
    await expect(notice).to_be_visible()
    await stuck.type("echo live-$((6*7))")
    await teacher.shows("live-42")
    await teacher.page.get_by_role("tab", name="Files").click()
    await expect(notice).to_be_hidden()
    await teacher.press("Add 30 minutes")
    await expect(stuck.timer).to_contain_text(re.compile("7[345] min"))
    await teacher.submit("End the sandbox", "End it")
    await expect(stuck.page.get_by_text("Your instructor ended the sandbox")).to_be_visible()
    await teacher.press("Refresh")
    await teacher.press("count.txt")
    await expect(teacher.page.get_by_role("region", name="count.txt")).to_have_text("seven")
    await teacher.close()
    await expect(teacher.row("Stuck Student")).to_contain_text("Stopped")
