"""The sandbox's DNS: every spelling of the endpoint is loopback, and no other name exists."""

import contextlib
import socket
import threading

from dnslib import QTYPE, RCODE, RR, A, DNSError, DNSRecord

LOCAL_DOMAINS = (
    "localhost.localstack.cloud",
    "localhost",
    "localstack",
    "localstack-main",
    "host.docker.internal",
)
_DOMAINS = (*LOCAL_DOMAINS, "127.0.0.1", "amazonaws.com", "api.aws")


def start(listener: socket.socket) -> None:
    threading.Thread(target=_serve, args=[listener], daemon=True).start()


def _serve(listener: socket.socket) -> None:
    while True:
        with contextlib.suppress(DNSError, OSError):
            packet, sender = listener.recvfrom(1500)
            listener.sendto(_answer(packet), sender)


def _answer(packet: bytes) -> bytes:
    query = DNSRecord.parse(packet)
    reply = query.reply()
    name = f".{query.q.qname}".lower().rstrip(".")
    if not any(name.endswith(f".{domain}") for domain in _DOMAINS):
        reply.header.rcode = RCODE.NXDOMAIN
    elif query.q.qtype == QTYPE.A:
        reply.add_answer(RR(query.q.qname, rdata=A("127.0.0.1"), ttl=3600))
    return bytes(reply.pack())
