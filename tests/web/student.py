"""A student at a real server: their attempt over HTTP, and their terminal."""

import contextlib
import itertools
import json
import re
from datetime import datetime
from pathlib import Path

import httpx
from websockets.sync.client import connect

from tests.serving import until

LESSONS = Path(__file__).parent / "lessons"
_CLIENT_SSL = httpx.create_ssl_context()
_markers = itertools.count()


def request(server, method, path, **options):
    """One request from a client that has no cookies."""
    return httpx.request(
        method, server.url + path, timeout=90, trust_env=False, verify=_CLIENT_SSL, **options
    )


def metric(server, name):
    text = request(server, "GET", "/metrics").text
    return float(re.search(rf"^{re.escape(name)} (\S+)", text, re.MULTILINE)[1])


def write_lesson(labs, name, text):
    (labs / name).mkdir(parents=True, exist_ok=True)
    (draft := labs / f"{name}.draft").write_text(text)
    draft.replace(labs / name / "lesson.yaml")


class Terminal:
    def __init__(self, socket):
        self.socket = socket
        self.screen = b""
        self.controls = []

    def type(self, text):
        self.socket.send(text.encode())

    def control(self, **frame):
        self.socket.send(json.dumps(frame))

    def take(self, timeout=60):
        frame = self.socket.recv(timeout)
        if isinstance(frame, bytes):
            self.screen += frame
        else:
            self.controls.append(json.loads(frame))
        return frame

    def expect(self, pattern, start=0):
        while not (found := re.compile(pattern.encode()).search(self.screen, start)):
            try:
                self.take()
            except TimeoutError:
                raise AssertionError(f"No {pattern!r} in {self.screen[-2000:]!r}") from None
        return found

    def expect_control(self, kind):
        while not (found := [frame for frame in self.controls if frame["type"] == kind]):
            self.take()
        return found[0]

    def run(self, command, status=0):
        """Run a command to its end, and give what was shown meanwhile."""
        start, marker = len(self.screen), next(_markers)
        self.type(f"{command}; echo ended-{marker}-$?.\n")
        ended = self.expect(rf"ended-{marker}-(\d+)\.", start)
        shown = self.screen[start:].decode(errors="replace")
        assert int(ended[1]) == status, shown
        return shown


class Student:
    def __init__(self, server, lesson, **options):
        self.server = server
        self.created = request(
            server, "POST", "/api/v1/attempts", json={"lesson": lesson}, **options
        )
        assert self.created.status_code == 201, self.created.text
        self.id, self.token = self.created.json()["id"], self.created.json()["token"]
        self.cookie = {"Cookie": self.created.headers["set-cookie"].partition(";")[0]}
        self.bearer = {"Authorization": f"Bearer {self.token}"}
        self.path = f"/api/v1/attempts/{self.id}"

    def send(self, method, path="", headers=None, **options):
        headers = self.bearer if headers is None else headers
        return request(self.server, method, self.path + path, headers=headers, **options)

    def ask(self, method, path="", **options):
        response = self.send(method, path, **options)
        assert response.is_success, response.text
        return response.json() if response.content else None

    def view(self):
        return self.ask("GET")

    def wait(self, condition):
        """The first view for which `condition` holds."""
        return until(lambda: view if condition(view := self.view()) else None)

    def reach(self, state):
        view = self.wait(lambda view: view["state"] in (state, "failed"))
        assert view["state"] == state, self.server.log
        return view

    def passes(self):
        """Wait for the open step to pass by itself."""
        return self.wait(lambda view: view["steps"][view["step"]]["status"] == "passed")

    def expiry(self):
        return datetime.fromisoformat(self.view()["expires_at"])

    def check(self):
        return self.ask("POST", "/check")

    def next(self):
        return self.ask("POST", "/next")

    def save(self, path, content):
        self.ask("PUT", f"/files/{path}", content=content)

    def read(self, path):
        response = self.send("GET", f"/files/{path}")
        return None if response.status_code == 404 else response.raise_for_status().content

    def socket(self, path, headers=None):
        url = self.server.url.replace("http", "ws", 1) + self.path + path
        headers = self.bearer if headers is None else headers
        return connect(url, additional_headers=headers, proxy=None, max_size=None, close_timeout=1)

    @contextlib.contextmanager
    def terminal(self, query=""):
        with self.socket(f"/terminal{query}") as socket:
            yield Terminal(socket)

    def run(self, command, status=0):
        with self.terminal() as terminal:
            return terminal.run(command, status)

    def resume(self):
        self.ask("POST", "/resume")
        return self.reach("ready")

    @property
    def sandbox(self):
        return self.server.sandboxes()[self.id]


@contextlib.contextmanager
def studying(server, lesson):
    student = Student(server, lesson)
    try:
        student.reach("ready")
        yield student
    finally:
        student.send("DELETE")


def s3(method, bucket):
    """A shell command for one S3 call, far cheaper than the AWS CLI."""
    credential = "AWS4-HMAC-SHA256 Credential=test/20270101/us-east-1/s3/aws4_request"
    return (
        f"curl -sfo /dev/null -X {method} -H 'Authorization: {credential}' localhost:4566/{bucket}"
    )
