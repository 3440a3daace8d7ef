"""Which of a submission's files reach the workdir, and in what form."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from checker.grading.blocks import declared
from checker.grading.placing import placed
from checker.grading.rooting import rooted
from checker.grading.settings import taught_by, without_settings
from checker.grading.work import Refusal
from labs.files import File
from sandbox.tree import Entry, Tree
from tests.checker.grading.assignment import RIGHT, STARTER, lesson_in, work_of

TIED = """terraform {
  backend "s3" {
    bucket = "mine" # }
  }
  cloud { organization = "o" }
}
locals {
  a = "${join("}", ["{"])} $${"
  b = <<-EOT
    provider "aws" {
      profile = "${local.a}"
    }
  EOT
}
provider aws {
  region  = "us-east-1"
  profile = "work" // mine
  allowed_account_ids = [
    "1",
  ]
  assume_role {
    role_arn = "x"
  }
}
resource "aws_x" "broken" {
"""


@pytest.fixture(scope="module")
def lesson(tmp_path_factory):
    return lesson_in(tmp_path_factory.mktemp("lesson"))


def with_files(lesson, files, **rules):
    changes = {"files": {path: File(text=text) for path, text in files.items()}}
    return lesson.model_copy(
        update=changes | {"submission": lesson.submission.model_copy(update=rules)}
    )


def workdir(lesson, files):
    given = {f"lab/{path}": Entry(kind="file", data=f.data) for path, f in lesson.files.items()}
    home, _ = placed(lesson, Tree(entries=given), rooted(lesson, work_of(files)))
    return {path.removeprefix("lab/"): entry.data.decode() for path, entry in home.entries.items()}


@pytest.mark.parametrize(
    ("starter", "handed", "paths"),
    [
        (["main.tf"], ["a/b/main.tf", "README.md"], ["main.tf"]),
        (["main.tf"], ["a/s3.tf", "a/m/main.tf"], ["m/main.tf", "s3.tf"]),
        (["main.tf"], ["lab/main.tf", "old/main.tf"], ["main.tf"]),
        (["main.tf", "m/main.tf"], ["m/main.tf"], ["m/main.tf"]),
        (["app/main.tf"], ["hw/app/main.tf"], ["app/main.tf"]),
        (["app/main.tf"], ["main.tf"], ["app/main.tf"]),
        (["a/x.tf", "b/x.tf"], ["hw/a/x.tf", "hw/b/y.tf"], ["a/x.tf", "b/y.tf"]),
        (["run.sh"], ["hw/run.sh"], ["run.sh"]),
    ],
)
def test_the_workdir_is_found_inside_what_wraps_it(lesson, starter, handed, paths):
    lesson = with_files(lesson, dict.fromkeys(starter, ""))
    assert list(rooted(lesson, work_of(dict.fromkeys(handed, ""))).files) == paths


def test_two_configurations_are_not_chosen_between(lesson):
    with pytest.raises(Refusal, match="`v1/`, `v2/`"):
        rooted(lesson, work_of({"v1/main.tf": "", "v2/main.tf": ""}))


def test_a_renamed_file_takes_the_starters_place_and_a_new_one_joins_it(lesson):
    assert set(workdir(lesson, {"main (1).tf": RIGHT})) == {"main (1).tf", "variables.tf"}
    assert workdir(lesson, {"out.tf": 'output "a" { value = 1 }'})["main.tf"] == STARTER
    shared = with_files(lesson, {"providers.tf": 'provider "aws" {}'})
    assert "providers.tf" in workdir(shared, {"a.tf": 'provider "aws" { alias = "b" }'})


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("variables.tf", "mine"),
        ("variables.tofu", "mine"),
        ("variables.tf/a", "mine"),
        ("override.tf", 'variable "team" { default = "x" }'),
        ("z_override.tf", '/* */ variable /* */ "t\\u0065am" {\n default = "x"\n}'),
        ("z_override.tf", "locals {\n  size = 2\n}"),
        ("z_override.tf.json", '{"variable": [{"team": {}}], "variable": {"other": {}}}'),
        ("z.auto.tfvars", 'team = "x"'),
        ("terraform.tfvars.json", '{"team": "x"}'),
        ("tests/extra.tftest.hcl", "mine"),
    ],
)
def test_kept_paths_win(lesson, path, text):
    given = {
        "variables.tf": 'variable "team" {}\nlocals {\n  size = 1\n}\n',
        "terraform.tfvars": 'team = "a"',
        "tests/a.tftest.hcl": "",
    }
    lesson = with_files(lesson, given, keep=("variables.tf", "terraform.tfvars", "tests"))
    own = {"main.tf": RIGHT, "own_override.tf": STARTER, "own.auto.tfvars": "other = 1"}
    assert workdir(lesson, own | {path: text}) == given | own


def test_the_state_that_setup_made_wins_under_any_name(lesson):
    state = '{"lineage": "a", "serial": 1}'
    assert workdir(with_files(lesson, {"s": state}), {"s": "", "a.tf": ""})["s"] == state


def test_personal_settings_go_and_every_line_keeps_its_number():
    text, names = without_settings("main.tf", TIED, frozenset())
    assert names == ["backend", "cloud", "profile", "allowed_account_ids", "assume_role"]
    changed = {
        number: now
        for number, (was, now) in enumerate(zip(TIED.split("\n"), text.split("\n"), strict=True), 1)
        if was != now
    }
    nulls = {17: "  profile = null // mine", 18: "  allowed_account_ids = null"}
    assert changed == dict.fromkeys([2, 3, 4, 5, 19, 20, 21, 22, 23], "") | nulls


def test_personal_settings_go_from_json_too():
    tied = {"terraform": {"backend": {"s3": {}}}, "provider": {"aws": [{"profile": "p", "a": 1}]}}
    text, _ = without_settings("main.tf.json", json.dumps(tied), frozenset())
    assert json.loads(text) == {"terraform": {}, "provider": {"aws": [{"a": 1}]}}


def test_settings_that_the_lesson_teaches_stay(lesson):
    assert not taught_by(lesson)
    teaching = with_files(lesson, {"a.tf": 'terraform {\nbackend "s3" {}\n}\n# assume_role {'})
    _, names = without_settings("main.tf", TIED, taught_by(teaching))
    assert names == ["cloud", "profile", "allowed_account_ids"]


PIECES = [*'{}[]()"\n=#\\ ', "${", "/*", "*/", "<<A\n", "\nA\n", "terraform {\n", "cloud {"]


@given(st.lists(st.sampled_from([*PIECES, 'provider "aws" {\n', "profile ="])).map("".join))
def test_any_text_can_be_scanned_and_keeps_its_lines(text):
    assert all(isinstance(address, tuple) for address in declared("a.tf", text))
    assert without_settings("a.tf", text, frozenset())[0].count("\n") == text.count("\n")


@pytest.mark.parametrize(
    ("path", "text", "left"),
    [
        ("a.tf", "moved {\n  from = aws_vpc.old # was\n  to = aws_vpc.new\n}", ["call.tf"]),
        ("a.tf", "removed { from = module.old }", ["vpc.tf"]),
        ("a.tf.json", '{"moved": [{"from": "aws_vpc.old", "to": "aws_vpc.new"}]}', ["call.tf"]),
        ("a.tf", "moved { from = module.old.aws_vpc.old }", ["call.tf", "vpc.tf"]),
        ("a.tf", 'moved { from = aws_vpc.old["a"] }', ["call.tf", "vpc.tf"]),
    ],
)
def test_a_starter_file_gives_way_to_work_that_moves_its_block(lesson, path, text, left):
    starter = {"vpc.tf": 'resource "aws_vpc" "old" {}', "call.tf": 'module "old" {}'}
    assert sorted(workdir(with_files(lesson, starter), {path: text})) == [path, *left]
