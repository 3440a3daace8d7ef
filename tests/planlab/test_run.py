import contextlib
import os
import random
import select
import signal
import termios
import uuid
from pathlib import Path
from subprocess import PIPE

import docker
import psutil
import pytest

from sandbox.guest.layout import MAX_FILE
from sandbox.options import FleetOptions
from tests.planlab.running import LESSON, environment, launched, lessons, planlab, without_docker
from tests.serving import until


def test_bytes_and_the_exit_status_pass_through_unchanged(backend):
    data = random.Random(0).randbytes(3_000_000)
    line = "cat; sleep 600 & echo warning >&2; exit 7"
    env = environment(backend=backend)
    with launched("run", LESSON, "--", line, stdin=PIPE, env=env) as process:
        out, err = process.communicate(data)
    assert out == data
    assert err.endswith(b"warning\n")
    assert process.returncode == 7


def test_several_arguments_are_not_read_by_a_shell():
    status, out, _ = planlab("run", LESSON, "--", "printf", "%s|", "a b", "$HOME", "--help", "é")
    assert (status, out) == (0, "a b|$HOME|--help|é|")


def test_files_are_laid_over_the_lessons_own_after_its_setup(tmp_path):
    lessons(tmp_path, mine="files: {a.txt: lesson, b.txt: lesson}\nsetup: echo setup >c.txt")
    work = tmp_path / "my work"
    for name, text in {"b.txt": " mine ", "bin/go": "cat ?.txt; ls -A", ".git/HEAD": ""}.items():
        (work / name).parent.mkdir(parents=True, exist_ok=True)
        (work / name).write_text(text)
    (work / "bin/go").chmod(0o755)
    status, out, _ = planlab("run", tmp_path / "mine", "--files", work, stdin=b"bin/go\n")
    assert (status, out) == (0, "lesson mine setup\na.txt\nb.txt\nbin\nc.txt\n")


def test_a_reader_that_leaves_ends_the_command_quietly():
    with launched("run", LESSON, "--", "yes") as process:
        assert process.stdout.readline() == b"y\n"
        process.stdout.close()
        assert process.wait() == 128 + signal.SIGPIPE
        assert b"Traceback" not in process.stderr.read()


@pytest.mark.parametrize(
    ("name", "when"), [("SIGINT", "running"), ("SIGHUP", "running"), ("SIGTERM", "starting")]
)
def test_a_signal_leaves_nothing_behind(tmp_path, backend, name, when):
    how = signal.Signals[name]
    marker = uuid.uuid4().hex
    lessons(tmp_path, mine=f"sandbox: {{workdir: w{marker}}}")

    def processes():
        every = psutil.process_iter(["cmdline", "cwd"])
        return [p for p in every if marker in " ".join(p.info["cmdline"] or ())]

    def containers():
        with contextlib.closing(docker.from_env()) as engine:
            return [c for c in engine.api.containers(all=True) if marker in c["Command"]]

    def folders():
        cwds = {Path(p.info["cwd"] or "/") for p in processes()}
        return [cwd for cwd in cwds if cwd.is_relative_to(FleetOptions().cache)]

    with launched(
        *("run", tmp_path / "mine", "--", "echo started; sleep 600"),
        env=environment(backend=backend),
        preexec_fn=lambda: signal.signal(how, signal.SIG_DFL),
    ) as process:
        if when == "running":
            assert process.stdout.readline() == b"started\n"
            assert processes()
        held = until(containers if backend == "docker" else folders, timeout=600)
        process.send_signal(how)
        _, err = process.communicate()
    assert process.returncode == 128 + how
    assert b"Traceback" not in err
    assert not processes()
    assert not (containers() if backend == "docker" else any(map(Path.exists, held)))


def test_on_a_terminal_the_shell_gets_keys_and_size_and_the_terminal_is_put_back():
    ours, theirs = os.openpty()
    termios.tcsetwinsize(ours, (31, 97))
    before, screen = termios.tcgetattr(theirs), bytearray()

    def expect(text):
        while text not in screen:
            assert select.select([ours], [], [], 120)[0], screen
            screen.extend(os.read(ours, 4096))
        del screen[: screen.index(text) + len(text)]

    with launched(
        *("run", LESSON), stdin=theirs, stdout=theirs, preexec_fn=lambda: os.login_tty(0)
    ) as process:
        expect(b"tf-update")
        os.write(ours, b"stty size\r")
        expect(b"31 97")
        termios.tcsetwinsize(ours, (40, 120))
        os.write(ours, b"until stty size | grep 40; do sleep 0.1; done\r")
        expect(b" 120")
        os.write(ours, b"sh -c 'echo $((6 * 7))!; exec sleep 600'\r")
        expect(b"42!")
        os.write(ours, b"\x03")
        expect(b"tf-update")
        os.write(ours, b"exit 5\r")
        assert process.wait() == 5
    assert termios.tcgetattr(theirs) == before
    os.close(ours)
    os.close(theirs)


@pytest.mark.parametrize(
    ("make", "says"),
    [
        (lambda work: (work / "out").symlink_to(work.parent / "private"), "not an ordinary file"),
        (lambda work: (work / "up").symlink_to(work.parent), "link to a folder"),
        (lambda work: os.mkfifo(work / "pipe"), "not an ordinary file"),
        (lambda work: (work / "big").write_bytes(bytes(MAX_FILE + 1)), "16 MiB"),
        (lambda work: (work / os.fsdecode(b"caf\xe9.tf")).touch(), "not UTF-8"),
        (lambda work: work.rmdir(), "does not exist"),
    ],
)
def test_files_that_cannot_be_copied_are_bad_usage(tmp_path, make, says):
    (tmp_path / "private").touch()
    (work := tmp_path / "work").mkdir()
    make(work)
    status, out, err = planlab("run", LESSON, "--files", work, "--", "true")
    assert (status, out) == (2, "")
    assert says in err


@pytest.mark.parametrize(
    ("lesson", "says"),
    [("update-in-plaec", LESSON), ("invalid", "lesson.yaml:2"), ("future", "terraform 1.9")],
)
def test_a_lesson_that_cannot_run_is_bad_usage(tmp_path, lesson, says):
    lessons(tmp_path, invalid="minuets: 3", future="sandbox: {engine: terraform 7.0}")
    status, out, err = planlab("run", lesson, "--", "true", env=environment(labs=tmp_path))
    assert (status, out) == (2, "")
    assert says in err


def test_a_backend_that_is_missing_is_a_fault_of_the_platform(tmp_path):
    status, out, err = planlab("run", LESSON, env=without_docker(tmp_path, backend="docker"))
    assert (status, out) == (3, "")
    assert "No Docker engine answers. Start it" in err
