import pytest

from tests.serving import serving
from tests.web.grading.parcels import LESSON, SEALED
from tests.web.student import write_lesson
from tests.web.teaching.school import Teacher, first_link


@pytest.fixture(scope="session")
def office(tmp_path_factory):
    """A server that tests may kill, and whose lessons they may add to."""
    folder = tmp_path_factory.mktemp("office")
    write_lesson(folder / "labs", "two-files", LESSON)
    write_lesson(folder / "labs", "sealed", SEALED)
    settings = {"max_graders": 1, "docker_lessons": 0, "prefetch": 0}
    with serving(folder, folder / "labs", **settings) as server:
        yield server
        assert "Traceback" not in server.log


@pytest.fixture(scope="session")
def teacher(office):
    return Teacher(office, first_link(office))
