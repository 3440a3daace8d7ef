"""The page's way into a package."""

import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
import zipfile

from web.frontend import bundle


def test_a_wheel_built_from_the_sdist_without_node_holds_the_page(tmp_path):
    decoys = tmp_path / "bin"
    decoys.mkdir()
    for name in "node", "npm":
        (decoys / name).symlink_to(shutil.which("false"))
    subprocess.run(
        [sys.executable, "-m", "uv", "build", "--python", sys.executable, "--out-dir", tmp_path],
        cwd=bundle.ROOT,
        env=os.environ | {"PATH": f"{decoys}{os.pathsep}{os.environ['PATH']}"},
        check=True,
    )

    with tarfile.open(next(tmp_path.glob("*.tar.gz"))) as sdist:
        assert not [name for name in sdist.getnames() if re.search("node_modules|web/static", name)]
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        names = wheel.namelist()
        assets = re.findall(r'(?:src|href)="(.*?)"', wheel.read("web/static/index.html").decode())
        assert b"@xterm/xterm" in wheel.read("web/static/licenses.txt")
    assert {asset.rpartition(".")[2] for asset in assets} == {"css", "js", "svg"}
    assert {f"web/static{asset}" for asset in assets} <= set(names)
    assert not [name for name in names if name.startswith("web/frontend")]


def test_npm_packages_are_pinned_by_hash_and_not_by_host():
    packages = json.loads((bundle.FRONTEND / "package-lock.json").read_text())["packages"]
    del packages[""]
    assert all(each["integrity"].startswith("sha512-") for each in packages.values())
    assert not any("resolved" in each for each in packages.values())
