import asyncio

import pytest

from web.attempts.line import Line
from web.insight import errand
from web.insight.errand import Errand, Place


@pytest.fixture
def line():
    return Line(1, patience=600)


async def test_a_panel_waits_behind_a_check_that_came_later_and_works_once(line, monkeypatch):
    runs = []

    async def work():
        runs.append(line.waiting)
        return "done"

    panel = Errand(Place(line, "attempt"))
    line.join("first check")
    monkeypatch.setattr(errand, "PATIENCE", 0.01)
    assert await panel.result("key", work) is None
    line.join("second check")
    line.leave("first check")
    assert await panel.result("key", work) is None
    monkeypatch.undo()
    line.leave("second check")

    assert (
        await asyncio.gather(panel.result("key", work), panel.result("key", work)) == ["done"] * 2
    )
    assert runs == [0]
    assert line.calm.is_set()


async def test_a_failure_is_not_kept(line):
    outcomes = [lambda: "done", lambda: 1 / 0]

    async def work():
        return outcomes.pop()()

    panel = Errand(Place(line, "attempt"))
    with pytest.raises(ZeroDivisionError):
        await panel.result("key", work)
    assert await panel.result("key", work) == "done"
