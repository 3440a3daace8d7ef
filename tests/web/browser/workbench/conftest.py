"""One attempt for each module, with its files put back before each test."""

import pytest

from tests.web.browser.workbench.desk import MAIN, Desk
from tests.web.student import studying


@pytest.fixture(scope="module")
def regular(shared_server):
    with studying(shared_server, "editing") as student:
        yield student


@pytest.fixture
def student(regular):
    regular.run("find . -mindepth 1 -delete; clear")
    regular.save("main.tf", MAIN)
    return regular


@pytest.fixture
async def desk(student, page):
    return await Desk(page, student).sit()
