"""One sandbox's three panels. Nothing here runs until somebody asks."""

import asyncio
import contextlib
from collections.abc import Hashable
from weakref import WeakKeyDictionary

from checker.evidence.folder import CONFIGURATION, shown
from checker.evidence.secrets import secrets
from checker.findings import Concluded
from checker.insight.calls import grouped
from checker.insight.graph import acting_as
from checker.insight.latest import Latest, as_typed
from checker.insight.remaking import Moment, Remade, errors_in, remake
from checker.insight.screen import Screen
from checker.insight.surveying import Survey, survey
from checker.masking import Veil
from sandbox.client import Sandbox
from sandbox.guest.layout import HOME
from sandbox.records import History
from sandbox.tree import Tree
from web.attempts.line import Line
from web.attempts.live import Live
from web.insight.errand import Errand, Place
from web.insight.views import CallsView, GraphView, PlanView

_SIGNS_OF_SECRETS = (b"sensitive", b"random_password", b"random_bytes")


class Panels:
    def __init__(self, sandbox: Sandbox, place: Place) -> None:
        self._sandbox = sandbox
        self._remaking = Errand[Remade](place)
        self._surveying = Errand[Survey](place)
        self._screen: tuple[Hashable, Screen] = None, Screen()
        self._calls: tuple[Hashable, CallsView] | None = None
        self._secrets: set[str] = set()
        """All that were ever met, since a call outlives the resource that it made."""
        self._veiled = 0, Veil(())
        self._learnt_from: Hashable = None
        self._wary = False

    async def plan(self) -> PlanView:
        history = await self._sandbox.workspace.history()
        if (latest := await asyncio.to_thread(Latest.find, history)) is None:
            return PlanView()
        command, screen = latest.command, await self._screen_of(latest)
        working = command.exit_code is None and await self._sandbox.workspace.working()
        status = latest.status(screen, working)
        since = await asyncio.to_thread(latest.since, await self._sandbox.cloud.last_write())
        # An apply that failed may have got past its plan.
        printed = screen.totals is not None or not screen.seen or "saved" in latest.modes
        remade: Remade | None = Remade()
        if status != "planning" and (status != "failed" or (latest.applies and printed)):
            remade = await self._remaking.result(
                command.started_at, lambda: remake(self._sandbox, latest, screen, not since)
            )
        self._secrets.update(remade.secrets if remade else ())
        veil = await self._veil(history, _ends(history))
        return PlanView(
            status=status,
            started_at=command.started_at,
            command=as_typed(command, veil),
            folder=shown(command.directory.removeprefix(HOME).lstrip("/")),
            workspace=command.workspace[:200],
            modes=latest.modes,
            since=since,
            exit_code=command.exit_code,
            applies=latest.applies,
            detailed_exitcode=latest.line.has("detailed-exitcode"),
            errors=await asyncio.to_thread(errors_in, command.errors, veil),
            pending=remade is None,
            has_changes=bool(remade and remade.has_changes),
            plan=remade.explanation if remade else None,
        )

    async def graph(self, stored: Tree) -> GraphView:
        """`stored` are the files as last stored, which tell of edits to any file."""
        sandbox = self._sandbox
        if await sandbox.workspace.working():
            return GraphView(pending=True)
        history, last_write = await sandbox.workspace.history(), await sandbox.cloud.last_write()
        latest = await asyncio.to_thread(Latest.find, history)
        typed = (await self._screen_of(latest)).typed if latest else ()
        files = await asyncio.to_thread(_digest, stored)
        key = files, tuple(history.configuration.items()), _ends(history), last_write
        found = await self._surveying.result(key, lambda: survey(sandbox, history, typed))
        if found is None:
            return GraphView(pending=True)
        view = GraphView(folder=found.folder, graph=found.graph, errors=found.errors)
        if not (found.graph and latest and latest.modes):
            return view
        own = await self.plan()
        if own.since or own.status not in ("planned", "waiting") or own.folder != found.folder:
            return view
        if own.plan is None:
            return GraphView(pending=True) if own.pending else view
        actions = {change.address: change.action for change in own.plan.changes}
        return view.model_copy(
            update={"graph": acting_as(found.graph, actions), "command": own.command}
        )

    async def calls(self) -> CallsView:
        cloud, workspace = self._sandbox.cloud, self._sandbox.workspace
        position, history = await cloud.position(), await workspace.history()
        key = position, await cloud.last_write(), _ends(history)
        if self._calls is None or self._calls[0] != key:
            # In this order, the command behind every call is known.
            calls, history = await cloud.calls(), await workspace.history()
            veil = await self._veil(history, key)
            groups = await asyncio.to_thread(grouped, history, calls, veil, self._wary)
            dropped = calls[-1].number - len(calls) if calls else 0
            self._calls = key, CallsView(groups=tuple(groups), dropped=dropped)
        return self._calls[1]

    async def _screen_of(self, latest: Latest) -> Screen:
        command = latest.command
        key = command.started_at, command.exit_code
        if self._screen[0] != key or command.exit_code is None:
            printed = await self._sandbox.workspace.printed_by(command)
            self._screen = key, await asyncio.to_thread(Screen.of, printed)
        return self._screen[1]

    async def _veil(self, history: History, key: Hashable) -> Veil:
        """Looks for more secrets in the states and the variables, if `key` is new."""
        if key != self._learnt_from:
            tree = await self._sandbox.workspace.capture()
            moment = Moment(self._sandbox, tree, history, contextlib.AsyncExitStack())
            for directory in list({c.directory: 0 for c in reversed(history.commands)})[:10]:
                with contextlib.suppress(Concluded):
                    await moment.folder(directory)
            self._secrets |= await secrets(moment)
            self._wary = await asyncio.to_thread(_may_make_secrets, tree)
            self._learnt_from = key
        if self._veiled[0] != (count := len(self._secrets)):
            self._veiled = count, await asyncio.to_thread(Veil, tuple(self._secrets))
        return self._veiled[1]


_open: WeakKeyDictionary[Live, Panels] = WeakKeyDictionary()


def panels_of(live: Live, checks: Line, attempt_id: str) -> Panels:
    if live not in _open:
        _open[live] = Panels(live.sandbox, Place(checks, attempt_id))
    return _open[live]


def _ends(history: History) -> Hashable:
    return tuple((command.started_at, command.exit_code) for command in history.commands)


def _digest(tree: Tree) -> Hashable:
    return hash(frozenset((path, entry.digest) for path, entry in tree.entries.items()))


def _may_make_secrets(tree: Tree) -> bool:
    sources = (entry.data for path, entry in tree.entries.items() if path.endswith(CONFIGURATION))
    return any(sign in source for source in sources for sign in _SIGNS_OF_SECRETS)
