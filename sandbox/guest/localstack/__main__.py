"""Start the cloud. Arguments: the open sockets for DNS, HTTP and TLS, then the services to warm."""

import gc
import socket
import sys

from sandbox.guest.localstack import resolver, startup


def main(arguments: list[str]) -> None:
    gc.disable()  # until start-up is over: imports make no garbage worth the search
    names, *listeners = (socket.socket(fileno=int(fd)) for fd in arguments[:3])
    resolver.start(names)
    startup.configure()

    from sandbox.guest.localstack import server

    server.run(listeners, arguments[3:])


main(sys.argv[1:])
