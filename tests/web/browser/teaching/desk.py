"""The pages of a class, as its instructor and its students use them."""

from playwright.async_api import expect

from tests.web.browser.lab import Lab


class Desk(Lab):
    def __init__(self, page):
        super().__init__(page)
        self.dialog = page.locator("dialog[open]").last

    async def sign_in(self, course):
        cookie = {"name": "planlab_staff", "value": course.session, "url": course.server.url}
        await self.page.context.add_cookies([cookie])
        await self.page.goto(f"{course.server.url}/teach/classes/{course.id}")

    def row(self, name):
        return self.page.get_by_role("row").filter(
            has=self.page.get_by_role("rowheader", name=name, exact=True)
        )

    async def tab(self, name):
        await self.page.get_by_role("navigation").get_by_role("link", name=name, exact=True).click()

    async def fill(self, fields, within=None):
        for label, value in fields.items():
            field = (within or self.page).get_by_label(label, exact=True)
            await (field.select_option(**value) if isinstance(value, dict) else field.fill(value))

    async def submit(self, opener, action, fields=None):
        """Open a dialog, fill it in, and see it accepted."""
        before = await self.page.locator("dialog[open]").count()
        await self.press(opener)
        await self.fill(fields or {}, self.dialog)
        await self.dialog.get_by_role("button", name=action, exact=True).click()
        await expect(self.page.locator("dialog[open]")).to_have_count(before)

    async def close(self):
        await self.dialog.get_by_role("button", name="Close", exact=True).click()

    async def downloaded(self, click):
        async with self.page.expect_download() as download:
            await click
        return (await (await download.value).path()).read_text("utf-8-sig")

    async def start_assignment(self):
        await self.press("Start the lab")
        await self.prompt()
