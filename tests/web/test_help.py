"""Hints, solutions, skips, and the two ways to start over."""

import io
import json
import zipfile
from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from tests.serving import serving
from tests.web.remains import LOCALSTACK, kill, remains, running
from tests.web.student import LESSONS, Student, request, s3, studying, write_lesson

NOTE = b'resource "terraform_data" "note" {}\n'
APPLY = "terraform apply -auto-approve"


def recorded(student):
    query = "SELECT step, kind, number FROM helps WHERE attempt_id = ? ORDER BY id"
    return student.server.query(query, student.id)


def passed_steps(student):
    rows = student.server.query(
        "SELECT step, verdict FROM verdicts WHERE attempt_id = ?", student.id
    )
    return {step for step, verdict in rows if json.loads(verdict)["verdict"] == "pass"}


def statuses(view):
    return [step["status"] for step in view["steps"]]


def backed_up(student, path):
    """From the latest backup."""
    response = student.send("GET", f"/backups/{student.view()['backups'][-1]['id']}")
    with zipfile.ZipFile(io.BytesIO(response.content)) as archive:
        return archive.read(path)


def note_id(student):
    state = json.loads(student.read("terraform.tfstate"))
    return state["resources"][0]["instances"][0]["attributes"]["id"]


def test_hints_and_the_solution_reach_a_student_only_on_request_and_are_recorded(shared_server):
    with studying(shared_server, "stuck") as student, ThreadPoolExecutor() as tabs:
        view = student.view()
        assert view["offers"] == ["hint", "solution", "skip"]
        assert view["steps"][0]["content"]["hint_count"] == 2
        for secret in ("first-hint", "second-hint", "solution-text"):
            assert secret not in json.dumps(view)
        refused = [student.send("POST", f"/hints/{number}").status_code for number in (1, 2, -1)]
        assert refused == [409, 404, 404]
        assert student.send("POST", "/hints/0", json={"step": 1}).status_code == 409

        with student.socket("/updates") as other_tab:
            list(tabs.map(lambda _: student.ask("POST", "/hints/0"), range(3)))
            while "first-hint" not in (frame := other_tab.recv(30)):
                pass
        assert "second-hint" not in frame + json.dumps(student.view())

        student.ask("DELETE")
        assert student.ask("POST", "/hints/1")["offers"] == ["solution", "skip"]
        student.ask("POST", "/solution")
        file, run = student.ask("POST", "/solution")["steps"][0]["content"]["solution"]
        assert (file["name"], "solution-text" in file["html"]) == ("main.tf", True)
        assert "data-file" in file["html"]
        assert (run["kind"], "data-run" in run["html"]) == ("run", True)
        assert recorded(student) == [(0, "hint", 0), (0, "hint", 1), (0, "solution", None)]


def test_solutions_and_skips_are_off_unless_the_author_allows_them(bystander):
    assert bystander.view()["offers"] == ["hint"]
    for path in ("/solution", "/skip"):
        response = bystander.send("POST", path)
        assert (response.status_code, "solution-text" in response.text) == (403, False)
    assert recorded(bystander) == []


def test_no_step_is_shown_or_helped_with_before_the_setup_has_run(shared_server):
    student = Student(shared_server, "endless-setup")
    try:
        for view in (student.created.json(), student.wait(lambda view: view["phase"] == "setup")):
            assert (view["steps"][0]["content"], view["offers"]) == (None, [])
        assert student.send("POST", "/solution").status_code == 409
    finally:
        assert student.ask("DELETE")["steps"][0]["content"] is None


def test_skips_leave_what_the_next_step_needs_and_never_count_as_passes(shared_server, bystander):
    with studying(shared_server, "stuck") as student:
        student.save("main.tf", b"my own broken try")
        view = student.ask("POST", "/skip")
        assert statuses(view) == ["skipped", "open", "locked"]
        assert "success-text" not in json.dumps(view)
        assert note_id(student) in view["steps"][1]["content"]["text_html"]
        assert backed_up(student, "lab/main.tf") == b"my own broken try"
        assert bystander.send("GET", f"/backups/{view['backups'][0]['id']}").status_code == 404
        assert student.send("POST", "/skip", json={"step": 0}).status_code == 409
        student.run(s3("PUT", "one"), status=22)

        first = note_id(student)
        assert first in json.dumps(
            student.ask("POST", "/solution")["steps"][1]["content"]["solution"]
        )
        student.ask("POST", "/skip")
        student.run(f"{s3('GET', 'one')} && terraform plan -detailed-exitcode")
        assert note_id(student) == first

        view = student.ask("POST", "/skip")
        assert (statuses(view), view["finished"], view["result"]) == (["skipped"] * 3, True, None)
        for each, skipped in (student, 3), (bystander, 0):
            (listed,) = request(
                shared_server, "GET", "/api/v1/attempts", headers=each.bearer
            ).json()
            assert listed["skipped"] == skipped
        assert [student.send("POST", path).status_code for path in ("/skip", "/check")] == [409] * 2
        assert student.send("PUT", "/answers/0", json={"chosen": [1]}).status_code == 409
        assert passed_steps(student) == set()
        assert [step for step, kind, _ in recorded(student) if kind == "skip"] == [0, 1, 2]


