import pytest
from hypothesis import given
from hypothesis import strategies as st

from labs.document import read_document
from labs.matchers import Mismatch, fill_expected, match, mismatches, validated
from tests.labs.strategies import awkward, json_values, seeded


def typed(yaml):
    return validated(read_document("lesson.yaml", f"value: {yaml}".encode()).root.data()["value"])


@pytest.mark.parametrize(
    ("written", "right", "wrong"),
    [
        ("1.10", ["1.10", 1.1], ["1.1", 1, None]),
        ("no", ["no", False], ["false", "No", True, 0, None]),
        ("on", ["on", True], ["true", 1]),
        ("007", ["007", 7, 7.0], ["7", True]),
        ("010", ["010", 10], [8]),
        ("1", ["1", 1], [True, [1]]),
        ("1:30", ["1:30"], [90]),
        ("2012-10-17", ["2012-10-17"], [None]),
        ("9007199254740993", [9007199254740993], [9007199254740992]),
        ("null", [None], ["", False, 0]),
        ("'null'", ["null"], [None]),
        ("''", [""], [None, 0, False]),
        ("[a, 1]", [["a", 1]], [[1, "a"], ["a"], ["a", 1, 2], "a"]),
        ("{A: x}", [{"A": "x"}, {"A": "x", "B": None}], [{"A": "x", "B": "y"}, {}, None]),
        ("{A: {matches: ^x}}", [{"A": "xy"}], [{"A": "yx"}]),
        ("{equals: {length: 2}}", [{"length": 2}], ["ab"]),
        ("{matches: '^a\\d+$'}", ["a1", "x\na22\n"], ["a", None, ["a1"]]),
        ("{matches: '.*'}", ["", 0], [None]),
        ("{contains: ab}", ["cabs", ["ab"], {"ab": 1}], ["a b", ["abc"], {"c": "ab"}, None]),
        ("{contains: [a, b]}", [["b", "c", "a"], "b a"], [["a"], "a"]),
        ("{contains: {K: v}}", [{"K": "v", "L": 1}, [{"K": "v", "L": 1}]], [{"K": "w"}, "K v"]),
        ("{one_of: [a, 2, {at_least: 9}]}", ["a", 2, 10], ["b", 3]),
        ("{at_least: 1, at_most: 2.5}", [1, "2", 2.5], [0, 3, True, "many", None, [1]]),
        ("{length: 2}", ["ab", [1, 2], {"a": 1, "b": 2}], ["a", 2, None]),
        ("{length: 0}", [[], None], [[None], 0]),
        ("{length: {at_least: 2}}", ["abc"], ["a"]),
        ("{exists: yes}", ["", 0, False], [None]),
        ("{exists: false}", [None], [""]),
        ("{not: {contains: a}}", ["b", None], ["a"]),
    ],
)
def test_a_value_means_what_was_typed(written, right, wrong):
    assert [found for found in right if match(typed(written), found)] == []
    assert [found for found in wrong if not match(typed(written), found)] == []


def test_a_mismatch_names_the_innermost_place_with_both_values():
    expect = {"tags": {"Owner": "student"}, "size": {"at_least": "2"}, "name": "a"}
    found = {"tags": {"Owner": "Student"}, "size": 1, "name": "a"}
    assert mismatches(expect, found) == [
        Mismatch("equals", "student", "Student", "tags.Owner"),
        Mismatch("at_least", "2", 1, "size"),
    ]


def test_a_query_that_meets_the_wrong_type_finds_nothing():
    assert mismatches({"length(tags)": "1"}, {}) == [Mismatch("equals", "1", None, "length(tags)")]


@seeded
@given(json_values)
def test_every_value_equals_itself_when_remembered(value):
    for template in "{{ v }}", {"equals": "{{ v }}"}, {"one_of": ["{{ v }}"]}:
        assert match(fill_expected(template, {"v": value}), value) is None


@seeded
@given(json_values, json_values)
def test_not_holds_exactly_when_its_matcher_does_not(expected, found):
    matcher = {"equals": expected}
    assert (match({"not": matcher}, found) is None) != (match(matcher, found) is None)


@seeded
@given(json_values, json_values)
def test_whatever_is_valid_can_be_matched_against_anything(expected, found):
    try:
        validated(expected)
    except ValueError:
        return
    assert isinstance(match(expected, found), Mismatch | None)


@seeded
@given(st.integers(), st.integers())
def test_bounds_agree_with_arithmetic(bound, found):
    assert (match({"at_least": str(bound)}, found) is None) == (found >= bound)
    assert (match({"at_most": str(bound)}, found) is None) == (found <= bound)


@seeded
@given(awkward, awkward)
def test_a_value_in_a_regular_expression_matches_only_itself(value, found):
    expected = fill_expected({"matches": r"\A{{ v }}\Z"}, {"v": value})
    assert match(expected, value) is None
    assert (match(expected, found) is None) == (found == value)


@pytest.mark.parametrize(
    ("policy", "holds"),
    [('{"Statement": [ {"Effect":"Deny"} ]}', True), ("{}", False), ("{", False), (None, False)],
)
def test_json_in_a_string_is_read_however_it_is_laid_out(policy, holds):
    expect = {"from_json(policy).Statement[0].Effect": "Deny"}
    assert (not mismatches(expect, {"policy": policy})) == holds
