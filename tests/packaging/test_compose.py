import os
import shutil
import socket
import subprocess
import sys
import uuid
from functools import partial
from types import SimpleNamespace

import httpx
import pytest
import yaml

from labs.library import find_lesson
from sandbox.options import FleetOptions
from tests.conftest import missing
from tests.packaging.shipping import ROOT, assert_serves_the_page, run
from tests.serving import until
from tests.web.student import request, studying

SHIPPED = ROOT / "docker-compose.yml"
CA_BUNDLE = "/etc/ssl/certs/ca-certificates.crt"
BARE = {name: value for name, value in os.environ.items() if not name.startswith("PLANLAB_")}


@pytest.fixture(scope="module")
def compose():
    for command in (["docker", "compose"], ["docker-compose"]):
        if shutil.which(command[0]):
            done = subprocess.run([*command, "version", "--short"], capture_output=True)
            if done.returncode == 0:
                return command
    return missing("Docker Compose is not installed.")


@pytest.fixture
def base():
    """A Debian with no Python, made with no registry, that trusts what this machine trusts."""
    if not shutil.which("mmdebstrap"):
        missing("mmdebstrap is not installed.")
    name = f"planlab-test-base:{uuid.uuid4().hex}"
    trust = " ".join(f"{v}=/host.crt" for v in ("SSL_CERT_FILE", "PIP_CERT", "NODE_EXTRA_CA_CERTS"))
    script = (
        f"mmdebstrap --variant=apt --customize-hook='upload {CA_BUNDLE} /host.crt' bookworm -"
        f" | docker import --change 'ENV {trust}' - {name}"
    )
    run("bash", "-o", "pipefail", "-c", script)
    yield name
    run("docker", "rmi", name)


def test_as_shipped_it_is_valid_and_published_on_loopback_alone(compose, tmp_path):
    (tmp_path / "empty").touch()
    shown = run(*compose, "--env-file", tmp_path / "empty", "-f", SHIPPED, "config", env=BARE)
    (port,) = yaml.safe_load(shown)["services"]["planlab"]["ports"]
    if isinstance(port, dict):  # Compose 2 spells it out
        port = "{host_ip}:{published}:{target}/{protocol}".format(**port)
    assert port == "127.0.0.1:8000:8000/tcp"


def on_the_hosts_network(folder):
    """For an engine with no bridge. An override could not take the ports away."""
    project = yaml.safe_load(SHIPPED.read_text())
    service = project["services"]["planlab"]
    del service["ports"]
    service["build"] |= {"context": str(ROOT), "network": "host"}
    service["network_mode"] = "host"
    service["environment"].append("PLANLAB_HOST=127.0.0.1")
    service["volumes"].remove("cache:/var/cache/planlab")
    service["volumes"].append(f"{FleetOptions().cache}:/var/cache/planlab")
    (folder / "docker-compose.yml").write_text(yaml.safe_dump(project))
    return folder / "docker-compose.yml"


@pytest.mark.slow
@pytest.mark.parametrize("backend", ["docker"], indirect=True)
def test_a_step_is_passed_and_the_work_outlives_down_and_up(backend, compose, base, tmp_path):
    # Done here first, so that the container's root writes no layer into this user's cache.
    setup = sys.executable, "-m", "planlab", "setup", "update-in-place"
    run(*setup, env=os.environ | {"PLANLAB_BACKEND": backend})
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    project = partial(
        run,
        *(*compose, "-p", f"planlab-{uuid.uuid4().hex[:8]}", "-f", on_the_hosts_network(tmp_path)),
        env=BARE | {"PLANLAB_BASE_IMAGE": base, "PLANLAB_PORT": str(port), "PLANLAB_PREFETCH": "0"},
    )
    server = SimpleNamespace(url=f"http://127.0.0.1:{port}", log="See the log that follows.")

    def healthy():
        try:
            return request(server, "GET", "/healthz").is_success
        except httpx.TransportError:
            return False

    solution = find_lesson("update-in-place").steps[0].solution
    try:
        project("up", "--detach")
        until(healthy, timeout=300)
        assert_serves_the_page(server)
        with studying(server, "update-in-place") as student:
            assert student.check()["verdict"] == "fail"
            student.save("main.tf", solution.files["main.tf"].data)
            student.run(solution.run)
            student.passes()

            project("down")
            assert not healthy()
            project("up", "--detach")
            until(healthy)
            assert student.reach("ready")["steps"][0]["status"] == "passed"
            assert "my-first-bucket" in student.run("aws s3 ls")
    finally:
        print(project("logs"))
        project("down", "--volumes", "--rmi", "local")
