import signal

from tests.serving import until
from tests.web.remains import kill, running
from tests.web.student import s3, studying


def unseen(student, terminal, command):
    """Run `command` while the server stands still, so that no check can begin part-way."""
    terminal.type(f"sleep 298; {command} && sleep 299\n")
    gate = until(lambda: running(student.sandbox, "sleep 298"))
    sandbox, server = student.sandbox, student.server.process
    server.send_signal(signal.SIGSTOP)
    try:
        kill(gate)
        kill(until(lambda: running(sandbox, "sleep 299")))
    finally:
        server.send_signal(signal.SIGCONT)


def test_work_done_before_a_check_began_counts_once_for_the_step_that_needs_it(shared_server):
    with studying(shared_server, "hurried") as student, student.terminal() as terminal:
        unseen(student, terminal, "terraform apply -auto-approve && terraform plan")
        student.passes()
        student.next()
        assert student.check()["verdict"] == "pass"
        student.next()
        assert student.check()["verdict"] == "fail"
        terminal.run("terraform plan")
        student.passes()

        student.next()
        unseen(student, terminal, f"touch done && {s3('PUT', 'early')}")
        student.passes()
        student.next()
        assert student.check()["verdict"] == "pass"
        student.next()
        assert student.check()["verdict"] == "fail"
