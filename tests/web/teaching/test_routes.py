"""Who may call each route, worked out from the route table, so that none is missed.

A route says who may call it by taking a guard: `Own`, or one from web/api/teaching/access.py. One
that takes none must be listed in OPEN.
"""

import inspect
import re
from dataclasses import dataclass
from unittest.mock import MagicMock

import httpx
import pytest
from fastapi.routing import iter_route_contexts
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.serving import ROOT
from tests.web.teaching.school import Browser, Course
from web.api import access as attempt_access
from web.api.app import API, create_app
from web.api.page import page_routes
from web.api.teaching import access

OPEN = {
    "GET /healthz",
    "GET /metrics",
    "GET /openapi.json",
    # These show only the lessons that the caller may see.
    "GET /lessons",
    "GET /lessons/{id}",
    "GET /lessons/{id}/articles/{name}",
    "GET /lessons/{id}/images/{name}",
    "GET /tracks",
    "POST /attempts",
    # These concern only what the caller's own cookies stand for.
    "GET /attempts",
    "GET /session",
    "DELETE /session",
    "GET /me/classes",
    "DELETE /me",
    # These take a secret in the body.
    "POST /session",
    "POST /invitations/look",
    "POST /invitations/accept",
    "POST /join/look",
    "POST /join",
    "POST /enter",
    "POST /lti/enter",
    "POST /lti/launch",
    "GET /lti/return",
    # These are for platforms, and grant nothing.
    "GET /lti/keys",
    "GET /lti/login",
    "POST /lti/login",
    "GET /lti/submit.js",
}

SESSIONS = {"admin", "owner", "assistant", "rival"}
ACCOUNTS = SESSIONS | {"admin's token", "owner's token"}
OWNERS = {"owner", "owner's token"}
MEMBERS = {"member", "member's link"}
GUARDS = {
    access.signed_in: ("account", ACCOUNTS, 401),
    access.in_person: ("session", SESSIONS, 403),
    access.instructor: ("instructor", ACCOUNTS - {"assistant"}, 403),
    access.admin: ("admin", {"admin"}, 403),
    access.staff: ("staff", OWNERS | {"assistant"}, 404),
    access.owner: ("owner", OWNERS, 403),
    access.enrolled: ("member", MEMBERS | {"classmate"}, 404),
    attempt_access._own: ("student", MEMBERS | {"attempt's token"}, 404),
}
"""Each guard's name in the docs, whom it lets through, and what the rest get. In order."""
AT_LEAST = {
    "/classes/{class_id}": "staff",
    "/me/classes/{class_id}": "member",
    "/attempts/{id}": "student",
    "/accounts": "admin",
}


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    guards: tuple

    def __str__(self):
        return f"{self.method} {self.path}"

    def refusal(self, caller, browser):
        empty_handed = not browser.bearer and "planlab" not in browser.cookies
        for name, allowed, status in self.guards:
            if caller not in allowed:
                return 401 if name == "student" and empty_handed else status
        return None


def dependencies(dependant):
    for each in dependant.dependencies if dependant else ():
        yield each.call
        yield from dependencies(each)


def route_table():
    app = create_app(*(MagicMock() for _ in inspect.signature(create_app).parameters))
    pages = {route.path for route in page_routes()}
    for route in iter_route_contexts(app.routes):
        taken = set(dependencies(getattr(route, "dependant", None)))
        guards = tuple(rule for guard, rule in GUARDS.items() if guard in taken)
        for method in sorted((route.methods or {"WS"}) - {"HEAD"}):
            if route.path not in pages:
                yield Route(method, route.path.removeprefix(API), guards)


@pytest.fixture(scope="module")
def routes():
    return list(route_table())


def test_every_route_takes_a_guard_or_is_listed_as_open(routes):
    assert {str(route) for route in routes if not route.guards} == OPEN
    assert sum(route.method == "WS" for route in routes) >= 3
    for route in routes:
        names = [name for name, *_ in route.guards]
        for prefix, guard in AT_LEAST.items():
            assert guard in names or not route.path.startswith(prefix), str(route)


def test_the_guards_are_those_that_the_docs_promise(routes):
    text = (ROOT / "docs" / "api-teaching.md").read_text()
    strictest = {
        re.sub(r"{.*?}", "{}", str(route)): route.guards[-1][0] if route.guards else "anyone"
        for route in routes
    }
    compared = 0
    for requests, caller in re.findall(r"^\| (`[A-Z]+ .*?) \| (\w+) \|", text, re.MULTILINE):
        for method, path in re.findall(r"`(\w+) ([^`?]+)", requests):
            path = re.sub("^C", "/classes/{}", re.sub("^A", "C/assignments/{}", path))
            if found := strictest.get(f"{method} {re.sub(r'{.*?}', '{}', path)}"):
                assert found == caller, f"{method} {path}"
                compared += 1
    assert compared > 50


def test_every_route_refuses_all_but_its_own_callers(routes, campus, admin):
    owner, rival = admin.colleague(), admin.colleague()
    course = Course(owner, "homework")
    member = course.enrol("Member")
    with member.start() as attempt, httpx.Client(trust_env=False, timeout=90) as client:
        callers = {
            "nobody": Browser(campus),
            "forger": Browser(campus, "session_" + "0" * 48),
            "admin": admin,
            "admin's token": admin.token(),
            "owner": owner,
            "owner's token": owner.token(),
            "assistant": course.assistant(),
            "rival": rival,
            "member": member,
            "member's link": Browser(campus, member.link),
            "attempt's token": Browser(campus, attempt.token),
            "classmate": course.enrol("Classmate"),
            "outsider": Course(rival, "homework").enrol("Outsider"),
        }
        ids = {"class_id": course.id, "assignment_id": course.assignment_id, "member_id": member.id}
        ids |= {"id": attempt.id, "attempt_id": attempt.id, "account_id": callers["assistant"].id}

        def answer(route, caller, ids):
            path = re.sub(r"{(\w+).*?}", lambda found: ids.get(found[1], "0"), route.path)
            url, headers = campus.url + API + path, callers[caller].headers
            if route.method != "WS":
                response = client.request(route.method, url, headers=headers)
                client.cookies.clear()
                return response.status_code, response.text
            try:
                with connect(f"ws{url[4:]}", additional_headers=headers, proxy=None):
                    return 101, ""
            except InvalidStatus as refused:
                return refused.response.status_code, refused.response.body.decode()

        # Whatever a refused caller could have changed would show in the admitted callers' turn.
        for route in routes:
            for caller in callers:
                if expected := route.refusal(caller, callers[caller]):
                    assert answer(route, caller, ids)[0] == expected, f"{route}, by {caller}"
        assert attempt.view()["state"] == "ready"

        # One's own class must not be a way to another's assignments, members or attempts.
        borrowed = ids | {"class_id": callers["outsider"].course.id}
        for route in routes:
            if re.search(r"{class_id}.*{(assignment|member|attempt)_id}", route.path):
                caller = "outsider" if route.path.startswith("/me") else "rival"
                assert answer(route, caller, borrowed)[0] == 404, str(route)

        attempt.ask("DELETE")
        for route in routes:
            admitted = [name for name, each in callers.items() if not route.refusal(name, each)]
            for caller in admitted if route.guards and route.method in ("GET", "WS") else ():
                status, text = answer(route, caller, ids)
                assert status not in (401, 403, 500), f"{route}, by {caller}: {text}"
                assert not re.search("someone else|not in this class", text), f"{route}, {caller}"
