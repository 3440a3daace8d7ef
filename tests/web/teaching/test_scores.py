import csv
import io
import json
import zipfile

import junitparser

from tests.serving import until
from tests.web.remains import kill, processes
from tests.web.student import s3, write_lesson
from tests.web.teaching.school import LESSONS, Attempt, Course, moment


def exported(course):
    """Each format's scores, by name."""

    def table(format, name, score):
        rows = csv.DictReader(io.StringIO(course.export(format)))
        return {row[name]: float(row[score]) for row in rows if row[name] != "Points Possible"}

    lines = map(json.loads, course.export("gradescope").splitlines())
    suites = junitparser.JUnitXml.fromstring(course.export("junit").encode())
    return [
        {row["submission"]: row["score"] for row in json.loads(course.export("json"))["results"]},
        {line["extra_data"]["name"]: line["score"] for line in lines},
        {s.name: float({p.name: p.value for p in s.properties()}["score"]) for s in suites},
        table("csv", "name", "score"),
        table("canvas", "Student", "Homework"),
        table("moodle", "Full name", "Grade"),
    ]


def test_a_score_is_partial_stops_at_the_due_time_and_follows_it(campus, admin):
    course = Course(admin, "homework")
    member, _idle = course.enrol("Ann", email="ann@example.org"), course.enrol("Idle")
    extension = f"{course.assignment}/extensions/{member.id}"
    with member.start() as attempt:
        before = moment()
        attempt.do("one", "judged")
        attempt.next()
        course.rule(due_at=(due := moment()))
        attempt.do("two")
        attempt.save("one", "changed afterwards")
    assert member.statuses() == ["passed", "late", "untried"]
    assert (member.own()["score"], member.own()["max_score"]) == (1, 3.5)
    assert exported(course) == [{"Ann": 1, "Idle": 0}] * 6

    (counted,) = [mark for mark in member.detail()["marks"] if mark["counted"]]
    kept = admin.send("GET", f"{course.assignment}/marks/{counted['id']}/archive").content
    assert zipfile.ZipFile(io.BytesIO(kept)).read("one") == b"judged"

    def score():
        (heard,) = campus.query("SELECT score FROM scores WHERE member_id = ?", member.id)
        assert heard == (member.own()["score"],)
        return course.scores()["Ann"]

    admin.ask("PUT", extension, {"due_at": moment(days=1)})
    assert (score(), member.own()["extended"]) == (3, True)
    admin.ask("DELETE", extension)
    assert score() == 1
    course.rule(due_at=before)
    assert score() == 0
    course.rule(due_at=due)

    overrides = f"{course.assignment}/scores/{member.id}/overrides"
    assert admin.refusal("POST", overrides, {"score": 2, "reason": " "})[0] == 422
    admin.ask("POST", overrides, {"score": 2.25, "reason": "Shown in person."})
    assert score() == 2.25
    assert exported(course) == [{"Ann": 2.25, "Idle": 0}] * 6
    lifted = admin.ask("POST", overrides, {"score": None, "reason": "A slip."})
    assert score() == 1
    assert [(each["score"], each["reason"], each["by"]) for each in lifted["overrides"]] == [
        (2.25, "Shown in person.", admin.username),
        (None, "A slip.", admin.username),
    ]


def test_help_follows_the_rules_and_a_solution_forfeits_its_step_for_good(admin):
    course = Course(admin, "homework", hints=False)
    member = course.enrol("Member")
    with member.start() as attempt:
        for rules in {}, {"solutions": "after_due", "due_at": moment(days=1)}:
            course.rule(**rules)
            for help in "/hints/0", "/solution", "/skip":
                assert attempt.send("POST", help).status_code == 403
        course.rule(hints=True, solutions="always")
        attempt.ask("POST", "/hints/0")
        attempt.do("one")
        attempt.next()
        attempt.ask("POST", "/solution")
        attempt.do("two")
        attempt.next()
        attempt.ask("POST", "/skip")
    with member.start() as second:
        for name in "one", "two", "three":
            second.do(name)
            second.next()
    assert member.statuses() == ["passed", "forfeited", "forfeited"]
    assert course.scores() == {"Member": 1}


