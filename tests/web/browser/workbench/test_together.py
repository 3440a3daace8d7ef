"""Several terminals, and two tabs on one attempt."""

from playwright.async_api import expect

from tests.web.browser.accessibility import serious_findings


async def test_two_tabs_share_files_terminals_and_progress(desk, page):
    other = await desk.another_tab()
    await desk.append("# from the first tab\n")
    await expect(other.text).to_contain_text("# from the first tab")

    await desk.type("where=first")
    await desk.press("New terminal")
    await expect(desk.tab("Terminal 2")).to_have_attribute("aria-selected", "true")
    await expect(desk.keys).to_be_focused()
    await desk.type("echo in-${where:-second}; cat")
    await other.tab("Terminal 2").click()
    await other.shows("in-second")
    assert await serious_findings(page) == []

    await other.press("Close this terminal")
    await expect(other.dialog).to_contain_text("A command is running")
    await other.press("Close it")
    await expect(desk.tab("Terminal 2")).to_have_count(0)
    await desk.type("echo in-$where; echo done > answer.txt")
    await other.shows("in-first")
    await other.passes()


async def test_exit_closes_a_further_terminal_and_offers_another(desk, page):
    await desk.press("New terminal")
    await expect(desk.tab("Terminal 2")).to_have_attribute("aria-selected", "true")
    await desk.prompt()
    await desk.type("exit")
    await expect(desk.toast).to_contain_text("Terminal 2 closed, because its shell ended")
    await expect(desk.tab("Terminal 2")).to_have_count(0)
    await expect(desk.keys).to_be_focused()
    await desk.toast.get_by_role("button", name="New terminal").click()
    await expect(desk.tab("Terminal 2")).to_have_attribute("aria-selected", "true")
    await desk.prompt()

    await page.reload()
    await expect(desk.tab("Terminal 2")).to_be_visible()
    await desk.tab("Terminal").press("ArrowRight")
    await desk.prompt()
    await desk.press("Close this terminal")
    await expect(desk.tab("Terminal 2")).to_have_count(0)
