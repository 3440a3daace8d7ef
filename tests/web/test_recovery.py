import json

import pytest

from tests.serving import serving, until
from tests.web.remains import LOCALSTACK, kill, processes, remains, running
from tests.web.student import LESSONS, Student, s3, studying

HALF_DONE = b"""
resource "terraform_data" "early" {}

resource "terraform_data" "stuck" {
  depends_on = [terraform_data.early]
  provisioner "local-exec" {
    command = "echo halfway-$((1+1)); sleep 600"
  }
}
"""


def stored(server, content):
    return server.query("SELECT 1 FROM contents WHERE data = ?", content)


def test_a_restarted_server_adopts_a_sandbox_with_its_shell_and_scrollback(backend, tmp_path):
    with (
        serving(tmp_path, LESSONS, backend=backend) as server,
        studying(server, "notes") as student,
    ):
        sandbox = student.sandbox
        with student.terminal() as terminal, student.socket("/updates"):
            terminal.run("kept=alive; echo shown-$((1+1)) | tee parting")
            assert server.stop() == 0
        assert stored(server, b"shown-2\n")
        server.start()
        assert "shown-2" in student.run("test $kept = alive")

        student.run("(sleep 0.5; echo hello > note.txt) & true")
        server.kill()
        server.start()
        student.passes()
        student.run("test $kept = alive")
        assert student.sandbox == sandbox
        assert "Traceback" not in server.log


def test_a_restarted_server_starts_anew_what_was_starting_and_reaps_only_its_own(
    tmp_path, bystander
):
    with serving(tmp_path, LESSONS) as server, studying(server, "notes") as forgotten:
        orphan, student = forgotten.sandbox, Student(server, "engine")
        student.wait(lambda view: view["phase"] == "cloud")
        half_started = student.sandbox
        server.kill()
        ended = "UPDATE attempts SET state = 'expired', slot = NULL, sandbox_id = NULL WHERE id = ?"
        server.query(ended, forgotten.id)
        server.start()
        student.reach("ready")
        student.run("test -e main.tf")
        assert remains(server, orphan) == remains(server, half_started) == []
        bystander.run("true")


def test_resume_brings_back_progress_files_state_and_cloud_as_they_last_agreed(shared_server):
    with studying(shared_server, "engine") as student:
        with student.terminal() as terminal:
            terminal.run(f"{s3('PUT', 'kept')} && terraform apply -auto-approve")
            student.passes()
            student.next()
            state = student.read("terraform.tfstate")
            terminal.run("echo mid-apply > later.txt")
            student.save("half.tf", HALF_DONE)
            student.check()
            terminal.type("terraform apply -auto-approve\n")
            terminal.expect("halfway-2")
        student.save("later.txt", b"during the apply")
        first = student.sandbox
        student.ask("DELETE")

        view = student.resume()
        assert (view["step"], view["ended"], student.sandbox != first) == (1, None, True)
        assert student.read("later.txt") == b"during the apply"
        assert json.loads(student.read("terraform.tfstate")) == json.loads(state)
        assert student.read(".terraform.tfstate.lock.info") is None
        assert student.ask("POST", "/resume")["state"] == "ready"
        student.run(
            f"{s3('GET', 'kept')} && rm half.tf && sed -i s/first/other/ main.tf && terraform plan"
        )
        assert student.passes()["result"]["note"] is None


def test_a_sandbox_that_dies_is_explained_and_its_work_was_stored_as_it_went(shared_server):
    with studying(shared_server, "notes") as student:
        student.run("echo superseded-draft > draft")
        until(lambda: stored(shared_server, b"superseded-draft\n"))
        student.run("echo final-draft > draft")
        until(lambda: stored(shared_server, b"final-draft\n"))
        assert not stored(shared_server, b"superseded-draft\n")

        kill(processes(sandbox := student.sandbox))
        ended = student.reach("expired")["ended"]
        assert (ended["reason"], "unexpectedly" in ended["message"]) == ("died", True)
        assert remains(shared_server, sandbox) == []
        assert student.read("draft") == b"final-draft\n"


@pytest.mark.slow
def test_files_are_stored_while_the_cloud_is_too_large_to_be(shared_server):
    with studying(shared_server, "notes") as student:
        student.run(f"{s3('PUT', 'full')} && truncate -s 49M /tmp/big")
        student.run(f"{s3('PUT', 'full/big')} -T /tmp/big && echo beside-a-full-cloud > draft")
        until(lambda: stored(shared_server, b"beside-a-full-cloud\n"))


def test_a_dead_localstack_ends_the_attempt_and_says_so(shared_server):
    with studying(shared_server, "notes") as student:
        student.run(s3("GET", ""))
        kill(running(student.sandbox, LOCALSTACK))
        assert "practice cloud, was killed" in student.reach("expired")["ended"]["message"]


def test_a_failed_setup_fails_the_attempt_and_only_the_log_has_its_output(shared_server):
    student = Student(shared_server, "bad-setup")
    view = student.reach("failed")
    assert "setup failed" in view["ended"]["message"]
    assert "setup-secret" not in json.dumps(view)
    assert "setup-secret" in shared_server.log
    assert student.id not in shared_server.sandboxes()
    assert student.send("POST", "/check").status_code == 409
