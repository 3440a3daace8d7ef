from tests.web.student import write_lesson
from tests.web.teaching.school import Attempt, Browser, Course, moment

LESSON = """
title: Public, with a hidden check
allow: [solution, skip]
sandbox: {providers: [random]}
steps:
  - title: Essay
    text: Write `essay`.
    checks: [{file: essay}, {file: {path: essay, content: {contains: right}, hidden: true}}]
    solution: echo right > essay
"""


def test_practice_gives_away_nothing_of_a_lesson_that_a_class_can_still_score_on(campus, admin):
    write_lesson(campus.labs, "shared", LESSON)
    course, stranger = Course(admin, "shared", due_at=moment()), Browser(campus)
    extension = f"{course.assignment}/extensions/{course.enrol('Member').id}"
    with Attempt(stranger, stranger.ask("POST", "/attempts", {"lesson": "shared"})) as practice:
        practice.reach("ready")
        practice.save("essay", "wrong")
        assert practice.check()["checks"][0]["message"] == "A hidden check failed."
        assert practice.view()["offers"] == ["solution", "skip"]

        admin.ask("PUT", extension, {"due_at": moment(days=1)})
        for help in "/solution", "/skip":
            assert practice.send("POST", help).status_code == 403
        practice.save("essay", "still wrong")
        practice.passes()
        passed = practice.check()
        assert len(passed["checks"]) == 1
        assert passed["note"].startswith("This step also has hidden checks. They were left out")
        admin.ask("DELETE", extension)

    with Attempt(stranger, stranger.ask("POST", "/attempts", {"lesson": "shared"})) as practice:
        practice.reach("ready")
        for rules, offers in [
            ({"due_at": None}, []),
            ({"due_at": moment(days=2), "opens_at": moment(days=1), "solutions": "after_due"}, []),
            ({"solutions": "always"}, ["solution", "skip"]),
        ]:
            course.rule(**rules)
            assert practice.view()["offers"] == offers
