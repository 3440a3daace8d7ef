"""Verdicts, hints, actions, quizzes and the way through a lesson."""

import json

import pytest
from playwright.async_api import expect

from tests.web.browser.lab import Lab


@pytest.fixture
async def tour(lab, server):
    return await lab.start(server.url, "tour")


async def pass_first_step(tour):
    await tour.type("echo hello > greeting.txt")
    await tour.passes()


async def reach_the_actions(tour):
    await pass_first_step(tour)
    await tour.press("Next")
    await expect(tour.heading("Read this")).to_be_visible()
    await expect(tour.button("Check")).to_have_count(0)
    await tour.press("Next")


async def test_an_automatic_failure_is_calm_and_a_pass_waits_for_next(tour, page):
    await tour.type("echo goodbye > greeting.txt")
    await expect(tour.verdict).to_contain_text("goodbye")
    await expect(tour.verdict).to_contain_text("hello")
    await expect(tour.verdict).to_contain_text("Still to do")
    await tour.press("Check")
    await expect(tour.verdict).to_contain_text("Not right yet")

    await pass_first_step(tour)
    await expect(tour.verdict).to_contain_text("That is a fine greeting.")
    await page.reload()
    await tour.passes()
    await expect(tour.heading("Write a greeting")).to_be_visible()


async def test_a_check_during_an_apply_is_busy(lab, server):
    await lab.start(server.url, "locking")
    await lab.type("terraform apply")
    await lab.shows("Enter a value:")
    await lab.press("Check")
    await expect(lab.verdict).to_contain_text("Waiting for your command to end")
    await lab.type("yes")
    await lab.passes()


async def test_an_error_is_shown_as_our_fault(lab, page, server):
    def spoil(socket):
        def relay(text):
            frame = json.loads(text)
            if result := frame.get("attempt", {}).get("result"):
                result["verdict"] = "error"
            socket.send(json.dumps(frame))

        socket.connect_to_server().on_message(relay)

    await page.route_web_socket("**/updates", spoil)
    await lab.start(server.url, "tour")
    await lab.type("echo goodbye > greeting.txt")
    await expect(lab.verdict).to_contain_text("our fault, not yours")


async def test_hints_come_one_at_a_time_and_stay_after_a_reload(tour, page):
    hints = page.locator(".hints .prose")
    await expect(hints).to_have_count(0)
    await tour.press("Show a hint")
    await expect(hints).to_have_text(["Use echo."])
    await page.reload()
    await tour.press("Show another hint")
    await expect(hints).to_have_text(["Use echo.", "Redirect it with >."])
    await expect(tour.button("Show another hint")).to_have_count(0)


async def test_earlier_steps_can_be_read_again_and_other_tabs_follow(tour, page):
    other = Lab(await page.context.new_page())
    await other.page.goto(page.url)
    await page.bring_to_front()
    await reach_the_actions(tour)
    await expect(other.heading("Press the button")).to_be_visible()
    await expect(tour.button("Step 4: Answer three questions")).to_be_disabled()

    await tour.press("Step 1, passed: Write a greeting")
    await expect(page.get_by_text("That is a fine greeting.")).to_be_visible()
    await expect(page.get_by_role("link", name="manual")).to_have_attribute("target", "_blank")
    await expect(tour.button("Check")).to_have_count(0)
    await tour.press("Back to step 3")
    await expect(tour.button("Check")).to_be_visible()


async def test_restarting_a_step_asks_first_and_then_undoes_it(tour, page):
    await tour.type("echo spoilt > greeting.txt")
    await expect(tour.verdict).to_contain_text("spoilt")
    await tour.press("Restart this step")
    await tour.press("Cancel")
    await tour.type("echo first:$(cat greeting.txt)")
    await tour.shows("first:spoilt")

    await tour.press("Restart this step")
    await tour.press("Restart")
    await expect(tour.toast).to_contain_text("back as it was")
    await expect(tour.verdict).not_to_contain_text("spoilt")
    await tour.prompt()
    await tour.type("echo second:$(cat greeting.txt)")
    await tour.shows("second:nothing yet")


async def test_actions_and_quizzes_lead_to_the_summary(tour, page, tolerated):
    tolerated.append("status of 502")
    await reach_the_actions(tour)
    await tour.press("Break something")
    await expect(tour.toast).to_be_visible()
    await expect(tour.toast).not_to_contain_text("Done")
    await tour.press("Call the colleague")
    await expect(tour.toast).to_have_text("Done: Call the colleague")
    await tour.passes()
    await tour.press("Next")

    mark = page.get_by_role("group", name="Which mark")
    await mark.get_by_text("-/+").click()
    await mark.get_by_role("button", name="Answer").click()
    await expect(tour.verdict).to_contain_text("Not right yet")
    await page.reload()
    await expect(mark.get_by_role("radio", name="-/+")).to_be_checked()

    await mark.get_by_role("radio", name="~").check()
    for option in "plan", "apply", "validate", "apply":
        await page.get_by_role("checkbox", name=option).click()
    await page.get_by_role("textbox", name="Which exit code").press_sequentially("2")
    await tour.press("Check")
    await tour.passes()
    await expect(mark.get_by_role("radio", name="~")).to_be_disabled()

    await tour.press("Finish")
    await expect(page.get_by_text("You have seen every kind of step.")).to_be_visible()
    await page.reload()
    await expect(tour.heading("You finished the lesson")).to_be_visible()


async def test_markup_in_a_lesson_a_file_or_a_message_stays_text(lab, page, server):
    markup = "<img src=x onerror=alert(1)><b>bold</b>"

    async def stays_text(times):
        await expect(page.get_by_text(markup)).to_have_count(times)
        await expect(page.locator("img, b:text('bold'), [href^=javascript]")).to_have_count(0)

    await page.goto(server.url)
    await stays_text(2)
    await page.get_by_role("link", name=markup).click()
    await stays_text(4)
    await lab.press("Start the lab")
    await lab.prompt()
    await lab.press("Show a hint")
    await lab.press("Check")
    await expect(lab.verdict).to_contain_text(markup)
    await stays_text(8)

    await lab.type(f"echo '{markup}' > answer.txt; clear")
    await expect(lab.verdict).to_contain_text("Still to do")
    await stays_text(8)
