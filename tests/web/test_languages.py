"""The catalogues are whole, and the API answers in the language that is asked for."""

import re

import pytest
from babel.messages.pofile import read_po
from hypothesis import given
from hypothesis import strategies as st

from scripts import messages
from tests.web.student import request
from web.api.language import ranked

CALL = re.compile(r"(?<![\w.$])(?:t|_|N_|plural)\(\s*[\"']")


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def marks(text):
    """What a translation must keep: its placeholders, and its code."""
    return set(re.findall(r"{\w+}|`[^`]+`", text))


@pytest.fixture(scope="module")
def catalogues():
    return list(messages.catalogues())


def test_each_catalogue_has_the_texts_of_the_code_and_no_others(catalogues):
    assert len(catalogues) == 6
    for path, wanted in catalogues:
        with path.open("rb") as file:
            stored = {each.id for each in read_po(file)}
        assert stored == {each.id for each in wanted}, "Run python -m scripts.messages."


def test_each_text_is_translated_with_its_placeholders_and_code(catalogues):
    faults = [
        (str(path), each.id)
        for path, catalogue in catalogues
        for each in catalogue
        for form in forms(each.string)
        # "One" and "two" are words of their own in Arabic.
        if each.id and (not form or (marks(form) ^ marks(forms(each.id)[-1])) - optional(each))
    ]
    assert faults == []


def optional(message):
    return {"{count}"} if message.pluralizable else set()


def test_no_call_is_missed_by_the_extractor():
    for files in messages.sources().values():
        for path in files:
            assert len(CALL.findall(path.read_text())) == len(messages.texts_in(path)), path


@pytest.mark.parametrize(
    ("header", "tags"),
    [
        ("pl-PL,pl;q=0.9,en;q=0.8", ("pl-pl", "pl", "en")),
        ("en;q=0.5, ar", ("ar", "en")),
        ("ru;q=0, *, <script>", ()),
    ],
)
def test_languages_are_ranked_by_their_weight(header, tags):
    assert ranked(header) == tags


@given(st.text())
def test_any_header_gives_only_tags(header):
    assert all(re.fullmatch(r"[\w-]{2,30}", tag) for tag in ranked(header))


@pytest.mark.parametrize(
    ("headers", "letters"),
    [
        ({}, "^There is no"),
        ({"Accept-Language": "de, ru;q=0.7"}, "[\u0430-\u044f]"),
        ({"Accept-Language": "ru", "Cookie": "planlab_language=ar"}, "[\u0627-\u064a]"),
    ],
)
def test_verdicts_and_errors_come_in_the_callers_language(bystander, headers, letters):
    headers = headers | {"Authorization": f"Bearer {bystander.token}"}
    path = f"/api/v1/attempts/{bystander.id}"
    result = request(bystander.server, "POST", f"{path}/check", headers=headers).json()
    missing = request(bystander.server, "GET", f"{path}/files/note.txt", headers=headers).json()
    for sentence in result["checks"][0]["message"], missing["detail"]:
        assert re.search(letters, sentence)
        assert "`note.txt`" in sentence
