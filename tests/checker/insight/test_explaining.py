import json

from hypothesis import given, settings
from hypothesis import strategies as st

from checker.insight.explaining import MAX_LINES, explain
from checker.insight.shown import Shown
from checker.masking import MASK, Veil
from tests.web.insight.bench import differences

_plain = st.none() | st.booleans() | st.integers(0, 9) | st.text("ab \n{", max_size=4)
_values = st.recursive(
    _plain,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text("xy", max_size=2), inner),
    max_leaves=6,
)
_secrets = st.text('Ωq"\\<\n {}', max_size=5).map("Ж{}ЖЖЖ".format)
_HIDINGS = [
    lambda inner, other: {"k": inner, "other": other},
    lambda inner, other: [other, inner],
    lambda inner, other: json.dumps({"k": inner}, ensure_ascii=False),
    lambda inner, other: json.dumps([inner]),
    lambda inner, other: json.dumps([inner], ensure_ascii=False).replace("<", "\\u003c"),
    lambda inner, other: f"first\n{inner}\nlast" if isinstance(inner, str) else inner,
    lambda inner, other: {inner: other} if isinstance(inner, str) else inner,
]


def explained(type="thing", actions=("update",), **change):
    listed = {"address": f"{type}.a", "type": type, "change": {"actions": actions} | change}
    plan = Shown.model_validate({"resource_changes": [listed], "resource_drift": [listed]})
    return explain(plan, Veil(plan.secrets()))


def lines_of(**change):
    return differences(explained(**change).model_dump()["changes"][0]["lines"])


@st.composite
def marked_deep(draw):
    """A value with a secret somewhere in it, and the marks that say where."""
    secret = draw(_secrets)
    value, marks = draw(st.sampled_from([secret, [secret], {secret: secret}])), True
    for listed in draw(st.lists(st.booleans(), max_size=3)):
        other = draw(_values)
        value = [other, value] if listed else {"in": value, "other": other}
        marks = [False, marks] if listed else {"in": marks}
    return secret, value, marks


@settings(max_examples=150)
@given(marked_deep(), _values, st.booleans(), st.lists(st.sampled_from(_HIDINGS), max_size=2))
def test_a_sensitive_value_shows_neither_in_its_place_nor_in_a_copy(deep, other, after, hidings):
    secret, value, marks = deep
    copy = secret
    for hide in hidings:
        copy = hide(copy, other)
    sides = ("after", "before") if after else ("before", "after")
    change = {
        sides[0]: {"held": value, "copy": copy},
        f"{sides[0]}_sensitive": {"held": marks},
        sides[1]: {"held": other, "copy": other},
    }

    shown = explained(**change).model_dump_json()

    assert "ЖЖЖ" not in shown
    assert "u0416" not in shown
    assert MASK in shown


@settings(max_examples=100)
@given(st.lists(st.integers(1, 5)), st.lists(st.integers(1, 5), min_size=1))
def test_the_lines_of_a_list_give_back_both_sides(before, after):
    sides = [[{"n": n} for n in side] for side in (before, after)]
    lines = explained(before={"a": sides[0]}, after={"a": sides[1]}).changes[0].lines

    assert [int(line.before) for line in lines if line.before] == before
    assert [int(line.after) for line in lines if line.after] == after


def test_a_value_that_is_sensitive_on_one_side_is_masked_on_both():
    found = lines_of(before={"a": "old"}, after={"a": "new"}, after_sensitive={"a": True})

    assert found == {"a": ("~", MASK, MASK)}


def test_a_script_is_compared_line_by_line():
    found = lines_of(before={"run": "a\nb\nc\n"}, after={"run": "a\nB\nc\n"})

    assert found == {"run.": ("~", "b", "B")}


def test_what_a_provider_fills_in_is_no_drift_but_an_empty_tag_is_a_change():
    assert explained(before={"tags": None, "on": None}, after={"tags": {}, "on": False}).drift == ()
    tags = {"a": "1"}
    assert lines_of(before={"tags": tags}, after={"tags": tags | {"b": ""}}) == {
        "tags.b": ("+", None, '""')
    }


def test_only_destroying_loses_data():
    def loss(*actions, **before):
        return explained("aws_s3_bucket", actions, before=before).changes[0].loss

    assert loss("create", "delete", force_destroy=True) == "bucket"
    assert loss("delete") == "bucket-if-empty"
    assert loss("forget") is loss("update") is None


def test_a_huge_resource_keeps_its_changes_and_says_that_it_was_cut():
    many = {f"a{n}": "x" * 1000 for n in range(2 * MAX_LINES)}
    deep = "[" * 150 + "1" + "]" * 150

    (resource,) = explained(before=many, after=many | {"y": deep, "z": "x" * 1000}).changes

    assert resource.cut
    assert (resource.lines[-1].name, len(resource.lines[-1].after)) == ("z", 501)
    assert len(resource.lines) < 50
