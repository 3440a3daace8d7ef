import re

import httpx
import pytest

from sandbox.options import FleetOptions
from sandbox.toolchain.selection import Toolchain
from tests.serving import Server, serving
from tests.web.student import Student, request, studying, write_lesson
from web.api.page import STATIC

LESSON = """
title: {title}
sandbox: {{providers: [random], idle_ttl: 10m}}
steps:
  - {{title: Only, text: Read.}}
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("authored")
    write_lesson(folder / "labs", "draft", LESSON.format(title="First"))
    write_lesson(folder / "labs", "invalid", "title: No steps\n")
    write_lesson(folder / "labs", "unknown", LESSON.format(title="Old").replace("random", "aws 1"))
    settings = {"max_sandboxes": 1, "public_host": "labs.example.org"}
    with serving(folder, folder / "labs", **settings) as server:
        yield server


@pytest.fixture(scope="module")
def student(server):
    with studying(server, "draft") as student:
        yield student


def test_lessons_that_cannot_run_are_logged_once_and_the_rest_are_served(server):
    listed = {lesson["id"] for lesson in request(server, "GET", "/api/v1/lessons").json()}
    assert listed & {"draft", "invalid", "unknown"} == {"draft"}
    assert server.log.count("invalid/lesson.yaml") == 1
    assert "aws 1" in server.log


def test_an_edit_is_served_at_once_but_an_attempt_keeps_its_version(server, student):
    write_lesson(server.labs, "draft", LESSON.format(title="Second"))
    assert request(server, "GET", "/api/v1/lessons/draft").json()["title"] == "Second"
    assert student.view()["lesson"]["title"] == "First"


def test_a_lesson_sets_its_own_idle_time(student):
    assert student.view()["seconds_left"] == pytest.approx(600, abs=60)


def test_metrics_count_sandboxes_starts_and_checks(server, student, bystander):
    metrics = request(server, "GET", "/metrics").text
    assert "planlab_sandboxes 1.0" in metrics
    assert "planlab_start_seconds_count 1.0" in metrics
    bystander.check()
    metrics = request(bystander.server, "GET", "/metrics").text
    assert 'planlab_check_seconds_count{verdict="fail"}' in metrics


def test_a_full_server_says_so_until_a_sandbox_ends(server, student):
    response = request(server, "POST", "/api/v1/attempts", json={"lesson": "draft"})
    assert (response.status_code, response.headers["retry-after"]) == (503, "30")
    assert "in use" in response.json()["detail"]
    student.ask("DELETE")
    other = Student(server, "draft")
    assert student.send("POST", "/resume").status_code == 503
    assert other.ask("DELETE")["state"] == "expired"


def test_the_public_name_works_behind_a_proxy_that_ends_tls(server):
    headers = {"Host": "labs.example.org", "Origin": "https://labs.example.org"}
    response = request(server, "POST", "/api/v1/attempts", headers=headers, json={"lesson": "none"})
    assert response.status_code == 404


@pytest.mark.parametrize("clash", ["port", "data"])
def test_a_second_server_is_told_what_is_taken(server, tmp_path, clash):
    second = Server(tmp_path)
    if clash == "data":
        second.data = server.data
    with second.launch(httpx.URL(server.url).port if clash == "port" else 0) as process:
        assert process.wait(60) == 3
    assert f"choose another --{clash}" in second.log
    assert "Traceback" not in second.log


@pytest.mark.usefixtures("server")  # it builds the toolchain
def test_a_server_that_cannot_enforce_limits_refuses_to_serve_others(tmp_path):
    bwrap = Toolchain(FleetOptions().cache).base.path / "usr/bin/bwrap"
    groups = "/sys/fs/cgroup"
    without_cgroups = [bwrap, "--dev-bind", "/", "/", "--tmpfs", groups, "--remount-ro", groups]
    public = Server(tmp_path, public_host="labs.example.org")
    with public.launch(under=[*without_cgroups, "--die-with-parent"]) as process:
        try:
            assert (process.wait(60), process.stdout.read()) == (3, "")
        finally:
            process.kill()
    assert "will not serve others on labs.example.org" in public.log
    assert "may not create cgroups" in public.log


@pytest.mark.skipif(not STATIC.exists(), reason="the page has not been built")
@pytest.mark.parametrize("path", ["/", "/lessons/draft", "/attempts/0123"])
def test_the_page_is_served_under_a_strict_policy_with_cached_assets(server, path):
    page = request(server, "GET", path)
    assert page.content == (STATIC / "index.html").read_bytes()
    assert page.headers["cache-control"] == "no-cache"
    assert "script-src 'self';" in page.headers["content-security-policy"]
    script = request(server, "GET", re.search(r'src="(/assets/main-[^"]+)"', page.text)[1])
    assert "immutable" in script.headers["cache-control"]
    assert script.headers["content-encoding"] == "gzip"
    assert request(server, "GET", "/assets/%2E%2E/%2E%2E/server.py").status_code == 404
