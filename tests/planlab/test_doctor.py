import pytest

from tests.planlab.running import LESSON, environment, lessons, planlab, without_docker


@pytest.mark.parametrize(
    "backend", ["local", pytest.param("docker", marks=pytest.mark.slow)], indirect=True
)
def test_after_setup_the_doctor_runs_a_sandbox_and_finds_nothing_missing(tmp_path, backend):
    env = environment(backend=backend, data=tmp_path / "data")
    assert planlab("setup", env=env)[:2] == (
        0,
        f"The toolchain is ready for the {backend} backend.\n",
    )
    status, out, _ = planlab("doctor", env=env)
    assert status == 0, out
    assert "Terraform v1.9.8 runs, LocalStack answers" in out
    assert not (tmp_path / "data").exists()


def test_on_a_new_machine_the_doctor_names_the_fix_and_downloads_nothing(tmp_path):
    status, out, _ = planlab("doctor", env=without_docker(tmp_path, backend="auto", cache=tmp_path))
    assert status == 3
    assert "local, because no Docker engine answers" in out
    line = next(line for line in out.splitlines() if LESSON in line)
    assert line.startswith("missing")
    assert "LocalStack 4.14.0" in line
    assert "`planlab setup`" in line
    assert not any(tmp_path.iterdir())


def test_the_doctor_reports_every_fault_and_not_only_the_first(tmp_path):
    (tmp_path / "file").touch()
    env = without_docker(tmp_path, backend="docker", data=tmp_path / "file/data")
    status, out, _ = planlab("doctor", "--labs", lessons(tmp_path, bad="minuets: 3"), env=env)
    assert status == 3
    for expected in ("Set PLANLAB_DATA", "minuets", "No Docker engine answers"):
        assert expected in out


def test_setup_prepares_the_other_lessons_and_names_those_that_cannot_run(tmp_path):
    lessons(tmp_path, bad="minuets: 3", future="sandbox: {engine: terraform 7.0}")
    status, out, err = planlab("setup", "--labs", tmp_path)
    assert status == 2
    assert "ready" in out
    assert "minuets" in err
    assert "Lesson future is left out" in err


def test_setup_names_a_cache_that_cannot_be_written(tmp_path):
    (tmp_path / "file").touch()
    status, out, err = planlab("setup", env=environment(cache=tmp_path / "file"))
    assert (status, out) == (3, "")
    assert "PLANLAB_CACHE" in err
