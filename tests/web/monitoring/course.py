"""A class with one assignment on a real server, its instructor, and its students."""

import contextlib
import json

from sqlalchemy import URL, create_engine
from websockets.sync.client import connect

from tests.web.student import Terminal
from tests.web.teaching import school
from tests.web.teaching.school import moment
from web.accounts import records as accounts
from web.store.rows import new_id

LESSON = """
title: Write two files
summary: A greeting and a count.
sandbox: {providers: []}
steps:
  - id: greet
    title: Greet
    text: Write `hello` in `greeting.txt`.
    hints: [Use echo.]
    points: 2
    checks: [file: {path: greeting.txt, content: {contains: hello}}]
  - id: count
    title: Count
    text: Write `3` in `count.txt`.
    checks: [file: {path: count.txt, content: {contains: "3"}}]
"""


@contextlib.contextmanager
def store(server):
    engine = create_engine(URL.create("sqlite", database=str(server.data / "planlab.db")))
    try:
        with engine.begin() as db:
            yield db
    finally:
        engine.dispose()


class Course:
    """Its instructor is put straight into the store, so it needs no invitation."""

    def __init__(self, server, lesson, teacher="The Instructor", **terms):
        with store(server) as db:
            self.account = accounts.create(db, new_id(), teacher, "admin", "no password")
            _, self.session = accounts.issue(db, self.account.id, "session")
        self.server, self.teacher = server, school.Browser(server, self.session)
        self.taught = school.Course(self.teacher, lesson, **terms)
        self.id, self.assignment = self.taught.id, self.taught.assignment_id
        self.bearer, self.work = self.teacher.headers, f"/assignments/{self.assignment}"

    def send(self, method, path="", json=None, **options):
        return self.teacher.send(method, self.taught.path + path, json, **options)

    def ask(self, method, path="", json=None, **options):
        return self.teacher.ask(method, self.taught.path + path, json, **options)

    def enrol(self, name):
        """The new student's personal link."""
        return f"{self.server.url}/enter#{self.taught.enrol(name).link}"

    def start(self, name="A Student"):
        return self.taught.enrol(name).start()

    def meeting(self, starts_in, lasts, spares=0):
        """The body of one, from times in minutes."""
        times = {
            "starts_at": moment(minutes=starts_in),
            "ends_at": moment(minutes=starts_in + lasts),
        }
        return {"assignment_id": self.assignment, "spares": spares, **times}

    def socket(self, path):
        url = self.server.url.replace("http", "ws", 1) + f"/api/v1{self.taught.path}{path}"
        return connect(url, additional_headers=self.bearer, proxy=None, close_timeout=1)

    @contextlib.contextmanager
    def watch(self, student, query=""):
        with self.socket(f"/attempts/{student.id}/terminal{query}") as socket:
            yield Terminal(socket)


def next_change(socket):
    while (frame := json.loads(socket.recv(60)))["type"] != "grid":
        pass
    return frame
