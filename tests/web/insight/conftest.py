import pytest

from tests.serving import serving
from tests.web.insight.bench import LESSONS, bench_at


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("server"), LESSONS) as server:
        yield server


@pytest.fixture(scope="module", params=["bare", pytest.param("tofu", marks=pytest.mark.slow)])
def shared_bench(server, request):
    with bench_at(server, request.param) as bench:
        yield bench


@pytest.fixture
def bench(shared_bench):
    shared_bench.start_afresh()
    return shared_bench
