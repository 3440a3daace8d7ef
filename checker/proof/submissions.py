"""Proves a lesson's `submission` block, by grading what it must and must not give points to."""

import posixpath
from collections.abc import AsyncIterator, Mapping

from checker.grading import members
from checker.grading.formats.sheet import Row, points
from checker.grading.formats.text import report
from checker.grading.grader import Lender, grade, refused
from checker.grading.marking import sheet_of
from checker.grading.reading import read_members
from checker.grading.students import Student
from checker.grading.work import Refusal, Work
from checker.proof.results import Status, unsaid
from labs.files import File
from labs.model import Lesson, Sample
from sandbox.tree import Tree

Claim = tuple[str, Status, str]
"""What is claimed, whether it holds, and why not."""


async def prove_grading(fleet: Lender, lesson: Lesson, solved: Tree) -> AsyncIterator[Claim]:
    """`solved` is the home folder once the last scored step has its solution."""
    most = sheet_of(lesson).max_score
    if not most:
        yield "has a step to score", "failed", "No scored step has checks and points. Name one."
        return
    top = f"{posixpath.normpath(lesson.sandbox.workdir)}/"
    solution = {
        path.removeprefix(top): File.of(data, bool(entry.mode & 0o100))
        for path, entry in solved.entries.items()
        if path.startswith(top) and (data := solved.read(path)) is not None
    }
    samples = [
        _sample("the solution", solution, most),
        _sample("the starter", lesson.files, 0),
        _sample("an empty folder", {}, 0),
    ]
    for number, sample in enumerate(lesson.submission.samples if lesson.submission else (), 1):
        samples.append(sample.model_copy(update={"name": f"sample '{sample.name or number}'"}))
    for sample in samples:
        yield await _prove(fleet, lesson, sample)


def _sample(name: str, files: Mapping[str, File], score: float) -> Sample:
    return Sample.model_construct(name=name, files=dict(files), score=score)


async def _prove(fleet: Lender, lesson: Lesson, sample: Sample) -> Claim:
    claim = f"{sample.name} scores {points(sample.score)}"
    found = [members.of_bytes(p, f.data, executable=f.executable) for p, f in sample.files.items()]
    try:
        # No files at all would be refused, which would prove nothing of the lesson.
        result = await grade(fleet.sandbox, lesson, read_members(claim, found) if found else Work())
    except Refusal as refusal:
        result = refused(lesson, refusal)
    told = report("The student reads:", Row("", Student(), result))
    if result.score is None:
        return claim, "error", told
    missing = unsaid(sample.says, told)
    if missing or points(result.score) != points(sample.score):
        return claim, "failed", missing + told
    return claim, "passed", ""
