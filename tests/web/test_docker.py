"""Lessons with a Docker daemon: who is offered them, and what a resume and a restart bring back."""

import pytest

from tests.serving import serving
from tests.web.insight.bench import APPLY, actions, bench_at
from tests.web.student import request, studying, write_lesson

LESSON = """
title: A container
sandbox: {docker: true}
setup: docker run --detach --name web nginx
steps:
  - {title: Rename it, text: Do., checks: [{docker: site}]}
"""
VOLUME = """
terraform {
  required_providers {
    docker = { source = "kreuzwerker/docker" }
  }
}
resource "docker_volume" "data" { name = "data" }
"""
IDS = "docker ps --quiet --no-trunc >ids"


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"public_host": "labs.test"}, "Set PLANLAB_DOCKER_LESSONS=1"),
        pytest.param({"docker_lessons": 0}, "PLANLAB_DOCKER_LESSONS=0", marks=pytest.mark.slow),
        ({"public_host": "labs.test", "docker_lessons": 1}, None),
    ],
)
def test_a_server_for_others_offers_them_only_if_allowed(tmp_path, settings, reason):
    with serving(tmp_path, **settings) as server:
        listed = {lesson["id"] for lesson in request(server, "GET", "/api/v1/lessons").json()}
        assert "update-in-place" in listed
        assert ("docker-changes" in listed) == (reason is None)
        if reason:
            (line,) = (line for line in server.log.splitlines() if "docker-changes" in line)
            assert reason in line
            asked = request(server, "POST", "/api/v1/attempts", json={"lesson": "docker-changes"})
            assert asked.status_code == 404


def test_a_resume_brings_back_files_and_a_restart_the_containers_too(tmp_path):
    write_lesson(tmp_path / "labs", "box", LESSON)
    with serving(tmp_path, tmp_path / "labs") as server, studying(server, "box") as student:
        student.run(IDS)
        first = student.read("ids")
        assert len(first.strip()) == 64
        student.ask("DELETE")
        assert (
            "only your files, not your containers" in student.reach("expired")["ended"]["message"]
        )

        student.resume()
        assert student.read("ids") == first
        student.run(IDS)
        assert student.read("ids") == b""

        student.ask("POST", "/restart-step")
        student.run(IDS)
        assert student.read("ids") == first
        student.run("docker rename web site")
        student.passes()


@pytest.mark.slow
def test_a_plan_is_not_made_again_from_a_daemon_that_has_changed(tmp_path):
    write_lesson(tmp_path / "labs", "box", LESSON)
    with serving(tmp_path, tmp_path / "labs") as server, bench_at(server, "box") as bench:
        bench.write(VOLUME)
        assert actions(bench.plan(f"terraform init && {APPLY}")) == {"docker_volume.data": "create"}
        assert actions(bench.plan("terraform plan")) == {}
        # Outside a terminal, no totals show that the plan has come out otherwise.
        view = bench.plan("terraform plan >out && docker volume rm data")
        assert (view["status"], view["plan"]) == ("planned", None)
        assert actions(bench.plan("terraform plan")) == {"docker_volume.data": "create"}
