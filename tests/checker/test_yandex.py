"""Checks, lint and the list of calls, against the Yandex Cloud simulator."""

import pytest

from checker.insight.calls import grouped
from checker.lint import lint
from checker.masking import Veil
from labs.model import SandboxNeeds
from tests.checker.desk import APPLY, desk_in
from tests.labs.writing import check, write
from tests.sandbox.yandex.test_provider import MAIN

YANDEX = "sandbox: {yandex: true}"


async def test_checks_read_the_simulator_and_leave_it_as_it_was(fleet):
    needs = {"providers": (), "localstack": "none", "yandex": True}
    async with desk_in(fleet, "terraform 1.9", **needs) as desk:
        cloud = desk.sandbox.cloud
        await desk.open()
        await desk.do(f"export YC_ZONE=ru-central1-b; {APPLY}", MAIN.decode())
        before = await cloud.snapshot()
        verdict = await desk.passes("""
            - state: yandex_compute_instance.web
            - cloud:
                call: yandex.GetInstance
                with: {name: web}
                expect: {zone: ru-central1-b}
                remember: {id: id}
            - cloud: {call: yandex.GetSubnet, with: {name: none}, error: NotFound}
            - calls: {made: {call: yandex.CreateInstance, with: {name: web}}}
            - script: {run: echo $YC_ZONE, stdout: ru-central1-b}
        """)
        await desk.fails("- script: yc compute instance delete web", "may only read")
        assert await cloud.snapshot() == before

        await desk.open(values=verdict.remembered)
        await desk.do("yc compute instance delete web")
        await desk.fails("- state: yandex_compute_instance.web", "does not exist")
        await desk.do("YC_ZONE=ru-central1-b terraform apply -auto-approve")
        lost = await desk.check('- cloud: {call: yandex.GetInstance, with: {id: "{{ id }}"}}')
        assert lost.checks[0].dead_end.id == "stuck.object"

        history = await desk.sandbox.workspace.history()
        by_hand = grouped(history, await cloud.calls(), Veil(()), wary=False)[1]
        assert by_hand.command == "yc compute instance delete"
        assert by_hand.calls[0].target == verdict.remembered["id"]


def test_a_lesson_on_the_simulator_has_no_aws():
    needs = SandboxNeeds.model_validate({"yandex": True})
    assert (needs.providers, needs.localstack) == ((), "none")
    assert SandboxNeeds.model_validate_json(needs.model_dump_json()) == needs


@pytest.mark.parametrize(
    ("lesson", "words"),
    [
        (check("cloud: yandex.ListDisks"), "Set 'yandex: true'"),
        (check("fmt") + "sandbox: {providers: [yandex]}", "Set 'yandex: true'"),
        (check("fmt") + "sandbox: {yandex: true, docker: true}", "neither AWS nor Docker"),
        (check("cloud: s3.ListBuckets") + YANDEX, "begin with 'yandex.'"),
        (check("cloud: yandex.ListInstance") + YANDEX, "ListInstances"),
        (check("cloud: yandex.StopInstance") + YANDEX, "may only read"),
        (check("cloud: {call: yandex.ListDisks, expect: {disk: []}}") + YANDEX, "'disks'"),
    ],
)
def test_lint_knows_the_simulators_calls(tmp_path, lesson, words):
    (error,) = (p for p in lint([write(tmp_path, lesson)]) if p.severity == "error")
    assert words in error.message
