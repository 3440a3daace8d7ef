"""`state` and `output`, on the real engine."""

import json

import pytest

from checker.evidence.sensitive import DATA_SOURCES
from checker.steps import check_step
from sandbox.toolchain.releases import SMALL_PROVIDERS
from tests.checker.desk import APP, APPLY, lesson_of

V1 = "- state: {resource: terraform_data.app, expect: {input: v1}}"
V2 = V1.replace("v1", "v2")
NOTE = 'resource "local_file" "note" {\n  filename = "note.txt"\n  content = var.text\n}\n'
NOTED = "- state: {resource: local_file.note, expect: {content: hello}}"


async def test_an_applied_resource_passes_with_one_plan_and_is_remembered(desk, engine_runs):
    await desk.do(APPLY, APP)
    verdict = await desk.passes("""
        - state: {resource: terraform_data.app, expect: {input: v1}, remember: {seen: output}}
        - state: {resource: terraform_data.app, expect: {input: "{{ seen }}"}}
        - plan: {exit_code: 0}
    """)
    assert verdict.remembered == {"seen": "v1"}
    assert engine_runs == ["plan"]


async def test_a_wrong_value_is_told_with_no_run_of_the_engine(desk, engine_runs):
    await desk.do(APPLY, APP)
    await desk.do(main=APP.replace("v1", "v2"))
    verdict = await desk.check(f"- plan: {{exit_code: 0}}\n{V2}")
    assert verdict.word().splitlines() == [
        "In the state, `terraform_data.app` is not what this step needs.",
        '`input` should be "v2", but it is "v1".',
        "You have edited your files since the last apply. "
        f"An edit takes effect only when you run `{desk.program} apply`.",
    ]
    assert [check.kind for check in verdict.checks] == ["state"]
    assert engine_runs == []


@pytest.mark.parametrize(
    ("files", "run", "text"),
    [
        ({}, None, "There are no `.tf` files in `~/lab`"),
        ({"main.tf.txt": APP}, None, "`main.tf.txt` is not read"),
        ({"sub/main.tf": APP}, None, "There are some in `~/lab/sub`"),
        ({"sub/main.tf": APP}, f"cd sub && {APPLY}", "apply` in `~/lab/sub`, but this step"),
        ({"main.tf": APP}, None, "init`, then `"),
        ({"main.tf": APP}, "terraform init && terraform plan", "Nothing has been applied"),
        ({"main.tf": APP.replace("app", "App")}, APPLY, "capital and small letters matter"),
        ({"main.tf": APP.replace("app", "ap")}, APPLY, "You have `terraform_data.ap`"),
        ({"main.tf": APP.replace("v1", "V1")}, APPLY, "differ only in capital and small letters"),
        ({"main.tf": APP.replace(" = ", " ")}, "terraform apply; true", "`main.tf`, line 2: "),
        ({"main.tf": APP}, "terraform import terraform_data.ap 1; true", "import` failed"),
        ({"main.tf": APP}, f"{APPLY} && terraform destroy -auto-approve", "was a destroy"),
        ({"main.tf": APP}, f"{APPLY} && terraform workspace new b", "workspace `b` is selected"),
        ({"main.tf": APP}, f"{APPLY} && truncate -s 40 *.tfstate", "is damaged"),
        ({"main.tf": APP}, f"{APPLY} && truncate -s 0 *.tfstate", "The state has no"),
        ({"main.tf": APP}, f"{APPLY} && terraform taint terraform_data.app", "is tainted"),
    ],
)
async def test_a_failure_names_the_likely_slip(desk, engine_runs, files, run, text):
    await desk.do(run, files=files)
    await desk.fails(V1, text)
    assert engine_runs == []


@pytest.mark.parametrize(
    ("files", "run"),
    [
        ({"a.tf.json": '{"resource": {"terraform_data": {"app": {"input": "v1"}}}}'}, APPLY),
        ({"b.tf": APP.replace('"v1"', "local.v") + 'locals { v = "v1" }'}, APPLY),
        ({"main.tf": APP.replace("}", "count = 2\n}")}, APPLY),
        ({"main.tf": APP.replace('"v1"', 'each.key\nfor_each = toset(["v1", "x"])')}, APPLY),
        ({"main.tf": 'module "m" { source = "./m" }', "m/main.tf": APP}, APPLY),
        ({"main.tf": APP}, f"terraform workspace new dev && {APPLY}"),
        ({"main.tf": APP}, f"export TF_WORKSPACE=dev; {APPLY}"),
        ({"main.tf": APP}, "cd .. && terraform -chdir=lab apply -auto-approve"),
        ({"main.tf": APP + 'terraform {\nbackend "local" { path = "../s.json" }\n}'}, APPLY),
    ],
)
async def test_right_work_passes_however_it_is_written(desk, engine_runs, files, run):
    await desk.do(run, files=files)
    await desk.passes(V1.replace(".app", ".*") + "\n- plan: {exit_code: 0}")
    assert engine_runs == ["plan"]


