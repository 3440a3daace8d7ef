from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest

from tests.serving import serving, until
from tests.web.remains import LOCALSTACK, PROVIDER, kill, names, remains, running
from tests.web.student import Student, metric, request, s3, studying, write_lesson
from web.attempts.start import SHORT_LEASE

# The names put these before the bundled lessons.
SET_UP = f"""
title: Set up
sandbox: {{providers: [aws 5], services: [s3]}}
files: {{version: first}}
setup: |
  {s3("PUT", "given")}
steps:
  - title: Make
    text: Make a bucket.
    checks: [calls: {{made: s3.CreateBucket}}]
"""
PLAIN = "title: Plain\nsandbox: {providers: [random]}\nsteps: [{title: Only, text: Read.}]\n"


def spares(server):
    return [id for (id,) in server.query("SELECT sandbox_id FROM spares")]


def ready_spare(server, unlike=None):
    def found():
        ids = spares(server)
        ready = metric(server, "planlab_pool_ready") and ids == spares(server)
        return ready and len(ids) == 1 and ids != [unlike] and ids[0]

    return until(found, timeout=120)


def has_provider(server, sandbox):
    return any(running(name, PROVIDER) for name in names(server, sandbox))


def pooled(folder, lessons, **settings):
    for name, text in lessons.items():
        write_lesson(folder / "labs", name, text)
    return serving(folder, folder / "labs", pool=1, **settings)


def test_a_spare_is_set_up_and_warm_and_goes_to_one_visitor_only(backend, tmp_path):
    with pooled(tmp_path, {"0-set-up": SET_UP}, backend=backend, provider_idle=2) as server:
        spare = ready_spare(server)
        assert has_provider(server, spare)
        clicked = datetime.now(UTC)
        with ThreadPoolExecutor() as visitors:
            pair = list(visitors.map(lambda _: Student(server, "0-set-up"), range(2)))
        (student,) = (each for each in pair if each.sandbox == spare)
        view = student.created.json()
        assert (view["state"], spare in spares(server)) == ("ready", False)
        assert datetime.fromisoformat(view["expires_at"]) > clicked + timedelta(minutes=45)
        assert datetime.fromisoformat(view["max_expires_at"]) > clicked + timedelta(hours=4)

        assert student.check()["verdict"] == "fail"
        student.run(f"test -e version && {s3('DELETE', 'given')}")
        student.ask("POST", "/restart-step")
        student.run(f"{s3('GET', 'given')} && {s3('PUT', 'mine')}")
        student.passes()
        until(lambda: not has_provider(server, spare))
        student.ask("DELETE")
        assert remains(server, spare) == []
        assert "Traceback" not in server.log


def test_a_spare_that_is_dead_or_out_of_date_is_replaced_and_never_handed_out(tmp_path):
    with pooled(tmp_path, {"0-plain": PLAIN}) as server:
        outdated = ready_spare(server)
        write_lesson(server.labs, "0-plain", PLAIN + "files: {edited: ''}\n")
        spare = ready_spare(server, unlike=outdated)
        assert remains(server, outdated) == []

        kill(running(spare, LOCALSTACK))
        with studying(server, "0-plain") as student:
            assert student.sandbox != spare
            student.run(f"test -e edited && {s3('PUT', 'alive')}")
        until(lambda: not remains(server, spare))


def test_a_spare_gives_way_to_a_visitor_follows_demand_and_ends_with_the_server(tmp_path):
    with pooled(tmp_path, {"0-first": PLAIN, "1-wanted": PLAIN}, max_sandboxes=1) as server:
        spare = ready_spare(server)
        with studying(server, "1-wanted"):
            assert (spares(server), remains(server, spare)) == ([], [])
            full = request(server, "POST", "/api/v1/attempts", json={"lesson": "1-wanted"})
            assert full.status_code == 503
        spare = ready_spare(server)
        wanted = server.query("SELECT lesson_digest FROM attempts")
        assert server.query("SELECT lesson_digest FROM spares") == wanted
        assert server.stop() == 0
        assert (spares(server), remains(server, spare)) == ([], [])


def test_a_failed_setup_is_not_retried_and_a_spare_under_way_is_a_head_start(tmp_path):
    gated = PLAIN + "setup: until test -e /tmp/open; do sleep 0.1; done\n"
    with pooled(tmp_path, {"0-bad": PLAIN + "setup: exit 1\n", "1-gated": gated}) as server:
        until(lambda: "A spare of lesson 0-bad failed" in server.log)
        spare = until(lambda: [id for id in spares(server) if running(id, "bash -e -c until")])[0]
        student = Student(server, "1-gated")
        assert student.sandbox == spare
        student.wait(lambda view: view["phase"] == "setup")
        student.ask("DELETE")

        spare = until(lambda: [id for id in spares(server) if running(id, "bash -e -c until")])[0]
        assert server.log.count("A spare of lesson") == 1
        Student(server, "0-bad").reach("failed")
        until(lambda: not remains(server, spare))


@pytest.mark.slow
def test_a_spare_outlives_its_short_lease_but_not_by_long_a_killed_server(backend, tmp_path):
    with pooled(tmp_path, {"0-plain": PLAIN}, backend=backend) as server:
        spare = ready_spare(server)
        later = datetime.now(UTC) + timedelta(seconds=SHORT_LEASE + 2)
        until(lambda: datetime.now(UTC) > later)
        assert ready_spare(server) == spare
        server.kill()
        until(lambda: not remains(server, spare), timeout=40)
        server.start()
        assert spare not in spares(server)
