"""A step as a whole: groups, running ahead, `busy`, our own faults, and the author's scripts."""

import asyncio
import contextlib

import pytest

from checker.steps import Opening, SetupFailed, check_step, prepare, spec_for
from checker.verdicts import StepVerdict
from sandbox.errors import SandboxError
from sandbox.probe import Copy
from tests.checker.desk import APP, APPLY, desk_in, lesson_of, says

STATE = "- state: terraform_data.app"
STOP_LOCALSTACK = """
    for p in /proc/[0-9]*; do grep -qsa "guest[.]localstack" $p/cmdline && kill -9 ${p#/proc/}; done
"""


async def test_any_holds_when_one_does_and_shows_the_first_failure(desk, engine_runs):
    group = """
        - any:
            - all: [{file: a}, {file: b}]
            - validate
            - file: c
          dir: sub
    """
    await desk.do(files={"sub/a": "1"})
    words = await desk.fails(group, "There is no `b` in `~/lab/sub`")
    assert "`c`" not in words
    await desk.do(files={"sub/c": "1", "sub/main.tf": APP})
    await desk.passes(group)
    assert engine_runs == []
    await desk.do("rm sub/c")
    await desk.passes(group)
    assert engine_runs == ["validate"]


async def test_a_student_who_ran_ahead_passes_with_a_note(desk):
    step = """
        checks: [{plan: {changes: {terraform_data.app: create}}}, {ran: plan}]
        overtaken: [{state: {resource: terraform_data.app, remember: {seen: input}}}]
    """
    await desk.open(values={"earlier": "kept"})
    await desk.do(main=APP)
    await desk.fails(step, "You have not run")
    await desk.do(APPLY)
    verdict = await desk.passes(step)
    assert verdict.word() == "You are already past this step, so it counts as done."
    assert verdict.remembered == {"earlier": "kept", "seen": "v1"}


async def test_a_message_adds_to_the_detail_and_hidden_gives_none(desk):
    await desk.open(values={"name": "a"})
    check = "- file: {path: '{{ name }}', message: 'Make {{ name }}.', hidden: %s}"
    assert await desk.fails(check % "false") == "Make a.\nThere is no `a` in `~/lab`."
    verdict = StepVerdict.model_validate_json((await desk.check(check % "true")).model_dump_json())
    assert verdict.word() == "Make a.\nA hidden check failed."
    assert "There is no `a`" in verdict.word(reveal=True)


async def test_a_quiz_keeps_its_advice_until_it_is_answered(desk):
    step = "- {quiz: {question: Which, options: [a, b], answer: a}, message: Think again.}"
    assert (await desk.check(step)).word() == "Answer the question first."
    assert (await desk.check(step, [["b"]])).word() == "Think again.\nThat is not the right answer."


async def test_quizzes_take_their_answers_in_order(desk):
    step = """
        - quiz: {question: Which, options: [a, b, c], answer: [a, c]}
        - any: [{quiz: {question: Type it, answer: [terraform plan, tofu plan]}}]
    """
    says(await desk.check(step), "Answer the question first.\nSee question 1.")
    first = says(await desk.check(step, [["a"], ["tofu plan"]]), "every option that is right")
    assert first.endswith("\nSee question 1.")
    says(await desk.check(step, [["a", "c"], ["apply"]]), "right answer.\nSee question 2.")
    assert "plan" not in says(await desk.check(step, [["a", "c"], ["apply"]]), "not the right")
    assert (await desk.check(step, [["c", "a"], [" Tofu  plan"]])).verdict == "pass"


async def test_only_checks_of_a_locked_state_are_busy(desk, engine_runs):
    await desk.do(main=APP, files={"other/main.tf": APP})
    async with desk.at_prompt() as apply:
        for check in STATE, "- plan: {}", "- cloud: s3.ListBuckets", f"{STATE}\n- ran: apply":
            verdict = await desk.check(check)
            assert verdict.verdict == "busy"
            assert verdict.word().startswith("Your command is still working")
        assert engine_runs == []
        await desk.passes("[{file: main.tf}, validate, {plan: {dir: other}}]")
        await desk.fails("- ran: apply", "is still running")
        await apply.write(b"yes\n")
        assert (await apply.wait()).exit_code == 0
    await desk.passes(STATE)


async def test_a_lock_file_left_by_a_killed_engine_is_not_busy(desk):
    await desk.do(APPLY, APP)
    await desk.do(files={".terraform.tfstate.lock.info": '{"ID": "stale"}'})
    await desk.passes(STATE)