def test_a_preview_has_the_rules_and_no_score(admin):
    course = Course(admin, "homework", hints=False, opens_at=moment(days=1))
    with Attempt(admin, admin.ask("POST", f"{course.assignment}/preview")) as preview:
        preview.reach("ready")
        assert preview.send("POST", "/hints/0").status_code == 403
        preview.do("one")
    assert course.scores() == {}
    admin.ask("DELETE", course.assignment)


def test_right_and_wrong_work_look_alike_until_the_due_time(admin):
    course = Course(admin, "secrets", due_at=moment(days=1))
    members = {name: course.enrol(name) for name in ("right", "wrong")}

    def work(member, essay, choice):
        with member.start() as attempt:
            results = [attempt.check()]
            attempt.save("essay", "a draft")
            results.append(attempt.check())
            attempt.save("essay", essay)  # the step has passed by now
            attempt.next()
            results += [
                attempt.check(),
                attempt.ask("PUT", "/answers/0", json={"chosen": [choice]}),
            ]
        member.statuses()
        own = member.own()
        return [(each["verdict"], each["checks"]) for each in results], own["score"], own["steps"]

    seen = work(members["right"], "right", 0)
    assert work(members["wrong"], "wrong", 1) == seen
    assert [(verdict, len(checks)) for verdict, checks in seen[0]] == [("fail", 1), ("pass", 1)] * 2
    assert course.scores() == {"right": 3, "wrong": 0}
    assert members["right"].own()["withheld"] == 3

    course.rule(due_at=moment())
    assert [member.own()["score"] for member in members.values()] == [3, 0]
    (check,) = members["wrong"].own()["steps"][0]["checks"]
    assert check["message"].startswith("Secret advice.")
    assert "right" in check["message"]


def test_work_counts_though_its_check_dies_or_ends_after_the_due_time(admin):
    course = Course(admin, "slow")
    slow, unlucky = course.enrol("Slow"), course.enrol("Unlucky")

    def finish(member, attempt):
        assert (attempt.check()["verdict"], member.statuses()) == ("fail", ["failed"])
        attempt.save("done", "")
        until(lambda: member.detail()["steps"][0]["status"] != "failed")

    with slow.start() as waiting, unlucky.start() as dying:
        doomed = processes(dying.sandbox)
        finish(unlucky, dying)
        kill(doomed)
        finish(slow, waiting)
        course.rule(due_at=moment())
        waiting.passes()
        until(lambda: course.scores() == {"Slow": 1, "Unlucky": 1})


FAULTY = """
title: Mend me
sandbox: {providers: [random], services: [s3]}
steps:
  - id: bucket
    title: Bucket
    text: Make the bucket `asked`.
    points: 2
    checks:
      - cloud: {call: s3.HeadBucket, with: {Bucket: %s}}
      - calls: {made: s3.CreateBucket}
"""