def test_a_skip_works_where_the_solution_does_not_fit_the_students_earlier_files(shared_server):
    with studying(shared_server, "stuck") as student:
        student.save("mine.tf", NOTE)
        student.run(APPLY)
        student.passes()
        student.next()
        assert statuses(student.ask("POST", "/skip")) == ["passed", "skipped", "open"]
        assert student.read("mine.tf") is None
        assert backed_up(student, "lab/mine.tf") == NOTE
        assert note_id(student) in student.view()["steps"][1]["content"]["text_html"]
        student.run(f"{s3('GET', 'one')} && terraform plan -detailed-exitcode")


def test_a_dead_end_is_named_and_a_restart_leads_out_of_it(shared_server):
    with studying(shared_server, "stuck") as student, student.terminal() as terminal:
        student.save("main.tf", NOTE)
        terminal.run(APPLY)
        student.passes()
        student.next()
        first = note_id(student)
        assert student.check()["dead_end"] is None
        student.ask("POST", "/restart-step")
        assert student.view()["backups"] == []

        terminal.run(f"echo aside > ~/outside.txt; {APPLY} -replace=terraform_data.note")
        assert "destroyed or replaced" in student.check()["dead_end"]
        view = student.ask("POST", "/restart-step")
        assert (view["result"], note_id(student)) == (None, first)
        assert backed_up(student, "outside.txt") == b"aside\n"
        assert recorded(student) == [(1, "restore", None)] * 2

        student.ask("POST", "/actions/0")
        student.save("main.tf", NOTE.replace(b"{}", b'{ input = "second" }'))
        terminal.run(f"{APPLY} && {s3('PUT', 'one')}")
        student.passes()


def test_a_sandbox_that_died_can_come_back_at_the_start_of_its_step(shared_server):
    with studying(shared_server, "stuck") as student:
        student.run(s3("PUT", "heavy"))
        student.save("draft.txt", b"mine")
        kill(running(student.sandbox, LOCALSTACK))
        student.reach("expired")
        assert student.send("POST", "/restart-step", json={"step": 1}).status_code == 409
        assert student.view()["state"] == "expired"
        student.ask("POST", "/restart-step")
        student.reach("ready")
        student.run(f"test ! -e draft.txt && ! {s3('GET', 'heavy')}")
        assert backed_up(student, "lab/draft.txt") == b"mine"


def test_a_kill_for_memory_is_reported_and_a_restart_keeps_the_work_and_the_slot(backend, tmp_path):
    with (
        serving(tmp_path, LESSONS, backend=backend, max_sandboxes=1) as server,
        studying(server, "stuck") as student,
        ThreadPoolExecutor() as tab,
    ):
        student.run(f"{s3('PUT', 'kept')} && echo mine > draft.txt && sh -c 'kill -9 $$'", 137)
        assert student.view()["memory_kills"] == 0
        student.run("""echo 'length(indent(900000000, "a\\nb"))' | terraform console""", 137)
        engine = student.wait(lambda view: view["memory_kills"] > 0)["memory_kills"]
        student.save("main.tf", b'resource "random_id" "huge" { byte_length = 900000000 }')
        assert "ApplyResourceChange" in student.run(f"terraform init && {APPLY}", status=1)
        student.wait(lambda view: view["memory_kills"] > engine)

        old, restarting = student.sandbox, tab.submit(student.ask, "POST", "/restart-sandbox")
        while not restarting.done():
            rival = request(server, "POST", "/api/v1/attempts", json={"lesson": "stuck"})
            assert rival.status_code == 503
            wait([restarting], timeout=0.02)
        assert restarting.result()["ended"] is None
        assert student.reach("ready")["memory_kills"] == 0
        assert remains(server, old) == []
        student.run(f"{s3('GET', 'kept')} && grep mine draft.txt")
        student.ask("DELETE")
        assert student.send("POST", "/restart-sandbox").status_code == 409
        assert "Traceback" not in server.log


@pytest.mark.slow
def test_a_solution_that_fails_skips_nothing_and_a_step_can_withhold_its_own(tmp_path):
    write_lesson(
        labs := tmp_path / "labs",
        "faulty",
        """
        title: Faulty
        allow: [solution, skip]
        sandbox: {providers: []}
        steps:
          - {title: A, text: A., allow: skip, checks: [file: right], solution: touch wrong}
        """,
    )
    with serving(tmp_path, labs) as server, studying(server, "faulty") as student:
        assert student.view()["offers"] == ["skip"]
        student.save("mine", b"mine")
        response = student.send("POST", "/skip")
        assert (response.status_code, "as you left it" in response.text) == (409, True)
        assert (student.read("mine"), student.read("wrong")) == (b"mine", None)
        assert (statuses(student.view()), recorded(student)) == (["open"], [(0, "solution", None)])
