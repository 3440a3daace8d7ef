import pytest

from labs.checks import leaves
from labs.errors import InvalidLesson
from labs.hiding import has_hidden, hidden_leaves, without_hidden
from labs.loader import load_lesson

LESSON = """
title: T
steps:
  - title: S
    text: T
    checks:
      - file: shown
      - {file: secret, hidden: true}
      - all: [{file: shown-member}, {file: secret-member, hidden: true}]
      - any: [{file: told-on}, {all: [{file: secret-choice, hidden: true}]}]
      - {all: [{file: secret-group}], hidden: true}
      - quiz: {question: Hidden, answer: right, hidden: true, message: Secret}
      - quiz: {question: Shown, answer: right}
    overtaken: [{file: ahead}, {file: secret-ahead, hidden: true}]
"""


def test_only_checks_that_tell_nothing_of_a_hidden_one_are_left(tmp_path):
    (tmp_path / "hiding").mkdir()
    (tmp_path / "hiding" / "lesson.yaml").write_text(LESSON)
    lesson = load_lesson(tmp_path / "hiding")
    (step,) = without_hidden(lesson, 0, [["given"], ["given"]]).steps
    paths = [check.path for check in leaves(step.checks) if check.kind == "file"]
    assert (paths, step.overtaken) == (["shown", "shown-member"], ())
    assert [(quiz.answer, quiz.message) for quiz in step.quizzes] == [
        (("given",), None),
        (("right",), None),
    ]
    assert (len(hidden_leaves(lesson.steps[0])), has_hidden(step)) == (7, False)


REMEMBERING = """
title: T
steps:
  - title: S
    text: T
    checks:
      - {output: {remember: {name: name}}, hidden: true}
      - {file: "{{ name }}", hidden: %s}
  - {title: S, text: "%s"}
"""


@pytest.mark.parametrize("use", [("false", "T"), ("true", "{{ name }}")])
def test_only_the_hidden_checks_beside_it_may_use_what_a_hidden_check_remembers(tmp_path, use):
    (folder := tmp_path / "hiding").mkdir()
    (folder / "lesson.yaml").write_text(REMEMBERING % ("true", "T"))
    load_lesson(folder)
    (folder / "lesson.yaml").write_text(REMEMBERING % use)
    with pytest.raises(InvalidLesson, match="remembered by a hidden check"):
        load_lesson(folder)
