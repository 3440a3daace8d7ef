"""The page in each language, and Arabic from right to left."""

import re

from playwright.async_api import expect

from tests.web.browser.accessibility import serious_findings

SCRIPTS = {"ru": "[\u0430-\u044f]", "pl": "Sprawdź|Nie ", "ar": "[\u0627-\u064a]"}
DIRECTION = "element => getComputedStyle(element).direction"


async def test_a_student_changes_language_in_the_middle_of_a_step(lab, server, page):
    await lab.start(server.url, "tour")
    await lab.press("Check")
    await expect(lab.verdict).to_contain_text("does not hold what this step needs")
    check, verdict = page.locator(".step-bar .primary"), page.locator(".step-bar .message").first

    for language, letters in SCRIPTS.items():
        await page.locator(".language-menu select").select_option(language)
        await expect(page.locator("html")).to_have_attribute("lang", language)
        await expect(check).to_have_text(re.compile(letters))
        await expect(verdict).to_contain_text("greeting.txt")
        await expect(verdict).not_to_contain_text("this step needs")

    await lab.prompt()
    guide = await page.locator(".guide").bounding_box()
    assert guide["x"] > (await page.locator(".workbench").bounding_box())["x"]
    assert await verdict.evaluate(DIRECTION) == "rtl"
    for code in verdict.locator("code").first, lab.screen, page.locator(".cm-content"):
        assert await code.evaluate(DIRECTION) == "ltr"
    # The lesson has no Arabic text, so its English still reads from the left.
    assert await page.get_by_text("has more").evaluate(DIRECTION) == "ltr"
    assert await serious_findings(page) == []


async def test_the_browsers_own_language_is_the_default(browser, server):
    async with await browser.new_context(locale="pl-PL") as context:
        page = await context.new_page()
        await page.goto(server.url)
        await expect(page.locator("html")).to_have_attribute("lang", "pl")
        await expect(page.get_by_role("heading", level=1)).not_to_contain_text("Learn")
