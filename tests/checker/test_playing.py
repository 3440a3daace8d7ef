"""A solution is played in the order that the format gives."""

from checker.playing import play
from tests.checker.desk import lesson_of


async def test_a_script_can_come_before_a_button_and_is_the_students_work(desk):
    step = """
        actions: [{label: Press, run: echo button >> order}]
        solution:
          before: terraform version; echo before > order; false
          actions: Press
          run: echo run >> order
    """
    await desk.open(step)
    lesson = lesson_of(step)
    await play(desk.sandbox, lesson, 0, desk.opening, lesson.steps[0].solution)
    await desk.passes('- file: {path: order, content: "before\\nbutton\\nrun"}')
    await desk.passes("- ran: version")
