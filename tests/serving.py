"""A real `planlab serve` process for tests to talk to, stop, kill and start again."""

import contextlib
import os
import re
import signal
import sqlite3
import subprocess
import sys
import time
from pathlib import Path

import httpx

from web.tokens import hashed

ROOT = Path(__file__).parent.parent


def until(condition, timeout=60):
    """Wait for `condition()` to give something true, and return that."""
    deadline = time.monotonic() + timeout
    while not (found := condition()):
        assert time.monotonic() < deadline, f"still waiting after {timeout} s"
        time.sleep(0.05)
    return found


class Server:
    """`settings` are PLANLAB_* variables in lower case without the prefix: `idle_ttl="5s"`."""

    def __init__(self, folder, labs=None, **settings):
        self.data = folder / "data"
        self.labs = labs
        self.settings = {"backend": "local", "pool": 0} | settings
        self.url = None
        self.process = None
        self._log = folder / "server.log"

    @property
    def log(self):
        """All that the server has written to standard error, across restarts."""
        return self._log.read_text()

    def launch(self, port=0, under=()):
        """`under` is a command that runs the server's."""
        labs = ["--labs", self.labs] if self.labs else []
        command = [sys.executable, "-m", "planlab", "serve", "--port", str(port), *labs]
        chosen = {f"PLANLAB_{name.upper()}": str(value) for name, value in self.settings.items()}
        self._log.parent.mkdir(parents=True, exist_ok=True)
        with self._log.open("a") as log:
            return subprocess.Popen(
                [*under, *command, "--data", self.data],
                cwd=ROOT,
                env=os.environ | chosen,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )

    def start(self, port=None):
        """Start the server, by default on the port that it had before, and wait for its address."""
        if port is None:
            port = httpx.URL(self.url).port if self.url else 0
        self.process = self.launch(port)
        for line in self.process.stdout:
            if address := re.search(r"http://[\w.:\[\]-]+", line):
                self.url = address[0]
                return
        raise AssertionError(f"The server exited with {self.stop()}:\n{self.log}")

    def stop(self, how=signal.SIGTERM):
        """Stop the server, which leaves its sandboxes running. Gives its exit status."""
        process, self.process = self.process, None
        with process:
            process.send_signal(how)
            try:
                return process.wait(60)
            finally:
                process.kill()

    def kill(self):
        self.stop(signal.SIGKILL)

    def query(self, statement, *parameters):
        """Run SQL on the server's store."""
        store = sqlite3.connect(self.data / "planlab.db", timeout=30)
        with contextlib.closing(store), store:
            return store.execute(statement, parameters).fetchall()

    def sandboxes(self):
        """The id of each live attempt's sandbox, by the attempt's id."""
        return dict(self.query("SELECT id, sandbox_id FROM attempts WHERE sandbox_id IS NOT NULL"))

    def end_attempts(self):
        """End every live attempt, whoever holds its token: that token stops working."""
        for attempt in self.sandboxes():
            token = f"cleanup-{attempt}"
            self.query("UPDATE attempts SET token_hash = ? WHERE id = ?", hashed(token), attempt)
            httpx.delete(
                f"{self.url}/api/v1/attempts/{attempt}",
                headers={"Authorization": f"Bearer {token}"},
                timeout=60,
                trust_env=False,
            ).raise_for_status()


@contextlib.contextmanager
def serving(folder, labs=None, **settings):
    """A started Server that keeps its data and log in `folder`, and leaves no sandbox behind."""
    server = Server(folder, labs, **settings)
    server.start()
    try:
        yield server
    finally:
        try:
            if server.process is None and server.sandboxes():
                server.start(port=0)
            server.end_attempts()
        finally:
            if server.process:
                server.stop()
            print(server.log, file=sys.stderr)
