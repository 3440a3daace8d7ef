import csv
import io
from concurrent.futures import ThreadPoolExecutor

from tests.web.student import write_lesson
from tests.web.teaching.school import Attempt, Browser, Course, Member, moment, secret_of

ROSTER = "Name,Email\nZoë Ng,zoe@example.org\n=1+1,sum@example.org\n"


def take_in(course, text, query=""):
    return course.teacher.send("POST", f"{course.path}/roster{query}", content=text.encode())


def names(members):
    return [member["name"] for member in members]


def test_the_join_link_never_opens_another_students_name(campus, admin):
    course, zoe, stranger = Course(admin), Browser(campus), Browser(campus)
    joined = zoe.ask("POST", "/join", {"secret": course.code, "name": "Zoë Ng"})
    for spelling in "Zoë Ng", " ng,  ZOE", "Zo\u200be Ng":
        asked = {"secret": course.code, "name": spelling}
        assert stranger.refusal("POST", "/join", asked)[0] == 409
    assert stranger.ask("GET", "/me/classes") == []
    again = stranger.ask("POST", "/enter", {"secret": secret_of(joined["personal_url"])})
    assert again == joined

    # The roster's Zoë is not whoever typed her name.
    report = take_in(course, ROSTER).json()
    assert (names(report["added"]), names(report["absent"])) == (["Zoë Ng", "=1+1"], ["Zoë Ng"])
    late = {"secret": course.code, "name": "Latecomer"}
    assert Browser(campus).refusal("POST", "/join", late)[0] == 404
    renewed = secret_of(admin.ask("POST", f"{course.path}/join-link")["join_url"])
    assert Browser(campus).refusal("POST", "/join", late)[0] == 404
    assert Browser(campus).send("POST", "/join", late | {"secret": renewed}).is_success


def test_a_second_import_updates_and_loses_nobody(admin):
    course = Course(admin)
    assert len(take_in(course, ROSTER, "?dry_run=true").json()["added"]) == 2
    assert admin.ask("GET", f"{course.path}/members") == []
    assert admin.ask("GET", course.path)["join_url"]
    zoe = Member(course, take_in(course, ROSTER).json()["added"][0]["id"])
    assert take_in(course, ROSTER).json()["unchanged"] == 2

    later = "Surname;First name;E-mail;ID number\nRoy;Zoë;ZOE@example.org;007\nNew;Nia;;008\n"
    report = take_in(course, later).json()
    assert [(each["id"], each["student_id"]) for each in report["updated"]] == [(zoe.id, "007")]
    assert (names(report["added"]), names(report["absent"])) == (["Nia New"], ["=1+1"])
    assert names(zoe.ask("GET", "/me/classes")) == ["Zoë Roy"]

    before = admin.ask("GET", f"{course.path}/members")
    muddled = take_in(course, "Name,Email,ID\nFresh,,009\nWho,sum@example.org,007\n")
    assert (muddled.status_code, "several students" in muddled.text) == (422, True)
    assert "no row of headings" in take_in(course, "just,words\n").text
    assert admin.ask("GET", f"{course.path}/members") == before


def test_the_links_for_a_mail_merge_work_and_hold_no_formula(campus, admin):
    course = Course(admin)
    take_in(course, ROSTER)
    saved = admin.send("GET", f"{course.path}/links").content.decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(saved)))
    assert [row["Name"] for row in rows] == ["'=1+1", "Zoë Ng"]
    assert rows[0]["Link"].startswith(f"{campus.url}/enter#")

    shared = Browser(campus)
    for row in rows:
        shared.ask("POST", "/enter", {"secret": secret_of(row["Link"])})
    assert names(shared.ask("GET", "/me/classes")) == ["Zoë Ng"]
    shared.ask("DELETE", "/me")
    assert shared.ask("GET", "/me/classes") == []


