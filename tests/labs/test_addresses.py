import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from labs.addresses import Address, matches, parse
from tests.labs.strategies import awkward, seeded

names = st.from_regex(r"[a-c][a-c0-9_-]{0,3}", fullmatch=True)
keys = st.none() | st.integers(0, 20) | awkward.filter(lambda key: "*" not in key)
addresses = st.builds(
    Address,
    st.lists(st.tuples(names, keys), max_size=3).map(tuple),
    st.booleans(),
    names,
    names,
    keys,
)


def printed(address):
    def keyed(name, key):
        return name if key is None else f"{name}[{json.dumps(key)}]"

    modules = "".join(f"module.{keyed(*module)}." for module in address.modules)
    return f"{modules}{'data.' * address.data}{address.type}.{keyed(address.name, address.key)}"


@pytest.mark.parametrize(
    ("pattern", "covered", "others"),
    [
        ("t.a", ["t.a", "t.a[0]", 't.a["x"]'], ["t.ab", "u.a", "data.t.a", "module.m.t.a"]),
        ("t.*", ["t.a", "t.b[1]", 'module.m["x"].module.n.t.a'], ["tt.a", "data.t.a"]),
        ("t.a[*]", ["t.a[0]", 'module.m.t.a["x"]'], ["t.b[0]"]),
        ("t.a[0]", ["t.a[0]"], ["t.a", "t.a[1]", 't.a["0"]']),
        ('t.a["x.y]"]', ['t.a["x.y]"]'], ['t.a["x"]']),
        ('t.a["eu-*"]', ['t.a["eu-west"]'], ['t.a["us-east"]', "t.a[0]"]),
        ("t.log*", ["t.log", "t.logs"], ["t.blog"]),
        ("module.m.t.a", ["module.m.t.a", "module.m[2].t.a"], ["t.a", "module.m.module.n.t.a"]),
        ("module.m.*", ["module.m.t.a", "module.m.module.n.u.b"], ["t.a", "module.n.t.a"]),
        ("module.*.t.a", ["module.m.t.a"], ["t.a"]),
        ("data.t.*", ["data.t.a", "module.m.data.t.a"], ["t.a"]),
        ("*", ["t.a", "module.m.t.a[0]"], ["data.t.a", "not an address"]),
    ],
)
def test_a_pattern_covers_just_its_instances(pattern, covered, others):
    assert [address for address in covered + others if matches(pattern, address)] == covered


@pytest.mark.parametrize("text", ["", "bucket", "t.a.arn", "module.m", "t.a[", "resource.t.a"])
def test_what_is_no_address_is_refused_with_an_example(text):
    with pytest.raises(ValueError, match=r"Write it like aws_s3_bucket\.logs"):
        parse(text)


@seeded
@given(addresses)
def test_an_address_parses_back_and_covers_itself(address):
    assert parse(printed(address)) == address
    assert matches(printed(address), printed(address))


@seeded
@given(addresses, addresses)
def test_a_star_covers_its_type_in_any_module(one, other):
    assert matches(f"{one.type}.*", printed(other)) == (one.type == other.type and not other.data)
    assert matches(f"{'data.' * one.data}{one.type}.*", printed(one))
