"""`plan`, fresh and saved, on the real engine."""

import pytest

from sandbox.guest.environment import VARIABLES
from sandbox.probe import Copy
from tests.checker.desk import APP, APPLY

V2 = APP.replace("v1", "v2")
PET = 'resource "random_pet" "name" {\n  length = 2\n}\n'
UPDATE = """
    - ran: plan
    - plan:
        exit_code: 2
        changes: {terraform_data.app: update}
        only: true
        after: {terraform_data.app: {input: v2}}
    - state: terraform_data.app
"""
CLEAN = "- plan: {exit_code: 0}"
VARIABLE = APP.replace('"v1"', "var.v") + 'variable "v" {}\n'


async def test_one_plan_serves_every_check_of_a_step(desk, engine_runs):
    await desk.do(APPLY, APP)
    await desk.do("terraform plan", V2)
    await desk.passes(UPDATE + "    - plan: {totals: {change: 1, destroy: 0}, drift: false}")
    assert engine_runs == ["plan", "show"]


async def test_a_plan_that_would_replace_comes_before_a_plan_not_run(desk):
    await desk.do(APPLY, APP)
    await desk.do(main=V2.replace("}", "triggers_replace = 1\n}"))
    words = await desk.fails(UPDATE)
    assert words.splitlines() == [
        "`terraform_data.app` would be replaced (destroyed, then created again), "
        "because `triggers_replace` changed.",
        "This step needs an update in place of `terraform_data.app`.",
        f"You have not run `{desk.program} plan` in this step yet.",
    ]


@pytest.mark.parametrize(
    ("main", "texts"),
    [
        (APP, ["`terraform_data.app` would not change"]),
        (APP.replace("v1", "v3"), ['`input` should be "v2", but it is "v3"']),
        (APP.replace('"v1"', "timestamp()"), ["`input` is known only after apply"]),
        (V2 + APP.replace("app", "b"), ["`terraform_data.b` would be created", "everything else"]),
        (V2.replace("app", "web"), ["would be destroyed", "count as two resources"]),
        (V2.replace("input", "inptu"), ["`main.tf`, line 2: Unsupported argument", '"input"?']),
        (V2 + PET, ["The plan fails", " init`. It is needed"]),
        (VARIABLE, ["No value for required variable", "`terraform.tfvars`"]),
    ],
    ids=["unchanged", "value", "unknown", "extra", "renamed", "misspelt", "no-init", "no-variable"],
)
async def test_a_wrong_plan_is_explained(desk, main, texts):
    await desk.do(APPLY, APP)
    await desk.do(main=main)
    await desk.fails(UPDATE, *texts)


@pytest.mark.parametrize(
    "run",
    [
        "terraform apply -auto-approve -var v=1",
        "echo 'v = \"1\"' > terraform.tfvars; terraform apply -auto-approve",
        "echo 'v = \"1\"' > ../a.vars; terraform apply -auto-approve -var-file ../a.vars",
        "TF_VAR_v=1 terraform apply -auto-approve; terraform show",
        "TF_CLI_ARGS_apply='-var v=1' terraform apply -auto-approve",
        "terraform plan -var=v=1 -out=p && terraform apply p",
        "terraform apply -auto-approve -var v=1; terraform plan -input=false; true",
        "terraform apply -auto-approve -var v=1; terraform plan -var w=1 -input=false; true",
        "terraform plan -var v=2; echo 'v = \"1\"' > a.auto.tfvars; terraform apply -auto-approve",
    ],
)
async def test_a_plan_uses_the_variables_that_the_student_did(desk, run):
    await desk.do(run, VARIABLE)
    await desk.passes(CLEAN)
    await desk.fails("- plan: {exit_code: 0, args: -var v=9}", "with a change to `input`")


async def test_each_order_of_replacement_and_what_forces_it(desk):
    await desk.do(APPLY, PET)
    await desk.do(main=PET.replace("2", "3"))
    wanted = """
        - plan:
            changes: {random_pet.name: %s}
            forces_replacement: {random_pet.*: %s}
            unknown: {random_pet.name: %s}
            totals: {add: 1, destroy: 1, replace: %s}
    """
    await desk.passes(wanted % ("replace", "length", "id", 1))
    await desk.passes(wanted % ("delete-then-create", "length", "id", 1))
    await desk.fails(wanted % ("create-then-delete", "length", "id", 1), "create_before_destroy")
    await desk.fails(wanted % ("replace", "prefix", "id", 1), "a change of `prefix` to force")
    await desk.fails(wanted % ("replace", "length", "length", 1), "is already known")
    await desk.fails(wanted % ("replace", "length", "id", 0), "1 to add, 0 to change and 1 to")
    await desk.do(main=PET.replace("2", "3\nlifecycle { create_before_destroy = true }"))
    await desk.passes(wanted % ("create-then-delete", "length", "id", 1))


async def test_moves_imports_and_forgetting(desk):
    await desk.do(APPLY, APP + PET)
    main = """
        resource "terraform_data" "web" { input = "v1" }
        resource "random_integer" "n" {
          min = 1
          max = 9
        }
        moved {
          from = terraform_data.app
          to   = terraform_data.web
        }
        import {
          to = random_integer.n
          id = "5,1,9"
        }
        removed {
          from = random_pet.name
          lifecycle { destroy = false }
        }
    """
    await desk.do(main=main)
    changes = "terraform_data.web: move, random_integer.n: import"
    await desk.passes(f"- plan: {{changes: {{{changes}, random_pet.name: forget}}, only: true}}")
    await desk.fails(f"- plan: {{changes: {{{changes}}}, only: true}}", "but not destroyed")
    await desk.fails(CLEAN, "`terraform_data.app` would be moved to", "would be imported")


