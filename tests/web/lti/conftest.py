import pytest

from tests.serving import serving
from tests.web.lti.platform import running
from tests.web.teaching.school import LESSONS, Teacher, first_link


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("lti"), LESSONS) as server:
        yield server
        assert "Traceback" not in server.log


@pytest.fixture(scope="session")
def admin(server):
    return Teacher(server, first_link(server))


@pytest.fixture(scope="session")
def platform(admin):
    with running(admin.ask("GET", "/lti/tool")) as platform:
        admin.ask("POST", "/lti/platforms", platform.details)
        yield platform
