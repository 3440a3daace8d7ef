"""Serves the toolchain's images to the daemon: `registry.py FOLDER PORT`. Returns once it listens.

It is the daemon's mirror, and also its proxy, so as to say why no other image can be pulled.
"""

import contextlib
import os
import socket
import sys
import threading
from pathlib import Path

_MANIFEST = "application/vnd.docker.distribution.manifest.v2+json"


def main(folder: Path, port: int) -> None:
    files = {f"/{p.relative_to(folder)}": p for p in folder.glob("v2/**/*") if p.is_file()}
    with socket.create_server(("127.0.0.1", port)) as door:
        if os.fork():
            return
        while True:
            threading.Thread(target=_answer, args=(door.accept()[0], files)).start()


def _answer(client: socket.socket, files: dict[str, Path]) -> None:
    with contextlib.suppress(OSError, ValueError), client, client.makefile("rb") as request:
        method, path, _ = request.readline(4096).decode().split()
        while request.readline(4096).strip():
            pass
        body = files[path].read_bytes() if path in files else b""
        status = "200 OK" if body or path == "/v2/" else f"404 {_offer(files)}"
        kind = _MANIFEST if "/manifests/" in path else "application/octet-stream"
        head = f"HTTP/1.0 {status}\r\nContent-Type: {kind}\r\nContent-Length: {len(body)}\r\n\r\n"
        client.sendall(head.encode() + (body if method == "GET" else b""))


def _offer(files: dict[str, Path]) -> str:
    tags = (path.split("/")[-3:] for path in files if ":" not in path)
    names = ", ".join(sorted(f"{name}:{tag}" for name, _, tag in tags))
    return f"This sandbox has no internet. Use one of its images: {names}"


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
