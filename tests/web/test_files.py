import io
import ntpath
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sandbox.tree import Entry
from tests.web.student import studying
from web.attempts.files import zipped


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_any_bytes_reach_the_sandbox_and_come_back_as_a_download(bystander):
    content = b"<script>\xff\0\r\n"
    bystander.save("deep/новый файл.html", content)
    assert "12 deep/" in bystander.run("wc -c deep/*.html")
    response = bystander.send("GET", "/files/deep/новый файл.html")
    assert response.content == content
    assert response.headers["content-type"] == "application/octet-stream"
    assert response.headers["content-disposition"].startswith("attachment")
    assert response.headers["x-content-type-options"] == "nosniff"


def test_saving_a_script_keeps_it_executable(bystander):
    bystander.run("touch go.sh && chmod +x go.sh")
    bystander.save("go.sh", b"exit 7\n")
    bystander.run("./go.sh", status=7)


@pytest.mark.parametrize(
    "path", ["%2E%2E/x", "a/%2E%2E/%2E%2E/x", "/etc/passwd", "a%00b", "", "x" * 256]
)
@pytest.mark.parametrize("method", ["GET", "PUT"])
def test_a_path_that_is_not_plain_is_refused(bystander, method, path):
    response = bystander.send(method, f"/files/{path}")
    assert response.status_code == 400
    assert "path" in response.json()["detail"]


def test_links_and_folders_are_not_files(bystander):
    bystander.run("ln -s /etc/passwd outside && mkdir folder")
    for path in ("outside", "folder"):
        assert bystander.send("GET", f"/files/{path}").status_code in (400, 404)
    assert bystander.send("PUT", "/files/folder", content=b"x").status_code == 400
    assert "outside" not in unzipped(bystander.send("GET", "/archive").content)


@pytest.mark.parametrize("chunked", [False, True])
def test_a_file_past_the_limit_is_refused(bystander, chunked):
    pieces = [b"x" * 1024**2] * 17
    response = bystander.send(
        "PUT", "/files/big", content=iter(pieces) if chunked else b"".join(pieces)
    )
    assert (response.status_code, response.json()["detail"]) == (
        413,
        "A file may be 16 MiB at most.",
    )
    assert bystander.read("big") is None


def test_the_sandboxs_refusals_are_worded_by_the_server(shared_server):
    def refusal(method, path, **options):
        response = student.send(method, f"/files/{path}", **options)
        return f"{response.status_code} {response.json()['detail']}"

    with studying(shared_server, "notes") as student:
        student.run("touch plain; truncate -s 17M sparse")
        assert refusal("GET", "sparse") == "413 A file may be 16 MiB at most."
        assert refusal("PUT", "plain/x").startswith("400 The sandbox can't use `plain/x`.")
        student.run("cat /dev/zero >filler", status=1)
        full = refusal("PUT", "plain", content=bytes(100_000))
        assert full.startswith("413 The sandbox's disk is full.")


def test_files_can_be_listed_read_and_downloaded_after_the_end(shared_server):
    with studying(shared_server, "notes") as student:
        student.run("mkdir -p a .terraform; touch .terraform/x; echo typed > a/b; touch -d @0 a/b")
        live = student.ask("GET", "/files")
        view = student.ask("DELETE")
    assert (view["state"], view["ended"]["reason"]) == ("expired", "deleted")
    assert student.ask("GET", "/files") == live
    assert [(file["path"], file["size"]) for file in live["files"]] == [
        ("a/b", 6),
        ("given.txt", 15),
    ]
    assert student.read("a/b") == b"typed\n"
    assert student.read("missing") is None
    archive = student.send("GET", "/archive").content
    assert unzipped(archive) == {"a/b": b"typed\n", "given.txt": b"from the author"}
    refused = student.send("PUT", "/files/late", content=b"x")
    assert (refused.status_code, "Resume" in refused.json()["detail"]) == (409, True)


names = st.text("a_.\\: \n", min_size=1, max_size=4).filter(lambda name: name not in (".", ".."))
paths = st.lists(names, min_size=1, max_size=3).map("/".join)


@settings(derandomize=True)
@given(st.sets(paths), st.floats())
def test_a_zip_holds_every_file_under_a_name_that_stays_inside_it(paths, mtime):
    files = {path: Entry(kind="file", data=path.encode(), mtime=mtime) for path in paths}
    found = unzipped(zipped(files))
    assert sorted(found.values()) == sorted(path.encode() for path in paths)
    for name in found:
        assert ntpath.normpath(ntpath.join("C:\\out", name)).startswith("C:\\out\\")
        assert all(part.strip(". ") for part in name.split("/"))
