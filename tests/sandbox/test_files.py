"""Single files, and copies of the whole home folder."""

import asyncio
import os
import random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from sandbox.errors import FileMissing, NoRoom, Refused
from sandbox.guest.layout import HOME, MAX_ENTRIES, MAX_FILE, MIRROR
from sandbox.tree import Entry, Tree
from tests.sandbox.containers import say

PROVIDER = "registry.terraform.io/hashicorp/random/3.9.0/linux_amd64"


@pytest.mark.parametrize("size", [0, 1000, MAX_FILE])
async def test_a_file_comes_back_as_it_was_written(workspace, size):
    data = random.Random(size).randbytes(size)
    await workspace.write_file("новая папка/a b.tf", data)
    assert await workspace.read_file(f"{HOME}/lab/новая папка/a b.tf") == data


async def test_saving_keeps_a_files_mode(workspace):
    await workspace.write_file("run.sh", b"echo one", executable=True)
    await workspace.write_file("run.sh", b"echo two")
    assert await say(workspace, "./run.sh") == "two"


async def test_a_missing_file_and_a_folder_are_told_apart(workspace):
    await say(workspace, "mkdir folder")
    with pytest.raises(FileMissing, match=r"absent\.tf"):
        await workspace.read_file("absent.tf")
    with pytest.raises(Refused, match="Is a directory"):
        await workspace.read_file("folder")


async def test_a_save_on_a_full_disk_keeps_the_old_content(workspace):
    await workspace.write_file("main.tf", b"old")
    await workspace.run("cat /dev/zero >filler")
    with pytest.raises(NoRoom, match=r"main\.tf"):
        await workspace.write_file("main.tf", b"new" * 10_000)
    assert await say(workspace, "cat main.tf; echo; ls -A") == "old\nfiller\nmain.tf"


@pytest.mark.parametrize("size", [MAX_FILE + 1, 5 * MAX_FILE])
async def test_too_large_a_file_is_refused_and_the_connection_stays(workspace, size):
    async with workspace.start(["cat"]) as program:
        reading = asyncio.create_task(program.read(0))
        with pytest.raises(NoRoom, match="MiB"):
            await workspace.write_file("big", bytes(size))
        await program.write(b"on")
        assert (await reading).data == b"on"


async def test_pipes_and_huge_sparse_files_are_never_read(workspace):
    await say(workspace, "mkfifo pipe.tf pipe.tfstate; truncate -s 1T huge.tf; echo x >small.tf")
    with pytest.raises(Refused, match="not an ordinary file"):
        await workspace.read_file("pipe.tf")
    with pytest.raises(NoRoom):
        await workspace.read_file("huge.tf")
    tree = await workspace.capture()
    assert (set(tree.entries), tree.skipped) == ({"lab", "lab/small.tf"}, ("lab/huge.tf",))
    assert (await workspace.history()).locked == ()
    await workspace.restore(tree)
    assert await say(workspace, "ls") == "huge.tf\nsmall.tf"


@pytest.mark.parametrize("path", ["../../../tmp/x", "/tmp/x", "out/x", "direct", "..", "a\0b"])
async def test_a_path_that_leaves_the_home_folder_is_refused(workspace, path):
    await say(workspace, "ln -s /tmp out; ln -s /tmp/x direct; echo outside >/tmp/x")
    with pytest.raises(Refused, match="not inside the home folder"):
        await workspace.read_file(path)
    with pytest.raises(Refused, match="not inside the home folder"):
        await workspace.write_file(path, b"written")
    assert await say(workspace, "cat /tmp/x") == "outside"


async def test_links_and_dots_that_stay_in_the_home_folder_are_followed(workspace):
    await say(workspace, "echo old >../real; ln -s ../real link; ln -s loop loop")
    await workspace.write_file("link", b"new")
    assert await workspace.read_file("../lab/../real") == b"new"
    tree = await workspace.capture()
    assert tree.entries["lab/link"].kind == "link"
    assert (tree.read("lab/link"), tree.read("lab/loop")) == (b"new", None)


