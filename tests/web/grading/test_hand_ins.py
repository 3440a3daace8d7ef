import csv
import hashlib
import io
import zipfile

from tests.serving import until
from tests.web.grading.parcels import KILLED, LESSON, once, parts, work, zipped
from tests.web.student import write_lesson
from tests.web.teaching.school import Course, moment


def send(member, files, route="hand-ins"):
    return member.ask("POST", f"/me{member.course.assignment}/{route}", files=parts(files))


def refusal(member, files):
    return member.refusal("POST", f"/me{member.course.assignment}/hand-ins", files=parts(files))


def place(member, receipt):
    return f"/me{member.course.assignment}/hand-ins/{receipt['id']}"


def graded(member, receipt):
    return once(member, place(member, receipt), "graded")


def test_the_last_hand_in_that_was_uploaded_in_time_is_the_score(teacher):
    course = Course(teacher, "two-files", hand_in=True, max_attempts=3, due_at=moment(days=1))
    ann, bo = course.enrol("Ann"), course.enrol("Bo")
    dry = graded(ann, send(ann, work("one"), "dry-runs"))
    assert [(step["id"], step["passed"]) for step in dry["steps"]] == [
        ("one", True),
        ("two", False),
    ]
    assert course.scores() == {"Ann": 0, "Bo": 0}

    assert "../x" in refusal(ann, {"a.zip": zipped({"../x": ""})})[1]
    first = send(ann, work("one"))
    assert send(ann, work("one"))["id"] == first["id"]
    sums = (f"{hashlib.sha256(t.encode()).hexdigest()}  {p}\n" for p, t in work("one").items())
    assert first["digest"] == hashlib.sha256("".join(sums).encode()).hexdigest()
    assert [file["path"] for file in first["files"]] == ["main.tf", "one"]
    assert bo.refusal("GET", place(ann, first))[0] == 404
    assert bo.refusal("GET", f"{place(ann, first)}/archive")[0] == 404

    second = send(ann, {"lab.zip": zipped(work("two") | {"run.sh": "sleep 1"})})
    course.rule(due_at=second["received_at"])
    third = send(ann, work("one", "two"))
    assert (second["state"], third["late"], third["counts"]) == ("waiting", True, False)
    assert [graded(ann, each)["score"] for each in (first, second, third)] == [1, 2, 3]
    assert course.scores() == {"Ann": 2, "Bo": 0}
    assert (ann.own()["score"], ann.own()["max_score"]) == (2, 3)
    assert "no hand-ins left" in refusal(ann, work())[1]
    assert teacher.refusal("PATCH", course.assignment, {"hand_in": False})[0] == 409

    (mark,) = (each for each in ann.detail()["marks"] if each["counted"])
    kept = teacher.send("GET", f"{course.assignment}/marks/{mark['id']}/archive").content
    assert zipfile.ZipFile(io.BytesIO(kept)).namelist() == ["main.tf", "run.sh", "two"]
    rows = {row["name"]: row for row in teacher.ask("GET", f"{course.assignment}/grid")["rows"]}
    assert rows["Ann"]["hand_in"]["steps"] == {"1": "failed", "2": "passed"}
    assert rows["Bo"]["hand_in"] is None

    teacher.ask("PUT", f"{course.assignment}/extensions/{ann.id}", {"due_at": moment(days=1)})
    exported = csv.DictReader(io.StringIO(course.export("csv")))
    assert [(row["score"], row["max_score"]) for row in exported] == [("3", "3"), ("0", "3")]


def test_a_labs_files_are_handed_in_and_hidden_checks_tell_nothing_until_due(office, teacher):
    course = Course(teacher, "sealed", hand_in=True, due_at=moment(days=1))
    ann, bo = course.enrol("Ann"), course.enrol("Bo")
    mine = f"/me{course.assignment}"
    with ann.start() as attempt:
        attempt.do("zero")
        attempt.save("one", "x")
        attempt.save("two", "wrong")
        dry = ann.ask("POST", f"{mine}/dry-runs?attempt={attempt.id}")
        sent = ann.ask("POST", f"{mine}/hand-ins?attempt={attempt.id}")
    assert bo.refusal("POST", f"{mine}/hand-ins?attempt={attempt.id}")[0] == 404
    steps = graded(ann, dry)["steps"]
    assert [(step["passed"], step["partial"]) for step in steps] == [(True, False), (True, True)]
    assert ann.statuses() == ["passed", "failed"]
    assert ann.ask("GET", place(ann, sent)) == sent
    assert (sent["state"], sent["score"], sent["steps"]) == ("withheld", None, [])
    assert (ann.own()["score"], ann.own()["withheld"]) == (0, 3)

    course.rule(due_at=moment())
    assert "classified" in graded(ann, sent)["steps"][1]["message"]
    assert ann.own()["score"] == 1


