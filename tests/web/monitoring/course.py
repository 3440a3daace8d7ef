"""A class with one assignment on a real server, its instructor, and its students."""

import contextlib
import json
from datetime import UTC, datetime, timedelta

from sqlalchemy import URL, create_engine
from websockets.sync.client import connect

from tests.web.student import Student, Terminal, request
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


def soon(**delay):
    return (datetime.now(UTC) + timedelta(**delay)).isoformat()


@contextlib.contextmanager
def store(server):
    engine = create_engine(URL.create("sqlite", database=str(server.data / "planlab.db")))
    try:
        with engine.begin() as db:
            yield db
    finally:
        engine.dispose()


class Course:
    def __init__(self, server, lesson, teacher="The Instructor", title="Cloud", **rules):
        self.server = server
        with store(server) as db:
            self.account = accounts.create(db, new_id(), teacher, "admin", "no password")
            _, self.session = accounts.issue(db, self.account.id, "session")
        self.bearer = {"Authorization": f"Bearer {self.session}"}
        self.path = "/api/v1/classes"
        self.id = self.ask("POST", json={"title": title})["id"]
        self.path += f"/{self.id}"
        self.assignment = self.ask("POST", "/assignments", json={"lesson": lesson, **rules})["id"]
        self.work = f"/assignments/{self.assignment}"

    def send(self, method, path="", **options):
        return request(self.server, method, self.path + path, headers=self.bearer, **options)

    def ask(self, method, path="", **options):
        response = self.send(method, path, **options)
        assert response.is_success, response.text
        return response.json() if response.content else None

    def enrol(self, name):
        """The new student's personal link."""
        id = self.ask("POST", "/members", json={"name": name})["id"]
        return self.ask("GET", f"/members/{id}/link")["url"]

    def start(self, name="A Student"):
        member = Member(self, self.enrol(name))
        member.reach("ready")
        return member

    def meeting(self, starts_in, lasts, spares=0):
        """The body of one, from times in minutes."""
        times = {"starts_at": soon(minutes=starts_in), "ends_at": soon(minutes=starts_in + lasts)}
        return {"assignment_id": self.assignment, "spares": spares, **times}

    def socket(self, path):
        url = self.server.url.replace("http", "ws", 1) + self.path + path
        return connect(url, additional_headers=self.bearer, proxy=None, close_timeout=1)

    @contextlib.contextmanager
    def watch(self, student, query=""):
        with self.socket(f"/attempts/{student.id}/terminal{query}") as socket:
            yield Terminal(socket)


class Member(Student):
    def __init__(self, course, link):
        self.server = course.server
        self.bearer = {"Authorization": f"Bearer {link.partition('#')[2]}"}
        path = f"/api/v1/me/classes/{course.id}{course.work}/attempts"
        self.created = request(self.server, "POST", path, headers=self.bearer).raise_for_status()
        self.id = self.created.json()["id"]
        self.path = f"/api/v1/attempts/{self.id}"


def next_change(socket):
    while (frame := json.loads(socket.recv(60)))["type"] != "grid":
        pass
    return frame
