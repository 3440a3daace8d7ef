from datetime import timedelta

import pytest
from pydantic import ValidationError

from web.errors import CannotServe
from web.options import ServerOptions
from web.server import refuse_if_unsafe


def test_defaults_are_loopback_and_45_minutes_under_4_hours():
    options = ServerOptions()
    assert options.host == "127.0.0.1"
    assert (options.idle_ttl, options.max_ttl) == (timedelta(minutes=45), timedelta(hours=4))


@pytest.mark.parametrize(("gibibytes", "sandboxes"), [(1, 2), (8, 13), (32, 57)])
def test_the_default_cap_follows_the_machines_memory(monkeypatch, gibibytes, sandboxes):
    machine = {"SC_PAGE_SIZE": 4096, "SC_PHYS_PAGES": gibibytes * 2**18}
    monkeypatch.setattr("os.sysconf", machine.get)
    assert ServerOptions().max_sandboxes == sandboxes


@pytest.mark.parametrize(
    ("written", "seconds"),
    [("45m", 2700), ("5s", 5), ("2 days", 172_800), ("1h30m", 5400), (" 1.5 H ", 5400)],
)
def test_durations_are_written_with_units(written, seconds):
    assert ServerOptions(idle_ttl=written).idle_ttl.total_seconds() == seconds


@pytest.mark.parametrize("written", ["45", "", "soon", "-5m", "5ms"])
def test_a_duration_that_is_ambiguous_is_refused_with_an_example(written):
    with pytest.raises(ValidationError, match="like 90s, 45m"):
        ServerOptions(idle_ttl=written)


def test_a_duration_of_nothing_is_refused():
    with pytest.raises(ValidationError, match="greater than"):
        ServerOptions(max_ttl="0s")


def test_public_names_may_be_given_as_urls():
    options = ServerOptions(public_host="https://Labs.example.org/, other.example:8443")
    assert options.public_hosts == {"labs.example.org", "other.example:8443"}


@pytest.mark.parametrize(
    ("address", "public_host"), [("0.0.0.0", ""), ("::", ""), ("127.0.0.1", "labs.example.org")]
)
def test_others_are_not_served_without_limits(address, public_host):
    options = ServerOptions(host=address, public_host=public_host)
    refuse_if_unsafe(address, options, None)
    refuse_if_unsafe("127.0.0.1", ServerOptions(), "no cgroup is writable")
    with pytest.raises(CannotServe, match="no cgroup is writable"):
        refuse_if_unsafe(address, options, "no cgroup is writable")
