"""A sandbox at which a test plays the student, and has one step checked."""

import contextlib
from textwrap import dedent

import yaml

from checker.steps import check_step, open_step, perform
from labs.model import Lesson, Solution
from sandbox.spec import SandboxSpec

APPLY = "terraform init && terraform apply -auto-approve"
APP = 'resource "terraform_data" "app" {\n  input = "v1"\n}\n'


def lesson_of(step, **rest):
    """From a step's YAML, or a list of checks. Scalars stay text, as the loader leaves them."""
    written = yaml.load(dedent(step), yaml.BaseLoader)
    written = {"checks": written} if isinstance(written, list) else written
    steps = [{"title": "A step", "text": "Do it."} | written]
    return Lesson.model_validate({"id": "lesson", "title": "A lesson", "steps": steps} | rest)


def says(verdict, *texts):
    words = verdict.word()
    assert verdict.verdict == "fail", f"{verdict.verdict}: {words}"
    for text in texts:
        assert text in words
    return words


class Desk:
    def __init__(self, sandbox, empty):
        self.sandbox = sandbox
        self.program = "tofu" if sandbox.spec.engines[0].startswith("opentofu") else "terraform"
        self.opening = None
        self._empty = empty

    async def clear(self):
        await self.sandbox.restore(self._empty)
        await self.open()

    async def open(self, step="[]", values=None):
        self.opening = await open_step(self.sandbox, lesson_of(step), 0, values or {})

    async def do(self, run=None, main=None, files=None, fails=False):
        files = ({"main.tf": main} if main else {}) | (files or {})
        work = Solution(run=run, files={name: dedent(text) for name, text in files.items()})
        done = await perform(self.sandbox, work, {})
        assert not done or bool(done.exit_code) == fails, (done.stdout + done.stderr).decode()
        return done

    async def check(self, step, answers=()):
        return await check_step(self.sandbox, lesson_of(step), 0, self.opening, answers)

    async def passes(self, step):
        verdict = await self.check(step)
        assert verdict.verdict == "pass", verdict.word()
        return verdict

    async def fails(self, step, *texts):
        return says(await self.check(step), *texts)

    @contextlib.asynccontextmanager
    async def at_prompt(self, command="terraform apply"):
        """An apply that holds the lock while it waits for `yes`."""
        async with self.sandbox.workspace.start(["bash", "-c", command]) as program:
            printed = b""
            async for data in program.output():
                if b"Enter a value" in (printed := printed + data):
                    break
            assert b"Enter a value" in printed
            yield program


@contextlib.asynccontextmanager
async def desk_in(fleet, *engines, **needs):
    async with fleet.sandbox(SandboxSpec(engines=engines, **needs)) as sandbox:
        yield Desk(sandbox, await sandbox.snapshot())
