"""An attempt's start, countdown, expiry and resumption."""

import re
import zipfile
from datetime import UTC, datetime, timedelta

from playwright.async_api import expect

from tests.serving import serving
from tests.web.browser.lab import LESSONS, Lab
from tests.web.student import LESSONS as API_LESSONS
from tests.web.student import Student

STOPPED = "This lab has stopped"


async def test_the_phases_of_a_start_are_shown(lab, page, server):
    await lab.begin(server.url, "slow-start")
    await page.locator(".stages [aria-current=true]", has_text="Setting up the lesson").wait_for()
    await expect(page.locator(".stages .done")).to_have_count(2)
    await lab.prompt()
    await expect(page.get_by_text("It takes a moment.")).to_be_visible()


async def test_a_failed_start_is_explained(lab, page, server):
    await lab.begin(server.url, "broken-start")
    await expect(lab.heading("The lab did not start")).to_be_visible()
    await expect(page.get_by_text("The sandbox could not start.")).to_be_visible()
    await expect(lab.button("Try again")).to_be_enabled()


async def test_a_missing_lesson_or_anothers_attempt_is_explained(shell, page, server, tolerated):
    tolerated.append("status of 40[14]")
    attempt = page.url
    await page.goto(f"{server.url}/lessons/absent")
    await expect(page.get_by_role("alert")).to_contain_text("lesson")
    await page.context.clear_cookies()
    await page.goto(attempt)
    await expect(page.get_by_role("alert")).to_contain_text("started in another browser")


async def test_the_countdown_ignores_a_wrong_clock(lab, page, server):
    await page.clock.set_system_time(datetime.now(UTC) + timedelta(days=3))
    await lab.start(server.url, "shell")
    await expect(lab.timer).to_have_text(re.compile(r"^4[45] min left$"))


async def test_an_attempt_is_continued_from_the_catalogue_and_ended(shell, page):
    await shell.type("echo mine-$((3+4))")
    await shell.shows("mine-7")
    await page.get_by_role("link", name="planlab").click()
    attempts = page.locator(".attempts")
    await expect(attempts).to_contain_text("Running")
    await attempts.get_by_role("link", name="Commands to click").click()
    await shell.shows("mine-7")

    await shell.press("End the lab")
    await shell.press("End it")
    await expect(shell.heading(STOPPED)).to_be_visible()
    await expect(shell.button("Check")).to_be_disabled()
    await page.go_back()
    await expect(attempts).to_contain_text("Saved")


async def test_an_idle_lab_warns_expires_and_gives_its_work_back(page, tmp_path):
    with serving(tmp_path, LESSONS, idle_ttl="10s") as server:
        lab = await Lab(page).start(server.url, "tour")
        await lab.type("echo hello-again > greeting.txt")
        await lab.passes()

        await expect(page.get_by_role("alert").filter(has_text="Still there?")).to_be_visible()
        await expect(page).to_have_title(re.compile(r"^0:0\d left"))
        await lab.press("More time")
        await expect(lab.button("More time")).to_have_count(0)
        await expect(lab.timer).to_have_text(re.compile(r"0:(10|0[6-9]) left"))

        await expect(lab.heading(STOPPED)).to_be_visible()
        await expect(page.get_by_text("stood idle")).to_be_visible()
        async with page.expect_download() as downloading:
            await page.get_by_role("link", name="Download files").click()
        with zipfile.ZipFile(await (await downloading.value).path()) as archive:
            [name] = [name for name in archive.namelist() if name.endswith("greeting.txt")]
            assert archive.read(name) == b"hello-again\n"

        await lab.press("Resume the lab")
        await lab.prompt()
        await lab.type("cat greeting.txt")
        await lab.shows("hello-again")
        await lab.passes()
        await page.close()


async def test_no_more_time_is_offered_at_the_cap(page, tmp_path):
    with serving(tmp_path, LESSONS, max_ttl="2m") as server:
        lab = await Lab(page).start(server.url, "shell")
        await expect(
            page.get_by_role("alert").filter(has_text="near its time limit")
        ).to_be_visible()
        await expect(lab.button("More time")).to_have_count(0)
        await page.close()


async def test_a_visitor_in_the_queue_sees_their_place(page, tmp_path):
    with serving(tmp_path, API_LESSONS, max_starts=1) as server:
        await page.goto(f"{server.url}/lessons/notes")
        lab = Lab(page)
        await expect(lab.button("Start the lab")).to_be_visible()
        starting, waiting = Student(server, "endless-setup"), Student(server, "endless-setup")
        await lab.press("Start the lab")
        stages = page.locator(".stages")
        await expect(stages).to_contain_text("you are number 2 in line")
        await expect(
            page.get_by_text("This step opens as soon as your lab is ready")
        ).to_be_visible()
        await expect(page.get_by_text("note.txt")).to_have_count(0)
        waiting.ask("DELETE")
        await expect(stages).to_contain_text("you are number 1 in line")
        starting.ask("DELETE")
        await lab.prompt()
        await page.close()


async def test_a_full_server_says_so_and_admits_the_next_when_there_is_room(
    page, tmp_path, tolerated
):
    tolerated.append("status of 503")
    with serving(tmp_path, LESSONS, max_sandboxes=1) as server:
        first = await Lab(page).start(server.url, "shell")
        second = Lab(await page.context.new_page())
        await second.begin(server.url, "tour")
        await expect(
            second.page.get_by_role("alert").filter(has_text="The server is full")
        ).to_be_visible()

        await first.press("End the lab")
        await first.press("End it")
        await expect(first.heading(STOPPED)).to_be_visible()
        await second.press("Start the lab")
        await second.prompt()

        await first.press("Resume the lab")
        await expect(page.get_by_text("The server is full")).to_be_visible()
        await page.context.close()
