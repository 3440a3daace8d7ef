import json
import os

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from labs import limits
from labs.errors import InvalidLesson
from labs.loader import load_lesson
from labs.model import Fault, Lesson
from sandbox import cloud
from tests.labs.strategies import awkward, json_values, seeded
from tests.labs.writing import HEAD, TOPIC, check, step, write


def problems(folder):
    with pytest.raises(InvalidLesson) as raised:
        load_lesson(folder)
    return [(problem.line, problem.message) for problem in raised.value.problems]


def test_a_full_lesson_loads_and_survives_json(tmp_path):
    lesson = load_lesson(write(tmp_path, TOPIC, "topic"))
    assert (lesson.id, lesson.sandbox.idle_ttl, lesson.sandbox.memory) == ("topic", 2700, 2**30)
    assert [check.kind for check in lesson.steps[0].checks] == ["plan", "ran", "state"]
    for copy in (
        Lesson.model_validate_json(lesson.model_dump_json()),
        Lesson.model_validate(lesson.model_dump(mode="json")),
    ):
        assert (copy, copy.digest) == (lesson, lesson.digest)


def test_only_titles_and_text_are_required(tmp_path):
    lesson = load_lesson(write(tmp_path, HEAD + "    hints:\n"))
    assert (lesson.sandbox.workdir, lesson.sandbox.idle_ttl) == ("lab", None)
    assert (lesson.steps[0].id, lesson.steps[0].scored) == ("step-1", False)


def test_a_fault_has_the_keys_that_the_cloud_takes():
    assert Fault.model_fields.keys() == cloud.Fault.model_fields.keys()


@pytest.mark.parametrize(
    "forms",
    [
        ["validate", "validate:", "validate: {}", "validate: true"],
        ["ran: plan -x", "ran: {command: terraform plan -x}", "ran: {command: [plan, -x]}"],
        ["calls: {made: [s3.A]}", "calls: {made: 's3:A'}", "calls: {made: [{call: s3.A}]}"],
        ["calls: {made: {s3.A: {B: c}}}", "calls: {made: [{call: s3.A, with: {B: c}}]}"],
        ["fmt: {message: M, hidden: true}", "fmt:\nmessage: M\nhidden: yes"],
        ["file: a", "file: {path: a}"],
        ["any: [fmt, validate]\ndir: d", "any: {checks: [fmt: , validate: ], dir: d}"],
        ["plan: {changes: {t.a: destroy}}", "plan: {changes: {t.a: [delete]}}"],
        [
            "plan: {changes: {t.a: create_before_destroy}}",
            "plan: {changes: {t.a: [create, delete]}}",
        ],
        ["plan: {drift: [t.a]}", "plan: {drift: t.a}", "plan: {drift: {t.a: any}}"],
        ["plan: {exit_code: [0, 2]}", "plan: {exit_code: {one_of: [0, 2]}}"],
        ["plan: {error: Oops}", "plan: {error: {contains: Oops}}"],
        ["plan: {totals: {add: 1}}", "plan: {totals: {create: 1}}"],
        ["script: {run: 'true', timeout: 90}", "script: {run: true, timeout: 1m30s}"],
        [
            "quiz: {question: Q, options: [0, 2], answer: 2}",
            "quiz: {question: Q, options: ['0', '2'], answer: ['2']}",
        ],
    ],
    ids=lambda forms: forms[0],
)
def test_each_way_to_write_a_check_gives_the_same_lesson(tmp_path, forms):
    first, *others = (load_lesson(write(tmp_path, check(form))) for form in forms)
    assert others == [first] * len(others)
    assert Lesson.model_validate_json(first.model_dump_json()).digest == first.digest


