"""The catalogue, the wording of a mismatch, and masking."""

import ast
import gettext
import json
from pathlib import Path
from string import Formatter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import checker
from checker.catalogue import CATALOGUE
from checker.comparing import differences, show
from checker.masking import MASK, Document, redact
from checker.verdicts import say


def placeholders(id):
    entry = CATALOGUE[id]
    text = entry if isinstance(entry, str) else " ".join(entry)
    return {name for _, name, _, _ in Formatter().parse(text) if name} - {"program"}


def test_each_message_in_the_code_gets_the_values_that_its_sentence_names():
    calls = [
        node
        for path in Path(checker.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("say", "our_fault")
    ]
    plain = [call for call in calls if isinstance(call.args[0], ast.Constant)]
    assert len(plain) > 100
    for call in plain:
        given = {keyword.arg for keyword in call.keywords}
        assert None in given or given == placeholders(call.args[0].value), call.args[0].value


def test_a_stored_message_is_worded_in_the_readers_language():
    class Polish(gettext.NullTranslations):
        def gettext(self, message):
            return {"The state has no `{address}`.": "W stanie nie ma `{address}`."}[message]

    assert say("state.missing", address="{a}").word(Polish()) == "W stanie nie ma `{a}`."


@pytest.mark.parametrize(
    ("expected", "found", "words"),
    [
        ("3", 2, "`a` should be 3, but it is 2."),
        ("x", None, '`a` should be "x", but it is not set.'),
        ({"b": "1"}, {"b": "2"}, '`a.b` should be "1", but it is "2".'),
        ({"matches": r"^\d"}, "x", r'`a` should match the pattern `^\d`, but it is "x".'),
        ({"one_of": ["x", "y"]}, "z", '`a` should be one of ["x", "y"], but it is "z".'),
        ({"contains": "x"}, None, '`a` should contain "x", but it is not set.'),
        ({"at_most": "1"}, 2, "`a` should be at most 1, but it is 2."),
        ({"length": {"at_least": "2"}}, [1], "`length(a)` should be at least 2, but it is 1."),
        ({"exists": "false"}, 1, "`a` should not be set, but it is 1."),
        ({"not": "x"}, "x", '`a` should be something other than "x", but it is "x".'),
        ({"not": {"contains": "x"}}, "xy", '`a` should not contain "x", but it is "xy".'),
    ],
)
def test_a_mismatch_gives_expected_and_found(expected, found, words):
    assert [m.word() for m in differences({"a": expected}, Document({"a": found}))] == [words]


@settings(derandomize=True)
@given(st.text(max_size=600), st.integers(0, 600))
def test_no_part_of_a_secret_survives_quoting_or_cutting(tail, padding):
    secret = f"ZQXJ{tail}"
    message = say("value.unwanted", path="a", found=show({"k": "." * padding + secret}))
    assert "ZQ" not in redact(message, {secret}).word()


def test_a_secret_inside_a_larger_value_is_left_out_of_it():
    document = Document({"a": {"pin": 1234, "Password": "x"}}, frozenset({("a", "pin")}))
    assert document.masked() == {"a": {"pin": MASK, "Password": MASK}}
    for query in "a", "to_string(a)", "values(a)":
        messages = differences({query: {"contains": "other"}}, document)
        assert messages
        assert "1234" not in json.dumps([message.values for message in messages])


@pytest.mark.parametrize(
    ("path", "near"),
    [
        ("tags.Environment", "Enviroment"),
        ('tags."cost-centre"', "cost_centre"),
        ("resource.aws_s3_bucket.logs.bucket", "log"),
        ("rules[0].port", "prot"),
        ("resource.aws_s3_bucket_acl.log.acl", None),
        ("tags.zone_b", None),
        ("tags.Name2", None),
    ],
)
def test_a_slip_anywhere_in_a_path_is_named_and_a_sibling_is_not(path, near):
    tags = dict.fromkeys(["Enviroment", "cost_centre", "zone_a", "Name1"], "x")
    values = {"tags": tags, "rules": [{"prot": 1}], "resource": {"aws_s3_bucket": {"log": {}}}}
    _, *slips = differences({path: "x"}, Document(values))
    assert [slip.values["near"] for slip in slips] == ([near] if near else [])


def test_a_query_is_shown_as_one_piece_of_code():
    [message] = differences({'a[?b==`"x"` && c==`1`]': {"exists": True}}, Document({}))
    assert message.word() == "`a[?b=='x' && c==1]` should be set, but it is not."
