"""Submissions as students pack them."""

import contextlib
import gzip
import json
import os
import tarfile
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from checker.grading import limits
from checker.grading.reading import read_path, read_uploads
from checker.grading.work import Refusal, Work
from tests.checker.grading.assignment import RIGHT, tarred, work_of, written, zipped

STATE = json.dumps({"version": 4, "serial": 1, "lineage": "x", "resources": []})
MESSY = {
    "hw/main.tf": RIGHT,
    "hw/._main.tf": b"\0\5\26\7",
    "__MACOSX/hw/._main.tf": b"\0\5\26\7",
    "hw/.DS_Store": b"\0",
    "hw/.git/config": "",
    "hw/.terraform.lock.hcl": "foreign",
    "hw/.terraform/providers/aws": bytes(limits.BYTES + 1),
}


def texts(work):
    return {path: file.text for path, file in work.files.items()}


def refusal(data, name="work.zip"):
    with pytest.raises(Refusal) as refused:
        read_uploads({name: data})
    return str(refused.value)


@pytest.mark.parametrize(
    ("name", "pack"),
    [
        ("a.zip", zipped),
        ("A.ZIP", tarred),
        ("a.tar", lambda files: tarred(files, "w")),
        ("a.tar.gz", lambda files: tarred({f"./{name}": data for name, data in files.items()})),
        ("a.zip", lambda files: zipped({n.replace("/", "\\"): data for n, data in files.items()})),
        ("a.zip", lambda files: zipped({"inner.tgz": tarred(files)})),
    ],
)
def test_only_the_students_own_files_are_read_from_an_archive(name, pack):
    assert texts(read_uploads({name: pack(MESSY)})) == {"hw/main.tf": RIGHT}


def test_a_folder_and_a_bare_file_are_read_likewise(tmp_path):
    assert texts(read_path(written(tmp_path, MESSY))) == {"hw/main.tf": RIGHT}
    assert texts(read_path(tmp_path / "hw/main.tf")) == {"main.tf": RIGHT}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_text_is_the_same_however_it_was_saved(encoding, ending):
    text = f"# Zażółć\n{RIGHT}"
    assert texts(work_of({"main.tf": text.replace("\n", ending).encode(encoding)})) == {
        "main.tf": text
    }


def test_binary_files_and_archives_beside_a_configuration_stay_as_they_are():
    files = {"main.tf": RIGHT.encode(), "a.png": b"\x89PNG\r\n\0", "f.zip": zipped({"f.py": ""})}
    work = work_of(files)
    assert {path: file.data for path, file in work.files.items()} == files
    assert Work.model_validate_json(work.model_dump_json()) == work


@pytest.mark.parametrize(
    ("stored", "name"), [("e\u0301ы".encode(), "éы"), ("Grüße".encode("cp437"), "Grüße")]
)
def test_a_zips_names_need_not_declare_their_encoding(stored, name):
    stand_in = b"Q" * len(stored)
    data = zipped({f"{stand_in.decode()}/main.tf": RIGHT}).replace(stand_in, stored)
    assert list(read_uploads({"a.zip": data}).files) == [f"{name}/main.tf"]


@pytest.mark.parametrize(
    ("path", "content"),
    [
        ("terraform.tfstate", "damaged"),
        ("terraform.tfstate.backup", STATE),
        ("terraform.tfstate.d/dev/terraform.tfstate", STATE),
        ("notes/data.txt", STATE.encode("utf-16")),
        ("s", '{"Version": 4, "outputs": {}}'),
        ("out", zipped({"tfplan": "", "tfstate": STATE})),
    ],
)
def test_state_is_left_out_under_any_name(path, content):
    work = work_of({"main.tf": RIGHT, "tfstate.tf": "", "p.json": '{"version": 4}', path: content})
    assert list(work.files) == ["main.tf", "p.json", "tfstate.tf"]
    assert f"`{path}`" in work.notes[0].word()


@pytest.mark.parametrize("pack", [zipped, tarred])
@pytest.mark.parametrize("path", ["../x.tf", "a/../../x", "/tmp/x", "C:/x", ".terraform/../x"])
def test_an_unsafe_path_is_refused_by_name(pack, path):
    assert f"`{path}` is not a plain path" in refusal(pack({"main.tf": RIGHT, path: ""}))


