import pytest
from websockets.exceptions import ConnectionClosed

from tests.serving import until
from tests.web.student import Student
from web.api.terminal import WINDOW


def test_a_simple_client_needs_no_handshake_and_no_acks(bystander):
    shown = bystander.run("seq 1 100000; echo żółw-$((1+1))")
    assert "\r\n100000\r\nżółw-2" in shown


def test_the_shell_takes_the_size_of_the_terminal(bystander):
    with bystander.terminal("?columns=101&rows=31") as terminal:
        assert "31 101" in terminal.run("stty size")
        terminal.control(type="resize", columns=132, rows=43)
        assert "43 132" in terminal.run("stty size")
    assert "43 132" in bystander.run("stty size")


def test_a_new_socket_finds_the_scrollback_and_the_running_command(bystander):
    with bystander.terminal() as terminal:
        terminal.type("echo before-$((1+1)); read word; echo after-$word\n")
        terminal.expect("before-2")
    with bystander.terminal() as terminal:
        terminal.expect_control("replayed")
        assert b"before-2" in terminal.screen
        terminal.type("reload\n")
        terminal.expect("after-reload")


def test_what_is_typed_just_before_a_socket_closes_still_runs(bystander):
    with bystander.terminal() as terminal:
        terminal.type("touch parting\n")
    until(lambda: bystander.read("parting") is not None)


def test_with_flow_control_output_waits_for_acks(bystander):
    with bystander.terminal("?flow=ack") as terminal:
        terminal.type("seq 200000 400000; echo flood-$((1+1))\n")
        while len(terminal.screen) < WINDOW:
            terminal.take()
        with pytest.raises(TimeoutError):
            terminal.take(0.5)
        terminal.control(type="ack", bytes=len(terminal.screen))
        while b"flood-2" not in terminal.screen[-4096:]:
            if isinstance(frame := terminal.take(), bytes):
                terminal.control(type="ack", bytes=len(frame))
    assert terminal.screen.count(b"\r\n3") >= 100_000


def test_a_malformed_control_frame_is_explained_and_ignored(bystander):
    with bystander.terminal() as terminal:
        terminal.control(type="resize", columns=0)
        assert "binary" in terminal.expect_control("error")["detail"]
        terminal.run("true")


def test_a_shell_that_exits_says_so_and_the_next_socket_gets_another(bystander):
    with bystander.terminal() as terminal:
        terminal.type("exit 3\n")
        assert terminal.expect_control("exit")["exit_code"] == 3
        with pytest.raises(ConnectionClosed) as closed:
            terminal.take()
    assert closed.value.rcvd.code == 1000
    bystander.run("test -e given.txt")


def test_a_terminal_waits_for_its_sandbox_and_closes_with_it(shared_server):
    student = Student(shared_server, "notes")
    with student.terminal() as terminal:
        terminal.run("test -e given.txt")
        student.ask("DELETE")
        with pytest.raises(ConnectionClosed) as closed:
            terminal.expect("never shown")
    assert closed.value.rcvd.code == 4409


@pytest.mark.slow
def test_quiet_sockets_are_pinged(bystander):
    with bystander.terminal() as terminal, bystander.socket("/updates") as updates:
        terminal.expect_control("ping")
        while updates.recv(30) != '{"type":"ping"}':
            pass
