import pytest
import yaml
from jsonschema import Draft202012Validator

from labs.library import CATALOG, lesson_folders
from labs.scaffold import STARTER
from labs.schema import lesson_schema, schema_of
from tests.labs.guide import EXAMPLES
from tests.labs.writing import HEAD, TOPIC, check, step

VALIDATOR = Draft202012Validator(lesson_schema())


def test_the_schema_is_valid():
    Draft202012Validator.check_schema(lesson_schema())


def test_real_lessons_satisfy_the_schema():
    bundled = [(folder / "lesson.yaml").read_text() for folder in lesson_folders(CATALOG)]
    shorthands = [check("validate"), check("fmt:\nmessage: M"), step("solution: ls\nhints: One")]
    for lesson in TOPIC, STARTER.read_text(), *bundled, *EXAMPLES.values(), *shorthands:
        VALIDATOR.validate(yaml.safe_load(lesson))


@pytest.mark.parametrize(
    "lesson",
    [
        "title: T",
        HEAD + "sumary: x",
        step("points: many"),
        check("stat: t.a"),
        check("state: {expect: {}}"),
        check("state: t.a\nplan: {}"),
        check("any: [plan: {onyl: true}]"),
        check("plan: {changes: {t.a: updat}}"),
    ],
)
def test_the_schema_rejects_slips(lesson):
    assert not VALIDATOR.is_valid(yaml.safe_load(lesson))


@pytest.mark.parametrize(
    ("kind", "files"), [("translation", "*/lesson.*.yaml"), ("track", "tracks/basics.yaml")]
)
def test_translations_and_tracks_have_schemas_too(kind, files):
    validator = Draft202012Validator(schema_of(kind))
    written = [yaml.safe_load(file.read_text()) for file in CATALOG.glob(files)]
    for each in written:
        validator.validate(each)
    assert not validator.is_valid(written[0] | {"checks": []})
