"""From a platform's page, in a frame that gets no cookies, through to a score in its gradebook."""

import asyncio

import pytest
from playwright.async_api import async_playwright, expect

from tests.serving import until
from tests.web.browser.accessibility import serious_findings
from tests.web.browser.lab import TIMEOUT_MS, Lab
from tests.web.lti.platform import Visit
from tests.web.teaching.school import PASSWORD
from web.frontend import bundle

FLAGS = [
    "--disable-gpu",
    "--no-proxy-server",
    "--host-resolver-rules=MAP localhost 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--test-third-party-cookie-phaseout",
]
KEEPS_A_COOKIE = """() => {
    document.cookie = "trial=1; SameSite=None; Secure";
    return document.cookie.includes("trial");
}"""


@pytest.fixture
async def wary_browser(chromium):
    bundle.build()
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=FLAGS)
        yield browser
        await browser.close()


async def open_from_frame(browser, platform, visit):
    """The platform's frame, and the window that it opens."""
    context = await browser.new_context(viewport={"width": 1280, "height": 720})
    context.set_default_timeout(TIMEOUT_MS)
    page = await context.new_page()
    platform.visits.append(visit)
    await page.goto(f"{platform.url}/course")
    frame = page.frame_locator("iframe")
    assert not await frame.locator("main").evaluate(KEEPS_A_COOKIE)
    async with context.expect_page() as opened:
        await frame.get_by_role("link", name="Open in a new window").click()
    return frame, Lab(await opened.value)


async def test_a_lesson_is_picked_launched_and_scored(wary_browser, admin, platform):
    teacher = admin.colleague()
    frame, desk = await open_from_frame(wary_browser, platform, Visit("framed", "t", "Instructor"))
    await desk.page.get_by_label("User name").fill(teacher.username)
    await desk.page.get_by_label("Password").fill(PASSWORD)
    await desk.press("Sign in")
    await desk.press("Link the course")
    await desk.page.get_by_label("Lesson", exact=True).select_option(label="Homework")
    assert await serious_findings(desk.page) == []
    await desk.press("Add to the course")
    await expect(frame.get_by_text("Added Homework")).to_be_visible()

    link = platform.links[-1]
    _, lab = await open_from_frame(wary_browser, platform, Visit("framed", "ada", link=link))
    await lab.prompt()
    await lab.type("touch one")
    await lab.passes()
    (grade,) = await asyncio.to_thread(until, lambda: platform.grades(link, "ada"))
    assert (grade["scoreGiven"], grade["scoreMaximum"]) == (1, 3.5)
    await lab.page.request.delete(lab.page.url.replace("/attempts/", "/api/v1/attempts/"))
