import contextlib

import pytest
from websockets.exceptions import InvalidStatus

from tests.web.student import Student, request


@pytest.fixture(scope="module")
def stranger(shared_server):
    student = Student(shared_server, "notes")
    student.ask("DELETE")
    return student


def refusal(student, path, headers):
    with pytest.raises(InvalidStatus) as refused, student.socket(path, headers):
        pass
    return refused.value.response.status_code


def test_a_bearer_counts_alone_beside_a_cookie(bystander, stranger):
    for headers in stranger.bearer, stranger.cookie, stranger.bearer | bystander.cookie:
        assert bystander.send("GET", "", headers).status_code == 404
        assert refusal(bystander, "/terminal", headers) == 404


def test_the_cookie_opens_and_lists_the_attempts_of_its_browser(shared_server, stranger):
    second = Student(shared_server, "engine", headers=stranger.cookie)
    second.ask("DELETE", headers=stranger.cookie)

    def listed(headers):
        response = request(shared_server, "GET", "/api/v1/attempts", headers=headers)
        return [attempt["id"] for attempt in response.json()]

    assert listed(stranger.cookie) == [second.id, stranger.id]
    assert listed(second.bearer) == listed({"Cookie": f"planlab={second.token}"}) == [second.id]
    assert listed({}) == []
    assert "HttpOnly" in second.created.headers["set-cookie"]
    assert "SameSite=lax" in second.created.headers["set-cookie"]


def test_tokens_are_in_neither_the_store_nor_the_log(shared_server, bystander):
    kept = b"".join(path.read_bytes() for path in shared_server.data.glob("planlab.db*"))
    assert bystander.id.encode() in kept
    for token in (bystander.token, bystander.cookie["Cookie"].partition("=")[2]):
        assert token.encode() not in kept
        assert token not in shared_server.log


@pytest.mark.parametrize(
    "foreign",
    [
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_another_sites_page_can_change_nothing_and_open_no_socket(bystander, foreign):
    assert bystander.send("POST", "/extend", bystander.cookie | foreign).status_code == 403
    assert refusal(bystander, "/terminal", bystander.cookie | foreign) == 403


def test_the_servers_own_page_can(shared_server, bystander):
    own = bystander.cookie | {"Origin": shared_server.url, "Sec-Fetch-Site": "same-origin"}
    assert bystander.send("POST", "/extend", own).status_code == 200
    with bystander.socket("/updates", own) as socket:
        assert bystander.id in socket.recv(30)


@pytest.mark.parametrize(
    ("host", "status"),
    [("localhost:1", 200), ("[::1]:8000", 200), ("other.example", 400), ("127.0.0.1.example", 400)],
)
def test_an_unknown_host_name_is_refused(shared_server, host, status):
    response = request(shared_server, "GET", "/healthz", headers={"Host": host})
    assert response.status_code == status
    assert status == 200 or "PLANLAB_PUBLIC_HOST" in response.json()["detail"]


def test_an_attempt_takes_only_so_many_sockets(stranger):
    with contextlib.ExitStack() as sockets:
        for _ in range(32):
            sockets.enter_context(stranger.socket("/updates"))
        assert refusal(stranger, "/updates", None) == 429


@pytest.mark.parametrize(
    ("body", "status", "says"),
    [
        (b'{"lesson": "nothing"}', 404, "no lesson 'nothing'"),
        (b'{"lesson": "../notes"}', 404, "no lesson"),
        (b"{}", 422, "'lesson'"),
        (b"{", 422, "JSON"),
        (b"", 422, "JSON"),
        (b" " * 70_000, 413, "64 KiB"),
    ],
    ids=range(6),
)
def test_a_bad_body_is_told_what_is_wrong(shared_server, body, status, says):
    headers = {"Content-Type": "application/json"}
    response = request(shared_server, "POST", "/api/v1/attempts", content=body, headers=headers)
    assert response.status_code == status
    assert says in response.json()["detail"]
