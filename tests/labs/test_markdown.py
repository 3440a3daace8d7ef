from html.parser import HTMLParser

import pytest
from hypothesis import given

from labs.markdown import render
from tests.labs.strategies import awkward, seeded


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data


def test_a_code_block_carries_its_language_and_whether_it_runs():
    page = Page(render("```sh run\nls <a\n```\n```hcl\na = 1\n```\n```\nb\n```"))
    assert [attrs for tag, attrs in page.tags if tag == "pre"] == [
        {"data-language": "sh", "data-run": ""},
        {"data-language": "hcl"},
        {},
    ]
    assert "ls <a" in page.text


def test_tables_keep_their_alignment():
    assert ("td", {"align": "right"}) in Page(render("|a|\n|-:|\n|1|")).tags


@pytest.mark.parametrize(
    "text", ["<script>x</script>", "<img src=x onerror=y>", "[a](javascript:x)"]
)
def test_markup_in_prose_is_text(text):
    page = Page(render(text))
    assert (page.tags, page.text.strip()) == ([("p", {})], text)


def test_a_value_cannot_make_a_link_run_code():
    assert "href" not in dict(Page(render("[a]({{ v }})", {"v": "javascript:x"})).tags)["a"]


def test_a_value_in_a_command_is_quoted_for_the_shell():
    assert Page(render("```sh run\nls {{ v }}\n```", {"v": "a; b"})).text.strip() == "ls 'a; b'"


def test_a_name_with_no_value_and_an_escaped_one_are_shown_as_written():
    assert Page(render(r"{{ a }} `\{{ b }}`", {"b": "x"})).text.strip() == "{{ a }} {{ b }}"


@seeded
@given(awkward)
def test_a_value_is_never_read_as_markdown(value):
    page = Page(render("a {{ v }} `{{ v }}` z", {"v": value}))
    assert [tag for tag, _ in page.tags] == ["p", "code"]
    assert page.text == f"a {value} {value} z\n"