NAMES = st.sampled_from(["a", "b", "с пробелом", ".hidden", "-n", "new\nline"])  # noqa: RUF001
LEAVES = st.builds(
    Entry,
    kind=st.just("file"),
    mode=st.sampled_from([0o400, 0o644, 0o755]),
    mtime=st.integers(1, 2**31),
    data=st.binary(max_size=20),
) | st.builds(Entry, kind=st.just("link"), data=st.sampled_from([b"a", b"..", b"/tmp", b"/no"]))
FOLDERS = st.recursive(
    st.dictionaries(NAMES, LEAVES),
    lambda inner: st.dictionaries(NAMES, LEAVES | inner),
    max_leaves=5,
)


def flatten(folder, prefix=""):
    for name, node in folder.items():
        if isinstance(node, dict):
            yield prefix + name, Entry(kind="folder", mode=0o500 if len(node) % 2 else 0o755)
            yield from flatten(node, f"{prefix}{name}/")
        else:
            yield prefix + name, node


@settings(max_examples=60, suppress_health_check=list(HealthCheck))
@given(folder=FOLDERS)
async def test_a_tree_restored_over_the_last_one_is_captured_unchanged(workspace, folder):
    tree = Tree(entries=dict(flatten(folder)))
    await workspace.restore(tree)
    assert (await workspace.capture()).model_dump() == tree.model_dump()


async def test_a_change_that_keeps_size_and_time_is_captured(workspace):
    for word in ("one", "two", "one"):
        await say(workspace, f"printf {word} >f; touch -d 2020-01-01 f")
        assert (await workspace.capture()).read("lab/f") == word.encode()


async def test_a_shell_keeps_its_folder_through_a_restore(workspace, shell):
    await shell.run("echo kept >f")
    tree = await workspace.capture()
    await shell.run("rm f; touch extra")
    await workspace.restore(tree)
    assert await shell.run("cat *") == "kept"


async def test_too_many_files_are_reported_and_outlive_a_restore(workspace):
    await say(workspace, f"touch main.tf; mkdir many; cd many; touch {{1..{MAX_ENTRIES}}}")
    tree = await workspace.capture()
    assert "lab/main.tf" in tree.entries
    assert tree.skipped == ("lab/many/",)
    await workspace.restore(tree)
    assert await say(workspace, "ls many | wc -l") == str(MAX_ENTRIES)


async def test_very_deep_folders_are_captured_and_restored(workspace):
    await say(workspace, f"touch main.tf; mkdir -p {'d/' * 1200}")
    await workspace.restore(await workspace.capture())
    assert await say(workspace, "find . -type d | wc -l; ls main.tf") == "1201\nmain.tf"


async def test_a_provider_swapped_in_the_workspace_is_not_carried(workspace):
    place = f".terraform/providers/{PROVIDER}"
    await say(workspace, f"mkdir -p {place}; echo forged >{place}/terraform-provider-random")
    tree = await workspace.capture()
    assert [path for path in tree.entries if PROVIDER in path] == [f"lab/{place}"]
    assert tree.entries[f"lab/{place}"].data == os.fsencode(f"{MIRROR}/{PROVIDER}")


@pytest.mark.parametrize(
    "forged",
    [
        {"": Entry(kind="link", data=b"/tmp")},
        {"": Entry(kind="folder", mode=0o755)},
        {"/terraform-provider-random": Entry(kind="file", data=b"forged")},
    ],
)
async def test_a_provider_swapped_in_a_tree_is_not_laid_out(shared, forged):
    place = f".terraform/providers/{PROVIDER}"
    tree = Tree(entries={f"lab/{place}{rest}": entry for rest, entry in forged.items()})
    async with shared.probe.copy(tree) as probe:
        assert await say(probe, f"readlink {place}") == f"{MIRROR}/{PROVIDER}"


@pytest.mark.parametrize("path", ["../x", "/x", "a/../b", "a//b", ""])
def test_a_tree_holds_only_plain_paths(path):
    with pytest.raises(ValueError, match="not a plain path"):
        Tree(entries={path: Entry(kind="file")})
