"""What the editor asks of the API: conditional saves, rearranging, problems and terminals."""

import codecs
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.web.student import studying

WRONG = 'resource "random_pet" "a" {\r\n  prefix = "😀é${var.nope}"\r\n}\r\n'


@pytest.fixture(scope="module")
def student(shared_server):
    with studying(shared_server, "notes") as student:
        yield student


def send_if(student, method, path, tag, **options):
    terms = {"If-Match": tag} if tag else {"If-None-Match": "*"}
    return student.send(method, path, headers=student.bearer | terms, **options)


def save_if(student, path, tag, content):
    return send_if(student, "PUT", f"/files/{path}", tag, content=content)


def listed(student):
    found = student.ask("GET", "/files")
    return {file["path"] for file in found["files"]} | {f"{path}/" for path in found["folders"]}


def test_a_conditional_save_never_overwrites_an_edit_made_in_the_terminal(student):
    tag = save_if(student, "shared/a", None, b"one").headers["etag"]
    assert save_if(student, "shared/a", None, b"again").status_code == 412
    tag = save_if(student, "shared/a", f"W/{tag}", b"two").headers["etag"]
    assert student.send("GET", "/files/shared/a").headers["etag"] == tag
    assert tag.strip('"') in [file["version"] for file in student.ask("GET", "/files")["files"]]

    student.run("printf owt > shared/a")
    assert save_if(student, "shared/a", tag, b"three").status_code == 412
    assert send_if(student, "DELETE", "/files/shared/a", tag).status_code == 412
    assert student.read("shared/a") == b"owt"
    assert {path for path in listed(student) if "shared" in path} == {"shared/", "shared/a"}

    student.run("rm -r shared")
    assert save_if(student, "shared/a", tag, b"three").status_code == 412
    assert save_if(student, "shared/a", "*", b"three").status_code == 412
    assert "shared/" not in listed(student)


def test_of_several_saves_over_one_version_exactly_one_wins(student):
    tag = save_if(student, "raced", None, b"start").headers["etag"]
    with ThreadPoolExecutor(6) as pool:
        statuses = list(
            pool.map(lambda n: save_if(student, "raced", tag, f"{n}").status_code, range(6))
        )
    assert sorted(statuses) == [204, *[412] * 5]
    assert student.read("raced") == b"%d" % statuses.index(204)


def test_files_and_folders_are_made_moved_and_deleted_and_never_replace_another(student):
    student.ask("POST", "/folders", json={"path": "box/empty"})
    student.save("box/a", b"a")
    student.save("box/b", b"b")
    for route, body, status in [
        ("/folders", {"path": "box/a"}, 409),
        ("/folders", {"path": "../out"}, 400),
        ("/moves", {"path": "box/a", "to": "box/b"}, 409),
        ("/moves", {"path": "box/a", "to": "../a"}, 400),
        ("/moves", {"path": "box", "to": "box/in"}, 400),
        ("/moves", {"path": "box/none", "to": "box/new/c"}, 404),
    ]:
        assert student.send("POST", route, json=body).status_code == status, body
    student.ask("POST", "/moves", json={"path": "box", "to": "shelf/box"})
    moved = {path for path in listed(student) if "box" in path}
    assert moved == {"shelf/box/", "shelf/box/a", "shelf/box/b", "shelf/box/empty/"}

    student.run("ln -s shelf link")
    student.ask("DELETE", "/files/link")
    assert student.read("shelf/box/b") == b"b"
    student.ask("DELETE", "/files/shelf")
    assert "shelf/" not in listed(student)
    assert student.send("DELETE", "/files/shelf").status_code == 404


def test_problems_have_their_places_before_init_and_leave_no_trace(student):
    tag = save_if(student, "fresh/main.tf", None, codecs.BOM_UTF8 + WRONG.encode()).headers["etag"]
    before = listed(student)
    [problem] = student.ask("GET", "/diagnostics/fresh/main.tf")
    assert problem["summary"] == "Reference to undeclared input variable"
    assert (problem["path"], problem["version"]) == ("fresh/main.tf", tag.strip('"'))
    assert (problem["start"], problem["end"]) == (
        {"line": 2, "column": 18},
        {"line": 2, "column": 26},
    )
    assert listed(student) == before
    student.run("test ! -e fresh/.terraform")

    student.save("fresh/main.tf", 'resource "random_pet" "a" {\n  colour = 1\n}\n')
    [problem] = student.ask("GET", "/diagnostics/fresh/main.tf")
    assert (problem["summary"], problem["start"]["line"]) == ("Unsupported argument", 2)
    student.save("fresh/main.tf", 'resource "random_pet" "a" {}\n')
    assert student.ask("GET", "/diagnostics/fresh/main.tf") == []


@pytest.mark.parametrize(
    ("path", "text", "summary", "line"),
    [
        ("syntax/main.tf", "\nlocals {\n  a = \n}\n", "Invalid expression", 3),
        ("values/x.tfvars", "a = 1\nb = = 2\n", "Invalid expression", 2),
        ("unknown/main.tf", 'resource "nowhere_thing" "a" {}\n', "Failed to query", None),
    ],
)
def test_what_stops_the_engine_early_is_a_problem_too(student, path, text, summary, line):
    student.save(path, text)
    problem = student.ask("GET", f"/diagnostics/{path}")[0]
    assert problem["summary"].startswith(summary)
    assert (problem["start"] and problem["start"]["line"]) == line


def test_formatting_keeps_line_endings_and_the_mark_and_writes_nothing(student):
    source = codecs.BOM_UTF8 + b"locals {\r\na=1\r\nlong=2\r\n}\r\n"
    student.save("untidy/main.tf", source)
    tidy = student.send("GET", "/formatted/untidy/main.tf").content
    assert tidy == codecs.BOM_UTF8 + b"locals {\r\n  a    = 1\r\n  long = 2\r\n}\r\n"
    assert student.read("untidy/main.tf") == source
    assert send_if(student, "GET", "/formatted/untidy/main.tf", '"old"').status_code == 412

    student.save("untidy/main.tf", "locals {\n  a = = 1\n}\n")
    refused = student.send("GET", "/formatted/untidy/main.tf")
    assert (refused.status_code, "line 2" in refused.json()["detail"]) == (422, True)


@pytest.mark.slow
def test_the_editors_use_of_the_engine_is_not_the_students_command(shared_server):
    with studying(shared_server, "typed") as student:
        assert student.ask("GET", "/diagnostics/main.tf") == []
        assert student.send("GET", "/formatted/main.tf").status_code == 200
        assert student.check()["verdict"] == "fail"
        student.run("terraform fmt")
        assert student.check()["verdict"] == "pass"


def test_terminals_are_separate_shells_of_which_every_page_is_told(student):
    with student.socket("/workbench") as news:

        def hear(terminals):
            while json.loads(news.recv(60)).get("terminals") != terminals:
                pass

        hear(["main"])
        assert student.ask("POST", "/terminals") == {"name": "2"}
        hear(["main", "2"])
        with student.terminal("?name=2") as second:
            second.run("only=here")
            student.run('test -z "$only"')
            student.ask("DELETE", "/terminals/2")
            second.expect_control("exit")
        hear(["main"])

    with student.terminal("?name=2") as late:
        late.expect_control("exit")
    assert student.send("DELETE", "/terminals/2").status_code == 404
    statuses = [student.send("POST", "/terminals").status_code for _ in range(6)]
    assert statuses == [*[201] * 5, 409]
