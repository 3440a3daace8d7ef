"""How the provider and `yc` call the simulated cloud."""

import contextlib
import json
import os
import socket

from sandbox.guest.layout import YANDEX_DOOR
from sandbox.guest.yandex.account import Refusal
from sandbox.guest.yandex.shapes import Object


class Client:
    def __init__(self, token: str, caller: str) -> None:
        self._sender = token, caller, os.environ.get("TF_APPEND_USER_AGENT", "")

    def call(self, operation: str, parameters: Object) -> Object:
        """Raises Refusal."""
        with socket.socket(socket.AF_UNIX) as line:
            line.connect(YANDEX_DOOR)
            with contextlib.suppress(ConnectionError):  # one that is too long is answered early
                line.sendall(json.dumps([operation, parameters, *self._sender]).encode() + b"\n")
            with line.makefile("rb") as answers:
                answer = json.loads(answers.readline())
        if "error" in answer:
            raise Refusal(answer["error"], answer["message"])
        return dict(answer["result"])
