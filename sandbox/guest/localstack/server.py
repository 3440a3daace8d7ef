"""Puts the cloud together, and serves it over HTTP, TLS and the control socket."""

import socket
import threading
from collections.abc import Sequence

from localstack.aws.serving.twisted import TLSMultiplexerFactory
from rolo.serving.twisted import TwistedGateway
from twisted.internet import reactor

from sandbox.guest.localstack.certificates import Certificates
from sandbox.guest.localstack.control import Control
from sandbox.guest.localstack.gateway import build_gateway
from sandbox.guest.localstack.services import Services
from sandbox.guest.localstack.supervision import Supervisor

_WORKERS = 128
"""Threads start on demand. A request that calls another service holds two of them."""


def run(listeners: Sequence[socket.socket], warm: Sequence[str]) -> None:
    services, supervisor = Services(), Supervisor()
    reactor.getThreadPool().adjustPoolsize(0, _WORKERS)
    site = TwistedGateway(build_gateway(services, supervisor))
    factory = TLSMultiplexerFactory(Certificates(), False, site)
    for listener in listeners:
        listener.setblocking(False)
        reactor.adoptStreamPort(listener.fileno(), socket.AF_INET, factory)
    control = Control(services, supervisor)
    threading.Thread(target=control.run, args=[warm], daemon=True).start()
    reactor.run(installSignalHandlers=False)
