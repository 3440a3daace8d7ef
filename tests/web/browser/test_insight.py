"""The plan view, the graph and the cloud calls, on the page."""

import itertools
import re

import pytest
from playwright.async_api import expect

from tests.serving import serving
from tests.web.browser.accessibility import serious_findings
from tests.web.insight.bench import APPLY, LESSONS

MARKUP = "<img src=x onerror=alert(1)>"
CHANGED = f"""
resource "aws_s3_bucket" "logs" {{
  bucket = "renamed"
  tags   = {{ env = "{MARKUP}" }}
}}
resource "terraform_data" "note" {{
  for_each = toset(["{MARKUP}"])
  input    = {{ code = sensitive("open-sesame"), of = aws_s3_bucket.logs.arn }}
}}
output "arn" {{ value = aws_s3_bucket.logs.arn }}
"""
TEAM = """
variable "network" {}
resource "random_id" "name" { byte_length = 2 }
resource "terraform_data" "queue" { input = [var.network, random_id.name.hex] }
resource "terraform_data" "worker" {
  count = 8
  input = terraform_data.queue.id
}
output "queue" { value = terraform_data.queue.id }
"""
MANY = """
resource "terraform_data" "network" {}
resource "random_integer" "subnet" {
  count   = 12
  min     = 1
  max     = 99
  keepers = { network = terraform_data.network.id }
}
module "team" {
  source   = "./team"
  for_each = toset(["red", "blue", "green", "gold", "grey", "pink", "teal", "plum"])
  network  = random_integer.subnet[0].id
}
resource "random_uuid" "alarm" {
  count   = 47
  keepers = { queue = module.team["red"].queue }
}
""" + "".join(
    f'resource "random_pet" "user_{n}" {{ keepers = {{ on = terraform_data.network.id }} }}\n'
    for n in range(60)
)
_markers = itertools.count()


@pytest.fixture(scope="module")
def shared_server(browser, tmp_path_factory):
    with serving(tmp_path_factory.mktemp("server"), LESSONS) as server:
        yield server


async def save(page, name, text):
    files = page.url.replace("/attempts/", "/api/v1/attempts/") + "/files"
    assert (await page.request.put(f"{files}/{name}", data=text)).ok


async def run(lab, command):
    marker = next(_markers)
    await lab.type(f"{command}; echo ended-$(({marker}))")
    await lab.shows(f"ended-{marker}")


async def open_panel(page, name):
    await page.get_by_role("tab", name=name, exact=True).click()
    return page.get_by_role("tabpanel", name=name, exact=True)


async def is_sound(page, panel):
    assert await panel.locator("img").count() == 0
    assert "sesame" not in await panel.inner_html()
    for scheme in "dark", "light":
        await page.emulate_media(color_scheme=scheme)
        assert await serious_findings(page) == []


async def test_a_change_is_followed_through_all_three_panels(lab, page, server):
    await lab.start(server.url, "cloud")
    calls = await open_panel(page, "Cloud calls")
    await expect(calls).to_contain_text("No cloud calls yet")
    plan = await open_panel(page, "Plan")
    await expect(plan).to_contain_text("No plan yet")

    await save(page, "main.tf", CHANGED)
    await run(lab, "terraform plan -detailed-exitcode")
    await expect(plan).to_contain_text("Applying this plan would lose data")
    await expect(plan.get_by_role("row", name="forces replacement")).to_contain_text(
        re.compile('bucket.*"logs".*"renamed"')
    )
    for words in MARKUP, "Unknown until apply:", "(sensitive value)", "Outputs", "1 to destroy":
        await expect(plan).to_contain_text(words)
    await plan.get_by_text("2 is not an error").click()
    await expect(plan.get_by_role("row", name="Changes to make")).to_contain_text("2 (yours)")
    await is_sound(page, plan)

    graph = await open_panel(page, "Graph")
    await graph.get_by_role("button", name="aws_s3_bucket.logs Replace").click()
    await expect(graph.get_by_role("complementary")).to_contain_text("ConfigurationDiffers")
    await graph.get_by_role("complementary").get_by_role("button", name="note").click()
    await expect(graph.get_by_role("heading", name=MARKUP)).to_be_visible()
    await is_sound(page, graph)

    await open_panel(page, "Plan")
    await save(page, "main.tf", 'resource "aws_s3_bucket" "logs" { bucket = "logs" }')
    await expect(plan).to_contain_text("The configuration has been edited since.")
    await save(page, "main.tf", CHANGED.replace("renamed", "logs").replace(MARKUP, "prod", 1))
    await lab.type("terraform apply")
    await expect(plan.get_by_role("status")).to_have_text("Waiting for your yes")
    await expect(plan.get_by_role("row", name="env")).to_contain_text('"dev""prod"')

    await open_panel(page, "Cloud calls")
    await expect(calls).to_contain_text("terraform apply")
    await lab.type("yes")
    await lab.shows("Apply complete")
    await expect(calls.get_by_role("listitem")).to_have_text(re.compile("PutBucketTagging"))
    await run(lab, f"aws s3api put-object --bucket absent --key '{MARKUP}'")
    failed = calls.locator("details", has_text="aws s3api put-object")
    await expect(failed).to_contain_text(f"absent/{MARKUP}NoSuchBucket")
    await is_sound(page, calls)