@pytest.mark.parametrize("kind", [tarfile.SYMTYPE, tarfile.LNKTYPE])
@pytest.mark.parametrize("target", ["/outside", "../../outside", "x.tf"])
def test_a_link_that_leaves_or_loops_is_refused_by_name(kind, target):
    assert "`x.tf` is a link" in refusal(tarred({"main.tf": RIGHT, "x.tf": (kind, target)}))


def test_links_in_zips_and_folders_and_special_files_are_refused_too(tmp_path):
    link = zipfile.ZipInfo("x.tf")
    link.external_attr = 0o120777 << 16
    assert "`x.tf` is a link" in refusal(zipped({link: "../outside"}))
    folder = written(tmp_path, {"work/main.tf": RIGHT, "outside": "private"}) / "work"
    (folder / "x.tf").symlink_to("../outside")
    with pytest.raises(Refusal, match=r"`x\.tf` is a link"):
        read_path(folder)
    os.mkfifo(folder / "pipe")
    with pytest.raises(Refusal, match="`pipe` is not an ordinary file"):
        read_path(folder)


def test_a_link_inside_becomes_a_copy():
    links = {"a/soft.tf": (tarfile.SYMTYPE, "../m/x.tf"), "a/hard.tf": (tarfile.LNKTYPE, "m/x.tf")}
    data = tarred({"m/x.tf": RIGHT, "a/m": (tarfile.SYMTYPE, "../m")} | links)
    paths = "m/x.tf", "a/m/x.tf", *links
    assert texts(read_uploads({"a.tgz": data})) == dict.fromkeys(paths, RIGHT)


def header(size, kind=tarfile.REGTYPE):
    member = tarfile.TarInfo(".terraform/big")
    member.size, member.type = size, kind
    return member.tobuf()


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: zipped({"a.tf": "", "big": bytes(limits.BYTES + 1)}), "largest is `big`"),
        (lambda: zipped({f"{n}.tf": "" for n in range(limits.FILES + 1)}), "is above 2000"),
        (lambda: gzip.compress(header(limits.UNPACKED_BYTES)), "larger than 2048 MiB"),
        (
            lambda: gzip.compress(header(2**31, tarfile.XHDTYPE) + bytes(limits.INDEX_BYTES), 1),
            "list of files in `work.zip` is too large",
        ),
        (lambda: zipped({"a/" * 40 + "x.tf": ""}), "is too long"),
        (lambda: zipped({"a.tf": "", "a.tf/b.tf": ""}), "`a.tf` is both"),
        (lambda: zipped({"a.zip": "", "b.zip": ""}), "several archives: `a.zip`, `b.zip`"),
        (lambda: zipped({"terraform.tfstate": STATE}), "holds no files"),
        (lambda: zipped({"main.tf": RIGHT})[:-30], "can't be read"),
        (lambda: b"Rar!\x1a\x07\0", "can't be read"),
    ],
)
def test_what_is_too_large_or_unreadable_is_refused_with_the_cause(make, words):
    assert words in refusal(make())


def test_an_oversized_archive_is_refused_unread(tmp_path):
    with (tmp_path / "big.zip").open("wb") as file:
        file.truncate(limits.ARCHIVE_BYTES + 1)
    with pytest.raises(Refusal, match=r"`big\.zip` is larger than 512 MiB"):
        read_path(tmp_path / "big.zip")


SMALL = {"a/main.tf": RIGHT, "a/b.txt": "b"}


@given(
    st.sampled_from(
        [zipped(SMALL), tarred(SMALL), tarred(SMALL, "w:xz"), tarred(SMALL, "w")[:2048]]
    ),
    st.lists(st.tuples(st.integers(0, 2047), st.integers(0, 255)), min_size=1, max_size=4),
)
def test_a_damaged_archive_is_read_or_refused(data, changes):
    damaged = bytearray(data)
    for at, byte in changes:
        damaged[at % len(data)] = byte
    with contextlib.suppress(Refusal):
        assert read_uploads({"a.zip": bytes(damaged)}).files