def test_work_follows_a_member_and_outlives_a_revoked_link(campus, admin):
    course = Course(admin, "homework")
    member = course.enrol("Member")
    attempt = member.start()
    attempt.do("one", "mine")
    elsewhere = Member(course, member.id)
    assert [each["id"] for each in elsewhere.ask("GET", "/attempts")] == [attempt.id]

    admin.ask("POST", f"{course.path}/members/{member.id}/link")
    assert attempt.id not in campus.sandboxes()
    for caller in member, elsewhere, Browser(campus, member.link), Browser(campus, attempt.token):
        assert caller.refusal("GET", f"/attempts/{attempt.id}")[0] == 404
    assert member.refusal("POST", "/enter", {"secret": member.link})[0] == 404

    admin.ask("PATCH", f"{course.path}/members/{member.id}", {"dropped": True})
    assert course.scores() == {}
    admin.ask("PATCH", f"{course.path}/members/{member.id}", {"dropped": False})
    assert course.scores() == {"Member": 1}
    back = Member(course, member.id)
    assert back.send("GET", f"/attempts/{attempt.id}/files/one").text == "mine"
    assert back.ask("GET", f"/attempts/{attempt.id}")["keep_seconds"] is None

    assert admin.refusal("DELETE", course.path)[0] == 409
    admin.ask("DELETE", f"{course.path}?discard=true")
    assert back.ask("GET", "/me/classes") == back.ask("GET", "/attempts") == []


def test_a_lesson_for_a_class_does_not_exist_for_anyone_else(campus, admin):
    course, stranger = Course(admin, "homework", opens_at=moment(days=1)), Browser(campus)
    member = course.enrol("Member")
    introduction = admin.ask("GET", "/lessons/homework")["introduction_html"]
    image = introduction.partition('src="/api/v1')[2].partition('"')[0]

    def sightings(caller):
        paths = "/lessons/homework", "/lessons/homework/articles/more", image
        lists = [caller.send("GET", path).text for path in ("/lessons", "/tracks")]
        return {
            *(caller.send("GET", path).is_success for path in paths),
            *("homework" in text for text in lists),
        }

    assert sightings(admin) == sightings(course.assistant()) == {True}
    assert sightings(stranger) == sightings(member) == {False}
    assert sightings(Course(admin, "open").enrol("Outsider")) == {False}
    assert stranger.refusal("POST", "/attempts", {"lesson": "homework"}) == (
        404,
        stranger.refusal("GET", "/lessons/absent")[1].replace("absent", "homework"),
    )
    assert member.refusal("POST", f"/me{course.assignment}/attempts")[0] == 403
    assert (member.own()["open"], member.own()["steps"]) == (False, [])

    course.rule(opens_at=None)
    assert sightings(member) == {True}
    assert member.refusal("POST", "/attempts", {"lesson": "homework"})[0] == 403

    with Attempt(stranger, stranger.ask("POST", "/attempts", {"lesson": "open"})) as practice:
        practice.reach("ready")
        assert practice.ask("GET", "/summary")["next_lesson"]["id"] == "slow"


def test_a_failed_start_uses_no_attempt_and_a_race_gains_none(campus, admin):
    lesson = "title: T\nsandbox: {providers: [random]}\nsteps: [{title: S, text: T}]\nsetup: "
    write_lesson(campus.labs, "shaky", f"{lesson}exit 1")
    course = Course(admin, "shaky", max_attempts=1)
    member, start = course.enrol("Member"), f"/me{course.assignment}/attempts"
    failed = member.start("failed")
    assert member.own()["attempts_left"] == 1

    write_lesson(campus.labs, "shaky", f"{lesson}exit 0")
    admin.ask("POST", f"{course.assignment}/mend")
    with member.start() as attempt:
        assert (attempt.id, member.own()["attempts_left"]) == (failed.id, 0)
        assert member.refusal("POST", start)[0] == 403
        assert attempt.view()["state"] == "ready"

        admin.ask("PUT", f"{course.assignment}/extensions/{member.id}", {"extra_attempts": 1})
        with ThreadPoolExecutor(4) as tabs:
            list(tabs.map(lambda _: member.send("POST", start), range(4)))
        newest, first = member.own()["attempts"]
        assert first["state"] == "expired"
        member.ask("DELETE", f"/attempts/{newest['id']}")


def test_rules_that_make_no_sense_are_refused_by_name(admin):
    course = Course(admin, "homework", due_at=moment(days=2))
    extension = f"{course.assignment}/extensions/{course.enrol('Member').id}"
    for method, path, body, cause in [
        ("PATCH", course.assignment, {"opens_at": moment(days=3)}, "after the opening time"),
        ("PATCH", course.assignment, {"due_at": "2030-01-01T09:00"}, "timezone"),
        ("PATCH", course.assignment, {"due_at": "0001-01-01T00:00+05:00"}, "due_at"),
        ("PATCH", course.assignment, {"due": moment(days=3)}, "'due'"),
        ("PUT", extension, {"due_at": moment(days=1)}, "must end after"),
    ]:
        status, detail = admin.refusal(method, path, body)
        assert (status, cause in detail) == (422, True), detail
    assert admin.ask("GET", course.assignment)["opens_at"] is None