@pytest.mark.parametrize(
    ("lesson", "line", "words"),
    [
        (step("hint: x"), 5, "Unknown key 'hint'. Did you mean 'hints'?"),
        (step("text: Again"), 5, "Duplicate key 'text': it is also on line 4."),
        (step("points: many"), 5, "'points' is 'many', but must be a number."),
        (step("success: Note: this"), 5, "Put the text in quotes"),
        (step("success: `a` works"), 5, "text can't start with '`'"),
        (step("success: *bold*"), 5, "text can't start with '*'"),
        (step("success: 'open\npoints: 1"), 5, "never closed"),
        (step('success: "a\\d"'), 5, "Use single quotes"),
        (step("success: !include a.md"), 5, "as a tag"),
        (step("hints: [a, b\npoints: 1"), 5, "Close each bracket"),
        (step("hints:\n  - Note: this"), 6, "put it in quotes"),
        (HEAD + "\tpoints: 1\n", 5, "tab"),
        (HEAD + "\xa0\xa0\xa0\xa0points: 1\n", 5, "no-break space"),
        (HEAD + "   points: 1\n", 5, "Line it up"),
        (HEAD.encode() + b"    success: caf\xe9\n", 5, "UTF-8"),
        (HEAD + "---\ntitle: B\n", 6, "second YAML document"),
        (step("success: |\n  one\n  {{ arn }}"), 7, "'{{ arn }}' is undefined"),
        (step("success: {{ arn }}"), 5, "Put the value in quotes"),
        (step("requires: nothing"), 5, "No earlier step has the id 'nothing'"),
        (step("id: a") + "  - {id: a, title: T, text: T}\n", 6, "Duplicate id 'a'"),
        (HEAD + "  - {title: T, text: Plan, then apply}\n", 5, "cuts the text at the comma"),
        (HEAD + "  - title: T\n", 5, "'text' is missing"),
        (step("faults: {kind: quota}"), 5, "needs 'limit'"),
        (step("actions: [label: Go]"), 5, "does nothing"),
        (step("solution: {files: {../a: x}}"), 5, "not a path inside the workdir"),
        (step("solution: {answer: x}"), 5, "more answers than quizzes"),
        (HEAD + "sandbox: {idle_ttl: 45}", 5, "90s, 45m or 1h30m"),
        (HEAD + "sandbox: {memory: 512}", 5, "like 1GiB"),
        (HEAD + "submission: {steps: step-2}", 5, "Did you mean 'step-1'?"),
        (HEAD + "format: 2", 5, "'format' should be less than or equal to 1"),
        ("title: T\nsteps: []", 2, "'steps' is empty"),
        ("", 1, "does not hold a lesson"),
        (check("stat: {resource: t.a}"), 6, "Did you mean 'state'?"),
        (check("state:\n  resource: t.a\n  expcet: {}"), 8, "Did you mean 'expect'?"),
        (check("state: t.a\nmesage: M"), 7, "Did you mean 'message'?"),
        (check("state: t.a\nplan: {}"), 7, "'plan' is a second check"),
        (check("state: bucket"), 6, "not a resource address"),
        (check("any:\n  - fmt\n  - all:\n      - ran: {exit_code: 0}"), 9, "'command' is missing"),
        (check("output:\n  expect:\n    tags.a-b: x"), 8, "not valid JMESPath"),
        (check("output: {expect: {lenght(a): 1}}"), 6, "Did you mean 'length'?"),
        (check("output: {expect: {a: {matches: '('}}}"), 6, "not a regular expression"),
        (check("output: {expect: {a: {at_least: few}}}"), 6, "Write a number"),
        (check("output: {expect: {a: Hello, world}}"), 6, "cuts the text at the comma"),
        (check("plan: {changes: {t.a: updat}}"), 6, "Did you mean 'update'?"),
        (check("plan: {stale: true}"), 6, "Only a saved plan"),
        (check("calls: {}"), 6, "asks for nothing"),
        (check("file: {path: a, absent: true, content: x}"), 6, "can't hold with 'absent'"),
        (check("quiz: {question: Q, options: [Yes, No], answer: 1}"), 6, "Choose from: Yes, No."),
    ],
    ids=lambda value: "" if not isinstance(value, str) or "\n" in value else value,
)
def test_a_problem_gives_its_line_cause_and_fix(tmp_path, lesson, line, words):
    [(found_line, message)] = problems(write(tmp_path, lesson))
    assert words in message
    assert found_line == line


def test_problems_of_every_sort_come_at_once(tmp_path):
    lesson = """
        title: A
        title: B
        sumary: C
        steps:
          - id: a
            title: T
            text: "{{ nothing }}"
            checks:
              - state: {resource: bucket, remember: {name: id}}
          - {id: a, title: T, text: "{{ name }}"}
    """
    assert [line for line, _ in problems(write(tmp_path, lesson))] == [2, 3, 7, 9, 10]


@pytest.mark.parametrize(
    "checks",
    [
        "checks: [state: {resource: t.a, remember: {v: id}}]\novertaken: [fmt]",
        "checks: [any: [fmt, state: {resource: t.a, remember: {v: id}}]]",
    ],
)
def test_a_name_must_be_remembered_on_every_way_through_a_step(tmp_path, checks):
    [(_, message)] = problems(write(tmp_path, step(checks + "\nsuccess: Made {{ v }}.")))
    assert "may be undefined" in message


def test_prose_and_files_are_brought_in_from_the_folder(tmp_path):
    files = {
        "recap.md": b"\xef\xbb\xbfOne\r\nTwo\r\n",
        "start/main.tf": "a = 1\r\n",
        "start/bin/run": "echo\n",
        "start/logo.png": b"\x89PNG\r\n\0\xff",
        "start/.terraform/large": "x",
    }
    folder = write(tmp_path, HEAD + "recap: {file: recap.md}\nfiles: start", files=files)
    (folder / "start/bin/run").chmod(0o755)
    lesson = Lesson.model_validate_json(load_lesson(folder).model_dump_json())
    assert lesson.recap == "One\nTwo\n"
    assert {path: (file.data, file.executable) for path, file in lesson.files.items()} == {
        "main.tf": (b"a = 1\n", False),
        "bin/run": (b"echo\n", True),
        "logo.png": (files["start/logo.png"], False),
    }
    (folder / "start/main.tf").write_text("a = 2\n")
    assert load_lesson(folder).digest != lesson.digest


