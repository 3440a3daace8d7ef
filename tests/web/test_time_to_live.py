import contextlib
from datetime import UTC, datetime, timedelta

import pytest
from websockets.exceptions import ConnectionClosed

from tests.serving import serving, until
from tests.web.remains import remains
from tests.web.student import LESSONS, studying

SLEEPER = b"""
resource "terraform_data" "slow" {
  provisioner "local-exec" {
    command = "sleep 7"
  }
}
"""


def test_an_idle_sandbox_ends_on_time_with_a_live_server_and_with_a_killed_one(backend, tmp_path):
    with (
        serving(tmp_path, LESSONS, backend=backend, idle_ttl="4s") as server,
        studying(server, "notes") as student,
    ):
        sandbox = student.sandbox
        student.run("echo typed > typed.txt")
        assert remains(server, sandbox)
        view = student.reach("expired")
        assert view["ended"]["reason"] == "idle"
        assert remains(server, sandbox) == []
        assert student.read("typed.txt") == b"typed\n"

        student.resume()
        sandbox = student.sandbox
        student.save("saved.txt", b"acknowledged")
        due = student.expiry()
        server.kill()
        assert remains(server, sandbox)
        until(lambda: not remains(server, sandbox), timeout=30)
        assert datetime.now(UTC) > due

        server.start()
        view = student.view()
        assert (view["state"], view["ended"]["reason"]) == ("expired", "idle")
        assert (student.read("saved.txt"), student.read("typed.txt")) == (
            b"acknowledged",
            b"typed\n",
        )


def test_the_default_is_45_minutes_under_4_hours(bystander):
    view = bystander.ask("POST", "/extend")
    cap = datetime.fromisoformat(view["max_expires_at"]) - datetime.fromisoformat(
        view["created_at"]
    )
    assert view["expires_at"].endswith("Z")
    assert view["seconds_left"] == pytest.approx(45 * 60, abs=30)
    assert timedelta(hours=4) <= cap < timedelta(hours=4, minutes=2)


def test_typing_saving_checking_and_asking_give_more_time(bystander):
    for activity in (
        lambda: bystander.save("active", b""),
        bystander.check,
        lambda: bystander.ask("POST", "/extend"),
        lambda: bystander.run("true"),
    ):
        before = bystander.expiry()
        activity()
        until(lambda before=before: bystander.expiry() > before, timeout=10)


@pytest.fixture(scope="module")
def hasty_server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("hasty"), LESSONS, idle_ttl="4s") as server:
        yield server


def test_a_working_engine_is_activity_but_a_prompt_and_an_open_tab_are_not(hasty_server):
    with studying(hasty_server, "engine") as student, student.terminal() as terminal:
        student.save("slow.tf", SLEEPER)
        terminal.run("terraform apply -auto-approve")
        terminal.type("(while sleep 0.5; do date > churn; done &); terraform destroy\n")
        terminal.expect("Enter a value")

        def fidget():
            view = student.view()
            with contextlib.suppress(ConnectionClosed), student.socket("/updates"):
                terminal.control(type="ping")
                terminal.control(type="resize", columns=90, rows=30)
                terminal.type("\x1b[24;80R")
                student.read("main.tf")
            return view["ended"]

        assert until(fidget, timeout=30)["reason"] == "idle"


@pytest.mark.slow
def test_no_activity_outlasts_the_cap(tmp_path):
    with (
        serving(tmp_path, LESSONS, idle_ttl="3s", max_ttl="6s") as server,
        studying(server, "notes") as student,
    ):
        until(lambda: student.send("POST", "/extend").status_code == 409, timeout=30)
        view = student.view()
        assert (view["ended"]["reason"], view["expires_at"]) == ("cap", view["max_expires_at"])