def test_a_fault_costs_nothing_and_a_mended_check_is_regraded(office, teacher):
    write_lesson(office.labs, "faulty", LESSON.replace("{file: two}", "{file: typo}"))
    course = Course(teacher, "faulty", hand_in=True)
    ann, bo = course.enrol("Ann"), course.enrol("Bo")
    first = send(ann, work("one", "two"))
    graded(ann, first)
    second = send(bo, work("two") | KILLED)
    until(lambda: office.query("SELECT id FROM tasks WHERE errors > 0"), 240)
    exported = csv.DictReader(io.StringIO(course.export("csv")))
    assert [(row["status"], row["score"]) for row in exported] == [("graded", "1"), ("error", "")]

    write_lesson(office.labs, "faulty", LESSON.replace("test ! -f run.sh || . ./run.sh", "ls"))
    teacher.ask("POST", f"{course.assignment}/mend")
    assert graded(bo, second)["score"] == 2
    regrades = f"{course.assignment}/regrades"
    regrade = f"{regrades}/{teacher.ask('POST', regrades)['id']}"
    changes = once(teacher, regrade, "ready")["changes"]
    assert [(each["name"], each["before"], each["after"]) for each in changes] == [("Ann", 1, 3)]
    assert (course.scores()["Ann"], graded(ann, first)["score"]) == (1, 1)
    teacher.ask("POST", f"{regrade}/apply")
    assert (course.scores()["Ann"], graded(ann, first)["score"]) == (3, 3)


def test_a_bulk_download_is_matched_to_the_roster_and_graded_once(teacher):
    course = Course(teacher, "two-files", hand_in=True, due_at=moment(days=-1))
    ann, bo, cy, _di = map(course.enrol, ["Ann Lee", "Bo Ray", "Cy Fox", "Di Orr"])
    files = {
        "leeann_11_901_lab.zip": zipped(work("one", "two")),
        "raybo_LATE_12_902_lab.zip": zipped(work("one")),
        "stranger_13_903_lab.zip": zipped(work("two")),
    }
    upload = {"files": parts({"submissions.zip": zipped(files)})}
    told = teacher.ask("POST", f"{course.assignment}/downloads", **upload)
    assert [each["name"] for each in told["missing"]] == ["Cy Fox", "Di Orr"]
    (stray,) = told["unmatched"]
    path = f"{course.assignment}/hand-ins/{stray['id']}"
    once(teacher, path, "graded")
    assert (ann.statuses(), bo.statuses()) == (["passed", "passed"], ["late", "failed"])
    teacher.ask("PATCH", path, {"member_id": ann.id})
    teacher.ask("PATCH", path, {"member_id": cy.id})
    assert course.scores() == {"Ann Lee": 3, "Bo Ray": 0, "Cy Fox": 2, "Di Orr": 0}
    assert "Ann Lee,11,,,,3" in course.export("canvas")
    outsider = Course(teacher).enrol("Outsider")
    assert teacher.refusal("PATCH", path, {"member_id": outsider.id})[0] == 404

    again = teacher.ask("POST", f"{course.assignment}/downloads", **upload)
    assert (again["added"], again["unchanged"], again["unmatched"]) == (0, 3, [])
    other = {"files": parts({"lab.zip": zipped(work())})}
    assert (
        "no bulk download" in teacher.refusal("POST", f"{course.assignment}/downloads", **other)[1]
    )


def test_only_an_open_assignment_that_takes_files_does(teacher):
    assert refusal(Course(teacher, "two-files").enrol("Ann"), work())[0] == 409
    closed = Course(teacher, "two-files", hand_in=True, opens_at=moment(days=1))
    assert refusal(closed.enrol("Ann"), work())[0] == 403
