import json
import subprocess

import jmespath
import pytest
from hypothesis import given, settings

from labs.errors import UndefinedName
from labs.filling import fill_check
from labs.loader import load_lesson
from labs.templates import fill_hcl, fill_json, fill_query, fill_shell, fill_text
from tests.labs.strategies import awkward, seeded
from tests.labs.writing import step, write

SHELL_PLACES = [
    "printf %s {{ v }}",
    "printf %s '{{ v }}'",
    'printf %s "{{ v }}"',
    "# it's {{ v }}\nprintf %s {{v}}",
    ": \\' \"it's\" '\"'; printf %s {{ v }}",
    """x="$(printf %s. {{ v }})"; printf %s "${x%.}\"""",
    ": <<EOF\nit's\nEOF\nprintf %s {{ v }}",
]


def bash(script):
    # No PATH: were a value ever run as a command, there would be none to find.
    done = subprocess.run(["/bin/bash", "-rc", script], capture_output=True, env={"PATH": "/none"})
    assert done.stderr == b""
    return done.stdout.decode()


@settings(seeded, max_examples=50)
@given(awkward)
def test_the_shell_reads_a_value_as_text_wherever_it_lands(value):
    script = "\nprintf '\\0'\n".join(SHELL_PLACES)
    assert bash(fill_shell(script, {"v": value})).split("\0") == [value] * len(SHELL_PLACES)


@settings(seeded, max_examples=30)
@given(awkward.filter(lambda value: "\n" not in value))
def test_a_value_in_a_heredoc_stays_text(value):
    script = "".join(
        f"read -r x <<{end}\n<{{{{ v }}}}>\nEOF\nprintf '%s\\n' \"$x\"\n"
        for end in ("EOF", "'EOF'")
    )
    assert bash(fill_shell(script, {"v": value})) == f"<{value}>\n" * 2


@pytest.mark.parametrize(
    ("template", "filled"),
    [
        ('a = "x-{{ v }}"', r'a = "x-\"$${y}\\"'),
        ("a = {{ v }}", r'a = "\"$${y}\\"'),
        ('a = "${upper({{ v }})}"', r'a = "${upper("\"$${y}\\")}"'),
        ('# "\na = {{ n }}', '# "\na = [1, true]'),
        ("a = <<-E\n  {{ v }}\n  E", 'a = <<-E\n  "$${y}\\\n  E'),
    ],
)
def test_hcl_gets_a_string_or_a_literal(template, filled):
    assert fill_hcl(template, {"v": '"${y}\\', "n": [1, True]}) == filled


@seeded
@given(awkward)
def test_json_reads_a_value_back(value):
    filled = fill_json('["\\"{{ v }}", {{ v }}]', {"v": value})
    assert json.loads(filled) == [f'"{value}', value]


@seeded
@given(awkward.filter(bool))
def test_jmespath_reads_a_value_back(value):
    document = {"tags": {value: 1}, "items": [{"k": value}]}
    for query in 'tags."{{ v }}"', "tags.{{ v }}":
        assert jmespath.search(fill_query(query, {"v": value}), document) == 1
    for query in "items[?k=='{{ v }}']", "items[?k=={{ v }}]":
        assert jmespath.search(fill_query(query, {"v": value}), document) == document["items"]


@pytest.mark.parametrize("text", ["${var.v}", "${{ v }}", "{{ .Name }}", "{{ v.w }}", "{ { v } }"])
def test_other_languages_braces_are_left_alone(text):
    assert fill_text(text, {"v": "x"}) == text


def test_a_backslash_keeps_a_name_as_text():
    assert fill_text(r"\{{ end }} {{ v }}", {"v": "x"}) == "{{ end }} x"


def test_a_name_with_no_value_is_an_error():
    with pytest.raises(UndefinedName, match="arn"):
        fill_text("{{ arn }}", {})


def test_each_key_of_a_check_is_filled_in_its_own_way(tmp_path):
    lesson = step("""
        checks:
          - state: {resource: t.a, remember: {v: id}}
          - state: {resource: 't.a["{{ v }}"]', expect: {id: {matches: "^{{ v }}"}}}
          - cloud: {call: s3.ListObjectsV2, with: {Bucket: 007, MaxKeys: 5, Prefix: "{{ v }}"}}
          - ran: plan -var name={{ v }}
          - http: http://localhost/{{ v }}
          - script: {run: "echo {{ v }}", files: {a.tf: 'x = "{{ v }}"'}}
          - calls: {made: {call: s3.PutObject, with: {Key: "{{ v }}"}}}
    """)
    checks = load_lesson(write(tmp_path, lesson)).steps[0].checks[1:]
    state, cloud, ran, http, script, calls = (fill_check(c, {"v": 'a "b'}) for c in checks)
    assert state.resource == r't.a["a \"b"]'
    assert state.expect == {"id": {"matches": r'^(?:a\ "b)'}}
    assert cloud.parameters == {"Bucket": "007", "MaxKeys": 5, "Prefix": 'a "b'}
    assert ran.command == ("plan", "-var", 'name=a "b')
    assert http.url == "http://localhost/a%20%22b"
    assert (script.run, script.files["a.tf"].text) == ("echo 'a \"b'", r'x = "a \"b"')
    assert calls.made[0].parameters == {"Key": 'a "b'}
