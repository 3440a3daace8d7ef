"""Staff and students of a class, each with a browser's cookies, at a real server."""

import itertools
import re
from datetime import UTC, datetime, timedelta
from pathlib import Path

from tests.serving import until
from tests.web.student import Student, request

LESSONS = Path(__file__).parent / "lessons"
PASSWORD = "a long password"
_numbers = itertools.count()


def secret_of(url):
    return url.partition("#")[2]


def moment(**ahead):
    return (datetime.now(UTC) + timedelta(**ahead)).isoformat()


class Browser:
    def __init__(self, server, bearer=None):
        self.server, self.bearer, self.cookies = server, bearer, {}

    @property
    def headers(self):
        if self.bearer:
            return {"Authorization": f"Bearer {self.bearer}"}
        jar = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        return {"Cookie": jar} if jar else {}

    def send(self, method, path, body=None, **options):
        headers = self.headers | options.pop("headers", {})
        response = request(
            self.server, method, f"/api/v1{path}", headers=headers, json=body, **options
        )
        self.cookies |= dict(response.cookies)
        return response

    def ask(self, method, path, body=None, **options):
        response = self.send(method, path, body, **options)
        assert response.is_success, response.text
        return response.json() if response.content else None

    def refusal(self, method, path, body=None, **options):
        response = self.send(method, path, body, **options)
        assert response.is_error, response.text
        return response.status_code, response.json()["detail"]


class Teacher(Browser):
    """Makes an account with an invitation's link."""

    def __init__(self, server, url):
        super().__init__(server)
        self.username = f"teacher{next(_numbers)}"
        given = {"secret": secret_of(url), "username": self.username, "password": PASSWORD}
        self.id = self.ask("POST", "/invitations/accept", given)["account"]["id"]

    def colleague(self):
        return Teacher(self.server, self.ask("POST", "/invitations")["url"])

    def token(self):
        made = self.ask("POST", "/account/tokens", {"label": "A script"})
        return Browser(self.server, made["token"])


def first_link(server):
    return until(lambda: re.findall(r"http\S+/invitation#\S+", server.log))[-1]


class Course:
    """A class, with one assignment if a lesson is given."""

    def __init__(self, teacher, lesson=None, title="Cloud 101", **rules):
        self.teacher = teacher
        made = teacher.ask("POST", "/classes", {"title": title})
        self.id, self.code = made["id"], secret_of(made["join_url"])
        self.path = f"/classes/{self.id}"
        if lesson:
            made = teacher.ask("POST", f"{self.path}/assignments", {"lesson": lesson, **rules})
            self.assignment_id = made["id"]
            self.assignment = f"{self.path}/assignments/{made['id']}"

    def rule(self, **rules):
        return self.teacher.ask("PATCH", self.assignment, rules)

    def enrol(self, name, **details):
        member = self.teacher.ask("POST", f"{self.path}/members", {"name": name, **details})
        return Member(self, member["id"])

    def assistant(self):
        link = self.teacher.ask("POST", f"{self.path}/assistants")
        return Teacher(self.teacher.server, link["url"])

    def scores(self):
        listed = self.teacher.ask("GET", f"{self.assignment}/scores")
        return {each["name"]: each["score"] for each in listed}

    def export(self, format):
        path = f"{self.assignment}/export?format={format}"
        return self.teacher.send("GET", path).raise_for_status().text


class Member(Browser):
    """Opens a personal link."""

    def __init__(self, course, id):
        super().__init__(course.teacher.server)
        self.course, self.id = course, id
        self.link = secret_of(course.teacher.ask("GET", f"{course.path}/members/{id}/link")["url"])
        self.ask("POST", "/enter", {"secret": self.link})

    def own(self):
        return self.ask("GET", f"/me{self.course.path}")["assignments"][0]

    def detail(self):
        """As staff see it."""
        return self.course.teacher.ask("GET", f"{self.course.assignment}/scores/{self.id}")

    def statuses(self):
        """Each step's, once the server owes no verdict."""

        def settled():
            found = [step["status"] for step in self.detail()["steps"]]
            return "pending" not in found and found

        return until(settled)

    def start(self, state="ready"):
        attempt = Attempt(self, self.ask("POST", f"/me{self.course.assignment}/attempts"))
        attempt.reach(state)
        return attempt


class Attempt(Student):
    """Opened with a browser's cookies. As a context manager, it ends its sandbox."""

    def __init__(self, browser, created):
        self.server, self.id, self.token = browser.server, created["id"], created["token"]
        self.bearer, self.path = browser.headers, f"/api/v1/attempts/{self.id}"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.send("DELETE")

    def do(self, path, content=""):
        self.save(path, content)
        assert self.check()["verdict"] == "pass"
