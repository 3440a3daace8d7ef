"""What the cloud answers in a sandbox that has no LocalStack."""

from sandbox.guest.wire import Failure

_ANSWERS: dict[str, object] = {
    **dict.fromkeys(("ready", "restore", "clear_faults", "authored", "replay")),
    "mark": "planlab-check",
    "position": 0,
    "last_write": 0.0,
    "calls": [],
    "snapshot": b"",
}


async def ask(request: str, params: dict[str, object]) -> object:
    if request not in _ANSWERS:
        raise Failure("refused", "This lesson's sandbox has no AWS.")
    return _ANSWERS[request]
