"""Text that is not saved yet is never lost, and never overwrites what the student has not seen."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.web.browser.accessibility import serious_findings
from tests.web.browser.workbench.desk import MAIN

MINE, THEIRS = f"{MAIN}# mine\n", f"{MAIN}# theirs\n"
BRING_BACK = "Bring back the text that was replaced"


@pytest.fixture
def tolerated():
    return ["status of (409|412)", "ERR_FAILED"]


async def cut_off(desk):
    async def refuse(route):
        await (route.abort() if route.request.method == "PUT" else route.continue_())

    await desk.page.context.route("**/files/**", refuse)


async def reconnect(desk):
    await desk.page.context.unroute_all(behavior="ignoreErrors")


@pytest.mark.parametrize(
    ("choice", "kept", "other"),
    [("Keep mine", MINE, THEIRS), ("Take the file's", THEIRS, MINE)],
    ids=["mine", "theirs"],
)
async def test_a_conflict_waits_for_a_choice_that_can_be_undone(desk, page, choice, kept, other):
    released = await desk.delay_saves()
    async with page.expect_request(lambda request: request.method == "PUT"):
        await desk.append("# mine\n")
    await desk.elsewhere("echo '# theirs' >> main.tf")
    released.set()
    await expect(desk.notice).to_contain_text("This file changed while you were typing")
    await expect(page.locator(".cm-deletedChunk")).to_have_text("# theirs")
    assert await serious_findings(page) == []

    await desk.type("true")
    await expect(desk.toast).to_contain_text("main.tf is not saved")
    await desk.holds("main.tf", THEIRS)

    await desk.press(choice)
    await expect(desk.state).to_have_text("Saved")
    await desk.holds("main.tf", kept)
    await desk.press(BRING_BACK)
    await desk.holds("main.tf", other)


async def test_text_typed_without_a_connection_survives_a_reload_and_a_closed_tab(desk, page):
    await cut_off(desk)
    await desk.append("# mine\n")
    await expect(desk.notice).to_contain_text("Your text is kept in this browser")
    await page.reload()
    await expect(desk.text).to_contain_text("# mine")
    await page.close()

    later = await desk.another_tab()
    await expect(later.state).to_have_text("Not saved")
    await desk.holds("main.tf", MAIN)
    await reconnect(later)
    await desk.holds("main.tf", MINE)


async def test_a_save_whose_answer_was_lost_is_no_conflict(desk, page):
    arrived, typed_on = asyncio.Event(), asyncio.Event()

    async def lose_the_answer(route):
        desk.student.save("main.tf", route.request.post_data_buffer)
        arrived.set()
        await typed_on.wait()
        await route.abort()

    await page.route("**/files/main.tf", lose_the_answer, times=1)
    await desk.append("# mi")
    await arrived.wait()
    await desk.append("ne\n")
    typed_on.set()
    await desk.holds("main.tf", MINE)


async def test_unsaved_text_does_not_undo_the_restoring_of_a_step(desk):
    await desk.append("# saved\n")
    await desk.holds("main.tf", f"{MAIN}# saved\n")
    await expect(desk.state).to_have_text("Saved")
    await cut_off(desk)
    await desk.append("# mine\n")
    await asyncio.to_thread(desk.student.ask, "POST", "/restart-step")
    await reconnect(desk)
    await expect(desk.notice).to_contain_text("This file changed while you were typing")
    await expect(desk.text).to_contain_text("# mine")
    await desk.holds("main.tf", MAIN)


async def test_unsaved_text_outlives_the_sandbox_and_is_saved_on_resuming(desk, page):
    await cut_off(desk)
    await desk.append("# mine\n")
    await asyncio.to_thread(desk.student.ask, "DELETE")
    await expect(page.get_by_text("is saved when you resume")).to_be_visible()
    await page.reload()
    await expect(page.get_by_text("is saved when you resume")).to_be_visible()
    await reconnect(desk)
    await desk.press("Resume the lab")
    await expect(desk.state).to_have_text("Saved")
    await desk.holds("main.tf", MINE)
