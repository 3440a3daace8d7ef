from datetime import datetime, timedelta

import pytest
from websockets.exceptions import ConnectionClosed

from tests.web.monitoring.course import Course, next_change
from tests.web.student import request


@pytest.fixture(scope="module")
def course(shared_server):
    return Course(shared_server, "notes")


@pytest.fixture(scope="module")
def student(course):
    student = course.start()
    yield student
    student.send("DELETE")


def test_a_watcher_sees_the_terminal_but_cannot_type_resize_or_keep_it_alive(course, student):
    with student.terminal("?columns=101&rows=31") as own:
        own.run("echo before-$((1+1))")
        own.type("read -rt 90 word < <(tail -F go 2>/dev/null); echo later-$word\n")
        own.expect("later-")
        student.save("go", "")
        with course.watch(student) as watched:
            watched.expect("before-2")
            (shell,) = watched.expect_control("shells")["shells"]
            assert (shell["columns"], shell["rows"]) == (101, 31)
            assert student.view()["watchers"] == ["The Instructor"]
            student.save("go", "on\n")
            watched.expect("later-on")
            student.ask("POST", "/extend")
            expiry = student.expiry()
            watched.type("touch intruder\n")
            watched.control(type="resize", columns=20, rows=5)
            course.ask("GET", f"/attempts/{student.id}/files")
        student.wait(lambda view: view["watchers"] == [])
        assert student.expiry() == expiry
        assert "31 101" in own.run("stty size")
        assert student.read("intruder") is None


def test_the_grid_follows_a_student_and_staff_sockets_close_on_signing_out(shared_server):
    course = Course(shared_server, "notes")
    student = course.start()
    with course.socket(f"{course.work}/grid/updates") as grid, course.watch(student) as watched:
        assert [row["status"] for row in next_change(grid)["rows"]] == ["working"]
        for _ in range(3):
            student.check()
        while not (stuck := [row for row in next_change(grid)["rows"] if row["message"]]):
            pass
        assert stuck[0]["status"] == "stuck"
        assert stuck[0]["message"] == student.check()["checks"][0]["message"]
        assert course.ask("GET", f"{course.work}/grid")["rows"] == stuck

        request(shared_server, "DELETE", "/api/v1/session", headers=course.bearer)
        for socket in (grid, watched.socket):
            with pytest.raises(ConnectionClosed, match="4403"):
                list(iter(lambda socket=socket: socket.recv(60), None))
    student.wait(lambda view: view["watchers"] == [])
    student.send("DELETE")


def test_staff_extend_a_sandbox_past_its_cap_end_it_and_read_its_files_afterwards(course):
    student = course.start("Another")
    place = f"/attempts/{student.id}"
    student.save("notes/a b.txt", "kept")
    before = student.expiry()
    course.ask("POST", f"{place}/extend", json={"minutes": 240})
    student.check()  # activity takes none of the time back
    view = student.view()
    assert datetime.fromisoformat(view["expires_at"]) == before + timedelta(hours=4)
    assert view["max_expires_at"] == view["expires_at"]
    course.ask("POST", f"{place}/extend", json={"minutes": 240})
    assert "12 hours" in course.send("POST", f"{place}/extend", json={"minutes": 240}).text

    assert course.ask("POST", f"{place}/end")["results"][0]["verdict"] == "fail"
    assert student.view()["ended"]["message"].startswith("Your instructor ended")
    assert course.send("POST", f"{place}/extend", json={}).status_code == 409
    assert "notes/a b.txt" in [
        each["path"] for each in course.ask("GET", f"{place}/files")["files"]
    ]
    assert course.send("GET", f"{place}/files/notes/a b.txt").text == "kept"
    with course.watch(student) as watched, pytest.raises(ConnectionClosed, match="4409"):
        watched.take()