def test_a_problem_in_a_prose_file_names_that_file(tmp_path):
    folder = write(tmp_path, HEAD + "recap: {file: a.md}", files={"a.md": "One\n{{ x }}"})
    with pytest.raises(InvalidLesson, match=r"a\.md:2: error: '\{\{ x \}\}' is undefined"):
        load_lesson(folder)


@pytest.mark.parametrize(
    ("key", "words"),
    [
        ("recap: {file: ../outside/a.md}", "leads out"),
        ("recap: {file: OUTSIDE/a.md}", "leads out"),
        ("recap: {file: linked/a.md}", "leads out"),
        ("files: ../outside", "leads out"),
        ("files: linked", "leads out"),
        ("files: nested", "leads out"),
        ("files: {a: {file: linked/a.md}}", "leads out"),
        ("files: .", "with its solutions"),
        ("files: up", "with its solutions"),
        ("recap: {file: pipe}", "not a plain file"),
        ("recap: {file: pipes}", "Did you mean 'pipe'?"),
    ],
)
def test_nothing_is_read_from_outside_the_folder(tmp_path, key, words):
    outside = write(tmp_path, "", "outside", {"a.md": "private"})
    folder = write(tmp_path, HEAD + key.replace("OUTSIDE", str(outside)))
    for name, target in ("linked/a.md", outside / "a.md"), ("nested/a", outside), ("up/a", folder):
        (folder / name).parent.mkdir()
        (folder / name).symlink_to(target)
    os.mkfifo(folder / "pipe")
    [(line, message)] = problems(folder)
    assert (line, words in message) == (5, True)


LAUGHS = "a0: &a0 x\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(12))


@pytest.mark.parametrize(
    ("lesson", "limit"),
    [
        pytest.param(HEAD + "#" * limits.YAML_BYTES, "256 KiB", id="size"),
        pytest.param("a: " + "[" * 100_000, "32 levels", id="depth"),
        pytest.param("a: &a x\nb: [" + "*a," * 201 + "]", "200 aliases", id="aliases"),
        pytest.param(LAUGHS, "50000 values", id="expansion"),
        pytest.param(HEAD + "  - {title: T, text: T}\n" * 100, "100.", id="steps"),
    ],
)
def test_a_lesson_past_a_limit_is_refused(tmp_path, lesson, limit):
    [(_, message)] = problems(write(tmp_path, lesson))
    assert f"past the limit of {limit}" in message


def test_a_flood_of_problems_is_cut_short(tmp_path):
    found = problems(write(tmp_path, HEAD + "".join(f"k{n}: x\n" for n in range(2000))))
    assert (len(found), "more problems" in found[-1][1]) == (limits.PROBLEMS + 1, True)


def test_files_past_the_limit_are_refused_unread(tmp_path):
    folder = write(tmp_path, HEAD + "files: start", files={"start/large": ""})
    os.truncate(folder / "start/large", 2**36)
    assert "16 MiB" in problems(folder)[0][1]


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: f"---\n{text}...\n".encode(),
        lambda text: f"{text}---\n".encode(),
        lambda text: text.rstrip().encode(),
        lambda text: json.dumps(yaml.safe_load(text)).encode(),
    ],
)
def test_a_lesson_reads_the_same_however_it_is_saved(tmp_path, save):
    assert load_lesson(write(tmp_path, save(TOPIC))) == load_lesson(write(tmp_path, TOPIC))


def loads_or_explains(folder):
    try:
        lesson = load_lesson(folder)
    except InvalidLesson as error:
        return bool(error.problems) and all(problem.line for problem in error.problems)
    return Lesson.model_validate_json(lesson.model_dump_json()).digest == lesson.digest


@seeded
@given(st.integers(0, len(TOPIC)), st.integers(0, 30), awkward | st.text(max_size=3))
def test_any_edit_of_the_text_loads_or_is_explained(tmp_path, at, cut, typed):
    assert loads_or_explains(write(tmp_path, (TOPIC[:at] + typed + TOPIC[at + cut :]).encode()))


@seeded
@given(st.data(), json_values)
def test_any_value_in_any_place_loads_or_is_explained(tmp_path, data, value):
    lesson = yaml.safe_load(TOPIC)
    places, pending = [], [lesson]
    for part in pending:
        for key in part if isinstance(part, dict) else range(len(part)):
            places.append((part, key))
            pending += [part[key]] if isinstance(part[key], dict | list) else []
    part, key = places[data.draw(st.integers(0, len(places) - 1))]
    part[key] = value
    assert loads_or_explains(write(tmp_path, yaml.safe_dump(lesson)))
