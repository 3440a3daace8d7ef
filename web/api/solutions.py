"""A step's solution, laid out for a student who has asked to see it."""

import re
from collections.abc import Iterator

from labs.model import Step
from web.api.prose import Prose
from web.api.schemas import SolutionPart


def solution_parts(step: Step, prose: Prose) -> Iterator[SolutionPart]:
    """In the order in which they are done."""
    if not (solution := step.solution):
        return
    if solution.before:
        yield _script(solution.before, prose)
    for label in solution.actions:
        yield SolutionPart(kind="action", name=prose.passage(label, step).text, html="")
    for path, file in solution.files.items():
        script = file.text.startswith("#!") and "sh" in file.text.partition("\n")[0]
        language = "sh" if script else re.split(r"\W", path)[-1]
        text = (
            ""
            if file.base64
            else prose.rendered(_fenced(file.text, f'{language or "text"} file="{path}"'))
        )
        yield SolutionPart(kind="file", name=path, html=text)
    if solution.run:
        yield _script(solution.run, prose)
    for answer in step.answers_of(solution):
        texts = (prose.passage(text, step).text for text in answer)
        yield SolutionPart(kind="answer", name="", html=prose.rendered("\n\n".join(texts)))


def _script(code: str, prose: Prose) -> SolutionPart:
    return SolutionPart(kind="run", name="", html=prose.rendered(_fenced(code, "sh run")))


def _fenced(code: str, info: str) -> str:
    fence = "`" * max(map(len, re.findall("`+", f"{code} ``"))) + "`"
    return f"{fence}{info}\n{code.rstrip()}\n{fence}"
