"""Editing files: saving, following the terminal, formatting, problems and the tree."""

import codecs
import random
import re

import pytest
from playwright.async_api import expect

from tests.web.browser.accessibility import serious_findings
from tests.web.browser.workbench.desk import MAIN

GIVEN = 'resource "random_id" "given" {\n  byte_length = 4\n}\n'


async def write(desk, path):
    await desk.block(path).get_by_role("button", name="Write to file").click()


async def test_typing_is_saved_by_itself_and_an_edit_in_the_terminal_appears(desk):
    await expect(desk.text.locator(".token-keyword").first).to_have_text("resource")
    await desk.append("# typed\n")
    await desk.holds("main.tf", f"{MAIN}# typed\n")
    await expect(desk.state).to_have_text("Saved")

    await desk.type("sed -i s/typed/changed/ main.tf; touch '<img src=x>.txt'")
    await expect(desk.text).to_contain_text("# changed")
    await expect(desk.row("<img src=x>.txt")).to_be_visible()

    await desk.text.press("Control+f")
    await desk.page.get_by_role("textbox", name="Find").press_sequentially("changed")
    await expect(desk.text.locator(".cm-searchMatch")).to_have_text("changed")

    await desk.type("rm main.tf")
    await desk.press("Bring it back")
    await desk.holds("main.tf", f"{MAIN}# changed\n")


async def test_line_endings_and_the_byte_order_mark_stay_as_they_were(desk):
    for name, before, after in [
        ("crlf.txt", b"a\r\nb\r\n", b"a\r\nb\r\nc\r\n"),
        ("bom.txt", codecs.BOM_UTF8 + "ж\n".encode(), codecs.BOM_UTF8 + "ж\nc\n".encode()),
        ("mixed.txt", b"a\r\nb\n\rc\n", b"a\r\nb\n\rc\nc\n"),
    ]:
        desk.student.save(name, before)
        await desk.open(name)
        await desk.append("c")
        await desk.page.keyboard.press("Enter")
        await desk.holds(name, after)


@pytest.mark.slow
async def test_whatever_text_arrives_from_outside_an_edit_changes_only_what_was_typed(desk):
    pieces = [
        "a",
        " ",
        "\t",
        "\n",
        "\r\n",
        "\r\n",
        "\r",
        "😀",
        "😁",
        "ع",
        "\ufeff",
        "\u2028",
        "\x1b",
    ]
    chance = random.Random(1)
    desk.student.save("any.txt", "")
    await desk.open("any.txt")
    for number in range(20):
        some = chance.sample(pieces, 4)
        mark = chance.choice(["", "\ufeff"])
        text = f"case {number};" + "".join(chance.choices(some, k=chance.randrange(12)))
        desk.student.save("any.txt", mark + text)
        await expect(desk.text).to_contain_text(f"case {number};")
        await desk.text.press("Control+Home")
        await desk.text.press("x")
        await desk.text.press("Control+s")
        await desk.holds("any.txt", f"{mark}x{text}")
        await expect(desk.state).to_have_text("Saved")


async def test_binary_huge_and_state_files_cannot_be_damaged(desk, page):
    await desk.elsewhere(
        r"printf 'caf\xe9' > latin.txt; yes | head -c 2M > big.txt; truncate -s 17M huge.bin;"
        " echo {} > terraform.tfstate"
    )
    for name, why in ("big.txt", "1 MiB"), ("latin.txt", "not UTF-8"), ("huge.bin", "1 MiB"):
        await desk.row(name).click()
        await expect(page.locator(".file-pane:visible")).to_contain_text(why)
        await expect(desk.text).to_have_count(0)

    await desk.open("terraform.tfstate")
    await expect(desk.notice).to_contain_text("Read only")
    await page.keyboard.type("x\n")
    await expect(desk.text).to_have_text("{}")
    await expect(desk.button("Delete")).to_be_disabled()


