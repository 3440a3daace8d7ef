"""Shortcuts in the terminal, and the lesson page without a mouse."""

import re

import pytest
from playwright.async_api import expect

ALT, CONTROL = 1, 2


async def press_on_layout(page, modifiers, key, code, key_code=0):
    """Playwright's own keyboard knows the US layout alone."""
    session = await page.context.new_cdp_session(page)
    event = {"modifiers": modifiers, "key": key, "code": code, "windowsVirtualKeyCode": key_code}
    for kind in "rawKeyDown", "keyUp":
        await session.send("Input.dispatchKeyEvent", event | {"type": kind})


@pytest.fixture
async def echoing(shell):
    """A terminal that shows each control key as `^C` does."""
    await shell.type("stty raw -echo; echo raw-$((1+1)); cat -v")
    await shell.shows("raw-2")
    return shell


async def test_shortcuts_go_by_place_in_other_scripts_and_by_label_in_latin(echoing, page):
    await press_on_layout(page, CONTROL, "\N{CYRILLIC SMALL LETTER ES}", "KeyC")
    await press_on_layout(page, CONTROL, "ч", "KeyX")
    await press_on_layout(page, CONTROL, "\N{ARABIC LETTER KHAH}", "KeyO")
    await press_on_layout(page, ALT, "и", "KeyB")
    await press_on_layout(page, CONTROL | ALT, "ц", "KeyW")
    await press_on_layout(page, CONTROL, "a", "KeyQ", ord("A"))  # AZERTY
    await echoing.shows("^C^X^O^[b^W^A")


async def test_ctrl_w_asks_before_it_closes_the_tab_and_can_be_sent_instead(echoing, page):
    await page.keyboard.down("Control")
    async with page.expect_event("dialog") as asking:
        await page.close(run_before_unload=True)
    dialog = await asking.value
    assert dialog.type == "beforeunload"
    await dialog.dismiss()
    await page.keyboard.up("Control")

    await echoing.press("Send Ctrl+W")
    await echoing.press("Ctrl+W")
    await page.keyboard.press("Control+Alt+w")
    await echoing.shows("^W^W^W")

    page.on("dialog", lambda dialog: pytest.fail("A plain reload was questioned"))
    await page.reload()
    await echoing.shows("^W^W^W")


async def test_ctrl_c_copies_a_selection_and_otherwise_interrupts(shell, page):
    await shell.type("clear; echo word$((40+2)); cat")
    await shell.shows(re.compile(r"^word42"))
    await page.locator(".xterm-screen").dblclick(position={"x": 15, "y": 8})
    await page.keyboard.press("Control+c")
    await expect(shell.toast).to_have_text("Copied")
    await page.keyboard.press("Control+v")
    await page.keyboard.press("Enter")
    await shell.shows(re.compile(r"(word42\s*){3}$"))
    await page.keyboard.press("Control+c")
    await shell.prompt()


async def test_a_step_can_be_done_without_a_mouse(lab, page, server):
    await lab.start(server.url, "tour")
    await expect(lab.keys).to_be_focused()
    await page.keyboard.press("Shift+Tab")
    await expect(lab.button("Keys")).to_be_focused()
    await page.keyboard.press("Enter")
    await expect(page.get_by_role("dialog")).to_contain_text("Leave the terminal")
    await page.keyboard.press("Escape")
    await expect(lab.button("Keys")).to_be_focused()

    await page.keyboard.press("Control+Backquote")
    await page.keyboard.type("echo hello > gree\t\n")
    await lab.passes()
    await press_on_layout(page, CONTROL, "ё", "Backquote")
    await expect(lab.heading("Write a greeting")).to_be_focused()
    await page.keyboard.press("Tab")
    await page.keyboard.press("Tab")
    await expect(lab.button("Next")).to_be_focused()
    await page.keyboard.press("Enter")
    await expect(lab.heading("Read this")).to_be_focused()


async def test_typing_after_a_click_on_a_button_goes_to_the_terminal(shell, page):
    await shell.press("Check")
    await page.keyboard.type("echo typed-$((4+4))\n")
    await shell.shows("typed-8")
