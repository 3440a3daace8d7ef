from datetime import datetime

import pytest

from tests.serving import serving, until
from tests.web.monitoring.course import LESSON, Course
from tests.web.student import metric, write_lesson
from tests.web.teaching.school import Attempt, moment


def test_a_meeting_warms_spares_and_stops_idle_expiry_across_a_restart(tmp_path):
    write_lesson(tmp_path / "labs", "files", LESSON)
    with serving(tmp_path, tmp_path / "labs", idle_ttl="8s") as server:
        course = Course(server, "files")
        course.ask("POST", "/meetings", json=course.meeting(60, 60, spares=5))
        meeting = course.ask("POST", "/meetings", json=course.meeting(10, 60, spares=1))
        until(lambda: course.ask("GET", "/meetings")[0]["spares_ready"] == 1, timeout=120)
        place = f"/meetings/{meeting['id']}"
        ends = course.ask("PUT", place, json=course.meeting(0, 60, spares=1))["ends_at"]
        member = course.taught.enrol("Punctual")
        created = member.ask("POST", f"/me{course.taught.assignment}/attempts")
        assert created["state"] == "ready"
        student = Attempt(member, created)
        student.wait(lambda view: view["expires_at"] == ends)
        sandbox = student.sandbox

        server.kill()
        server.start()
        latecomer = course.start("Latecomer")
        latecomer.wait(lambda view: view["expires_at"] == ends)
        assert (student.expiry(), student.sandbox) == (datetime.fromisoformat(ends), sandbox)
        assert metric(server, "planlab_pool_ready") == 0

        course.ask("DELETE", place)
        assert student.reach("expired")["ended"]["reason"] == "idle"


@pytest.mark.parametrize(
    ("times", "says"),
    [
        ({"starts_at": moment(hours=3), "ends_at": moment(hours=2)}, "end after it starts"),
        ({"starts_at": moment(hours=1), "ends_at": moment(hours=14)}, "12 hours"),
        ({"starts_at": moment(hours=-2), "ends_at": moment(hours=-1)}, "in the future"),
        ({"starts_at": "0001-01-01T00:00+14:00", "ends_at": "0001-01-01T01:00+14:00"}, "future"),
        ({"starts_at": "2030-01-01T09:00"}, "timezone"),
        ({"assignment_id": "another"}, "no such assignment"),
    ],
)
def test_a_meeting_that_cannot_be_held_is_refused_with_the_reason(shared_server, times, says):
    course = Course(shared_server, "notes")
    assert says in course.send("POST", "/meetings", json=course.meeting(5, 5) | times).text
    assert course.ask("GET", "/meetings") == []