async def test_count_every_absent_and_tainted(desk):
    await desk.do(APPLY, APP.replace('"v1"', "count.index > 0\ncount = 3"))
    some = "- state: {resource: terraform_data.app, expect: {input: true}, %s}"
    await desk.passes(some % "count: 2")
    await desk.fails(some % "count: 3", "has 2 resources like", "`count` should be 3, but it is 2")
    await desk.fails(some % "every: true", "`terraform_data.app[0]`", "should be true")
    await desk.fails(some % "absent: true", "`terraform_data.app[1]` is still in the state")
    await desk.passes("- state: {resource: random_id.*, absent: true}")
    await desk.fails(some % "tainted: true", "is not tainted")
    await desk.do("terraform taint 'terraform_data.app[2]'")
    await desk.passes(some % "tainted: true")
    await desk.fails("- state: {resource: 'terraform_data.app[2]', absent: true}", "still in")


async def test_a_state_written_by_hand_never_passes(desk):
    objects = [{"attributes": {"id": "1", "input": {"value": "v1", "type": "string"}}}]
    resource = {"mode": "managed", "type": "terraform_data", "name": "app", "instances": objects}
    state = {"version": 4, "resources": [resource], "outputs": {"a": {"value": "b"}}}
    await desk.do(main=APP, files={"terraform.tfstate": json.dumps(state)})
    await desk.fails(V1, "written by hand")
    await desk.fails("- output: {expect: {a: b}}", "written by hand")


@pytest.mark.parametrize(
    "afterwards",
    [
        "echo 'resource \"' >> main.tf",
        "echo 'moved {\nfrom = local_file.note\nto = local_file.b\n}' > m.tf; "
        'sed -i \'s/"note"/"b"/\' main.tf',
        "rm -r .terraform main.tf",
        "sed -i 's/h1:.../h1:AAA/' .terraform.lock.hcl",
        "true",
    ],
    ids=["mid-edit", "pending-move", "no-files", "foreign-lock", "typed-at-a-prompt"],
)
async def test_a_state_is_confirmed_even_when_no_plan_can_be_made(desk, afterwards):
    apply = "terraform init && echo hello | terraform apply -auto-approve"
    if "moved" in afterwards:
        apply = f"{APPLY} -var text=hello"
    await desk.do(f"{apply}\n{afterwards}", NOTE + 'variable "text" {}\n')
    await desk.passes(NOTED)
    await desk.do("rm note.txt")
    await desk.fails(NOTED, "The state lists `local_file.note`, but it does not exist")
    await desk.passes(NOTED.replace("}}", "}, refresh: false}"))


@pytest.mark.parametrize("afterwards", ["echo '{' >> main.tf", "echo > main.tf"])
async def test_a_resource_in_a_module_that_is_no_longer_called_is_confirmed(desk, afterwards):
    main = 'module "m" {\nsource = "./m"\nfor_each = toset(["hello"])\ntext = each.key\n}\n'
    await desk.do(f"{APPLY}; {afterwards}", main, {"m/main.tf": NOTE + 'variable "text" {}'})
    check = NOTED.replace(".note", ".*")
    await desk.passes(check)
    await desk.do("rm note.txt")
    await desk.fails(check, '`module.m["hello"].local_file.note`, but it does not exist')


async def test_outputs(desk):
    await desk.do(APPLY, 'output "Url" { value = { port = 80 } }')
    verdict = await desk.passes("- output: {expect: {Url.port: 80}, remember: {url: Url}}")
    assert verdict.remembered == {"url": {"port": 80}}
    await desk.fails("- output: {expect: {Url.port: 81}}", "`Url.port` should be 81, but it is 80")
    await desk.fails("- output: {remember: {u: url}}", "`url` should be set", "You have `Url`")


