import re
import signal
import socket

import httpx
import pytest

from tests.planlab.running import LESSON, environment, launched, lessons, planlab


@pytest.mark.parametrize(
    "how", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP], ids=lambda s: s.name
)
def test_serve_prints_its_address_offers_the_lessons_and_stops_cleanly(tmp_path, how):
    labs = lessons(tmp_path / "labs", mine="", bad="minuets: 3")
    with launched(
        *("serve", "--port", "0", "--labs", labs, "--data", tmp_path / "data"),
        env=environment(port=1),
        preexec_fn=lambda: signal.signal(how, signal.SIG_DFL),
    ) as server:
        line = server.stdout.readline().decode()
        url = re.fullmatch(r"planlab is ready at (http://127\.0\.0\.1:\d{4,5})\n", line)[1]
        offered = {one["id"] for one in httpx.get(f"{url}/api/v1/lessons", trust_env=False).json()}
        server.send_signal(how)
        out, err = server.communicate()
    assert {"mine", LESSON} <= offered
    assert (server.returncode, out) == (0, b"")
    assert b"minuets" in err
    assert b"Traceback" not in err


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        status, out, err = planlab("serve", "--port", str(port), "--data", tmp_path)
    assert (status, out) == (3, "")
    assert f"Port {port} is in use" in err


@pytest.mark.parametrize("arguments", [("--port", "70000"), ("--labs", "nowhere"), ("--prot", "1")])
def test_a_bad_option_is_named_and_nothing_is_made(tmp_path, arguments):
    status, out, err = planlab("serve", "--data", tmp_path / "data", *arguments)
    assert (status, out) == (2, "")
    assert arguments[0] in err
    assert not any(tmp_path.iterdir())
