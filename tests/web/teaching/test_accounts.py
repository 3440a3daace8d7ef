import os
import subprocess
import sys

import pytest

from tests.serving import ROOT, serving
from tests.web.teaching.school import (
    LESSONS,
    PASSWORD,
    Browser,
    Course,
    Teacher,
    first_link,
    secret_of,
)
from web.accounts import gate


def account(server, *arguments, typed=PASSWORD):
    command = [sys.executable, "-m", "planlab", "account", *arguments]
    environment = os.environ | {"PLANLAB_DATA": str(server.data)}
    return subprocess.run(
        command, input=f"{typed}\n", env=environment, cwd=ROOT, capture_output=True, text=True
    )


def sign_in(browser, username, password=PASSWORD):
    return browser.send("POST", "/session", {"username": username, "password": password})


def test_the_command_line_makes_the_first_account_on_a_running_server_without_practice(tmp_path):
    with serving(tmp_path, LESSONS, practice=0) as server:
        ada, link = Browser(server), {"secret": secret_of(first_link(server))}
        assert ada.ask("POST", "/invitations/look", link)["purpose"] == "first"
        assert ada.ask("GET", "/session") == {"account": None, "practice": False}
        assert ada.refusal("POST", "/attempts", {"lesson": "open"})[0] == 403

        short = account(server, "add", "ada", typed="short")
        assert (short.returncode, "at least 10 characters" in short.stderr) == (2, True)
        assert "as an admin" in account(server, "add", "Ada").stdout
        assert ada.refusal("POST", "/invitations/look", link)[0] == 404
        assert sign_in(ada, " ADA ").json()["account"]["role"] == "admin"

        member = Course(ada, "open").enrol("Member")
        assert member.refusal("POST", "/attempts", {"lesson": "open"})[0] == 403
        (attempt := member.start()).ask("DELETE")
        attempt.ask("POST", "/resume")
        attempt.ask("DELETE")

        # Without its account, this is a visitor's attempt from before practice was turned off.
        begun = ada.ask("POST", "/attempts", {"lesson": "open"})
        path, visitor = f"/attempts/{begun['id']}", Browser(server, begun["token"])
        visitor.ask("DELETE", path)
        for way in "resume", "restart-step", "restart-sandbox":
            assert "classes only" in visitor.refusal("POST", f"{path}/{way}")[1]
        ada.ask("POST", f"{path}/resume")
        ada.ask("DELETE", path)

        assert account(server, "password", "ada", typed="another password").returncode == 0
        assert ada.refusal("GET", "/classes")[0] == 401
        assert sign_in(ada, "ada", "another password").is_success


def test_an_invitation_works_once_and_survives_a_refused_name(campus, admin):
    url = admin.ask("POST", "/invitations")["url"]
    taken = {"secret": secret_of(url), "username": admin.username, "password": PASSWORD}
    assert Browser(campus).refusal("POST", "/invitations/accept", taken)[0] == 409
    assert Teacher(campus, url).ask("GET", "/session")["account"]["role"] == "instructor"
    for used in url, first_link(campus):
        again = taken | {"secret": secret_of(used), "username": "latecomer"}
        assert Browser(campus).refusal("POST", "/invitations/accept", again)[0] == 404


def test_an_expired_invitation_or_session_opens_nothing(campus, admin):
    teacher, url = admin.colleague(), admin.ask("POST", "/invitations")["url"]
    campus.query("UPDATE invitations SET expires_at = '2020-01-01 00:00:00'")
    assert admin.refusal("POST", "/invitations/look", {"secret": secret_of(url)})[0] == 404
    ended = "UPDATE credentials SET expires_at = '2020-01-01 00:00:00' WHERE account_id = ?"
    campus.query(ended, teacher.id)
    assert teacher.refusal("GET", "/classes")[0] == 401


def test_guessing_is_limited_alike_for_any_name_and_locks_nobody_out(campus, admin):
    teacher, guesser = admin.colleague(), Browser(campus)

    def guesses(username):
        tries = [sign_in(guesser, username, "wrong") for _ in range(gate.GUESSES + 1)]
        assert int(tries[-1].headers["retry-after"]) <= gate.WINDOW
        return [(each.status_code, each.text) for each in tries]

    answers = guesses(teacher.username)
    assert [status for status, _ in answers] == [401] * gate.GUESSES + [429]
    assert guesses("nobody") == answers
    assert sign_in(guesser, teacher.username).status_code == 429
    assert sign_in(teacher, teacher.username).is_success, "from the browser that they use"
    assert sign_in(guesser, admin.username).is_success, "from the same address"


def test_tokens_and_sessions_end_when_they_should(campus, admin):
    teacher, elsewhere = admin.colleague(), Browser(campus)
    revoked, kept = teacher.token(), teacher.token()
    sign_in(elsewhere, teacher.username)
    first = teacher.ask("GET", "/account/tokens")[0]["id"]
    assert admin.refusal("DELETE", f"/account/tokens/{first}")[0] == 404
    teacher.ask("DELETE", f"/account/tokens/{first}")

    def working():
        callers = teacher, elsewhere, revoked, kept
        return [each.send("GET", "/classes").is_success for each in callers]

    assert working() == [True, True, False, True]
    change = {"current": "wrong", "password": "a new password"}
    assert teacher.refusal("PUT", "/account/password", change)[0] == 403
    teacher.ask("PUT", "/account/password", change | {"current": PASSWORD})
    assert working() == [True, False, False, True]

    link = admin.ask("POST", f"/accounts/{teacher.id}/reset")["url"]
    elsewhere.ask("POST", "/invitations/accept", {"secret": secret_of(link), "password": PASSWORD})
    assert working() == [False, True, False, False]
    stolen = Browser(campus, elsewhere.cookies["planlab_staff"])
    elsewhere.ask("DELETE", "/session")
    assert stolen.refusal("GET", "/classes")[0] == 401


def test_a_disabled_account_is_shut_out_and_the_last_admin_stays(admin):
    teacher = admin.colleague()
    admin.ask("PATCH", f"/accounts/{teacher.id}", {"disabled": True})
    assert teacher.refusal("GET", "/classes")[0] == 401
    assert sign_in(teacher, teacher.username).status_code == 401
    assert admin.refusal("PATCH", f"/accounts/{admin.id}", {"role": "instructor"})[0] == 409


@pytest.mark.parametrize("has_account", [True, False])
def test_an_assistant_sees_a_class_until_removed(admin, has_account):
    course = Course(admin)
    if has_account:
        assistant, link = admin.colleague(), admin.ask("POST", f"{course.path}/assistants")
        assistant.ask("POST", "/invitations/accept", {"secret": secret_of(link["url"])})
    else:
        assistant = course.assistant()
    assert [(each["id"], each["owner"]) for each in assistant.ask("GET", "/classes")] == [
        (course.id, False)
    ]
    assert assistant.send("POST", "/classes", {"title": "Mine"}).is_success == has_account
    admin.ask("DELETE", f"{course.path}/assistants/{assistant.id}")
    assert assistant.refusal("GET", course.path)[0] == 404


def test_no_secret_is_in_the_store_or_the_log(campus, admin):
    course = Course(admin)
    member = course.enrol("Member")
    invitation = secret_of(admin.ask("POST", "/invitations")["url"])
    secrets = [PASSWORD, admin.token().bearer, course.code, member.link, invitation]
    secrets += [*admin.cookies.values(), *member.cookies.values()]
    kept = b"".join(path.read_bytes() for path in campus.data.glob("planlab.db*"))
    assert b"$argon2id$" in kept
    assert [each for each in secrets if each.encode() in kept or each in campus.log] == []
