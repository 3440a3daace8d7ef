"""How the layers of a sandbox's own Docker daemon, and the images that it can pull, are made."""

import hashlib
import io
import json
import shutil
import subprocess
import tarfile
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path

from sandbox.guest import layout
from sandbox.toolchain import debian
from sandbox.toolchain.layers import EPOCH

_PROGRAMS = {
    "bin/docker": "usr/bin/docker",
    "libexec/containerd": "usr/bin/containerd",
    "libexec/containerd-shim-runc-v2": "usr/bin/containerd-shim-runc-v2",
    "libexec/crun": "usr/bin/crun",
    "libexec/docker-init": "usr/bin/tini-static",
    "libexec/dockerd": "usr/sbin/dockerd",
    "completion": "usr/share/bash-completion/completions/docker",
}
_LIBRARIES = "lib/x86_64-linux-gnu"
_NGINX_LIBRARIES = ("c.so.6", "crypt.so.1", "crypto.so.3", "pcre2-8.so.0", "ssl.so.3", "z.so.1")
_BUSYBOX_TEXTS = {"etc/passwd": "root:x:0:0:root:/root:/bin/sh\n", "etc/group": "root:x:0:\n"}
_NGINX_TEXTS = {
    # A sandbox has one user, so there is no other for the workers to become.
    "etc/nginx/nginx.conf": """\
user root;
worker_processes 1;
error_log stderr notice;
pid /run/nginx.pid;

events {}

http {
    include /etc/nginx/mime.types;
    access_log /dev/stdout;
    include /etc/nginx/conf.d/*.conf;
}
""",
    "etc/nginx/conf.d/default.conf": """\
server {
    listen 80;
    root /usr/share/nginx/html;
    index index.html;
}
""",
}
_MEDIA = "application/vnd.docker"


def daemon(lock: str, mirror: str | None, root: Path) -> None:
    debian.unpack(lock, mirror, packages := root.with_name("packages"))
    _copy(packages, _PROGRAMS, root)
    # Programs ask for a library by the name of its link, where it has one.
    links = (path for path in packages.glob(f"**/{_LIBRARIES}/*.so.*") if not _has_link(path))
    _copy(packages, {f"lib/{path.name}": str(path) for path in links}, root)


def var(root: Path) -> None:
    """Clients look for the daemon at /var/run/docker.sock."""
    (root / Path(layout.DOCKER_DATA).relative_to("/var")).mkdir(parents=True)
    (root / "run").symlink_to("../run")


def images(lock: str, mirror: str | None, root: Path) -> None:
    """`v2/` is a registry as static files. `files/` has all that the images hold, unpacked."""
    debian.unpack(lock, mirror, packages := root.with_name("packages"))
    busybox, nginx = root.with_name("busybox"), root.with_name("nginx")

    _copy(packages, {"bin/busybox": "bin/busybox"}, busybox)
    listed = subprocess.run([busybox / "bin/busybox", "--list"], capture_output=True, text=True)
    for applet in set(listed.stdout.split()) - {"busybox"}:
        (busybox / "bin" / applet).symlink_to("busybox")
    _write(_BUSYBOX_TEXTS, ("root", "run", "tmp"), busybox)

    files = {path: path for path in ("usr/sbin/nginx", "etc/nginx/mime.types")}
    files["usr/share/nginx/html/index.html"] = "usr/share/nginx/html/index.html"
    files["lib64/ld-linux-x86-64.so.2"] = f"{_LIBRARIES}/ld-linux-x86-64.so.2"
    for name in _NGINX_LIBRARIES:
        path = f"{_LIBRARIES}/lib{name}"
        files[path] = str(next(packages.glob(f"**/{path}")))
    _copy(packages, files, nginx)
    _write(_NGINX_TEXTS, ("var/lib/nginx", "var/log/nginx"), nginx)

    layers = [_archive(busybox), _archive(nginx)]
    serving = {"ExposedPorts": {"80/tcp": {}}, "Cmd": ["nginx", "-g", "daemon off;"]}
    _publish(root, "busybox", "1.35", layers[:1], {"Cmd": ["sh"]})
    _publish(root, "nginx", "1.22", layers, serving)
    for folder in busybox, nginx:
        shutil.copytree(folder, root / "files", symlinks=True, dirs_exist_ok=True)


def _publish(
    root: Path, name: str, version: str, layers: Sequence[bytes], settings: Mapping[str, object]
) -> None:
    def store(folder: str, data: bytes, *tags: str) -> dict[str, object]:
        for file in _digest(data), *tags:
            path = root / "v2/library" / name / folder / file
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        return {"digest": _digest(data), "size": len(data)}

    created = f"{datetime.fromtimestamp(EPOCH, UTC):%Y-%m-%dT%H:%M:%SZ}"
    config = {
        "architecture": "amd64",
        "os": "linux",
        "created": created,
        "config": {"Env": ["PATH=/usr/local/bin:/usr/sbin:/usr/bin:/bin"], **settings},
        "rootfs": {"type": "layers", "diff_ids": [*map(_digest, layers)]},
        "history": [{"created": created} for _ in layers],
    }
    manifest = {
        "schemaVersion": 2,
        "mediaType": f"{_MEDIA}.distribution.manifest.v2+json",
        "config": {"mediaType": f"{_MEDIA}.container.image.v1+json"}
        | store("blobs", json.dumps(config).encode()),
        "layers": [
            {"mediaType": f"{_MEDIA}.image.rootfs.diff.tar"} | store("blobs", layer)
            for layer in layers
        ],
    }
    store("manifests", json.dumps(manifest).encode(), version, "latest")


def _archive(folder: Path) -> bytes:
    """The same bytes on every machine, so that an image has one id."""

    def settled(member: tarfile.TarInfo) -> tarfile.TarInfo:
        mode = 0o1777 if member.name == "./tmp" else 0o755 if member.mode & 0o100 else 0o644
        return member.replace(mode=mode, mtime=EPOCH, uid=0, gid=0, uname="", gname="", deep=False)

    with tarfile.open(fileobj=(file := io.BytesIO()), mode="w") as archive:
        archive.add(folder, ".", filter=settled)
    return file.getvalue()


def _copy(packages: Path, sources: Mapping[str, str], root: Path) -> None:
    for path, source in sources.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(packages / source, root / path)


def _write(texts: Mapping[str, str], folders: Sequence[str], root: Path) -> None:
    for folder in *folders, *(path.rpartition("/")[0] for path in texts):
        (root / folder).mkdir(parents=True, exist_ok=True)
    for path, text in texts.items():
        (root / path).write_text(text)


def _has_link(library: Path) -> bool:
    links = (path for path in library.parent.iterdir() if path.is_symlink())
    return any(link.readlink().name == library.name for link in links)


def _digest(data: bytes) -> str:
    return f"sha256:{hashlib.sha256(data).hexdigest()}"
