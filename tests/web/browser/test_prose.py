"""Lesson text, articles, tracks and translations, as a student sees them."""

from pathlib import Path
from urllib.parse import unquote

import pytest
from playwright.async_api import expect

from tests.serving import serving
from tests.web.browser.accessibility import serious_findings


@pytest.fixture(scope="module")
def shared_server(browser, tmp_path_factory):
    with serving(tmp_path_factory.mktemp("server"), Path(__file__).parents[1] / "course") as server:
        yield server


async def to_the_diagrams(lab):
    # The step may pass by itself at any moment, and its Check button goes when it does.
    await lab.page.request.post(lab.page.url.replace("/attempts/", "/api/v1/attempts/") + "/check")
    await lab.passes()
    await lab.press("Next")
    await expect(lab.heading("Diagrams")).to_be_visible()


async def test_a_step_shows_code_asides_tables_images_and_articles(lab, page, server):
    await lab.start(server.url, "reading")
    block = lab.block("locals")
    spans = block.locator("[data-token]")
    colours = await spans.evaluate_all("all => all.map(span => getComputedStyle(span).color)")
    assert len(set(colours)) == 4
    await expect(page.get_by_role("note", name="Tip")).to_contain_text("Read the plan.")
    await expect(page.get_by_text("It changes nothing.")).to_be_hidden()
    await page.locator("summary", has_text="Why plan?").press("Enter")
    await expect(page.get_by_text("It changes nothing.")).to_be_visible()
    await expect(page.get_by_role("cell", name="1")).to_have_css("text-align", "end")
    await expect(page.get_by_alt_text("A square")).to_have_js_property("naturalWidth", 120)

    await block.get_by_role("button", name="Write to file").click()
    await lab.type("until grep -s name notes/main.tf; do sleep 0.1; done")
    await lab.shows('name = "news"')

    link = page.get_by_role("link", name="locks")
    await link.focus()
    place = await page.locator(".guide-page").evaluate("page => page.scrollTop")
    assert place > 0
    await page.keyboard.press("Enter")
    article = page.get_by_role("region", name="Reference article")
    await expect(article.get_by_alt_text("A square")).to_have_js_property("naturalWidth", 120)
    assert await serious_findings(page) == []
    await article.get_by_role("link", name="state").click()
    await expect(article).to_contain_text("A shared article")
    await lab.screen.click(force=True)
    await page.keyboard.type("echo beside-$((6*7))\n")
    await lab.shows("beside-42")
    await lab.press("Previous article")
    await expect(article.get_by_role("heading")).to_have_text("Locks")
    await page.keyboard.press("Escape")
    await expect(article).to_have_count(0)
    await expect(link).to_be_focused()
    assert await page.locator(".guide-page").evaluate("page => page.scrollTop") == place


async def test_a_diagram_is_fetched_when_shown_and_is_only_a_picture(lab, page, server):
    fetched = []
    page.on("request", lambda request: "/drawing-" in request.url and fetched.append(request))
    await lab.start(server.url, "reading")
    assert fetched == []
    await to_the_diagrams(lab)
    diagram = page.get_by_alt_text("From plan to apply")
    await expect(diagram).to_have_js_property("complete", True)
    assert await diagram.evaluate("image => image.naturalWidth") > 100
    assert len(fetched) == 1
    await expect(page.locator("#injected")).to_have_count(0)
    await expect(page.get_by_text("This diagram could not be drawn.")).to_be_visible()
    light = await diagram.get_attribute("src")
    await page.emulate_media(color_scheme="dark")
    await expect(diagram).not_to_have_attribute("src", light)
    accent = await page.locator(".eyebrow").first.evaluate("text => getComputedStyle(text).color")
    assert accent in unquote(await diagram.get_attribute("src"))
    assert accent not in unquote(light)


async def test_a_student_changes_language_midway_and_finishes_a_track(lab, page, server):
    await page.goto(server.url)
    track = page.locator(".track").first
    await expect(track).to_contain_text("2 lessons1 h 5 minFinished: 0 of 2")
    await expect(track.locator(".stop").first).to_contain_text("Up next")
    await lab.start(server.url, "reading")
    await to_the_diagrams(lab)
    await lab.press("Next")
    await page.get_by_role("radio", name="Replace").check()
    await lab.press("Answer")
    await expect(lab.verdict).to_contain_text("Look again, nothing is lost.")

    await page.locator(".language-menu select").select_option("ar")
    await expect(page.get_by_role("radio", name="استبدال")).to_be_checked()
    await expect(page.locator(".verdict p[lang=ar]")).to_have_text("انظر مجددًا، nothing يضيع.")
    await expect(page.locator(".model-written")).to_be_visible()
    assert await serious_findings(page) == []
    steps = page.locator(".stepper button")
    await steps.nth(0).click()
    await expect(lab.heading("Look around")).to_have_attribute("lang", "en")
    await expect(page.locator(".guide-page > .prose[lang=en]")).to_have_css("direction", "ltr")
    await steps.nth(1).click()
    assert "\u2067طبّق الخطة\u2069" in unquote(
        await page.locator(".diagram img").get_attribute("src")
    )
    await steps.nth(2).click()
    await page.get_by_role("radio", name="تحديث").check()
    await page.keyboard.press("Enter")
    await expect(page.locator(".quiz.answered")).to_be_visible()

    await page.locator(".language-menu select").select_option("en")
    await expect(page.get_by_role("region", name="Commands")).to_contain_text("would change")
    await expect(page.get_by_role("region", name="Concepts")).to_contain_text("A list of changes")
    await page.get_by_role("region", name="Next lesson").get_by_role("link").click()
    await expect(lab.heading("Second")).to_be_visible()
    await page.get_by_role("link", name="All lessons").click()
    await expect(track).to_contain_text("Finished: 1 of 2")
    await expect(track.locator(".stop").last).to_contain_text("Up next")
    assert await serious_findings(page) == []


@pytest.mark.parametrize("tolerated", [["Blocked script execution", "Content Security Policy"]])
async def test_an_article_opens_before_the_lab_and_its_svg_runs_nothing(page, server):
    await page.context.add_cookies([{"name": "planlab_language", "value": "ar", "url": server.url}])
    await page.goto(f"{server.url}/lessons/reading")
    await expect(page.locator(".prose", has_text="Terraform")).to_have_css("direction", "rtl")
    await page.get_by_role("link", name="الحالة").click()
    await expect(page.locator(".article-sheet .model-written")).to_be_visible()

    article = await page.request.get(f"{server.url}/api/v1/lessons/reading/articles/locks")
    await page.goto(server.url + (await article.json())["html"].split('src="')[1].split('"')[0])
    assert await page.locator("svg").get_attribute("data-ran") is None
