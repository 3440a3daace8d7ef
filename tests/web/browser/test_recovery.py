"""The ways on for a student who is stuck, or whose sandbox has gone."""

import re
import zipfile

import pytest
from playwright.async_api import expect

from tests.serving import serving
from tests.web.browser.accessibility import serious_findings
from tests.web.browser.lab import Lab
from tests.web.remains import LOCALSTACK, kill, running
from tests.web.student import LESSONS, s3

APPLY = "terraform apply -auto-approve"


@pytest.fixture(scope="module")
def shared_server(browser, tmp_path_factory):
    with serving(tmp_path_factory.mktemp("server"), LESSONS) as server:
        yield server


@pytest.fixture
async def stuck(lab, server):
    return await lab.start(server.url, "stuck")


async def confirm(lab, question, answer):
    await lab.press(question)
    await lab.page.get_by_role("dialog").get_by_role("button", name=answer, exact=True).click()


async def run(lab, command):
    """To its end, with success."""
    await lab.type(f"clear; {command}; echo ended-$?")
    await expect(lab.screen).to_contain_text(re.compile(r"ended-\d"))
    await expect(lab.screen).to_contain_text("ended-0", timeout=1000)
    await lab.type("clear")
    await expect(lab.screen).not_to_contain_text("ended-")


async def test_help_shows_in_every_tab_and_is_marked_in_the_stepper_and_summary(stuck, page):
    other = await page.context.new_page()
    await other.goto(page.url)
    await page.bring_to_front()
    await stuck.press("Show a hint")
    await expect(other.get_by_text("Hint 1 of 2")).to_be_visible()
    assert "second-hint" not in await other.content()
    await other.close()

    await confirm(stuck, "Show the solution", "Show it")
    await expect(page.locator(".solution")).to_contain_text('input = "solution-text"')
    assert await serious_findings(page) == []
    await run(stuck, f"""echo 'resource "terraform_data" "note" {{}}' > main.tf; {APPLY}""")
    await stuck.passes()
    await stuck.press("Next")
    await expect(
        stuck.button("Step 1, passed with the solution shown: Create a note")
    ).to_be_visible()

    await confirm(stuck, "Skip this step", "Skip it")
    await expect(stuck.heading("Answer")).to_be_focused()
    await expect(stuck.button("Step 2, skipped: Change it in place")).to_be_visible()
    await page.get_by_text("Your earlier files").click()
    async with page.expect_download() as downloading:
        await page.get_by_role("link", name="Before you skipped step 2").click()
    with zipfile.ZipFile(await (await downloading.value).path()) as archive:
        assert archive.read("lab/main.tf") == b'resource "terraform_data" "note" {}\n'

    await confirm(stuck, "Skip this step", "Skip it")
    await expect(stuck.verdict).to_have_text("Step skipped")
    await stuck.press("Finish")
    await expect(page.locator(".achievements li")).to_have_text(
        ["Create a note1 hintSolution shown", "Change it in placeSkipped", "AnswerSkipped"]
    )
    assert await serious_findings(page) == []
    await page.goto(page.url.partition("/attempts/")[0])
    await expect(page.locator(".stop.finished .badge")).to_have_text("Finished, 2 steps skipped")


async def test_a_failure_that_cannot_be_undone_offers_a_restart_in_the_verdict(stuck, page):
    await confirm(stuck, "Skip this step", "Skip it")
    await expect(stuck.heading("Change it in place")).to_be_visible()
    await run(stuck, "cp terraform.tfstate /tmp/before; rm terraform.tfstate")
    await expect(stuck.verdict).to_contain_text("The state is lost")
    assert await serious_findings(page) == []
    await stuck.verdict.get_by_role("button", name="Restart this step").click()
    await stuck.press("Restart")
    await expect(stuck.toast).to_contain_text("back as it was")
    await expect(stuck.verdict).not_to_contain_text("lost")
    await run(stuck, "cmp terraform.tfstate /tmp/before")


async def test_lack_of_memory_and_a_dead_cloud_are_explained_with_a_way_on(stuck, page, server):
    await run(stuck, f"echo mine > draft; {s3('PUT', 'kept')}")
    await stuck.type("printf -v hoard %900000000s")
    notice = page.locator(".mishap")
    await expect(notice).to_contain_text("ran out of memory")
    await notice.get_by_role("button", name="Restart the sandbox").click()
    await stuck.press("Restart it")
    await expect(notice).to_be_empty()
    await stuck.prompt()
    await run(stuck, "grep mine draft")

    [sandbox] = server.sandboxes().values()
    kill(running(sandbox, LOCALSTACK))
    await expect(page.get_by_text("LocalStack, your practice cloud, was killed")).to_be_visible()
    deleted = page.get_by_text("this lab and its files are deleted on")
    await expect(deleted).to_contain_text(re.compile(r"\b20\d\d\b"))
    await expect(stuck.button("Restart this step")).to_be_enabled()
    await stuck.press("Resume the lab")
    await stuck.prompt()
    await run(stuck, f"grep mine draft && {s3('GET', 'kept')}")


async def test_after_expiry_plan_says_what_it_said_and_faults_still_strike(page, tmp_path):
    with serving(tmp_path, LESSONS, idle_ttl="15s") as server:
        lab = await Lab(page).start(server.url, "pending")
        enabled = "<VersioningConfiguration><Status>Enabled</Status></VersioningConfiguration>"
        drift = f"{s3('PUT', 'first?versioning')} -H Content-Type:text/xml -d '{enabled}'"
        await run(lab, f"{drift} && sed -i s/before/after/ main.tf")
        await run(
            lab, "terraform plan -no-color > said; terraform plan -refresh-only -no-color >> said"
        )
        await run(lab, "grep -q '1 to add, 1 to change' said && grep -q 'has changed' said")

        await expect(page.get_by_text("stood idle")).to_be_visible()
        await lab.press("Resume the lab")
        await lab.prompt()
        await run(
            lab, "terraform plan -no-color > says; terraform plan -refresh-only -no-color >> says"
        )
        await run(lab, f"diff said says && {APPLY} 2>&1 | grep -q TooManyBuckets")
        await page.close()