async def test_exit_code_2_for_an_output_alone_says_so(desk):
    await desk.do(APPLY, APP)
    await desk.fails("- plan: {exit_code: 2}", "The plan has no changes")
    await desk.do(main=APP + 'output "a" { value = 1 }')
    await desk.fails(CLEAN, "No resource would change, but these outputs would: `a`")


async def test_drift(desk):
    await desk.do(APPLY, 'resource "local_file" "a" {\nfilename = "a"\ncontent = "a"\n}')
    await desk.fails("- plan: {drift: true}", "Nothing has changed outside")
    await desk.do("rm a")
    await desk.passes("- plan: {drift: {local_file.a: delete}}")
    await desk.fails("- plan: {drift: {local_file.a: update}}", "to have been changed outside")
    await desk.fails(CLEAN, "would be created", "changed or deleted outside")


async def test_a_plan_that_must_fail(desk):
    refused = "- plan: {args: -destroy, error: prevent_destroy}"
    await desk.do(APPLY, APP)
    await desk.fails(refused, "needs it to stop with an error")
    await desk.do(main=APP.replace("}", "lifecycle { prevent_destroy = true }\n}"))
    await desk.passes(refused)
    await desk.do(main=APP + "oops")
    await desk.fails(refused, "not for the reason", "says: prevent_destroy", "line 4")
    await desk.do("terraform plan", APP + "oops # prevent_destroy", fails=True)
    await desk.fails(refused, "not for the reason")
    await desk.fails("- ran: {command: plan, error: prevent_destroy}", "not for the reason")
    await desk.do(main=APP + PET)
    await desk.fails("- plan: {exit_code: 1}", "not for the reason")


async def test_a_saved_plan_is_read_as_it_was_saved(desk):
    saved = "- plan: {file: tfplan, exit_code: 2, after: {terraform_data.app: {input: v1}}}"
    await desk.do("terraform plan -out tf.plan", APP)
    await desk.fails(saved, "There is no `tfplan`", "You have `tf.plan`")
    await desk.do("terraform plan > tfplan")
    await desk.fails(saved, "is not a saved plan")
    await desk.do("mv tf.plan tfplan", V2)
    await desk.passes(saved)
    await desk.fails(saved.replace("v1", "v2"), "saved in `tfplan`", 'but it is "v1"')


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("true", "true"),
        ("true", APPLY),
        (APPLY, "terraform plan"),
        (APPLY, "terraform taint terraform_data.app"),
        (APPLY, f"rm terraform.tfstate*; {APPLY}"),
    ],
)
async def test_a_saved_plan_is_stale_just_when_the_engine_refuses_it(desk, before, after):
    await desk.do(before, APP)
    await desk.do(f"terraform plan -out=tfplan && {after}", V2)
    stale = await desk.check("- plan: {file: tfplan, stale: true}")
    fresh = await desk.check("- plan: {file: tfplan, stale: false}")
    refused = (await desk.sandbox.workspace.run("terraform apply tfplan")).exit_code
    assert (stale.verdict, fresh.verdict) == (("pass", "fail") if refused else ("fail", "pass"))
    assert "is stale" in fresh.word() if refused else "can still be applied" in stale.word()


@pytest.mark.parametrize(
    ("main", "run", "text"),
    [
        ('module "m" { source = "a/b/aws" }', "terraform init", "can't download modules"),
        (
            PET + 'terraform {\nrequired_providers {\nrandom = { version = "2.0.0" }\n}\n}',
            "terraform init",
            "holds only certain providers and versions",
        ),
        (
            PET,
            "terraform init; sed -i 's/h1:.../h1:AAA/' .terraform.lock.hcl; terraform plan",
            "was made somewhere else",
        ),
        (
            PET,
            'terraform init; sed -i \'s/= "3.*/= "3.0.1"/\' .terraform.lock.hcl; terraform init',
            "was made somewhere else",
        ),
    ],
    ids=["registry-module", "version", "foreign-hashes", "foreign-version"],
)
async def test_what_cannot_work_offline_says_why_and_what_to_do(desk, main, run, text):
    await desk.do(run, main, fails=True)
    await desk.fails(CLEAN, text)
    await desk.fails("- state: random_pet.name", text)


async def test_a_secret_in_a_diagnostic_is_masked(desk):
    main = 'variable "k" { sensitive = true }\noutput "o" { value = file(nonsensitive(var.k)) }'
    await desk.do(main=main, files={"terraform.tfvars": 'k = "hunter2"'})
    assert "hunter2" not in await desk.fails(CLEAN, "(sensitive value)", "line 2")


@pytest.mark.parametrize("exported", ["", "TF_VAR_v=1 AWS_REGION=eu-west-1"])
async def test_each_run_in_the_probe_has_one_environment_so_that_its_provider_is_kept(
    desk, monkeypatch, exported
):
    await desk.do(f"{exported} terraform apply -auto-approve", APP)
    seen, real = {}, Copy.engine

    async def noted(self, engine, args, *, env, **options):
        seen[" ".join(args[:2])] = VARIABLES | env
        return await real(self, engine, args, env=env, **options)

    monkeypatch.setattr(Copy, "engine", noted)
    await desk.passes("- plan: {only: true}")
    await desk.do(main=APP + "oops")
    await desk.passes("- state: terraform_data.app")
    assert {"show -json", "plan -refresh-only"} < seen.keys()
    wanted = VARIABLES | dict(pair.split("=") for pair in exported.split())
    assert list(seen.values()) == [wanted] * len(seen)


async def test_a_failure_says_which_of_the_students_options_the_plan_took(desk):
    await desk.do("terraform apply -auto-approve -var v=1; terraform plan -var v=tried", VARIABLE)
    assert "tried" not in await desk.fails(CLEAN, "last gave on the command line: `-var v`.")
