import pytest

from tests.serving import serving
from tests.web.student import LESSONS, studying


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    """For tests that neither stop the server nor depend on its settings."""
    with serving(tmp_path_factory.mktemp("server"), LESSONS) as server:
        yield server


@pytest.fixture(scope="session")
def bystander(shared_server):
    """An attempt for tests that leave its first step open."""
    with studying(shared_server, "notes") as student:
        yield student