async def test_format_and_problems_come_from_the_engine_before_init(desk, page, tolerated):
    tolerated.append("status of 422")
    await desk.append('output "a" {\nvalue=var.nope\n}\n')
    await expect(desk.problems).to_contain_text("main.tf:5 Reference to undeclared input variable")
    await expect(page.locator(".cm-lintRange-error")).to_have_text("var.nope")
    assert await serious_findings(page) == []

    await desk.press("Format")
    await desk.holds("main.tf", f'{MAIN}output "a" {{\n  value = var.nope\n}}\n')
    await desk.problems.get_by_role("button").click()
    await page.keyboard.press("End")
    await page.keyboard.type(" = 1")
    await page.keyboard.press("Shift+Alt+F")
    await expect(desk.toast).to_contain_text("until line 5 is put right")

    await page.keyboard.press("Shift+Home")
    await page.keyboard.type("value = 1")
    await desk.holds("main.tf", f'{MAIN}output "a" {{\n  value = 1\n}}\n')
    await expect(desk.problems).to_have_count(0)
    await expect(page.locator(".cm-lintRange-error")).to_have_count(0)
    await expect(page.get_by_role("treeitem")).to_have_text(["main.tf"])


async def test_the_tree_makes_renames_and_deletes(desk, page, tolerated):
    tolerated.append("status of 409")
    await desk.name("New folder", "modules/net")
    await expect(desk.row("net")).to_have_attribute("aria-selected", "true")
    await desk.press("New file")
    await page.keyboard.type("vpc.tf\n")
    await expect(desk.text).to_be_focused()
    await page.keyboard.type("# vpc")

    await desk.name("Rename", "main.tf")
    await expect(desk.dialog).to_contain_text("main.tf already exists")
    assert await serious_findings(page) == []
    await desk.press("Cancel")

    await desk.row("modules").click()
    await desk.name("Rename", "parts")
    await expect(desk.text).to_have_accessible_name(re.compile("parts/net/vpc.tf"))
    await desk.holds("parts/net/vpc.tf", "# vpc")

    await desk.row("parts").press("Delete")
    await desk.press("Delete it")
    await expect(page.get_by_role("treeitem")).to_have_text(["main.tf"])
    await expect(desk.text).to_contain_text("random_pet")
    await desk.holds("parts/net/vpc.tf", None)


async def test_a_lessons_code_is_written_to_its_file_and_what_was_there_comes_back(desk, page):
    await desk.append("# mine\n")
    await desk.tab("Plan").click()
    await write(desk, "main.tf")
    await desk.holds("main.tf", GIVEN)
    await expect(desk.text).to_contain_text("byte_length")
    await desk.press("Undo")
    await desk.holds("main.tf", f"{MAIN}# mine\n")

    await write(desk, "main.tf")
    await write(desk, "docs/new.txt")
    await expect(desk.text).to_have_text("brand new")
    await desk.holds("docs/new.txt", "brand new\n")
    await desk.holds("main.tf", GIVEN)
    await page.reload()
    await desk.open("main.tf")
    await desk.press("Bring back the text that was replaced")
    await desk.holds("main.tf", f"{MAIN}# mine\n")


@pytest.mark.parametrize("how", ["enter", "run"])
async def test_a_command_waits_for_what_was_just_typed(desk, page, how):
    desk.student.save("note.txt", "old")
    await desk.open("note.txt")
    released = await desk.delay_saves()
    await desk.append(f"-{how}")
    if how == "run":
        await desk.click_run("cat note.txt")
    else:
        await desk.type('echo "ran: $(cat note.txt)"')
    await desk.shows("cat note.txt")
    released.set()
    await desk.shows(f"ran: old-{how}")


async def test_check_waits_for_what_was_just_typed(desk, page):
    desk.student.save("answer.txt", "")
    await desk.open("answer.txt")
    released = await desk.delay_saves()
    await desk.append("done")
    async with page.expect_response("**/check") as checking:
        await desk.press("Check")
        await expect(desk.button("Check")).to_have_attribute("aria-busy", "true")
        released.set()
    assert (await (await checking.value).json())["verdict"] == "pass"


async def test_the_tab_of_a_file_that_is_opened_stays_in_sight_in_a_full_row(desk):
    for number in range(4):
        name = f"a_rather_long_name_{number}.tf"
        desk.student.save(name, b"# empty\n")
        await desk.open(name)
    await expect(desk.button("Format")).to_be_visible()
    await expect(desk.button(f"Close {name}")).to_be_in_viewport(ratio=0.9)
