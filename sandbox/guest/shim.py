"""Stands in for an engine: runs it, and tells the agent how that went.

It starts before every engine command, so it imports only what is built into Python.
"""

import _signal  # type: ignore[import-not-found]
import _socket
import _thread
import marshal
import posix
import sys

from sandbox.guest.layout import SHIM_SOCKET, engine_path

_FORWARDED = {_signal.SIGHUP, _signal.SIGINT, _signal.SIGQUIT, _signal.SIGTERM}
_KEPT_ERRORS = 64 * 1024


def main(engine: str) -> None:
    for number in (_signal.SIGPIPE, _signal.SIGXFSZ):  # Python ignores these; the engine must not
        _signal.signal(number, _signal.SIG_DFL)
    if _signal.getsignal(_signal.SIGINT) is _signal.default_int_handler:  # it prints a traceback
        _signal.signal(_signal.SIGINT, _signal.SIG_DFL)
    with open("/proc/self/environ", "rb") as file:  # as it was before Python added to it
        env = dict(pair.partition(b"=")[::2] for pair in file.read().split(b"\0") if pair)
    path, argv = engine_path(engine), [sys.argv[0].rpartition("/")[2], *sys.argv[1:]]
    while (spare := posix.open("/dev/null", posix.O_RDWR)) <= 2:  # as Go fills a closed stream
        posix.set_inheritable(spare, True)
    posix.close(spare)
    agent = _socket.socket(_socket.AF_UNIX)
    try:
        if b"COMP_LINE" in env:  # the shell is asking for completions
            raise ConnectionError
        agent.settimeout(10)
        agent.connect(SHIM_SOCKET)
        tty = posix.ttyname(2) if posix.isatty(2) else ""
        _tell(agent, (engine, argv[1:], posix.getcwd(), env, tty))
        agent.recv(1)
    except OSError:  # nobody is recording, as in the probe
        posix.execve(path, argv, env)

    status, errors = _run(path, argv, env, agent, copy_errors=not tty)
    code = posix.waitstatus_to_exitcode(status)
    try:
        _tell(agent, (code if code >= 0 else 128 - code, errors))
        while advice := agent.recv(4096):
            posix.write(2, advice)
    except OSError:
        pass
    if code < 0:
        if -code != _signal.SIGKILL:
            _signal.signal(-code, _signal.SIG_DFL)
        _signal.pthread_sigmask(_signal.SIG_SETMASK, ())
        posix.kill(posix.getpid(), -code)
    posix._exit(code)


def _run(
    path: str, argv: list[str], env: dict[bytes, bytes], agent: _socket.socket, copy_errors: bool
) -> tuple[int, bytes]:
    """A terminal is left to the engine, which lays errors out by its width: the agent reads it."""
    mask = _signal.pthread_sigmask(_signal.SIG_BLOCK, {*_FORWARDED, _signal.SIGCHLD})
    with open("/proc/self/comm", "w") as name:  # so that `pkill terraform` means the engine
        name.write("planlab-shim")
    errors, copied, redirections = bytearray(), _thread.allocate_lock(), []
    if copy_errors:
        source, sink = posix.pipe()
        # Where both streams go to one place, both take the same way there, to keep their order.
        shared = posix.fstat(1)[1:3] == posix.fstat(2)[1:3]
        redirections = [(posix.POSIX_SPAWN_DUP2, sink, fd) for fd in ((1, 2) if shared else (2,))]
    pid = posix.posix_spawn(path, argv, env, file_actions=redirections, setsigmask=mask)
    _tell(agent, pid)
    if copy_errors:
        posix.close(sink)
        copied.acquire()
        _thread.start_new_thread(_copy, (source, errors, copied))

    witness = _witness()
    while not (ended := posix.waitpid(pid, posix.WNOHANG))[0]:
        if (number := _signal.sigwait({*_FORWARDED, _signal.SIGCHLD})) in _FORWARDED:
            if _has_pending(witness, number):
                _dismiss(witness)
                witness = _witness()
            else:
                posix.kill(pid, number)
    _dismiss(witness)
    copied.acquire()
    return ended[1], bytes(errors)


def _witness() -> int:
    """A process in our group, to tell a signal that reached the engine too from one that did not.

    Passing on the first kind would be a second interrupt, at which an engine abandons its state.
    """
    alive, _ = posix.pipe()
    try:
        if pid := posix.fork():
            return pid
    except OSError:
        return 0
    posix.closerange(0, alive)
    posix.closerange(alive + 1, 4096)
    posix.read(alive, 1)
    posix._exit(0)


def _has_pending(witness: int, number: int) -> bool:
    if not witness:
        return True
    with open(f"/proc/{witness}/status") as status:
        pending = next(line for line in status if line.startswith("ShdPnd:"))
    return bool(int(pending.split()[1], 16) >> (number - 1) & 1)


def _dismiss(witness: int) -> None:
    if witness:
        posix.kill(witness, _signal.SIGKILL)
        posix.waitpid(witness, 0)


def _copy(source: int, kept: bytearray, done: _thread.LockType) -> None:
    _signal.pthread_sigmask(_signal.SIG_BLOCK, {_signal.SIGPIPE})
    try:
        while data := posix.read(source, 65536):
            kept += data
            del kept[:-_KEPT_ERRORS]
            while data:
                data = data[posix.write(2, data) :]
    except OSError:
        pass
    finally:
        posix.close(source)
        done.release()


def _tell(agent: _socket.socket, value: object) -> None:
    data = marshal.dumps(value)  # type: ignore[arg-type]
    try:  # noqa: SIM105 (contextlib takes longer to import than all of this takes to run)
        agent.sendall(len(data).to_bytes(4) + data, _socket.MSG_NOSIGNAL)
    except OSError:
        pass
