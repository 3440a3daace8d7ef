"""Taking a sandbox through a lesson: preparing it, opening a step, and checking one."""

from collections.abc import Mapping, Sequence

from pydantic import BaseModel, ConfigDict

from checker.verdicts import StepVerdict
from labs.model import Lesson, Work
from sandbox.client import Sandbox
from sandbox.errors import SandboxError
from sandbox.records import Completed
from sandbox.spec import SandboxSpec

Values = Mapping[str, str]
"""What `remember` has kept, by name."""
Answers = Sequence[Sequence[str]]
"""For each quiz of a step, in the order written, the text of the options chosen."""


class SetupFailed(SandboxError):
    """An author's `setup` or action did not succeed. The message holds the end of its output."""


class Opening(BaseModel):
    """Where a step began. What lies before these positions is not the student's work on it."""

    model_config = ConfigDict(frozen=True)

    commands: int = 0
    calls: int = 0
    values: dict[str, str] = {}


def spec_for(lesson: Lesson) -> SandboxSpec:
    raise NotImplementedError


async def prepare(sandbox: Sandbox, lesson: Lesson) -> None:
    """Write the lesson's files and run its `setup`. Raises SetupFailed."""
    raise NotImplementedError


async def open_step(sandbox: Sandbox, lesson: Lesson, index: int, values: Values) -> Opening:
    """Run the step's `setup` and arm its faults. Raises SetupFailed.

    `values` is the previous step's `StepVerdict.remembered`.
    """
    raise NotImplementedError


async def run_action(
    sandbox: Sandbox, lesson: Lesson, index: int, action_index: int, values: Values
) -> None:
    """Do what one of the step's buttons does. Raises SetupFailed."""
    raise NotImplementedError


async def perform(sandbox: Sandbox, work: Work, values: Values) -> Completed | None:
    """Play a solution, an alternative or a mistake as the student. Gives what its `run` did."""
    raise NotImplementedError


async def check_step(
    sandbox: Sandbox, lesson: Lesson, index: int, opening: Opening, answers: Answers = ()
) -> StepVerdict:
    """Judge the step, changing nothing. A fault of the sandbox is the verdict `error`."""
    raise NotImplementedError
