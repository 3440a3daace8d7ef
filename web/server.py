"""Starting the server, and stopping it without ending anyone's sandbox."""

import asyncio
import contextlib
import errno
import gc
import ipaddress
import logging
import signal
import socket
import sys
from collections.abc import Callable, Iterator
from functools import partial

import uvicorn
from fastapi import FastAPI

from labs.library import Library
from sandbox.fleet import open_fleet
from sandbox.options import FleetOptions
from web.accounts import invitations
from web.api.app import create_app
from web.api.sockets import MAX_FRAME
from web.attempts.registry import Registry
from web.attempts.tenancy import Site
from web.catalogue import Catalogue
from web.classes.examiner import Examiner
from web.classes.school import School
from web.errors import CannotServe
from web.grading.graders import Graders
from web.lti.tool import Tool
from web.options import ServerOptions
from web.store.database import open_database
from web.store.folder import hold_folder
from web.uploads.records import Shelf


async def serve(
    options: ServerOptions,
    fleet_options: FleetOptions,
    library: Library,
    ready: Callable[[str, str | None], None],
) -> None:
    """Serve until SIGINT or SIGTERM. Raises CannotServe.

    `ready` is given the address and, while there is no account, the path that makes the first.
    """
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    async with contextlib.AsyncExitStack() as stack:
        folder = stack.enter_context(hold_folder(options.data))
        listener = stack.enter_context(_listen(options.host, options.port))
        fleet = await stack.enter_async_context(open_fleet(fleet_options, folder.secret, _progress))
        refuse_if_unsafe(listener.getsockname()[0], options, fleet.backend.unenforced)
        if serves_others(listener.getsockname()[0], options):
            fleet.open_to_others()
        database = await stack.enter_async_context(open_database(folder.database))
        registry = Registry(Site(options, database, fleet))
        # Sandboxes are adopted first: their leases run on while a toolchain is built.
        await stack.enter_async_context(registry.running())
        school = School(registry, folder.secret)
        await stack.enter_async_context(school.timetable.running())
        catalogue = Catalogue(library, fleet, partial(database.read, Shelf().lessons))
        await stack.enter_async_context(catalogue.prepared(options.prefetch))
        await stack.enter_async_context(registry.pool.running(catalogue))
        await stack.enter_async_context(Examiner(registry).running())
        await stack.enter_async_context(Graders(registry).running())
        tool = Tool(school, folder.lti_key)
        await stack.enter_async_context(tool.courier.running())
        app = create_app(registry, catalogue, school, tool)
        first = await database.write(invitations.for_first)
        server = _Server(app, lambda: ready(_address(listener), first.path if first else None))
        await server.serve([listener])


def serves_others(address: str, options: ServerOptions) -> bool:
    """A public name means that a proxy brings others here, even to a loopback address."""
    return bool(options.public_hosts) or not ipaddress.ip_address(address).is_loopback


def refuse_if_unsafe(address: str, options: ServerOptions, unenforced: str | None) -> None:
    if unenforced and serves_others(address, options):
        raise CannotServe(
            f"planlab will not serve others on {options.public_host or options.host}, because the"
            f" sandboxes' limits cannot be enforced here: {unenforced.rstrip('.')}. Serve on"
            " 127.0.0.1 alone, or set PLANLAB_BACKEND=docker."
        )


class _Server(uvicorn.Server):
    def __init__(self, app: FastAPI, ready: Callable[[], None]) -> None:
        config = uvicorn.Config(
            app,
            lifespan="off",
            log_config=None,
            access_log=False,
            server_header=False,
            ws_max_size=MAX_FRAME,
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=3,
        )
        super().__init__(config)
        self._ready = ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        # Both keep keystrokes quick: a full collection would walk every module's objects, and the
        # event loop would wait 5 ms for a busy thread after each system call.
        gc.freeze()
        sys.setswitchinterval(0.001)
        self._ready()

    @contextlib.contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Uvicorn's own would raise the signal again, ending the process before it has let go."""
        loop = asyncio.get_running_loop()
        for number in (signal.SIGINT, signal.SIGTERM):
            loop.add_signal_handler(number, self.handle_exit, number, None)
        yield


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CannotServe(
                f"Port {port} is in use. Stop what is using it, or choose another --port."
            ) from None
        raise CannotServe(
            f"Cannot listen on {host}:{port}: {error.strerror}. Choose another --host or --port."
        ) from None


def _address(listener: socket.socket) -> str:
    host, port, *_ = listener.getsockname()
    if ipaddress.ip_address(host).is_unspecified:
        host = "::1" if ":" in host else "127.0.0.1"
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _progress(line: str) -> None:
    sys.stderr.write(f"{line}\n")  # in one piece, since several threads report at once
