"""Copying and running the code in a lesson's text."""

import re

import pytest
from playwright.async_api import expect

from tests.web.browser.lab import OTHER_HOST


async def test_run_presses_enter_and_sets_aside_what_was_half_typed(shell, page):
    await page.keyboard.type("echo half-typed")
    await page.keyboard.press("ArrowLeft")
    await shell.click_run("simple")
    await shell.shows("simple-42")
    await expect(shell.screen).not_to_contain_text("half")
    await expect(shell.keys).to_be_focused()
    await expect(shell.block("to copy").get_by_role("button")).to_have_text(["Copy"])


async def test_run_keeps_the_tabs_and_blank_lines_of_a_heredoc(shell):
    await shell.click_run("EOF")
    await shell.shows("^Ione")
    await shell.prompt()
    rows = await shell.rows()
    start = rows.index("^Ione^Itwo!")
    assert rows[start + 1 : start + 3] == ["", "три"]


async def test_run_types_into_nothing_but_the_shells_own_prompt(shell, page):
    async def declined(reason):
        await shell.click_run("simple")
        await expect(shell.toast).to_contain_text(reason)
        await expect(shell.screen).not_to_contain_text("simple")
        await shell.press("Dismiss")
        await shell.keys.focus()

    await shell.type("nano")
    await shell.shows("GNU nano")
    await declined("an editor or viewer is open")
    await page.keyboard.press("Control+x")
    await shell.prompt()

    await shell.type("echo 'unclosed")
    await shell.shows(re.compile(r">\s*$"))
    await declined("the terminal is busy")
    await page.keyboard.press("Control+c")
    await shell.prompt()

    await shell.type("read -p 'Enter a value: '; echo got-${#REPLY}")
    await declined("the terminal is busy")
    await shell.click_run("simple")
    await shell.press("Type it anyway")
    await shell.shows(f"got-{len('echo simple-$((6*7))')}")


async def test_run_waits_for_a_quick_command_to_end(shell):
    await shell.click_run("slow")
    await shell.click_run("simple")
    await shell.shows(re.compile(r"slow-4.*\$ echo simple.*simple-42"))


@pytest.mark.parametrize("host", ["127.0.0.1", OTHER_HOST])
async def test_code_is_copied_with_or_without_a_secure_origin(lab, page, server, host):
    async def pasted():
        await expect(lab.toast).to_have_text("Copied")
        await lab.press("Dismiss")
        await page.keyboard.press("Control+v")
        await page.keyboard.press("Enter")

    await lab.start(server.url.replace("127.0.0.1", host), "shell")
    assert await page.evaluate("isSecureContext") == (host != OTHER_HOST)

    await page.get_by_text("echo inline").click()
    await pasted()
    await lab.shows("inline-2")
    await lab.block("EOF").get_by_role("button", name="Copy").click()
    await pasted()
    await lab.shows("^Ione^Itwo!")
