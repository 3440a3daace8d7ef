"""Stands in for docker-proxy: publishes one port of a container on the sandbox's loopback.

The daemon has a network of its own, so the agent opens the port, and hands it over.
"""

import argparse
import os
import socket

_STATUS = 3
"""The descriptor on which the daemon waits to hear whether the port is open."""


def main() -> None:
    parser = argparse.ArgumentParser()
    for name in "agent", "-proto", "-host-ip", "-host-port", "-container-ip", "-container-port":
        parser.add_argument(name)
    asked = parser.parse_args()
    with open(_STATUS, "wb") as status, socket.socket(socket.AF_UNIX) as agent:
        agent.connect(asked.agent)
        agent.sendall(f"{asked.proto} {asked.host_ip} {asked.host_port}".encode())
        answer, listeners, _, _ = socket.recv_fds(agent, 1024, 1)
        status.write(b"0\n" if listeners else b"1\n" + answer)
    for listener in listeners:
        os.set_inheritable(listener, True)
        # A program that has only just been started gets a second in which to listen.
        target = f"TCP:{asked.container_ip}:{asked.container_port},retry=10,interval=0.1"
        os.execvp("socat", ["socat", "-t30", f"ACCEPT-FD:{listener},fork,max-children=64", target])


if __name__ == "__main__":
    main()
