import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.serving import serving, until
from tests.web.remains import kill, running
from tests.web.student import LESSONS, Student, metric, studying


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("narrow")
    with serving(folder, LESSONS, max_starts=1, max_checks=1) as server:
        yield server


def test_starts_queue_in_order_and_each_visitor_is_told_their_place(server):
    first, second, third = (Student(server, name) for name in ("endless-setup", "notes", "notes"))
    views = [student.created.json() for student in (first, second, third)]
    assert [view["place"] for view in views] == [None, 1, 2]
    assert metric(server, 'planlab_queued{queue="starts"}') == 2
    with third.socket("/updates") as updates:
        second.ask("DELETE")
        while json.loads(updates.recv(30)).get("attempt", {}).get("place") != 1:
            pass
    first.ask("DELETE")
    assert third.reach("ready")["place"] is None
    third.ask("DELETE")


def test_an_endless_script_delays_no_cheap_check_and_starves_no_costly_one(server):
    with (
        studying(server, "endless-check") as hog,
        studying(server, "slow-check") as costly,
        studying(server, "notes") as cheap,
        ThreadPoolExecutor() as tabs,
    ):
        costly.save("one", b"")
        costly.passes()
        costly.next()
        costly.check()
        cheap.check()
        hog.save("go", b"")
        until(lambda: running(hog.sandbox, "sleep 300"))
        costly.save("two", b"")
        requests = [tabs.submit(costly.check) for _ in range(3)]
        until(lambda: metric(server, 'planlab_queued{queue="checks"}') == 1 or requests[0].done())
        answered = cheap.check()["checked_at"]
        (shared,) = {request.result()["checked_at"] for request in requests}
        assert answered < shared
        assert hog.view()["checking"]


def test_a_request_shares_a_running_check_and_unchanged_work_is_not_checked_again(server):
    def judged():
        return metric(server, 'planlab_check_seconds_count{verdict="fail"}')

    def stored():
        query = "SELECT manifest FROM snapshots WHERE attempt_id = ? AND role = 'latest'"
        return server.query(query, student.id)

    with studying(server, "endless-check") as student, ThreadPoolExecutor() as tabs:
        student.check()
        student.save("go", b"")
        script = until(lambda: running(student.sandbox, "sleep 300"))
        student.ask("POST", "/extend")
        before, expiry = judged(), student.expiry()
        request = tabs.submit(student.check)
        until(lambda: student.expiry() > expiry)  # the request has arrived
        kill(script)
        assert (request.result()["requested"], judged()) == (True, before + 1)

        untouched = stored()
        student.run("touch go .main.tf.swp")
        until(lambda: stored() != untouched)
        student.run("rm go")
        student.wait(lambda view: not view["result"]["requested"])
        assert judged() == before + 2
