import pytest

from labs import limits
from labs.editions import Edition
from labs.library import Library
from labs.loader import load_lesson, read_lesson
from tests.labs.writing import HEAD, write

PNG = b"\x89PNG\r\n\x1a\n"


def lesson_with(parent, recap, files=None):
    return write(
        parent, HEAD + "recap: {file: recap.md}", files={"recap.md": recap, **(files or {})}
    )


def shelve(top, name, text):
    (top / "articles").mkdir(parents=True, exist_ok=True)
    (top / "articles" / name).write_text(text)


def test_a_lesson_carries_what_its_prose_leads_to_and_nothing_else(tmp_path):
    shelve(tmp_path, "far.md", "# Far\n[Back](article:own), [on](article:plan-symbols)")
    shelve(tmp_path, "far.pl.md", "---\nmodel_written: true\n---\n# Daleko\nTekst")
    shelve(tmp_path, "own.md", "# Shadowed")
    shelve(tmp_path, "unused.md", "# Unused")
    files = {"articles/own.md": "\ufeff# Own\r\n[a](article:far) ![b](../b.png)", "b.png": PNG}
    files |= {"схема 1.PNG": PNG, "unused.png": PNG}
    folder = lesson_with(tmp_path / "track", "[a](article:own) ![a](<схема 1.PNG>)", files)
    reading = read_lesson(folder)
    lesson = reading.lesson
    assert (reading.slips, [*lesson.images]) == ([], ["схема 1.PNG"])
    assert [*lesson.articles] == ["own", "far", "plan-symbols"]
    own, far = map(Edition(lesson, ["pl"]).article, ["own", "far"])
    assert (own.title, own.language, [*own.images]) == ("Own", "en", ["../b.png"])
    assert (far.title, far.language, far.model_written) == ("Daleko", "pl", True)
    assert [*load_lesson(folder, alone=True).articles] == ["own"]


def test_an_edit_to_a_shared_article_makes_a_new_lesson(tmp_path):
    shelve(tmp_path, "a.md", "# One")
    lesson_with(tmp_path, "[a](article:a)")
    library = Library([tmp_path])
    before = library.get("lesson")
    shelve(tmp_path, "a.md", "# Three")
    assert library.get("lesson").articles["a"][0].title == "Three"
    assert library.get("lesson").digest != before.digest


@pytest.mark.parametrize(
    ("prose", "says"),
    [
        ("[a](article:plan-symbol)", "Did you mean 'plan-symbols'?"),
        ("[a](article:../lesson)", "There is no articles/"),
        ("[a](articles/untitled.md)", "as (article:NAME)"),
        ("![a](lesson.yaml)", "not an image"),
        ("![a](link.svg)", "not an image"),
        ("![a](text.png)", "not a .png image"),
        ("![a](bare.svg)", "xmlns"),
        ("![a](large.png)", "past the limit of 2 MiB"),
        ("![a](../outside.png)", "leads out"),
        ("![a](https://example.com/a.png)", "nothing from elsewhere"),
        ("> [!WARNNG]\n> Text", "Did you mean 'WARNING'?"),
        ("```sh rum\nls\n```", "not 'rum'"),
        ("```hcl file=../main.tf\na\n```", "not a path inside the workdir"),
    ],
)
def test_a_bad_reference_is_reported_on_its_line_and_brings_nothing_in(tmp_path, prose, says):
    (tmp_path / "outside.png").write_bytes(PNG)
    files = {"text.png": HEAD, "bare.svg": "<svg/>", "large.png": PNG + bytes(limits.IMAGE_BYTES)}
    folder = lesson_with(tmp_path, f"Text.\n\n{prose}", files)
    (folder / "link.svg").symlink_to("lesson.yaml")
    reading = read_lesson(folder)
    [slip] = reading.slips
    assert (slip.file.name, slip.line, says in slip.message) == ("recap.md", 3, True)
    assert (reading.problems, reading.lesson.images, reading.lesson.articles) == ([], {}, {})


@pytest.mark.parametrize(
    ("article", "line", "says"),
    [
        ("No title.", 1, "no title"),
        ("# A\n\n[b](article:gone)", 3, "no articles/gone.md"),
        ("---\nmodel_writen: true\n---\n# A", 2, "Did you mean 'model_written'?"),
    ],
)
def test_a_slip_in_an_article_is_reported_there(tmp_path, article, line, says):
    [slip] = read_lesson(lesson_with(tmp_path, "[a](article:a)", {"articles/a.md": article})).slips
    assert (slip.file.name, slip.line, says in slip.message) == ("a.md", line, True)


def test_an_article_cannot_be_a_link_to_the_lessons_own_file(tmp_path):
    folder = write(
        tmp_path, "# Title\n" + HEAD + "recap: '[a](article:a)'", files={"articles/b": ""}
    )
    (folder / "articles/a.md").symlink_to("../lesson.yaml")
    reading = read_lesson(folder)
    assert (reading.lesson.articles, len(reading.slips)) == ({}, 1)


def test_what_the_loader_attaches_cannot_be_written_by_hand(tmp_path):
    written = HEAD + "images: {a.png: {media_type: text/html, base64: AAAA}}"
    [problem] = read_lesson(write(tmp_path, written)).problems
    assert "Unknown key 'images'" in problem.message
