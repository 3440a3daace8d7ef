"""Panes, themes, tablets, the keyboard and the weight of the page."""

import re

import pytest
from playwright.async_api import expect

from tests.web.browser.accessibility import serious_findings
from tests.web.browser.lab import OTHER_HOST
from tests.web.browser.workbench.desk import MAIN, Desk

FIRST_LOAD = 400_000


async def centre(locator):
    box = await locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


async def background(page, selector):
    return await page.locator(selector).evaluate("(it) => getComputedStyle(it).backgroundColor")


async def test_panes_are_resized_by_mouse_touch_and_keys_and_stay_so(desk, page):
    lesson, panels = desk.splitter("the lesson"), desk.splitter("the terminal")
    await page.mouse.move(*await centre(lesson))
    await page.mouse.down()
    await page.mouse.move(640, 300)
    await page.mouse.up()
    await expect(lesson).to_have_attribute("aria-valuenow", "50")
    await lesson.press("ArrowLeft")

    rows = len(await desk.rows())
    x, y = await centre(panels)
    session = await page.context.new_cdp_session(page)
    for kind, points in ("Start", [y]), ("Move", [y - 50]), ("Move", [y - 150]), ("End", []):
        touches = [{"x": x, "y": each} for each in points]
        await session.send(
            "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches}
        )
    await expect(panels).to_have_attribute("aria-valuenow", re.compile("^3[23]$"))
    await expect(desk.screen.locator("> div")).not_to_have_count(rows)

    await page.reload()
    await desk.connected()
    assert (await centre(lesson))[0] == pytest.approx(1280 * 0.47, abs=2)
    assert (await centre(panels))[1] == pytest.approx(y - 150, abs=2)


async def test_right_to_left_mirrors_the_panes_but_not_the_code(desk, page):
    await page.evaluate("document.documentElement.dir = 'rtl'")
    lesson = desk.splitter("the lesson")
    x, y = await centre(lesson)
    assert (await centre(page.locator(".guide")))[0] > x > (await centre(desk.text))[0]
    await page.mouse.move(x, y)
    await page.mouse.down()
    await page.mouse.move(896, y)
    await page.mouse.up()
    await lesson.press("ArrowLeft")
    assert (await centre(lesson))[0] == pytest.approx(1280 * 0.67, abs=2)
    await expect(desk.text).to_have_css("direction", "ltr")
    await expect(desk.screen).to_have_css("direction", "ltr")


async def test_the_theme_is_remembered_on_every_page_before_it_is_drawn(desk, page):
    light = await background(page, ".panels")
    await page.get_by_role("radio", name="Dark").check()
    dark = await background(page, ".panels")
    assert dark != light
    assert await serious_findings(page) == []
    await page.get_by_role("radio", name="Same as the system").check()
    assert await background(page, ".panels") == light
    await page.emulate_media(color_scheme="dark")
    assert await background(page, ".panels") == dark

    await page.get_by_role("radio", name="Light").check()
    await page.goto(desk.student.server.url)
    await expect(page.get_by_role("radio", name="Light")).to_be_checked()
    await page.route("**/main-*.js", lambda route: route.fulfill(content_type="text/javascript"))
    await page.reload()
    await expect(page.locator("html")).to_have_css("color-scheme", "light")


async def test_lesson_editor_and_terminal_all_fit_a_laptop_and_a_tablet(desk, page):
    for width, height in (1280, 720), (820, 1180), (1180, 820):
        await page.set_viewport_size({"width": width, "height": height})
        side = "vertical" if width > height else "horizontal"
        await expect(desk.splitter("the lesson")).to_have_attribute("aria-orientation", side)
        for name in "Check", "Format", "End the lab", "New terminal", "Keys":
            await expect(desk.button(name)).to_be_in_viewport(ratio=0.99)
        await expect(desk.screen).to_be_in_viewport(ratio=0.99)
        assert (await page.locator(".sheet").bounding_box())["height"] > 250
        assert len(await desk.rows()) >= 12
        assert await page.evaluate("document.documentElement.scrollWidth") == width
    await page.set_viewport_size({"width": 820, "height": 1180})
    assert await serious_findings(page) == []


async def test_the_editor_is_reached_used_and_left_by_keyboard(desk, page):
    desk.student.save("z.tf", "")
    await expect(desk.row("z.tf")).to_be_visible()
    await page.keyboard.press("Control+Shift+Backquote")
    await expect(desk.text).to_be_focused()
    await page.keyboard.press("Tab")
    await desk.holds("main.tf", f"  {MAIN}")
    await page.keyboard.press("Escape")
    await page.keyboard.press("Shift+Tab")
    await expect(desk.button("Format")).to_be_focused()
    for _ in "close", "file", "splitter", "tree":
        await page.keyboard.press("Shift+Tab")
    await expect(desk.row("main.tf")).to_be_focused()
    await page.keyboard.press("ArrowDown")
    await page.keyboard.press("Enter")
    await expect(desk.text).to_be_focused()
    await page.keyboard.type("# z")
    await page.keyboard.press("Control+Backquote")
    await page.keyboard.type("echo read $(cat z.tf)\n")
    await desk.shows("read # z")


async def first_load(student, page, **where):
    """The page's requests, which go on being added, and the bytes that they have brought."""
    requests = []
    page.on("request", lambda request: requests.append(request))
    await Desk(page, student).sit(**where)
    await page.evaluate("document.fonts.ready.then(() => null)")
    sizes = [await request.sizes() for request in requests]
    weight = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)
    print(f"{weight} bytes")
    return requests, weight


async def test_the_first_load_is_light_and_all_from_this_server(student, page):
    """Over plain HTTP a browser takes gzip alone, which is the heavier."""
    url = student.server.url.replace("127.0.0.1", OTHER_HOST)
    requests, weight = await first_load(student, page, url=url)
    assert 100_000 < weight < FIRST_LOAD

    for name in "Plan", "Graph", "Cloud calls":
        async with page.expect_request("**/assets/*.js"):
            await page.get_by_role("tab", name=name).click()
    assert [each.url for each in requests if not each.url.startswith(url)] == []


@pytest.mark.parametrize("language", ["ru", "pl", "ar"])
async def test_the_first_load_is_light_in_every_language(student, page, language):
    url = student.server.url.replace("127.0.0.1", OTHER_HOST)
    await page.context.add_cookies([{"name": "planlab_language", "value": language, "url": url}])
    _, weight = await first_load(student, page, url=url)
    await expect(page.locator("html")).to_have_attribute("lang", language)
    assert 100_000 < weight < FIRST_LOAD
