import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.web.student import request, s3, studying

SECOND = "sed -i s/first/second/ main.tf"


def test_the_catalogue_shows_lessons_but_not_their_steps(shared_server):
    listed = request(shared_server, "GET", "/api/v1/lessons").json()
    assert {"update-in-place", "notes"} <= {lesson["id"] for lesson in listed}
    detail = request(shared_server, "GET", "/api/v1/lessons/notes")
    assert detail.json()["step_titles"] == ["Write", "Answer", "Read", "Press"]
    assert "<strong>bold</strong>" in detail.text
    assert "<script>" not in detail.text
    assert "later-text" not in detail.text


def test_a_student_works_through_every_kind_of_step(shared_server):
    with studying(shared_server, "notes") as student:
        view = student.view()
        assert (view["step"], view["step_id"], view["result"]) == (0, "write", None)
        assert [step["status"] for step in view["steps"]] == ["open", *["locked"] * 3]
        for secret in ("hello", "solution-text", "success-text", "later-text", "recap-text"):
            assert secret not in json.dumps(view)

        result = student.check()
        assert (result["verdict"], result["step"], result["requested"]) == ("fail", 0, True)
        assert "note.txt" in result["checks"][0]["message"]
        assert student.send("POST", "/next").status_code == 409

        student.save("note.txt", b"hello")
        view = student.passes()
        assert (view["step"], view["result"]["requested"]) == (0, False)
        assert "success-text" in view["steps"][0]["content"]["success_html"]
        student.save("note.txt", b"spoilt")
        assert student.check()["verdict"] == "pass"

        view = student.next()
        assert "typed-answer" not in json.dumps(view)
        assert [q["multiple"] for q in view["steps"][1]["content"]["questions"]] == [True, False]
        assert student.send("PUT", "/answers/0", json={"chosen": [3]}).status_code == 422
        assert student.send("PUT", "/answers/2", json={"chosen": [0]}).status_code == 404
        assert student.ask("PUT", "/answers/1", json={"text": "typed-answer"})["verdict"] == "fail"
        assert student.ask("PUT", "/answers/0", json={"chosen": [0]})["verdict"] == "fail"
        assert student.ask("PUT", "/answers/0", json={"chosen": [2, 0]})["verdict"] == "pass"

        view = student.next()
        assert view["steps"][1]["content"]["questions"][0]["chosen"] == [0, 2]
        assert (view["steps"][2]["status"], view["steps"][2]["content"]["checked"]) == (
            "passed",
            False,
        )
        assert student.send("POST", "/next", json={"step": 1}).status_code == 409

        with student.terminal() as terminal:
            student.save("main.tf", b'resource "terraform_data" "note" {}')
            terminal.type("terraform apply\n")
            terminal.expect("Enter a value")
            refused = student.send("POST", "/next")
            assert (refused.status_code, "still running" in refused.json()["detail"]) == (409, True)
            terminal.type("no\n")

        student.save("sabotage", b"")
        assert student.send("POST", "/next").status_code == 502
        assert (student.view()["step"], student.read("setup.log")) == (2, None)
        student.ask("POST", "/restart-step")
        assert student.next()["steps"][3]["content"]["actions"] == ["Deliver"]
        assert student.read("setup.log") == b"once\n"

        assert student.send("POST", "/actions/1").status_code == 404
        student.ask("POST", "/actions/0")
        view = student.passes()
        assert (view["finished"], "recap-text" in view["recap_html"]) == (True, True)
        assert student.next()["step"] == 3


def test_an_edit_in_the_terminal_is_checked_and_pushed_to_every_tab(bystander):
    with bystander.socket("/updates") as one, bystander.socket("/updates") as two:
        bystander.run("echo pushed-to-tabs > note.txt")
        for socket in (one, two):
            while "pushed-to-tabs" not in (frame := socket.recv(30)):
                pass
            result = json.loads(frame)["attempt"]["result"]
            assert (result["verdict"], result["requested"]) == ("fail", False)


