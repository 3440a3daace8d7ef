import pytest
from playwright.async_api import expect

from tests.serving import serving
from tests.web.browser.accessibility import serious_findings
from tests.web.browser.teaching.desk import Desk
from tests.web.grading.parcels import LESSON, work, zipped
from tests.web.teaching.school import Course, Teacher, first_link, moment

GRADED = {"timeout": 240_000}


@pytest.fixture(scope="module")
def shared_server(browser, tmp_path_factory):
    with serving(tmp_path_factory.mktemp("server"), prefetch=0) as server:
        yield server


async def choose(desk, button, files):
    async with desk.page.expect_file_chooser() as chooser:
        await desk.press(button)
    await (await chooser.value).set_files(files)


def file(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


async def sound(page):
    assert await serious_findings(page) == []


async def test_a_lesson_is_uploaded_then_handed_in_by_a_student_and_by_an_lms(
    server, page, tmp_path
):
    desk, teacher = Desk(page), Teacher(server, first_link(server))
    cookie = {"name": "planlab_staff", "value": teacher.cookies["planlab_staff"], "url": server.url}
    await page.context.add_cookies([cookie])
    await page.goto(f"{server.url}/teach/lessons")
    for opener, text, shown in [
        ("Upload a lesson", LESSON.replace("points", "pionts"), "Did you mean 'points'?"),
        ("Upload a new version", LESSON, "Ready"),
    ]:
        await desk.press(opener)
        await choose(desk, "Choose files", file("lesson.yaml", text.encode()))
        await desk.press("Upload and test")
        await expect(page.get_by_text(shown)).to_be_visible(**GRADED)
        await sound(page)

    lesson = teacher.ask("GET", "/uploads")[0]["id"]
    course = Course(teacher, lesson, hand_in=True, due_at=moment(days=1))
    ann, _bo, _cy = map(course.enrol, ["Ann Lee", "Bo Ray", "Cy Fox"])
    await page.goto(f"{server.url}/enter#{ann.link}")
    await desk.press("Hand in files")
    for path, text in work("one", **{".terraform/bulky": "x"}).items():
        (tmp_path / "lab" / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "lab" / path).write_text(text)
    await choose(desk, "Choose a folder", tmp_path / "lab")
    await expect(desk.dialog).to_contain_text("2 files chosen")
    await desk.press("Dry run")
    await expect(desk.dialog.get_by_text("Not passed")).to_be_visible(**GRADED)
    await sound(page)
    await choose(desk, "Choose files", file("lab.zip", zipped(work("one", "two"))))
    await desk.dialog.get_by_role("button", name="Hand in", exact=True).click()
    await expect(desk.dialog.get_by_role("region", name="Receipt")).to_contain_text(
        "3 of 3", **GRADED
    )
    await sound(page)
    await desk.close()
    await expect(page.locator(".assignment-score")).to_contain_text("3 of 3")

    await page.goto(f"{server.url}/teach{course.path}/hand-ins")
    await desk.press("Upload a bulk download")
    download = zipped({"B. R._7_assignsubmission_file/lab.zip": zipped(work("two"))})
    await page.get_by_label("The zip from").set_input_files(file("moodle.zip", download))
    await desk.press("Upload and grade")
    await expect(page.locator("dialog[open]")).to_have_count(0)
    await expect(page.locator(".absentees li")).to_have_text(["Bo Ray", "Cy Fox"])
    await sound(page)
    await desk.submit("Choose the student", "Save", {"Student": {"label": "Bo Ray"}})
    await expect(desk.row("Bo Ray")).to_contain_text("2 of 3", **GRADED)
    await expect(page.locator(".absentees li")).to_have_text(["Cy Fox"])
    await desk.tab("Live")
    await expect(desk.row("Ann Lee")).to_contain_text("Handed in")
    await sound(page)
    assert "Participant 7,Bo Ray,,,,2,3" in course.export("moodle")
