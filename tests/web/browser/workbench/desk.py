"""The workbench, as a student uses it."""

import asyncio

from playwright.async_api import expect

from tests.serving import until
from tests.web.browser.lab import Lab

MAIN = 'resource "random_pet" "name" {\n  length = 2\n}\n'


class Desk(Lab):
    """A page on `student`'s attempt."""

    def __init__(self, page, student):
        super().__init__(page)
        self.student = student
        self.text = page.locator(".cm-content:visible")
        self.state = page.locator(".save-state")
        self.notice = page.locator(".file-pane:visible .notice")
        self.problems = page.get_by_role("list", name="Problems")
        self.dialog = page.get_by_role("dialog")

    async def sit(self, url=None):
        url = url or self.student.server.url
        name, value = self.student.cookie["Cookie"].split("=")
        await self.page.context.add_cookies([{"name": name, "value": value, "url": url}])
        await self.page.goto(f"{url}/attempts/{self.student.id}")
        await self.prompt()
        await expect(self.text).to_be_visible()
        return self

    async def another_tab(self):
        return await Desk(await self.page.context.new_page(), self.student).sit()

    def row(self, name):
        return self.page.get_by_role("treeitem", name=name, exact=True)

    def tab(self, name):
        return self.page.get_by_role("tab", name=name, exact=True)

    def splitter(self, name):
        return self.page.get_by_role("separator", name=name)

    async def open(self, name):
        await self.row(name).click()
        await expect(self.text).to_have_accessible_name(
            f"Text of {name}. Press Escape, then Tab, to leave it."
        )

    async def append(self, text):
        await self.text.press("Control+End")
        await self.page.keyboard.insert_text(text)

    async def name(self, button, path):
        await self.press(button)
        await self.dialog.get_by_label("Path").fill(path)
        await self.page.keyboard.press("Enter")

    async def elsewhere(self, command):
        """Run a command in the sandbox without touching the page."""
        await asyncio.to_thread(self.student.run, command)

    async def holds(self, path, content):
        """Wait until the sandbox's file has exactly these bytes, or, for None, is gone."""
        wanted = content.encode() if isinstance(content, str) else content
        try:
            await asyncio.to_thread(until, lambda: self.student.read(path) == wanted)
        except AssertionError:
            assert self.student.read(path) == wanted

    async def delay_saves(self):
        """Hold back each save until the event that this gives is set."""
        released = asyncio.Event()

        async def hold(route):
            if route.request.method == "PUT":
                await released.wait()
            await route.continue_()

        await self.page.route("**/files/**", hold)
        return released
