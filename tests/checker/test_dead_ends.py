"""Failures that no edit undoes are told from those that one does."""

import json

from checker.steps import check_step
from labs.model import Lesson
from tests.checker.desk import APP, lesson_of
from tests.web.student import s3

APPLY = "terraform apply -auto-approve"
UPDATE = """
- plan: {changes: {terraform_data.app: update}, after: {terraform_data.app: {input: v2}}}
"""
UNDELETED = "{calls: {not_made: s3.DeleteBucket}}"


def why(verdict, **options):
    assert verdict.verdict == "fail", verdict.word()
    return (message := verdict.dead_end(**options)) and message.id


async def test_a_forbidden_call_is_final_unless_another_way_is_open(desk):
    await desk.do(f"{s3('PUT', 'one')} && {s3('DELETE', 'one')}")
    assert why(await desk.check(f"[{UNDELETED}]")) == "stuck.call"
    assert why(await desk.check(f"[all: [file: absent, {UNDELETED}]]")) == "stuck.call"
    assert why(await desk.check(f"[any: [{UNDELETED}, {UNDELETED}]]")) == "stuck.call"
    assert why(await desk.check(f"[any: [{UNDELETED}, file: absent]]")) is None
    assert why(await desk.check("[calls: {made: s3.PutObject}]")) is None

    hidden = await desk.check("[{calls: {not_made: s3.DeleteBucket}, hidden: true}]")
    assert (why(hidden), why(hidden, reveal=True)) == (None, "stuck.call")


async def test_a_plan_is_spent_once_its_change_is_applied_but_not_by_another_change(desk):
    await desk.do(APPLY, APP)
    await desk.open()
    assert why(await desk.check(UPDATE)) is None
    await desk.do(APPLY, APP.replace("v1", "slip"))
    assert why(await desk.check(UPDATE)) is None
    await desk.do(APPLY, APP.replace("v1", "v2"))
    assert why(await desk.check(UPDATE)) == "stuck.applied"
    assert why(await desk.check("[ran: {command: apply, exit_code: 1}]")) == "stuck.succeeded"


async def test_a_plan_to_create_or_destroy_is_spent_by_its_apply(desk):
    await desk.do(APPLY, APP)
    create, delete = (
        f"[plan: {{changes: {{terraform_data.app: {w}}}}}]" for w in ("create", "delete")
    )
    assert (why(await desk.check(create)), why(await desk.check(delete))) == ("stuck.applied", None)
    await desk.do(APPLY, "# nothing\n")
    assert (why(await desk.check(create)), why(await desk.check(delete))) == (None, "stuck.applied")


async def test_a_state_that_was_lost_is_told_from_one_never_made_or_emptied(desk):
    check = "[state: terraform_data.app]"
    await desk.do(main=APP)
    assert why(await desk.check(check)) is None
    await desk.do(f"{APPLY} && {APPLY} -destroy")
    assert why(await desk.check(check)) is None
    await desk.do(f"{APPLY} && terraform workspace new other")
    assert why(await desk.check(check)) is None
    await desk.do("terraform workspace select default && rm terraform.tfstate")
    assert why(await desk.check(check)) == "stuck.state"
    await desk.do("echo '{' > terraform.tfstate")
    assert why(await desk.check(check)) == "stuck.state"


async def test_a_replaced_object_is_final_unless_the_step_wants_it_replaced(desk):
    async def judged(expect):
        first = lesson_of("[state: {resource: terraform_data.app, remember: {id: id}}]").steps
        second = lesson_of(f"[state: {{resource: terraform_data.app, expect: {expect}}}]").steps
        lesson = Lesson(id="lesson", title="A lesson", steps=first + second)
        return why(await check_step(desk.sandbox, lesson, 1, desk.opening))

    await desk.do(APPLY, APP)
    state = json.loads(await desk.sandbox.workspace.read_file("terraform.tfstate"))
    await desk.open(values={"id": state["resources"][0]["instances"][0]["attributes"]["id"]})
    assert await judged("{id: '{{ id }}', input: v2}") is None
    await desk.do(f"{APPLY} -replace=terraform_data.app")
    assert await judged("{id: '{{ id }}', input: v2}") == "stuck.object"
    assert await judged("{id: {not: '{{ id }}'}, input: v2}") is None


async def test_a_deleted_cloud_object_is_final_unless_the_files_would_bring_it_back(desk):
    check = "[cloud: {call: s3.GetBucketTagging, with: {Bucket: '{{ name }}'}}]"
    await desk.do(s3("PUT", "logs-4f2a"))
    await desk.open(values={"name": "logs-4f2a"})
    await desk.do(s3("DELETE", "logs-4f2a?tagging"))
    assert why(await desk.check(check)) is None
    await desk.do(s3("DELETE", "logs-4f2a"))
    assert why(await desk.check(check)) == "stuck.object"
    await desk.do(main='resource "aws_s3_bucket" "logs" { bucket = "logs-4f2a" }')
    assert why(await desk.check(check)) is None


async def test_a_failed_apply_is_quoted_once_however_many_checks_it_explains(desk):
    await desk.do(APPLY, APP.replace('"v1"', "var.undeclared"), fails=True)
    told = (await desk.check("[state: terraform_data.app, state: terraform_data.other]")).word()
    assert told.count("The state has no") == 2
    assert told.count("Reference to undeclared input variable") == 1
