"""The evidence of one check run. Each piece is fetched when first asked for, and only once."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable, Collection, Hashable, Iterable, Mapping, Sequence
from typing import Any, TypeVar, TypeVarTuple, cast

from checker.evidence import scratch
from checker.evidence.commands import CommandLine, Run
from checker.evidence.diagnostics import tells_of_crash
from checker.evidence.folder import Folder
from checker.findings import Concluded, Deferred, our_fault
from checker.masking import Document
from checker.opening import Opening
from checker.verdicts import say
from checker.worker import TooSlow, bounded
from labs.checks import BaseCheck, QuizCheck
from sandbox.client import Sandbox
from sandbox.errors import SandboxError
from sandbox.guest.layout import HOME
from sandbox.probe import Copy
from sandbox.records import Completed, History
from sandbox.tree import Tree

T = TypeVar("T")
C = TypeVar("C", bound=BaseCheck)
Args = TypeVarTuple("Args")

ENGINE_SECONDS = 300
MATCH_SECONDS = 2
_LOOK_SECONDS = 2


class Evidence:
    def __init__(
        self,
        sandbox: Sandbox,
        opening: Opening,
        answers: Sequence[tuple[QuizCheck, Sequence[str]]],
        state_is_given: bool,
        identities: Collection[str],
        stack: contextlib.AsyncExitStack,
    ) -> None:
        self.sandbox = sandbox
        self.opening = opening
        self.state_is_given = state_is_given
        """The lesson itself writes a state file."""
        self.identities = identities
        """The names that remember the id of a resource which exists in the state alone."""
        self.may_probe = False
        """While False, what needs the probe and is not yet at hand raises Deferred."""
        self.folders: dict[str, Folder] = {}
        self.documents: list[Callable[[], Iterable[Document]]] = []
        """Sources of sensitive values, read only if there is a failure to word."""
        self._answers = answers
        self._stack = stack
        self._known: dict[Hashable, Any] = {}
        self._fetched = 0
        self._later: tuple[int, History] | None = None
        self._copy: Copy | None = None
        self._laid_out: Tree | None = None

    def answer_to(self, quiz: QuizCheck) -> Sequence[str]:
        return () if (at := self._place_of(quiz)) is None else self._answers[at][1]

    def number_of(self, quiz: QuizCheck) -> int | None:
        """From 1, as on the page. None for a step's only question."""
        at = self._place_of(quiz)
        return at + 1 if at is not None and len(self._answers) > 1 else None

    def _place_of(self, quiz: QuizCheck) -> int | None:
        """A quiz that `overtaken` repeats is a copy of the one that the student answered."""
        asked = [each for each, _ in self._answers]
        same = (at for at, each in enumerate(asked) if each is quiz)
        alike = (at for at, each in enumerate(asked) if each.question == quiz.question)
        return next(same, next(alike, None))

    async def once(self, key: Hashable, gather: Callable[[], Awaitable[T]]) -> T:
        if key not in self._known:
            try:
                self._known[key] = await gather()
            except (Concluded, SandboxError) as error:
                self._known[key] = error
            self._fetched += 1
        if isinstance(known := self._known[key], Exception):
            raise known
        return cast(T, known)

    async def history(self) -> History:
        return await self.once("history", self.sandbox.workspace.history)

    async def tree(self) -> Tree:
        # In this order, a command that disturbs the files is seen by `disturbed`.
        await self.history()
        return await self.once("tree", self.sandbox.workspace.capture)

    async def folder(self, dir: str | None) -> Folder:
        tree, history, spec = await self.tree(), await self.history(), self.sandbox.spec
        dir = HOME + dir[1:] if dir and dir.startswith("~") else dir or "."
        path = tree.resolve(dir if dir.startswith("/") else f"{spec.workdir}/{dir}")
        if path is None:
            raise Concluded("fail", say("folder.outside", folder=dir))
        if path not in self.folders:
            runs = await self.once("runs", lambda: asyncio.to_thread(runs_in, history, tree))
            self.folders[path] = Folder(path, tree, history, runs, spec.engines)
        return self.folders[path]

    async def disturbed(self, folder: Folder | None) -> bool:
        """Whether a command has locked `folder`'s state, or any state, since gathering began."""
        # One look vouches for all the evidence that was gathered before it.
        if self._later is None or self._later[0] != self._fetched:
            self._later = self._fetched, await self.sandbox.workspace.history()
        now = self._later[1]
        before = {command.number: command.exit_code for command in (await self.history()).commands}
        tree = await self.tree()
        return any(
            CommandLine.of(command).locks
            and (folder is None or tree.resolve(command.directory) == folder.path)
            for command in now.commands
            if command.number not in before
            or (before[command.number] is None and (now.locked or command.exit_code is not None))
        )

    async def probe(self, tree: Tree | None = None) -> Copy:
        """The probe, holding `tree` or else the student's files."""
        if not self.may_probe:
            raise Deferred
        tree = tree or await self.tree()
        if self._copy is None:
            self._copy = await self._stack.enter_async_context(self.sandbox.probe.copy(tree))
            work = await self.tree(), await self.history()
            if paths := await asyncio.to_thread(scratch.named_in, *work):
                await scratch.carry(paths, self.sandbox.workspace, self._copy)
        elif tree is not self._laid_out:
            self._laid_out = None
            await self._copy.sweep()
            await self._copy.restore(tree)
        self._laid_out = tree
        return self._copy

    async def engine(
        self,
        folder: Folder,
        args: Sequence[str],
        env: Mapping[str, str] | None = None,
        tree: Tree | None = None,
    ) -> Completed:
        """Run the folder's engine in the probe. A crash or a time-out is our fault."""
        copy = await self.probe(tree)
        done = await self.with_cloud(
            copy.engine(
                folder.engine,
                args,
                directory=f"{HOME}/{folder.path}",
                env=folder.env if env is None else env,
                timeout=ENGINE_SECONDS,
            )
        )
        if done.exit_code not in (0, 2) or done.timed_out:
            await self.sandbox.cloud.ready()
        if done.timed_out:
            raise our_fault("error.timeout", seconds=ENGINE_SECONDS)
        if done.truncated:
            raise Concluded("fail", say("limit.output"))
        if _crashed(done):
            raise our_fault("error.crash")
        return done

    async def with_cloud(self, work: Awaitable[T]) -> T:
        """Raises CloudDown soon after the cloud stops, as a provider would retry for minutes."""
        task = asyncio.ensure_future(work)
        try:
            while not (await asyncio.wait([task], timeout=_LOOK_SECONDS))[0]:
                await self.sandbox.cloud.ready()
            return task.result()
        finally:
            task.cancel()
            await asyncio.gather(task, return_exceptions=True)


async def decide(verdict: Callable[[C, *Args], T], check: C, *evidence: *Args) -> T:
    """Call a pure function off the event loop, and under a time limit if it uses a pattern."""
    if "'matches':" not in repr(check):
        return await asyncio.to_thread(verdict, check, *evidence)
    try:
        return await bounded(MATCH_SECONDS, verdict, check, *evidence)
    except TooSlow:
        raise Concluded("fail", say("limit.pattern")) from None


def runs_in(history: History, tree: Tree) -> tuple[Run, ...]:
    return tuple(Run(c, CommandLine.of(c), tree.resolve(c.directory)) for c in history.commands)


def _crashed(done: Completed) -> bool:
    # `fmt` exits with 3 by design, and the Go runtime with 2 when it runs out of memory.
    if done.exit_code not in (0, 1, 2, 3) or done.stderr.startswith(b"fatal error: "):
        return True
    return tells_of_crash(done.stderr.decode(errors="replace"))
