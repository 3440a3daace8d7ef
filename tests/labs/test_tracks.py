import pytest

from checker.lint import lint_shared
from labs.library import CATALOG, Library
from tests.labs.writing import HEAD, write


def track(top, name, text):
    (top / "tracks").mkdir(exist_ok=True)
    (top / "tracks" / name).write_text(text)


def test_the_bundled_tracks_and_articles_have_no_slips():
    assert lint_shared(CATALOG, Library().folders()) == []


def test_an_operators_tracks_join_and_replace_the_bundled_ones(tmp_path):
    write(tmp_path, HEAD, "mine")
    track(tmp_path, "basics.yaml", "title: Ours\norder: -2\nlessons: [update-in-place, mine]")
    track(tmp_path, "zero.yml", "title: Zero\norder: -3\nlessons: mine")
    track(tmp_path, "zero.pl.yaml", "title: Zerowy")
    library = Library([tmp_path])
    zero, basics, *_ = library.stock().tracks
    assert {tag: words.title for tag, words in zero.words.items()} == {"en": "Zero", "pl": "Zerowy"}
    assert (basics.lessons, [*basics.words]) == (("update-in-place", "mine"), ["en"])
    assert library.problems() == []
    track(tmp_path, "zero.yml", "title: Zero\norder: -1\nlessons: [mine]")
    assert library.stock().tracks[0].id == "basics"


@pytest.mark.parametrize(
    ("text", "line", "says"),
    [
        ("title: T\nlessons:\n  - mine\n  - mien", 4, "no lesson 'mien'. Did you mean 'mine'?"),
        ("title: T\nlessons: [mine, mine]", 2, "twice"),
        ("title: T\norder: first\nlessons: mine", 2, "a whole number"),
        ("title: Track #1\nlessons: mine", 1, "cuts this text"),
        ("- mine", None, "holds no keys"),
    ],
)
def test_a_slip_in_a_track_is_reported_on_its_line(tmp_path, text, line, says):
    track(tmp_path, "a.yaml", text)
    [problem] = lint_shared(tmp_path, ["mine"])
    assert (problem.line, says in problem.message) == (line, True)


def test_a_shared_article_is_linted_though_no_lesson_links_to_it(tmp_path):
    (tmp_path / "articles").mkdir()
    (tmp_path / "articles/a.md").write_text("# A\n[b](article:b)")
    [problem] = lint_shared(tmp_path, [])
    assert "no articles/b.md" in problem.message
