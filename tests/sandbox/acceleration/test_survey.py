"""The survey finds every type that a command can meet, or says that it cannot tell."""

import io
import json
import os
import tempfile
import time
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sandbox.guest.broker.usage import Survey

KNOWN = ("aws_s3_bucket", "aws_s3_bucket_policy", "aws_vpc", "aws_route53_zone", "aws_lb")
MODULES = ".terraform/modules/modules.json"
BACKEND = ".terraform/terraform.tfstate"


def block(name):
    return f'resource "{name}" "a" {{}}\n'


def state(name):
    return json.dumps({"resources": [{"type": name}]})


def saved_plan(name):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as plan:
        plan.writestr("tfstate", state(name) * 20)
    return content.getvalue()


def backend(kind, **config):
    return json.dumps({"backend": {"type": kind, "config": config}})


CONFIGURATIONS = [
    ("main.tf", block),
    ("bare.tf", lambda name: f"data {name} a {{}}"),
    ("tight.tf", lambda name: f'resource"{name}""a"{{}}'),
    ("remark.tf", lambda name: f'resource /* old */ "{name}" "a" {{}}'),
    ("windows.tofu", lambda name: f'\ufeffresource\t"{name}" "a" {{\r\n}}\r\n'),
    ("import.tf", lambda name: f"import {{\n  to = module.m[0].{name}.a\n}}"),
    ("main.tf.json", lambda name: json.dumps({"resource": {name: {"a": {}}}}, indent=1)),
    ("import.tf.json", lambda name: json.dumps({"import": [{"to": f"{name}.a"}]})),
    ("deep/down/main.tf", block),
]
RECORDS = [
    ("terraform.tfstate", state),
    ("terraform.tfstate.backup", state),
    ("terraform.tfstate.d/dev/terraform.tfstate", state),
    ("named.json", state),
    ("extra.json", state),
    ("saved", saved_plan),
]


def lay_out(root, files):
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content if isinstance(content, bytes) else content.encode())


def survey(root, args=("plan",), env=None, started=None):
    known = {name.encode() for name in KNOWN}
    found = Survey(root, list(args), env or {}, started or time.time() + 60, known).types()
    return None if found is None else {name.decode() for name in found}


def survey_of(placed):
    with tempfile.TemporaryDirectory() as folder:
        lay_out(Path(folder), {MODULES: json.dumps({"Modules": [{"Dir": "deep/down"}]})})
        lay_out(Path(folder), {path: write(name) for (path, write), name in placed.items()})
        args = ["-chdir=x", "apply", "-state=named.json", "saved"]
        return survey(Path(folder), args, {"TF_CLI_ARGS_apply": "-state 'extra.json'"})


def changed_after(moment, path):
    """File times are coarse, so the change is made until it shows."""
    while path.stat().st_ctime <= moment:
        os.utime(path, (0, 0))


placements = st.dictionaries(st.sampled_from(CONFIGURATIONS + RECORDS), st.sampled_from(KNOWN))


@given(placements)
def test_exactly_the_types_in_use_are_found_wherever_they_stand(placed):
    assert survey_of(placed) == set(placed.values())


@given(
    placements,
    st.sampled_from(CONFIGURATIONS),
    st.sampled_from(KNOWN),
    st.text("abzS3_-", min_size=1, max_size=3),
)
def test_a_misspelt_type_gets_the_whole_schema(placed, place, name, slip):
    assert survey_of(placed | {place: name + slip}) is None


@given(st.sampled_from(KNOWN), st.data())
def test_a_type_written_with_an_escape_gets_the_whole_schema(name, data):
    at = data.draw(st.integers(0, len(name) - 1))
    place = data.draw(st.sampled_from([CONFIGURATIONS[0], ("terraform.tfstate", str)]))
    assert survey_of({place: f"{name[:at]}\\u{ord(name[at]):04x}{name[at + 1 :]}"}) is None


@pytest.mark.parametrize(
    ("args", "files"),
    [
        (["providers", "schema"], {}),
        (["test"], {}),
        (["validate", "-test-directory=checks"], {}),
        (["show", "/dev/fd/63"], {}),
        (["plan"], {BACKEND: backend("s3")}),
        (["plan"], {MODULES: "{"}),
        (["plan"], {"terraform.tfstate": '{"encrypted_data": "x"}'}),
        (["apply", "saved"], {"saved": b"PK and no more"}),
    ],
)
def test_what_cannot_be_read_gets_the_whole_schema(tmp_path, args, files):
    lay_out(tmp_path, files)
    assert survey(tmp_path, args) is None


def test_a_pipe_is_never_opened(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    assert survey(tmp_path, ["show", "pipe"]) is None


def test_a_local_backend_is_followed_to_its_state(tmp_path):
    lay_out(tmp_path, {BACKEND: backend("local", path="far/x"), "far/x": state("aws_vpc")})
    assert survey(tmp_path, ["plan", "-out=/dev/null"]) == {"aws_vpc"}


@pytest.mark.parametrize("changed", ["main.tf", "terraform.tfstate", "."])
def test_a_change_since_the_engine_started_gets_the_whole_schema(tmp_path, changed):
    lay_out(tmp_path, {"main.tf": block("aws_vpc"), "terraform.tfstate": state("aws_lb")})
    started = time.time()
    assert survey(tmp_path, started=started) == {"aws_vpc", "aws_lb"}
    changed_after(started, tmp_path / changed)
    assert survey(tmp_path, started=started) is None


def test_the_engine_s_own_lock_is_no_change(tmp_path):
    lay_out(tmp_path, {"main.tf": block("aws_vpc")})
    changed_after(started := time.time(), tmp_path)
    lay_out(tmp_path, {"terraform.tfstate": "", ".terraform.tfstate.lock.info": "{}"})
    assert survey(tmp_path, started=started) == {"aws_vpc"}
