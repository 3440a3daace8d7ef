"""Checks against the student's own Docker daemon, with the real provider."""

import pytest

from checker.lint import lint
from labs.model import SandboxNeeds
from tests.checker.desk import APPLY, desk_in
from tests.labs.writing import check, write

MAIN = """
    terraform {
      required_providers {
        docker = { source = "kreuzwerker/docker" }
      }
    }
    resource "docker_container" "web" {
      name  = "web"
      image = "nginx:1.22"
      ports {
        internal = 80
        external = 8080
      }
    }
"""


async def test_checks_read_the_daemon_and_leave_it_as_it_was(fleet):
    needs = {"providers": (), "localstack": "none", "docker": True}
    async with desk_in(fleet, "terraform 1.9", **needs) as desk:
        await desk.open()
        await desk.do(APPLY, MAIN)
        verdict = await desk.passes("""
            - state: docker_container.web
            - http: {url: "http://localhost:8080/", body: {contains: nginx}}
            - docker: {container: web, expect: {State.Running: true}, remember: {id: Id}}
            - docker: {image: "nginx:1.22"}
            - docker: {network: bridge}
            - docker: {volume: data, absent: true}
        """)
        await desk.fails("- docker: {container: web, absent: true}", "still has `web`")
        await desk.fails("- docker: {container: web, expect: {Name: /x}}", '"/x"', '"/web"')

        await desk.do("docker stop web")
        position = await desk.sandbox.cloud.position()
        await desk.passes("- plan: {changes: {docker_container.web: replace}}")
        assert await desk.sandbox.cloud.position() == position

        await desk.do("docker rm web")
        await desk.fails("- state: docker_container.web", "does not exist")
        await desk.open(values=verdict.remembered)
        lost = await desk.check('- docker: "{{ id }}"')
        assert f"no container `{verdict.remembered['id'][:12]}`" in lost.word()
        assert lost.checks[0].dead_end.id == "stuck.object"


@pytest.mark.parametrize(
    ("written", "providers", "localstack"),
    [
        ({"docker": True}, (), "none"),
        ({"docker": True, "providers": ["docker"]}, ("docker",), "none"),
        ({"docker": True, "providers": ["aws 6"]}, ("aws 6",), "4.14"),
        ({"docker": True, "services": ["s3"]}, ("aws 5",), "4.14"),
        ({"localstack": "none"}, (), "none"),
        ({"providers": []}, (), "4.14"),
    ],
)
def test_a_docker_lesson_has_aws_only_if_it_asks(written, providers, localstack):
    needs = SandboxNeeds.model_validate(written)
    assert (needs.providers, needs.localstack) == (providers, localstack)
    assert SandboxNeeds.model_validate_json(needs.model_dump_json()) == needs


@pytest.mark.parametrize(
    ("lesson", "words"),
    [
        (check("docker: web"), "Set 'docker: true'"),
        (check("fmt") + "sandbox: {providers: [docker]}", "Set 'docker: true'"),
        (check("cloud: s3.ListBuckets") + "sandbox: {docker: true}", "has no LocalStack"),
        (check("fmt") + "sandbox: {localstack: none, providers: [aws]}", "need LocalStack"),
        (check("docker: {container: a, image: b}") + "sandbox: {docker: true}", "Remove one"),
        (check("docker: {absent: true}") + "sandbox: {docker: true}", "asks for nothing"),
    ],
)
def test_lint_finds_what_the_sandbox_lacks(tmp_path, lesson, words):
    (error,) = (p for p in lint([write(tmp_path, lesson)]) if p.severity == "error")
    assert words in error.message
