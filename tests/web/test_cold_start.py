from tests.serving import until
from tests.web.remains import LOCALSTACK, PROVIDER, running
from tests.web.student import Student, s3, studying


def test_the_prompt_comes_before_localstack_and_the_first_call_waits_for_it(shared_server):
    student = Student(shared_server, "buckets")
    (localstack,) = until(lambda: running(student.sandbox, LOCALSTACK))
    localstack.suspend()
    student.reach("ready")
    with student.terminal() as terminal:
        terminal.type(f"{s3('PUT', 'early')}; echo status-$?\n")
        until(lambda: running(student.sandbox, "curl"))
        localstack.resume()
        assert terminal.expect(r"status-(\d+)")[1] == b"0"

        student.ask("POST", "/restart-step")
        terminal.run(s3("GET", "early"), status=22)
    student.ask("DELETE")


def test_providers_are_started_ahead_of_the_first_plan_and_of_its_check(shared_server):
    with studying(shared_server, "aws") as student, student.terminal() as terminal:

        def providers():
            return {process.pid for process in running(student.sandbox, PROVIDER)}

        until(providers)
        terminal.run("terraform init")
        terminal.type("terraform apply\n")
        terminal.expect("Enter a value")
        until(lambda: len(providers()) == 2)
        warmed = providers()
        terminal.type("yes\n")
        student.passes()
        assert providers() == warmed
