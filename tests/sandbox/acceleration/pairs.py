"""Doing the same in an accelerated sandbox and in a published one, and comparing the two."""

import asyncio
import difflib
import json
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import pytest
import yaml

from checker import steps
from labs.library import find_lesson
from sandbox.spec import MIB, SandboxSpec
from tests.sandbox.acceleration.volatile import steady_output, steady_states, words
from tests.sandbox.acceleration.watching import VERSIONS, brokers, journal
from tests.sandbox.containers import say

CASES = yaml.safe_load(Path(__file__).with_name("cases.yaml").read_text())
LESSONS = {f"lesson {id}": find_lesson(id) for id in ["update-in-place"]}


class Outcome(NamedTuple):
    printed: list[str]
    states: list[str]


def matrix(engine, provider, sample=()):
    """Every case and lesson. Those not in `sample` are slow."""
    assert set(sample) <= CASES.keys()
    return [
        pytest.param(
            engine,
            provider,
            name,
            id=f"{engine}, {provider}: {name}",
            marks=() if name in sample else pytest.mark.slow,
        )
        for name in (*CASES, *LESSONS)
    ]


class Pairs:
    """Keeps a pair while its spec is asked for, so that cases inherit running providers."""

    def __init__(self, accelerated, published, stack):
        self._fleets, self._stack = (accelerated, published), stack
        self._spec, self._sides, self._starts = None, [], []

    async def compare(self, engine, provider, name):
        spec = SandboxSpec(memory=3072 * MIB)  # for two published commands at once
        if name in LESSONS:
            spec, self._spec = steps.spec_for(LESSONS[name]), None
        others = [other for other in spec.providers if not other.startswith("aws")]
        await self._open(replace(spec, engines=(engine,), providers=(provider, *others)))
        accelerated, published = (side.workspace for side in self._sides)
        await journal(accelerated)
        if name in LESSONS:
            await self._lesson(LESSONS[name])
        else:
            await self._case(CASES[name])
        assert not await brokers(published)

    async def _case(self, case):
        self._starts = self._starts or await self._both(_initialise)
        for side, start in zip(self._sides, self._starts, strict=True):
            await side.restore(start)
            for path, text in case.get("files", {}).items():
                await side.workspace.write_file(path, text.encode())
        printed = []
        for command in case["run"]:
            accelerated, published = await self._both(_run, command)
            _assert_same(command, accelerated, published)
            printed += published.printed
        for text in case["says"]:
            assert text in words(printed), f"No {text!r} in: {words(printed)}"
        events = await journal(self._sides[0].workspace)
        assert any(events[f"{size}-schema"] for size in case.get("schema", ["cut"])), events
        assert not events["published"], events

    async def _lesson(self, lesson):
        self._spec = None  # the pair is not handed on
        await self._both(steps.prepare, lesson)
        values = {}
        for index in range(len(lesson.steps)):
            (accelerated, ours), (published, verdict) = await self._both(
                _solve, lesson, index, values
            )
            _assert_same(lesson.steps[index].id, accelerated, published)
            assert ours == verdict, (ours, verdict)
            assert verdict.verdict == "pass", verdict
            values = verdict.remembered
        events = await journal(self._sides[0].workspace)
        assert events["reconfigured"], events
        assert not events["published"], events

    async def _open(self, spec):
        if spec != self._spec:
            self._spec, self._starts = None, []
            await self._stack.aclose()
            enter = self._stack.enter_async_context
            self._sides = [await enter(fleet.sandbox(spec)) for fleet in self._fleets]
            self._spec = spec

    async def _both(self, work, *arguments):
        return await asyncio.gather(*(work(side, *arguments) for side in self._sides))


async def _initialise(sandbox):
    await sandbox.workspace.write_file("versions.tf", VERSIONS)
    await say(sandbox.workspace, "terraform init")
    return await sandbox.snapshot()


async def _run(sandbox, command):
    return await _outcome(sandbox, await sandbox.workspace.run(command))


async def _solve(sandbox, lesson, index, values):
    step = lesson.steps[index]
    opening = await steps.open_step(sandbox, lesson, index, values)
    outcome, answers = Outcome([], []), ()
    if solution := step.solution:
        labels = [action.label for action in step.actions]
        for label in solution.actions:
            span = await steps.run_action(sandbox, lesson, index, labels.index(label), values)
            opening = opening.without(span)
        if done := await steps.perform(sandbox, solution, values):
            outcome = await _outcome(sandbox, done)
        answers = step.answers_of(solution)
    return outcome, await steps.check_step(sandbox, lesson, index, opening, answers)


async def _outcome(sandbox, done):
    printed = [*steady_output(done.stdout), "(errors)", *steady_output(done.stderr)]
    states = json.dumps(steady_states(await sandbox.workspace.capture()), indent=1)
    return Outcome([*printed, f"(exit code {done.exit_code})"], states.splitlines())


def _assert_same(what, accelerated, published):
    for ours, theirs in zip(accelerated, published, strict=True):
        difference = difflib.unified_diff(theirs, ours, "published", "accelerated", lineterm="")
        assert ours == theirs, "\n".join([what, *difference])
