"""What the agent gives up, for itself and for all that it starts, on every backend."""

import ctypes
import errno
import os
import resource
import signal
import socket
import struct

_PR_SET_DUMPABLE, _PR_SET_SECCOMP, _PR_SET_NO_NEW_PRIVS = 4, 22, 38
_FILTER_MODE = 2
_LOAD, _IF_EQUAL, _IF_AT_LEAST, _IF_ANY_BIT, _RETURN = 0x20, 0x15, 0x35, 0x45, 0x06
_ALLOW, _ERRNO = 0x7FFF0000, 0x00050000
_NUMBER, _ARCHITECTURE, _FIRST_ARGUMENT, _THIRD_ARGUMENT = 0, 4, 16, 32
_X86_64, _X32_CALLS, _SOCKET = 0xC000003E, 0x40000000, 41
_CLONE, _CLONE3, _SETGROUPS, _NEW_CGROUP = 56, 435, 116, 0x02000000

Step = tuple[int, int, int, int]

_DENIED = {
    "shmget": 29,
    "semget": 64,
    "msgget": 68,
    "syslog": 103,
    "mq_open": 240,
    "add_key": 248,
    "request_key": 249,
    "keyctl": 250,
    "unshare": 272,
    "perf_event_open": 298,
    "setns": 308,
    "bpf": 321,
    "userfaultfd": 323,
    "io_uring_setup": 425,
}
"""No lab needs these, which open much of the kernel or leave objects that outlive a check."""

_LEFT_ALONE = {signal.SIGKILL, signal.SIGSTOP, signal.SIGPIPE, signal.SIGXFSZ}

# Some other families, such as vsock, reach out of a network namespace.
_FAMILIES = (socket.AF_UNIX, socket.AF_INET, socket.AF_INET6, socket.AF_NETLINK)


def confine(nesting: bool) -> None:
    """As process 1 with no handlers the agent cannot be signalled; undumpable, not traced.

    `nesting` allows the namespaces that a Docker daemon makes.
    """
    # Programs would inherit whatever the server's own parent ignored or blocked, as nohup does.
    for number in signal.valid_signals() - _LEFT_ALONE:
        signal.signal(number, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_SETMASK, ())
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    files = min(resource.getrlimit(resource.RLIMIT_NOFILE)[1], 4096)
    resource.setrlimit(resource.RLIMIT_NOFILE, (files, files))
    os.umask(0o022)
    _prctl(_PR_SET_DUMPABLE, 0)
    _prctl(_PR_SET_NO_NEW_PRIVS, 1)
    steps = _filter(nesting)
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
    program = ctypes.create_string_buffer(struct.pack("HP", len(steps), ctypes.addressof(code)))
    _prctl(_PR_SET_SECCOMP, _FILTER_MODE, ctypes.addressof(program))


def _filter(nesting: bool) -> list[Step]:
    allow, deny = (_RETURN, 0, 0, _ALLOW), (_RETURN, 0, 0, _ERRNO | errno.EPERM)
    steps = [(_LOAD, 0, 0, _ARCHITECTURE), (_IF_EQUAL, 1, 0, _X86_64), deny]
    steps += [(_LOAD, 0, 0, _NUMBER), (_IF_AT_LEAST, 0, 1, _X32_CALLS), deny]
    steps += _nesting(allow, deny) if nesting else []
    for number in _DENIED.values():
        steps += [(_IF_EQUAL, 0, 1, number), deny]
    steps += [(_IF_EQUAL, 1, 0, _SOCKET), allow, (_LOAD, 0, 0, _FIRST_ARGUMENT)]
    for family in _FAMILIES:
        steps += [(_IF_EQUAL, 0, 1, family), allow]
    return [*steps, (_RETURN, 0, 0, _ERRNO | errno.EAFNOSUPPORT)]


def _nesting(allow: Step, deny: Step) -> list[Step]:
    """Decides the calls in which a daemon's container differs, and passes on all others."""
    steps = [(_IF_EQUAL, 0, 1, _DENIED["setns"]), allow]
    # With a cgroup namespace a program could mount its own limits, and perhaps raise them.
    for number in _DENIED["unshare"], _CLONE:
        steps += [(_IF_EQUAL, 0, 4, number), (_LOAD, 0, 0, _FIRST_ARGUMENT)]
        steps += [(_IF_ANY_BIT, 0, 1, _NEW_CGROUP), deny, allow]
    # A filter cannot read the flags of clone3. Programs do without both, if told that they must.
    for number in _CLONE3, _DENIED["keyctl"]:
        steps += [(_IF_EQUAL, 0, 1, number), (_RETURN, 0, 0, _ERRNO | errno.ENOSYS)]
    # The kernel would refuse, and there is only one group to be in.
    steps += [(_IF_EQUAL, 0, 1, _SETGROUPS), (_RETURN, 0, 0, _ERRNO)]
    # Of netlink, which would open the firewall's code among much else, only routing is needed.
    steps += [(_IF_EQUAL, 0, 5, _SOCKET), (_LOAD, 0, 0, _FIRST_ARGUMENT)]
    steps += [(_IF_EQUAL, 0, 3, socket.AF_NETLINK), (_LOAD, 0, 0, _THIRD_ARGUMENT)]
    steps += [(_IF_EQUAL, 1, 0, socket.NETLINK_ROUTE)]
    return [*steps, (_RETURN, 0, 0, _ERRNO | errno.EPROTONOSUPPORT), (_LOAD, 0, 0, _NUMBER)]


def _prctl(*arguments: int) -> None:
    padded = map(ctypes.c_ulong, (*arguments, 0, 0, 0)[:5])
    if ctypes.CDLL(None, use_errno=True).prctl(*padded):
        raise OSError(ctypes.get_errno(), f"prctl{arguments} failed")