def test_a_student_who_runs_ahead_of_next_keeps_that_work_and_gains_no_other(shared_server):
    with studying(shared_server, "engine") as student, student.terminal() as terminal:
        terminal.run("terraform apply -auto-approve")
        student.passes()
        terminal.run(f"{SECOND} && terraform plan && terraform apply -auto-approve")

        text = student.next()["steps"][1]["content"]["text_html"]
        assert (
            json.loads(student.read("terraform.tfstate"))["resources"][0]["instances"][0][
                "attributes"
            ]["id"]
            in text
        )
        assert student.passes()["result"]["note"]
        student.next()
        assert student.passes()["step_id"] == "apply"

        student.next()
        assert student.check()["verdict"] == "fail"
        terminal.run("terraform plan")
        assert student.passes()["finished"]


def test_an_apply_that_waits_for_yes_makes_checks_busy_and_yields_only_to_a_restart(shared_server):
    with studying(shared_server, "engine") as student, student.terminal() as terminal:
        terminal.type("terraform apply\n")
        terminal.expect("Enter a value")
        assert student.check()["verdict"] == "busy"
        terminal.type("yes\n")
        terminal.expect("Apply complete")
        student.passes()
        student.next()

        terminal.type("terraform destroy\n")
        terminal.expect("Only 'yes' will be accepted to confirm")
        student.ask("POST", "/restart-step")
        terminal.expect(r"\$ $")
        terminal.run("terraform plan -detailed-exitcode")


def test_moves_wait_for_a_running_check_and_two_tabs_move_one_step(shared_server):
    with studying(shared_server, "slow-check") as student, ThreadPoolExecutor() as tabs:
        student.save("one", b"")
        student.wait(lambda view: view["checking"])
        moves = [tabs.submit(student.send, "POST", "/next") for _ in range(2)]
        assert sorted(move.result().status_code for move in moves) == [200, 409]

        student.check()
        student.save("two", b"")
        student.wait(lambda view: view["checking"])
        view = student.ask("POST", "/restart-step")
        assert (view["step"], view["result"], student.read("two")) == (1, None, None)

        student.save("two", b"")
        student.wait(lambda view: view["checking"])
        results = list(tabs.map(lambda _: student.check(), range(4)))
        assert len({result["checked_at"] for result in results}) <= 2


def test_restarting_a_step_undoes_what_cannot_be_undone_and_keeps_its_faults(shared_server):
    with studying(shared_server, "buckets") as student, student.terminal() as terminal:
        terminal.run(s3("PUT", "kept"))
        student.passes()
        terminal.run(f"{s3('DELETE', 'kept')} && touch done")
        student.next()
        assert "DeleteBucket" in student.check()["checks"][0]["message"]

        student.ask("POST", "/restart-step")
        terminal.run(f"{s3('GET', 'kept')} && test ! -e done && touch done")
        student.passes()

        student.next()
        terminal.run(s3("PUT", "second"), status=22)
        student.ask("POST", "/actions/0")
        student.ask("POST", "/restart-step")
        terminal.run(s3("PUT", "second"), status=22)
        student.ask("POST", "/actions/0")
        terminal.run(s3("PUT", "second"))
        assert student.check()["verdict"] == "pass"


@pytest.mark.slow
def test_after_a_resume_the_aws_provider_finds_nothing_to_change(shared_server):
    with studying(shared_server, "update-in-place") as student:
        bucket = b'resource "aws_s3_bucket" "demo" {\n  tags = { Owner = "student" }\n}\n'
        student.save("main.tf", bucket)
        student.run("terraform init && terraform apply -auto-approve")
        student.passes()
        student.ask("DELETE")
        assert student.resume()["steps"][0]["status"] == "passed"
        student.run("terraform plan -detailed-exitcode")
        assert student.next()["step"] == 1
