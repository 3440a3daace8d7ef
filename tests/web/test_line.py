import asyncio

from hypothesis import given
from hypothesis import strategies as st

from web.attempts import line as lines
from web.attempts.line import Line

LONG = 3600


def places(line, names):
    return [line.place(name) for name in names]


async def test_those_who_yield_go_last_until_they_ask_for_themselves():
    line = Line(1, LONG)
    joined = [line.join("a"), line.join("b", yielding=True), line.join("c"), line.join("d")]
    assert (joined, places(line, "abcd")) == ([True, False, False, False], [None, 3, 1, 2])
    line.join("b")
    line.join("c", yielding=True)
    line.join("e")
    assert places(line, "cdbe") == [1, 2, 3, 4]


async def test_one_who_has_yielded_for_long_is_passed_no_more(monkeypatch):
    monkeypatch.setattr(lines, "DEFERENCE", 0.01)
    line = Line(1, LONG)
    line.join("a")
    line.join("b", yielding=True)
    await asyncio.sleep(0.02)
    line.join("c")
    assert places(line, "bc") == [1, 2]


async def test_slow_work_lets_the_next_in_and_is_still_served():
    line = Line(1, 0.01)
    line.join("slow")
    assert not line.join("next")
    await line.wait("next")
    assert line.join("slow")
    assert line.join("next")


@given(st.integers(1, 3), st.lists(st.tuples(st.booleans(), st.sampled_from("abcdef"))))
async def test_the_first_to_come_are_served_and_the_rest_wait_in_order(width, moves):
    line, present = Line(width, LONG), {}
    for joins, who in moves:
        if joins:
            present.setdefault(who)
            assert line.join(who) == (who in list(present)[:width])
        else:
            present.pop(who, None)
            line.leave(who)
        waiting = list(present)[width:]
        assert places(line, waiting) == list(range(1, line.waiting + 1))
        assert line.calm.is_set() == (not present)
    for who in present:
        line.leave(who)
