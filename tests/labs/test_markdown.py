import re
from html.parser import HTMLParser
from urllib.parse import urlsplit

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from labs.markdown import as_phrase, render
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


def tokens(code, language):
    return re.findall(r'data-token="(\w+)">([^<]*)', render(f"```{language}\n{code}\n```"))


@pytest.mark.parametrize(
    ("language", "code", "token"),
    [
        ("hcl", 'resource "a" "b" {\n  count = 2\n}', ("keyword", "resource")),
        ("sh", "echo 'a' # b", ("string", "'a'")),
        ("json", '{"a": 1}', ("constant", "1")),
        ("yaml", "a: b", ("name", "a")),
        ("diff", "-a\n+b", ("create", "+b")),
        ("plan", '-/+ resource "a" "b" {', ("replace", "-/+")),
        ("plan", '  ~ name = "a" -> "b" # forces replacement', ("danger", "# forces replacement")),
    ],
)
def test_code_is_highlighted(language, code, token):
    assert token in tokens(code, language)


@pytest.mark.parametrize("info", ['hcl file="a b/main.tf"', "file='./a b/main.tf' run"])
def test_a_code_block_names_its_file(info):
    assert dict(Page(render(f"```{info}\na\n```")).tags)["pre"]["data-file"] == "a b/main.tf"


@pytest.mark.parametrize(
    ("text", "kind", "paragraphs"),
    [
        ("> [!NOTE]\n> Text", "note", ["", "Text"]),
        ("> [!details] Why?\n> Text", "details", ["Why?", "Text"]),
        ("- Item\n  > [!CAUTION]\n  >\n  > Text", "warning", ["", "Text"]),
    ],
)
def test_an_aside_has_a_kind_a_title_and_text(text, kind, paragraphs):
    html = render(text)
    assert ("blockquote", {"data-aside": kind}) in Page(html).tags
    assert re.findall("<p(?: [^>]*)?>(.*?)</p>", html) == paragraphs


PIECES = [
    *("\n", "\n\n", " ", "> ", "- ", "# ", "`", "```", "[", "](", ")", "![", "]: ", "\\"),
    *('"', "'", "<", ">", "&lt;", "&#106;", "|", "\n|-|\n", "*", "{{ v }}", "[!NOTE]"),
    *("<script>", "</code></pre>", "<img src=x onerror=y>", '" onclick="y', "<!--"),
    *("javascript:y", "data:text/html,y", "article:", "a.png", "//example.com/a.png"),
    *("\n```\n", "\n```hcl ", "\n```plan\n", "\n```mermaid\n", " file=", "[a](", "![a]("),
]
hostile = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)
ALLOWED = {
    *("p", "em", "strong", "s", "code", "pre", "span", "blockquote", "a", "img", "br", "hr"),
    *("ul", "ol", "li", "table", "thead", "tbody", "tr", "th", "td", *(f"h{n}" for n in range(7))),
}


@seeded
@given(hostile, hostile)
@example("![a](//example.com/a.png) [a](article:{{ v }})\n```hcl file={{ v }}\n", '" onclick="y')
def test_neither_text_nor_a_value_can_inject_markup(text, value):
    for tag, attributes in Page(render(text, {"v": value}, {"a.png": "served"})).tags:
        assert tag in ALLOWED
        plain = {name for name in attributes if not name.startswith("data-")}
        assert plain <= {"href", "rel", "title", "src", "alt", "align", "start"}
        assert attributes.get("src", "served") == "served"
        assert urlsplit(attributes.get("href", "")).scheme in ("", "http", "https", "mailto")


@seeded
@given(hostile, st.sampled_from(["hcl", "sh", "console", "json", "yaml", "diff", "plan", "other"]))
def test_highlighting_never_changes_the_code_that_is_run(code, language):
    assert Page(render(f"~~~{language}\n{code}\n~~~")).text == f"{code}\n\n"


@pytest.mark.parametrize("line", ["+", "-", "- destroy", "1. first", "# none", "> out", "~", "---"])
def test_a_phrase_that_begins_like_a_block_is_shown_as_it_was_typed(line):
    assert render(as_phrase(line)).strip() == f"<p>{line.replace('>', '&gt;')}</p>"
