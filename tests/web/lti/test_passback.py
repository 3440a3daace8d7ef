"""The scores that reach a platform's gradebook."""

from datetime import datetime

from tests.serving import until
from tests.web.lti.journeys import LinkedCourse
from tests.web.teaching.school import moment

CANVAS = "https://canvas.instructure.com/lti/submission"


def test_partial_scores_and_overrides_arrive_as_canvas_needs_them(admin, platform):
    course = LinkedCourse(admin, platform)
    idle, learner = course.learner("idle"), course.learner("ada")
    with learner.start() as attempt:
        attempt.do("one")
        (first,) = until(learner.grades)
    assert (first["scoreGiven"], first["scoreMaximum"]) == (1, 3.5)
    assert (first["activityProgress"], first["gradingProgress"]) == ("InProgress", "FullyGraded")
    assert datetime.fromisoformat(first["timestamp"]).tzinfo
    course.override(learner, 0)
    until(lambda: learner.scores() == [1, 0])
    course.override(learner, None)
    until(lambda: learner.scores() == [1, 0, 1])
    assert [each[CANVAS]["new_submission"] for each in learner.grades()] == [True, False, False]
    assert learner.grades()[-1][CANVAS]["submitted_at"] == first[CANVAS]["submitted_at"]
    assert idle.grades() == []


def test_only_the_latest_score_arrives_after_an_outage_and_a_restart(server, admin, platform):
    course = LinkedCourse(admin, platform)
    learner = course.learner("ada")
    platform.down = True
    try:
        course.override(learner, 1)
        (failure,) = until(lambda: course.status()["failures"])
        assert failure["name"] == "Ada"
        assert failure["problem"].startswith("503")
        assert failure["problem"].endswith("Down for maintenance")
        course.override(learner, 2)
        course.override(learner, 3)
        server.kill()
    finally:
        platform.down = False
    server.start()
    until(lambda: not course.status()["failures"], timeout=120)
    assert learner.scores() == [3]
    assert course.status()["links"][0]["sent"] == 1
    admin.ask("POST", f"{course.path}/lti/resend")
    until(lambda: learner.scores() == [3, 3])


def test_hidden_points_arrive_when_the_due_time_comes(server, admin, platform):
    course = LinkedCourse(admin, platform, "secrets", due_at=moment(hours=1))
    learner = course.learner("ada")
    with learner.start() as attempt:
        attempt.do("essay", "right")
    until(lambda: course.scores() == {"Ada": 2})
    waiting = "SELECT 1 FROM lti_passbacks WHERE member_id = ? AND look_at > datetime('now', ?)"
    until(lambda: server.query(waiting, learner.id, "+30 minutes"))
    assert learner.grades() == []
    assert course.status()["links"][0]["withheld"]
    due_at = course.rule(due_at=moment(seconds=2))["due_at"]
    (grade,) = until(learner.grades)
    assert (grade["scoreGiven"], grade["activityProgress"]) == (2, "Completed")
    times = grade[CANVAS]["submitted_at"], due_at, grade["timestamp"]
    worked, due, sent = map(datetime.fromisoformat, times)
    assert worked < due
    assert (due - sent).total_seconds() < 0.001
