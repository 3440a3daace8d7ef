"""Grades many submissions side by side, holding only those that are being graded."""

import asyncio
import logging
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from checker.grading.bulk import HandIn
from checker.grading.formats.sheet import Row
from checker.grading.grader import Lend, grade, not_graded, refused
from checker.grading.results import Result
from checker.grading.work import Refusal
from checker.verdicts import say
from labs.model import Lesson

log = logging.getLogger(__name__)


async def grade_hand_in(lend: Lend, lesson: Lesson, hand_in: HandIn) -> Result:
    """Never raises."""
    try:
        work = await asyncio.to_thread(hand_in.read)
    except Refusal as refusal:
        return refused(lesson, refusal)
    except OSError as error:
        return not_graded(lesson, str(error))
    except Exception:
        log.exception("Reading %s went wrong", hand_in.name)
        return not_graded(lesson, say("error.internal").word())
    return await grade(lend, lesson, work)


async def grade_all(
    lend: Lend,
    lesson: Lesson,
    hand_ins: Sequence[HandIn],
    jobs: int,
    deliver: Callable[[Row], None],
    progress: Callable[[Row], None] = lambda row: None,
) -> None:
    """Rows go to `progress` as they end, and to `deliver` in the order given."""
    waiting, turn = enumerate(hand_ins), 0

    async def work(held: Path) -> None:
        nonlocal turn
        for number, hand_in in waiting:
            result = await grade_hand_in(lend, lesson, hand_in)
            progress(Row(hand_in.name, hand_in.student, result))
            # Those that overtake a slow one wait on disk.
            (held / str(number)).write_text(result.model_dump_json(), "utf-8")
            while (next_ := held / str(turn)).exists():
                result = Result.model_validate_json(next_.read_bytes())
                deliver(Row(hand_ins[turn].name, hand_ins[turn].student, result))
                next_.unlink()
                turn += 1

    with tempfile.TemporaryDirectory(prefix="planlab-") as folder:
        async with asyncio.TaskGroup() as group:
            for _ in range(jobs):
                group.create_task(work(Path(folder)))
