"""Tracks, articles, images and translations, over HTTP."""

import re
import shutil
from pathlib import Path

import pytest

from tests.serving import serving
from tests.web.student import request, studying

ARABIC = {"Accept-Language": "de, ar-EG;q=0.8, en;q=0.5"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    shutil.copytree(Path(__file__).parent / "course", folder / "labs")
    (folder / "labs/tracks/empty.yaml").write_text("title: Empty\nlessons: [unrunnable, gone]")
    (folder / "labs/unrunnable").mkdir()
    (folder / "labs/unrunnable/lesson.yaml").write_text(
        "title: U\nsandbox: {engine: terraform 0.1}\nsteps: [{title: S, text: T}]"
    )
    with serving(folder, folder / "labs") as server:
        yield server


def get(server, path, **options):
    return request(server, "GET", f"/api/v1{path}", **options)


def image_in(html):
    return re.search(r'<img src="/api/v1([^"]+)"', html)[1]


def test_tracks_come_in_order_with_only_the_lessons_on_offer(server):
    tracks = get(server, "/tracks", headers=ARABIC).json()
    assert [(each["title"], each["language"], each["lessons"]) for each in tracks[:2]] == [
        ("نص الدرس", "ar", ["reading", "second"]),
        ("Afterwards", "en", ["third"]),
    ]
    assert {"basics", "empty"} & {each["id"] for each in tracks} == {"basics"}
    assert "There is no lesson 'gone'" in server.log


def test_a_lesson_says_which_of_its_parts_are_in_which_language(server):
    lesson = get(server, "/lessons/reading", headers=ARABIC).json()
    assert (lesson["title"], lesson["language"], lesson["model_written"]) == ("القراءة", "ar", True)
    assert (lesson["summary_language"], lesson["step_languages"]) == ("en", ["en", "ar", "ar"])
    original = get(server, "/lessons/reading", headers={"Accept-Language": "pl"}).json()
    assert (original["title"], original["model_written"]) == ("Reading", False)


def test_only_the_images_and_articles_that_a_lesson_refers_to_are_served(server):
    image = get(server, image_in(get(server, "/lessons/reading/articles/locks").json()["html"]))
    assert image.content == (server.labs / "reading/images/square.svg").read_bytes()
    assert image.headers["content-type"] == "image/svg+xml"
    assert "sandbox" in image.headers["content-security-policy"]
    for path in (
        "reading/images/square.svg",
        "reading/images/lesson.yaml",
        "reading/images/..%2Flesson.yaml",
        "reading/articles/..%2Flesson.yaml",
        "second/articles/state",
        "unrunnable/articles/state",
    ):
        assert get(server, f"/lessons/{path}").status_code == 404, path


def test_an_attempt_keeps_its_images_and_follows_a_change_of_language(server):
    with studying(server, "reading") as student:
        arabic = student.bearer | ARABIC
        picture = server.labs / "reading/images/square.svg"
        before = picture.read_bytes()
        picture.write_bytes(before.replace(b"32", b"30"))
        text = student.ask("GET", headers=arabic)["steps"][0]["content"]["text_html"]
        assert text.startswith('<div lang="en">')
        assert get(server, image_in(text), headers=student.bearer).content == before
        assert get(server, image_in(text)).status_code == 401

        assert student.ask("POST", "/check")["verdict"] == "pass"
        student.ask("POST", "/next")
        student.ask("POST", "/next")
        wrong = student.ask("PUT", "/answers/0", json={"chosen": [0]})
        assert wrong["checks"][0]["message"].startswith("Look again, nothing is lost.\n")
        assert student.send("GET", "/summary").status_code == 409

        view = student.ask("GET", headers=arabic)
        content = view["steps"][2]["content"]
        [question] = content["questions"]
        assert question["options_html"] == ["<p>استبدال</p>\n", "<p>تحديث</p>\n"]
        assert (question["chosen"], content["actions"]) == ([0], ["اضغط هنا"])
        assert view["result"]["checks"][0]["message"].startswith("انظر مجددًا، nothing يضيع.\n")

        right = student.ask("PUT", "/answers/0", json={"chosen": [1]}, headers=arabic)
        assert right["verdict"] == "pass"
        summary = student.ask("GET", "/summary", headers=arabic)
        names = [entry["name"] for entry in summary["commands"] + summary["concepts"]]
        assert (names, summary["next_lesson"]["id"]) == (["terraform plan", "الخطة"], "second")


def test_the_last_lesson_of_a_track_leads_to_the_next_track(server):
    with studying(server, "second") as student:
        assert student.ask("GET", "/summary")["next_lesson"]["id"] == "third"