async def test_a_command_that_starts_during_a_check_makes_it_busy(desk, monkeypatch):
    await desk.do(APPLY, APP)
    real = Copy.engine

    async def overtaken(self, *args, **options):
        await desk.do("terraform destroy -auto-approve")
        return await real(self, *args, **options)

    monkeypatch.setattr(Copy, "engine", overtaken)
    assert (await desk.check(STATE)).verdict == "busy"


async def test_a_check_changes_nothing(desk):
    writer = 'data "external" "x" { program = ["sh", "-c", "touch made; echo {}"] }'
    await desk.do(f"{APPLY} && rm made", APP + writer)
    before = await desk.sandbox.snapshot()
    await desk.passes(f"{STATE}\n- plan: {{only: true}}\n- script: rm -r ~/lab")
    after = await desk.sandbox.snapshot()
    assert (after.files, after.history) == (before.files, before.history)


async def test_a_provider_that_dies_in_the_probe_is_our_error(desk):
    killer = 'data "external" "x" { program = ["sh", "-c", "kill -9 $PPID"] }'
    await desk.do("terraform init", killer)
    verdict = await desk.check("- plan: {}")
    assert verdict.verdict == "error"
    assert "crashed" in verdict.word()


async def test_a_value_that_nothing_remembered_is_our_error(desk):
    verdict = await desk.check("- file: '{{ lost }}'")
    assert verdict.verdict == "error"
    assert "`lost`" in verdict.word()


async def test_setup_stops_at_its_first_failure(desk):
    lesson = lesson_of("[]", files={"a.txt": "hello"}, setup="cat a.txt; false; true")
    with pytest.raises(SetupFailed, match=r"failed with exit code 1\.\nhello"):
        await prepare(desk.sandbox, lesson)


async def test_a_steps_setup_waits_for_a_running_apply(desk):
    await desk.do(main=APP)
    async with desk.at_prompt() as apply:
        opening = asyncio.create_task(desk.open("setup: terraform taint terraform_data.app"))
        assert (await desk.check(STATE)).verdict == "busy"
        await apply.write(b"yes\n")
        await opening
    await desk.passes("- state: {resource: terraform_data.app, tainted: true}")


async def test_a_sandbox_that_has_ended_is_our_error(fleet):
    lesson = lesson_of(STATE)
    sandbox = await fleet.start(spec_for(lesson), lease=60)
    await fleet.destroy(sandbox.id)
    verdict = await check_step(sandbox, lesson, 0, Opening())
    assert verdict.verdict == "error"
    assert "The sandbox has ended" in verdict.word()


async def test_checks_follow_a_student_who_moves_to_opentofu(fleet):
    async with desk_in(fleet, "terraform 1.9", "opentofu 1.11") as desk:
        await desk.open()
        main = APP + 'resource "random_password" "db" { length = 12 }\n'
        await desk.do(APPLY, main)
        await desk.do("tofu init && tofu plan", files={"main.tofu": main.replace("v1", "v2")})
        await desk.passes("""
            - plan: {changes: {terraform_data.app: update}}
            - config: {expect: {resource.terraform_data.app.input: v2}}
            - state: random_password.db
            - ran: plan
            - validate
            - fmt
        """)
        await desk.do("tofu apply -auto-approve")
        await desk.fails(
            "- state: {resource: random_password.db, expect: {result: x}}", "sensitive"
        )
        await desk.fails("- ran: destroy", "You have not run `tofu destroy`")


async def test_a_typed_answer_may_be_a_remembered_value(desk):
    await desk.open(values={"name": "logs-7"})
    quiz = "{quiz: {question: Its name, answer: '{{ name }}'}}"
    says(await desk.check(f"- {quiz}", [["{{ name }}"]]), "not the right answer")
    assert (await desk.check(f"- {quiz}", [["logs-7"]])).verdict == "pass"
    ahead = await desk.check(f"checks: [{quiz}, file: a]\novertaken: [{quiz}]", [["logs-7"]])
    assert ahead.verdict == "pass"


async def test_a_cloud_that_stops_during_a_check_is_our_error(fleet, monkeypatch):
    async with desk_in(fleet, "terraform 1.9") as desk:
        await desk.open()
        await desk.do("terraform init", 'resource "aws_sns_topic" "a" {}')
        real = Copy.engine

        async def without_cloud(self, *args, **options):
            with contextlib.suppress(SandboxError):
                await desk.sandbox.cloud.container.run(STOP_LOCALSTACK, directory="/")
            return await real(self, *args, **options)

        monkeypatch.setattr(Copy, "engine", without_cloud)
        for check in (
            "plan: {}",
            "cloud: s3.ListBuckets",
            "calls: s3.ListBuckets",
            "script: 'false'",
        ):
            verdict = await desk.check(f"- {check}")
            assert verdict.verdict == "error"
            assert verdict.word() == "The practice cloud has stopped. This is not your mistake."
