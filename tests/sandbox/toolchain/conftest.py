import pytest


@pytest.fixture(scope="module")
def any_fleet(fleet):
    """The toolchain is the same on every backend."""
    return fleet
