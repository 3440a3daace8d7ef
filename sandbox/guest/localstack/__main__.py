"""Start the cloud: `python -m sandbox.guest.localstack SERVICE...` warms the services named."""

import gc
import socket
import sys

from sandbox.guest.aws_environment import PORT
from sandbox.guest.localstack import resolver, startup


def main(warm: list[str]) -> None:
    gc.disable()  # until start-up is over: imports make no garbage worth the search
    # The ports open before the slow imports, so that an early command waits instead of failing.
    listeners = [socket.create_server(("127.0.0.1", port), backlog=512) for port in (PORT, 443)]
    resolver.start()
    startup.configure()

    from sandbox.guest.localstack import server

    server.run(listeners, warm)


main(sys.argv[1:])
