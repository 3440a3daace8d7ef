import pytest

from checker.lint import lint
from labs.library import CATALOG, lesson_folders
from tests.labs.guide import EXAMPLES
from tests.labs.writing import HEAD, check, step, write

CLOUD = "cloud: {call: s3.HeadBucket, with: {Bucket: a}}"


def errors(folder, **options):
    return [(p.line, p.message) for p in lint([folder], **options) if p.severity == "error"]


def test_the_bundled_lessons_and_the_guides_are_clean(tmp_path):
    examples = [write(tmp_path, text, name) for name, text in EXAMPLES.items()]
    assert lint([*lesson_folders(CATALOG), *examples]) == []


@pytest.mark.parametrize(
    ("lesson", "line", "words"),
    [
        (step("success: Closes issue #12 for good"), 5, "drops '#12 for good'"),
        (step("success: Lines that start with\n  a # are comments"), 6, "cuts this text at '#'"),
        (step("success: #1 in the class"), 5, "cuts this text at '#'"),
        (step("hints:\n  - See the # mark"), 6, "cuts this text at '#'"),
        (step("setup: echo 'a # b' > c"), 5, "cuts this text at '#'"),
        (step("hints: [Run the plan, then read it]"), 5, "'Run the plan' and 'then read it'"),
        (step("hints: [If it fails, Terraform says why.]"), 5, "at the comma"),
        (step("success: |\n  One\n  [two](notes.md)"), 7, "Broken link"),
        (step("success: '![a](../a.png)'"), 5, "leads out"),
        (step("success: '[a](htps://example.com)'"), 5, "no web address"),
        (check("cloud: s3.GetBucketTaging"), 6, "Did you mean 'GetBucketTagging'?"),
        (check("cloud: snss.ListTopics"), 6, "Did you mean 'sns'?"),
        (check("cloud: {call: s3.DeleteBucket, with: {Bucket: a}}"), 6, "writes"),
        (check("cloud: s3.HeadBucket"), 6, "needs 'Bucket'"),
        (check("cloud: {call: s3.ListBuckets, with: {prefix: a}}"), 6, "Did you mean 'Prefix'?"),
        (
            check("cloud: {call: s3.ListBuckets, expect: {Bucket.a: b}}"),
            6,
            "Did you mean 'Buckets'?",
        ),
        (check("calls:\n  not_made:\n    - s3.Delete*\n    - s3.Destroy*"), 9, "no call"),
        (check("any:\n  - calls: {made: {s3.PutObject: {Kye: a}}}"), 7, "no parameter 'Kye'"),
        (step("faults: {kind: conflict, call: s3.MakeBucket}"), 5, "no call 's3.MakeBucket'"),
        (check("output: {expect: {a: {contain: b}}}"), 6, "Did you mean 'contains'?"),
        (check("file: {path: a, content: {match: b}}"), 6, "Did you mean 'matches'?"),
        (check("output: {expect: {a: \u201cb\u201d}}"), 6, "curly quotes"),
        (HEAD + "sandbox:\n  engine: terraform 0.12", 6, "terraform 1.9, terraform 1.15"),
        (HEAD + "sandbox:\n  providers:\n    - aws 5\n    - azurerm", 8, "no provider 'azurerm'"),
        (step("faults: {kind: quota, call: s3.PutObject, limit: 1}"), 5, "can't have a quota"),
        (check("file: /tmp/plan.txt"), 6, "Checks see only /home/student"),
        (check("quiz: {question: Q, options: [Yes it is, always], answer: always}"), 6, "comma"),
        (HEAD + "sandbox: {localstack: 4.1}", 5, "no LocalStack release '4.1'"),
        (HEAD + "sandbox: {services: [dynamo]}", 5, "Did you mean 'dynamodb'?"),
    ],
    ids=lambda value: "" if not isinstance(value, str) or "\n" in value else value,
)
def test_a_slip_is_found_on_its_line(tmp_path, lesson, line, words):
    [(found_line, message)] = errors(write(tmp_path, lesson))
    assert words in message
    assert found_line == line


@pytest.mark.parametrize(
    "lesson",
    [
        step("success: Well done  # a comment"),
        step("success: Well done. # a comment"),
        step("success: 'Issue #12'\npoints: 2 # a comment"),
        step("success: See page#top"),
        step("setup: ls # a comment"),
        step("hints: [Run the plan., Read it.]"),
        step("hints: ['Run the plan', 'then read it']"),
        step("success: '[a](https://example.com/a#b) and `[c](d)`'"),
        check("quiz: {question: Q, options: [create it, update it], answer: update it}"),
        check("output: {expect: {match: a}}"),
        check("output: {expect: {a: {equals: {match: b}}}}"),
        HEAD + "sandbox: {engine: [Terraform 1.15, tofu], localstack: 3.8, providers: aws}",
    ],
    ids=range(12),
)
def test_what_is_meant_is_left_alone(tmp_path, lesson):
    assert errors(write(tmp_path, lesson)) == []


def test_an_operators_provider_is_known(tmp_path):
    assert errors(write(tmp_path, HEAD + "sandbox: {providers: [own 1]}"), added={"own"}) == []


def test_slips_are_found_beside_errors_that_stop_the_load(tmp_path):
    lesson = step("hint: x\nsuccess: Number #1\nchecks: [cloud: s3.Nothing]")
    assert [line for line, _ in errors(write(tmp_path, lesson))] == [5, 6, 7]


@pytest.mark.parametrize(
    ("body", "warned"),
    [
        ("checks: [state: t.a, ran: apply]", True),
        (f"checks: [any: [state: t.a, {CLOUD}]]", True),
        ("checks: [state: t.a, calls: {not_made: s3.DeleteBucket}]", True),
        (f"checks: [{CLOUD}]\novertaken: [state: t.a]", True),
        (f"checks: [all: [state: t.a, {CLOUD}]]", False),
        ("checks: [calls: s3.CreateBucket]", False),
        ("checks: [state: t.a]\npoints: 0", False),
        ("points: 3", False),
    ],
)
def test_a_scored_step_that_can_be_forged_gets_a_warning(tmp_path, body, warned):
    found = [(p.severity, "forge" in p.message) for p in lint([write(tmp_path, step(body))])]
    assert found == [("warning", True)] * warned


def test_options_that_are_numbers_marks_or_names_are_not_cut_prose(tmp_path):
    quiz = "quiz: {question: Q, options: [No change, 2, An update, -/+, A, aws_vpc], answer: 2}"
    assert errors(write(tmp_path, check(quiz))) == []
