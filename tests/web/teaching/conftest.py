import shutil

import pytest

from tests.serving import serving
from tests.web.teaching.school import LESSONS, Teacher, first_link


@pytest.fixture(scope="session")
def campus(tmp_path_factory):
    """A server whose lessons tests may add to."""
    folder = tmp_path_factory.mktemp("campus")
    with serving(folder, shutil.copytree(LESSONS, folder / "labs")) as server:
        yield server
        assert "Traceback" not in server.log


@pytest.fixture(scope="session")
def admin(campus):
    return Teacher(campus, first_link(campus))
