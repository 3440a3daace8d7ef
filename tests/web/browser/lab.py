"""The lesson page, as a student uses it."""

import re
from pathlib import Path

from playwright.async_api import expect

LESSONS = Path(__file__).parent / "lessons"
TIMEOUT_MS = 180_000
"""Enough for a check with the AWS provider on a machine that is busy with other tests."""
OTHER_HOST = "labs.test"
"""The browser takes this for the loopback address, but not for a secure origin."""

expect.set_options(timeout=TIMEOUT_MS)


class Lab:
    def __init__(self, page):
        self.page = page
        self.screen = page.locator(".xterm-rows:visible")
        self.keys = page.get_by_role("textbox", name="Terminal.")
        self.verdict = page.get_by_role("status", name="Verdict")
        self.toast = page.locator(".toast")
        self.timer = page.get_by_role("timer")

    async def begin(self, url, lesson):
        await self.page.goto(f"{url}/lessons/{lesson}")
        await self.press("Start the lab")

    async def start(self, url, lesson):
        await self.begin(url, lesson)
        await self.prompt()
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def heading(self, name):
        return self.page.get_by_role("heading", name=name, exact=True)

    def block(self, text):
        return self.page.locator(".code-block", has_text=text)

    async def press(self, name):
        await self.button(name).click()

    async def click_run(self, text):
        await self.block(text).get_by_role("button", name="Run").click()

    async def connected(self):
        await expect(self.page.locator(".terminal-host:visible")).to_have_attribute(
            "data-status", "live"
        )

    async def prompt(self):
        """Wait until the last thing on the screen is the shell's prompt."""
        await self.connected()
        await expect(self.screen).to_have_text(re.compile(r"\$\s*$"))

    async def type(self, text):
        """Press a key for each character, and then Enter."""
        await self.keys.focus()
        await self.page.keyboard.type(f"{text}\n")

    async def shows(self, text):
        await expect(self.screen).to_contain_text(text)

    async def rows(self):
        rows = await self.screen.locator("> div").all_text_contents()
        return [row.replace("\xa0", " ").rstrip() for row in rows]

    async def passes(self):
        await expect(self.verdict).to_contain_text("Step passed")