def test_a_mended_check_moves_live_attempts_and_a_regrade_waits_for_its_word(campus, admin):
    write_lesson(campus.labs, "faulty", FAULTY % "typo")
    course = Course(admin, "faulty")
    right, lucky = course.enrol("Right"), course.enrol("Lucky")
    with lucky.start() as attempt:
        attempt.run(s3("PUT", "typo"))
        attempt.passes()
    with right.start() as attempt:
        attempt.run(s3("PUT", "asked"))
        assert attempt.check()["verdict"] == "fail"
        attempt.run(s3("DELETE", "asked"))  # in despair
        assert attempt.check()["verdict"] == "fail"
        course.rule(due_at=moment())
        attempt.run(s3("PUT", "asked"))

        write_lesson(campus.labs, "faulty", (FAULTY % "asked").replace("id: bucket", "id: other"))
        assert "ids and their order" in admin.refusal("POST", f"{course.assignment}/mend")[1]
        write_lesson(campus.labs, "faulty", FAULTY % "asked")
        assert admin.ask("GET", course.assignment)["outdated"]
        assert attempt.check()["verdict"] == "fail"
        assert not admin.ask("POST", f"{course.assignment}/mend")["outdated"]
        attempt.passes()
    assert right.statuses() == ["late"]

    path = f"{course.assignment}/regrades"
    path += "/" + admin.ask("POST", path)["id"]
    ready = until(lambda: (found := admin.ask("GET", path))["state"] == "ready" and found)
    assert [(c["name"], c["before"], c["after"], c["lost"]) for c in ready["changes"]] == [
        ("Lucky", 2, 0, ["bucket"]),
        ("Right", 0, 2, []),
    ]
    assert (ready["inconclusive"], course.scores()) == (0, {"Lucky": 2, "Right": 0})
    assert admin.ask("POST", f"{path}/apply")["changes"] == ready["changes"]
    assert course.scores() == {"Lucky": 0, "Right": 2}
    assert admin.refusal("POST", f"{path}/apply")[0] == 409
    assert admin.ask("POST", f"{course.assignment}/regrades")["total"] == 0


def test_a_regrade_takes_nothing_for_what_a_snapshot_cannot_hold(campus, admin):
    lesson = """
title: Serve
sandbox: {providers: [random]}
steps:
  - {title: Serve, text: Serve., checks: [{http: {url: "http://localhost:8123/", status: %s}}]}
"""
    write_lesson(campus.labs, "serving", lesson % "200")
    course = Course(admin, "serving")
    with course.enrol("Member").start() as attempt:
        attempt.run("(python3 -m http.server 8123 >/dev/null 2>&1 &)")
        until(lambda: attempt.check()["verdict"] == "pass")
    write_lesson(campus.labs, "serving", lesson % "{one_of: [200, 204]}")
    admin.ask("POST", f"{course.assignment}/mend")
    path = f"{course.assignment}/regrades"
    admin.ask("POST", path)
    ready = until(lambda: (found := admin.ask("GET", path)[0])["state"] == "ready" and found)
    assert (ready["inconclusive"], ready["changes"]) == (1, [])


def test_new_points_count_only_once_their_changes_have_been_shown(campus, admin):
    lesson = (LESSONS / "secrets" / "lesson.yaml").read_text()
    write_lesson(campus.labs, "repriced", lesson)
    course, points = Course(admin, "repriced"), "points: 2"
    member, _idle = course.enrol("Member"), course.enrol("Idle")
    with member.start() as attempt:
        attempt.do("essay", "right")
    member.statuses()
    mend = f"{course.assignment}/mend"

    write_lesson(campus.labs, "repriced", lesson.replace(points, "points: 20"))
    stale = admin.ask("GET", mend)["version"]
    write_lesson(campus.labs, "repriced", lesson.replace(points, "points: 0.5"))
    for unseen in None, {"version": stale}:
        assert admin.refusal("POST", mend, unseen)[0] == 409
    shown = admin.ask("GET", mend)
    assert [(c["name"], c["before"], c["after"]) for c in shown["changes"]] == [("Member", 2, 0.5)]
    assert (shown["max_score"], course.scores()["Member"]) == (1.5, 2)
    admin.ask("POST", mend, {"version": shown["version"]})
    assert course.scores()["Member"] == 0.5


def test_hidden_checks_beside_one_that_needs_a_running_program_are_refused(campus, admin):
    lesson = "{title: T, steps: [{title: S, text: T, checks: [http: %s, {file: a, hidden: true}]}]}"
    write_lesson(campus.labs, "website", lesson % "'http://localhost:4566/site/index.html'")
    course = Course(admin, "website")
    write_lesson(campus.labs, "website", lesson % "'http://localhost:8123/'")
    assert "no running program" in admin.refusal("POST", f"{course.assignment}/mend")[1]
    assigned = {"lesson": "website"}
    assert admin.refusal("POST", f"{course.path}/assignments", assigned)[0] == 422
    admin.ask("POST", f"{course.path}/assignments", assigned | {"hand_in": True})