async def test_two_hundred_resources_can_be_explored_by_keyboard(lab, page, server):
    await lab.start(server.url, "bare")
    await save(page, "team/main.tf", TEAM)
    await save(page, "main.tf", MANY)
    await run(lab, "terraform init")
    graph = await open_panel(page, "Graph")
    chips, chosen = graph.locator(".chip"), graph.get_by_role("complementary")
    await expect(chips).to_have_count(200)
    boxes = await chips.evaluate_all(
        "all => all.map(chip => chip.getBoundingClientRect().toJSON())"
    )
    frame = await graph.get_by_role("group").bounding_box()
    assert all(
        frame["x"] <= box["left"] < box["right"] <= frame["x"] + frame["width"] for box in boxes
    )
    assert not any(
        a["left"] < b["right"]
        and b["left"] < a["right"]
        and a["top"] < b["bottom"]
        and b["top"] < a["bottom"]
        for a, b in itertools.combinations(boxes, 2)
    )

    await graph.get_by_role("searchbox").fill('"teal"].terraform_data.q')
    await expect(graph.get_by_role("status")).to_have_text("1 match")
    await page.keyboard.press("Enter")
    await expect(chosen).to_contain_text('module.team["teal"].terraform_data.queue')
    pressed = graph.locator(".chip[aria-pressed=true]")
    await expect(pressed).to_be_in_viewport(ratio=1)
    await page.wait_for_function(
        "document.querySelector('.chip').getBoundingClientRect().height > 20"
    )

    await chosen.get_by_role("button", name="Only its neighbours").press("Enter")
    await expect(chips).to_have_count(1 + 1 + 12 + 8 + 47)
    await chosen.get_by_role("button", name="Only its neighbours").press("Enter")
    await pressed.press("ArrowLeft")
    await expect(pressed).to_be_focused()
    await expect(chosen).not_to_contain_text('["teal"].terraform_data.queue')
    await page.keyboard.press("Escape")
    await expect(chosen).to_have_count(0)


@pytest.mark.slow
async def test_errors_drift_and_a_restart_are_shown(lab, page, server):
    await lab.start(server.url, "cloud")
    plan = await open_panel(page, "Plan")
    await run(lab, "terraform plan -var '<img>=1'")
    await expect(plan).to_contain_text("Exit code 1")
    await expect(plan).to_contain_text('A variable named "<img>"')
    await is_sound(page, plan)

    await run(lab, f"aws s3api delete-bucket-tagging --bucket logs; {APPLY}")
    await expect(plan.locator("details", has_text="Changed outside")).to_contain_text('env"dev"')
    await expect(plan).to_contain_text("This is the plan that was applied.")

    path = page.url.replace("/attempts/", "/api/v1/attempts/")
    assert (await page.request.post(f"{path}/restart-step")).ok
    await expect(plan).to_contain_text("No plan yet")