async def test_sensitive_values_are_masked_wherever_they_are_copied(desk):
    main = """
        variable "key" { sensitive = true }
        resource "random_password" "db" { length = 20 }
        resource "terraform_data" "app" { input = { pin = var.key, name = "shown" } }
        output "secret_out" {
          value     = random_password.db.result
          sensitive = true
        }
    """
    done = await desk.do(
        f"export TF_VAR_key=hunter2; ({APPLY}) >&2; terraform output -raw secret_out | tee copy",
        main,
    )
    for check in (
        "state: {resource: random_password.db, expect: {result: x}}",
        "state: {resource: random_password.db, expect: {'[result]': x}}",
        "state: {resource: terraform_data.app, expect: {output.pin: x}}",
        "output: {expect: {secret_out: x}}",
        "plan: {after: {terraform_data.app: {input.pin: x}}}",
        "file: {path: copy, content: x}",
        "script: 'cat copy; echo $TF_VAR_key; false'",
    ):
        words = await desk.fails(f"- {check}", "sensitive")
        assert "hunter2" not in words
        assert json.dumps(done.stdout.decode())[1:-1] not in words
        assert done.stdout.decode() not in words
    await desk.fails("- state: {resource: terraform_data.app, expect: {input.name: x}}", '"shown"')


async def test_a_data_sources_sensitive_attribute_is_masked(desk):
    await desk.do(APPLY, 'data "local_sensitive_file" "k" { filename = "k" }', {"k": "hunter2"})
    check = "- state: {resource: data.local_sensitive_file.k, expect: {content: %s}}"
    await desk.passes(check % "hunter2")
    await desk.fails(check % "x", "It is sensitive, so it is not shown")


@pytest.mark.slow
async def test_the_table_of_sensitive_data_sources_covers_the_providers_schemas(desk):
    main = "".join(f'provider "{name}" {{}}\n' for name in ("aws", *SMALL_PROVIDERS))
    done = await desk.do("terraform init >&2 && terraform providers schema -json", main)
    sensitive = {
        (type, name)
        for provider in json.loads(done.stdout)["provider_schemas"].values()
        for type, schema in provider.get("data_source_schemas", {}).items()
        for part in ("attributes", "block_types")
        for name, shape in schema["block"].get(part, {}).items()
        if '"sensitive": true' in json.dumps(shape)
    }
    assert sensitive == {(type, name) for type, names in DATA_SOURCES.items() for name in names}


@pytest.mark.parametrize("forged", ["[" * 100_000, '{"version": 4, "resources": [1]}', '"\\ud800"'])
async def test_a_malformed_state_is_a_failure_and_not_a_crash(desk, forged):
    await desk.do(main=APP, files={"terraform.tfstate": forged})
    await desk.fails(V1, "`terraform.tfstate` is damaged")


async def test_another_resource_is_not_taken_for_a_misspelt_one(desk):
    await desk.do(APPLY, APP + APP.replace("app", "web1"))
    for address in "terraform_data.database", "terraform_data.web2", "terraform_datum.app":
        assert "Did you mean" not in await desk.fails(f"- state: {address}", "The state has no")
    await desk.fails("- state: terraform_data.db", "Of that type it has only `terraform_data.app`")


async def test_a_state_that_the_lesson_gives_under_another_name_may_be_put_in_place(desk):
    saved = (await desk.do(f"({APPLY}) >&2; cat terraform.tfstate", APP)).stdout.decode()
    await desk.clear()
    await desk.do(main=APP, files={"terraform.tfstate": saved})
    lesson = lesson_of(V1, files={"rescued.json": saved})
    assert (await check_step(desk.sandbox, lesson, 0, desk.opening)).verdict == "pass"


async def test_checks_of_one_state_share_each_look_at_the_workspace(desk, monkeypatch):
    await desk.do(APPLY, APP)
    looks, real = [], desk.sandbox.workspace.history
    monkeypatch.setattr(desk.sandbox.workspace, "history", lambda: looks.append(1) or real())
    await desk.fails(f"{V2}\n" * 5)
    assert len(looks) == 2


async def test_work_that_keeps_files_in_tmp_is_judged_with_them(desk):
    main = NOTE.replace("note.txt", "/tmp/${var.text}/my note") + 'variable "text" {}'
    await desk.do(f"echo 'text = \"hello\"' > /tmp/vars; {APPLY} -var-file=/tmp/vars", main)
    await desk.passes(f"{NOTED}\n- plan: {{exit_code: 0}}")
    await desk.do("rm -r /tmp/hello")
    await desk.fails(NOTED, "but it does not exist")
