"""What the cloud told the student's engine, so that the probe can make the same plan later."""

import collections
import json
from typing import Any, NamedTuple

MAX_KEPT = 8 << 20
_MAX_ANSWER = 2 << 20
_OVERHEAD = 1000


class _Answer(NamedTuple):
    at: float
    question: str
    status: int
    headers: list[tuple[str, str]]
    body: bytes

    @property
    def size(self) -> int:
        return len(self.question) + len(self.body) + _OVERHEAD


class Replay:
    """The oldest answers make way for new ones. The caller keeps threads apart."""

    def __init__(self) -> None:
        self._kept: collections.deque[_Answer] = collections.deque()
        self._size = 0
        self._playing: dict[str, _Answer] = {}

    def keep(self, at: float, question: str, response: Any) -> None:
        if (response.content_length or 0) > _MAX_ANSWER:
            return
        body = response.get_data()
        answer = _Answer(at, question, response.status_code, list(response.headers), body)
        self._kept.append(answer)
        self._size += answer.size
        while self._size > MAX_KEPT:
            self._size -= self._kept.popleft().size

    def play(self, since: float) -> None:
        """An apply asks again as it writes. Its plan was made from the first answer."""
        self._playing = {each.question: each for each in reversed(self._kept) if each.at >= since}

    def stop(self) -> None:
        self._playing = {}

    def answer(self, question: str, response: Any) -> bool:
        """Fill in `response`, if the question was asked then."""
        if answer := self._playing.get(question):
            response.status_code = answer.status
            response.set_data(answer.body)
            response.headers.clear()
            response.headers.extend(answer.headers)
        return answer is not None


def question(context: Any, parameters: dict[str, Any]) -> str:
    asked = context.account_id, context.region, *context.service_operation, parameters
    return json.dumps(asked, sort_keys=True)
