"""How the downloaded layers are made. Changing this file builds them all anew."""

import shutil
from pathlib import Path

from uv import find_uv_bin

from sandbox.guest import layout
from sandbox.toolchain.layers import compile_python, download, install_conda, prune

_SYSROOT = "x86_64-conda-linux-gnu/sysroot"
_UNUSED = ("conda-meta", "include", "man", "share/doc", "share/info", "share/man", "lib/*.a")
_LINKS = {
    "bin": "usr/bin",
    "lib64": f"usr/{_SYSROOT}/lib64",
    "opt/modules": f"{layout.ADDED}/modules",
    "usr/bin/sh": "bash",
    "usr/bin/vi": "vim",
    "usr/bin/getent": f"../{_SYSROOT}/usr/bin/getent",
    "usr/lib/locale": f"../{_SYSROOT}/usr/lib/locale",
}
_ETC = {
    "group": f"root:x:0:\nstudent:x:{layout.UID}:\n",
    "hosts": f"127.0.0.1 localhost {' '.join(layout.HOSTS)}\n",
    "nsswitch.conf": "passwd: files\ngroup: files\nhosts: files dns\n",
    "passwd": "root:x:0:0::/:/bin/false\n"
    f"student:x:{layout.UID}:{layout.UID}:Student:{layout.HOME}:/bin/bash\n",
    "resolv.conf": "nameserver 127.0.0.1\n",
}


def base(lock: str, root: Path) -> None:
    usr = root / "usr"
    install_conda(lock, usr, "/usr")
    prune(usr, *_UNUSED, "share/locale", "share/gettext", "__clobbers__")
    prune(usr / _SYSROOT, "usr/include", "usr/lib64/*.a", "usr/share", "usr/lib/locale/locale-*")
    for folder in ("dev", "etc", "proc", "run", "sys", "tmp", layout.HOME, layout.OPT):
        (root / folder.lstrip("/")).mkdir(parents=True)
    for link, target in _LINKS.items():
        (root / link).symlink_to(target)
    for name, text in _ETC.items():
        (root / "etc" / name).write_text(text)
    (usr / "etc/gitconfig").write_text(
        "[user]\nname = Student\nemail = student@example.org\n[init]\ndefaultBranch = main\n"
    )
    (library,) = usr.glob("lib/python3.??")
    compile_python(usr / "bin/python3", library, f"/usr/lib/{library.name}")


def localstack(python_lock: str, requirements: Path, root: Path) -> None:
    """Each release brings its own Python, since no one version runs them all."""
    install_conda(python_lock, root, layout.LOCALSTACK)
    prune(root, *_UNUSED)
    (library,) = root.glob("lib/python3.??")
    python = root / "bin/python3"
    options = ["--no-deps", "--require-hashes", "--no-cache", "--quiet"]
    places: list[str | Path] = ["--python", python, "--target", library / "site-packages"]
    download([find_uv_bin(), "pip", "install", *options, *places, "-r", requirements])
    compile_python(python, library, f"{layout.LOCALSTACK}/lib/{library.name}")


def program(lock_line: str, pattern: str, root: Path) -> None:
    """A folder holding the one program that `pattern` finds in a package."""
    package = root.with_name("package")
    install_conda(lock_line, package, "/usr")
    (found,) = (path for path in package.glob(pattern) if path.is_file())
    root.mkdir()
    shutil.move(found, root)
