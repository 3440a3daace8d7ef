"""The plan view and the graph, on both engines, in a lesson with no AWS provider."""

import json
from datetime import UTC, datetime, timedelta

from tests.web.insight.bench import APPLY, actions, bench_at, change, differences

APP = 'resource "terraform_data" "app" { input = "v1" }\n'
DB = 'resource "terraform_data" "db" {}\n'
BEFORE = """
resource "terraform_data" "edited" { input = { name = "a", ports = [1, 3], same = true } }
resource "terraform_data" "replaced" { triggers_replace = 1 }
resource "terraform_data" "overlapped" { triggers_replace = 1 }
resource "terraform_data" "dropped" {}
resource "terraform_data" "old" {}
resource "terraform_data" "released" {}
resource "terraform_data" "kept" {}
output "size" { value = 1 }
"""
AFTER = """
resource "terraform_data" "edited" { input = { name = "b", ports = [1, 2, 3], same = true } }
resource "terraform_data" "replaced" { triggers_replace = 2 }
resource "terraform_data" "overlapped" {
  triggers_replace = 2
  lifecycle { create_before_destroy = true }
}
resource "terraform_data" "new" {}
moved {
  from = terraform_data.old
  to   = terraform_data.new
}
removed {
  from = terraform_data.released
  lifecycle { destroy = false }
}
resource "terraform_data" "adopted" {}
import {
  id = "abc"
  to = terraform_data.adopted
}
resource "terraform_data" "kept" {}
resource "terraform_data" "added" {}
data "terraform_remote_state" "later" {
  backend = "local"
  config  = { path = terraform_data.added.id }
}
output "size" { value = 2 }
output "id" { value = terraform_data.added.id }
"""


def test_every_kind_of_change_is_told_apart(bench):
    bench.write(BEFORE)
    bench.run(APPLY)
    bench.write(AFTER)

    view = bench.plan("terraform plan")

    assert {address.rpartition(".")[2]: action for address, action in actions(view).items()} == {
        "dropped": "destroy",
        "replaced": "replace",
        "overlapped": "create-first",
        "edited": "update",
        "added": "create",
        "adopted": "import",
        "new": "move",
        "released": "forget",
        "later": "read",
    }
    assert (view["status"], view["since"]) == ("planned", [])
    assert view["plan"]["unchanged"] == 1
    edited = differences(change(view, "terraform_data.edited")["lines"])
    assert {path: each for path, each in edited.items() if path.startswith("input")} == {
        "input.name": ("~", '"a"', '"b"'),
        "input.ports.": ("+", None, "2"),
    }
    replaced = change(view, "terraform_data.replaced")
    assert replaced["forced_by"] == ["triggers_replace"]
    assert [(each["name"], each["forces"], each["unknown"]) for each in replaced["lines"]] == [
        ("id", False, True),
        ("triggers_replace", True, False),
    ]
    assert change(view, "terraform_data.new")["moved_from"] == "terraform_data.old"
    assert change(view, "terraform_data.dropped")["reason"] == "delete_because_no_resource_config"
    assert differences(view["plan"]["outputs"]) == {
        "id": ("+", None, "(known after apply)"),
        "size": ("~", "1", "2"),
    }
    standings = {name.rpartition(".")[2]: each[1] for name, each in bench.standings().items()}
    assert standings == {
        "dropped": "removed",
        "replaced": "edited",
        "overlapped": "edited",
        "edited": "edited",
        "added": "new",
        "adopted": "unimported",
        "new": "moved",
        "released": "removed",
        "later": "data",
        "kept": "agree",
    }


def test_the_students_own_arguments_shape_the_plan(bench):
    bench.write(f'{DB}variable "v" {{ default = "v1" }}\n' + APP.replace('"v1"', "var.v"))
    bench.run(APPLY)
    app, db = "terraform_data.app", "terraform_data.db"

    view = bench.plan(f"terraform plan -destroy -target {db}")
    assert (actions(view), view["modes"]) == ({db: "destroy"}, ["destroy", "target"])
    assert bench.standings() == {app: ("none", "agree"), db: ("destroy", "agree")}
    assert actions(bench.plan(f"terraform plan -replace={db}")) == {db: "replace"}
    assert actions(bench.plan("TF_VAR_v=v2 terraform plan -refresh-only")) == {}
    view = bench.plan(f"(cd ..; TF_CLI_ARGS_plan=-var=v=v3 terraform -chdir={bench.folder} plan)")
    assert differences(change(view, app)["lines"])["input"] == ("~", '"v1"', '"v3"')


def test_the_exit_code_is_the_commands_own(bench):
    bench.write(APP)

    def ending(command, status):
        view = bench.plan(command, status)
        return view["status"], view["exit_code"], view["detailed_exitcode"], view["has_changes"]

    assert ending("terraform plan", 0) == ("planned", 0, False, True)
    assert ending("terraform plan -detailed-exitcode", 2) == ("planned", 2, True, True)
    assert ending(APPLY, 0) == ("applied", 0, False, True)
    assert ending("terraform plan -detailed-exitcode", 0) == ("planned", 0, True, False)


def test_a_failed_plan_gives_its_error_and_so_does_the_graph(bench):
    bench.write(APP.replace('"v1"', "var.missing"))

    view = bench.plan("terraform plan", 1)

    assert (view["status"], view["exit_code"], view["plan"]) == ("failed", 1, None)
    (error,) = view["errors"]
    assert error["summary"] == "Reference to undeclared input variable"
    assert (error["file"], error["line"]) == ("main.tf", 1)
    assert bench.panel("graph")["errors"] == [error]


def test_a_plan_stays_the_same_when_files_and_state_move_on(bench):
    bench.write(APP)
    bench.run("terraform plan")
    bench.write(DB)
    bench.run("terraform import terraform_data.db x")

    view = bench.plan()

    assert actions(view) == {"terraform_data.app": "create"}
    assert view["since"] == ["edited", "state"]


def test_the_plan_inside_an_apply_is_shown_at_its_question_and_after_it(bench):
    bench.write('variable "v" {}\n' + APP.replace('"v1"', "var.v"))
    for answer, status in ("no", "declined"), ("yes", "applied"):
        bench.ask("terraform apply")
        assert bench.plan()["status"] == "planning"
        bench.ask("tx\x7fyped")
        waiting = bench.panel("plan", lambda view: view["status"] == "waiting")
        assert differences(waiting["plan"]["changes"][0]["lines"])["input"][2] == '"typed"'
        bench.answer(answer)
        view = bench.plan()
        assert (view["status"], view["plan"]) == (status, waiting["plan"])


def test_a_saved_plan_is_read_from_its_file(bench):
    bench.write(APP)
    saved = bench.plan("terraform plan -out tfplan")
    bench.write(DB)

    view = bench.plan("terraform apply tfplan && rm tfplan")

    assert actions(view) == {"terraform_data.app": "create"}
    assert (view["status"], view["modes"], view["plan"]) == ("applied", ["saved"], saved["plan"])


def test_a_plan_that_comes_out_otherwise_is_not_shown(bench):
    bench.write('resource "terraform_data" "a" { count = fileexists("/tmp/flag") ? 1 : 2 }')

    view = bench.plan("touch /tmp/flag; terraform plan; rm /tmp/flag")

    assert (view["status"], view["plan"]) == ("planned", None)


def test_no_panel_repeats_a_sensitive_value(bench):
    bench.write("""
        variable "code" { sensitive = true }
        resource "random_password" "made" { length = 20 }
        resource "terraform_data" "copy" {
          input = { doc = jsonencode({ a = var.code }), made = random_password.made.result }
        }
        resource "terraform_data" "bare" { input = nonsensitive("is ${var.code}") }
        output "code" {
          value     = var.code
          sensitive = true
        }
    """)
    bench.run(f"terraform init && {APPLY} -var code=first-secret")
    state = json.loads(bench.student.read(f"{bench.folder}/terraform.tfstate"))
    made = state["resources"][0]["instances"][0]["attributes"]["result"]

    view = bench.plan("terraform plan -var=code=second-secret -replace=random_password.made")

    assert differences(view["plan"]["outputs"]) == {"code": ("~", *["(sensitive value)"] * 2)}
    assert change(view, "random_password.made")["loss"] == "secret"
    shown = json.dumps([view, bench.panel("graph"), bench.calls()])
    assert "-var=code=" in view["command"]
    assert "-secret" not in shown
    assert json.dumps(made)[1:-1] not in shown


def test_dependencies_pass_through_locals_modules_and_instances(bench):
    inner = """
        variable "x" {}
        resource "terraform_data" "user" { input = var.x }
        resource "terraform_data" "loner" {}
        output "id" { value = terraform_data.user.id }
    """
    bench.write(inner, "part/main.tf")
    bench.write("""
        resource "terraform_data" "base" { count = 2 }
        locals { ids = terraform_data.base[*].id }
        module "part" {
          source   = "./part"
          for_each = toset(["a.b"])
          x        = local.ids
        }
        resource "terraform_data" "top" { input = module.part["a.b"].id }
    """)
    bench.write('resource "terraform_data" "gone" { input = terraform_data.top.id }', "gone.tf")
    bench.run(f"terraform init && {APPLY} && rm gone.tf")

    graph = bench.graph()

    assert {address: block["needs"] for address, block in graph.items()} == {
        "terraform_data.base": [],
        "module.part.terraform_data.loner": [],
        "module.part.terraform_data.user": ["terraform_data.base"],
        "terraform_data.top": ["module.part.terraform_data.user"],
        "terraform_data.gone": ["terraform_data.top"],
    }
    assert [each["key"] for each in graph["terraform_data.base"]["instances"]] == ["[0]", "[1]"]
    assert not graph["terraform_data.base"]["in_cloud"]


def test_looking_is_neither_activity_nor_a_command(bench):
    bench.write(APP)
    bench.run("terraform plan")
    listing = "ls -lA --full-time . | md5sum | tr a-f A-F"
    files = bench.run(listing).split("  -")[0][-32:]
    latest = datetime.now(UTC) + timedelta(seconds=bench.student.view()["idle_seconds"])

    assert bench.plan()["plan"]
    assert bench.graph()

    assert bench.calls()[0]["command"].endswith(" plan")
    assert bench.student.expiry() <= latest
    assert files in bench.run(listing)
    known = bench.student.send("GET", "/plan").headers["ETag"]
    headers = bench.student.bearer | {"If-None-Match": known}
    assert bench.student.send("GET", "/plan", headers).status_code == 304


def test_a_resume_keeps_a_plan_and_a_restart_forgets_it(server):
    with bench_at(server, "bare") as bench:
        student = bench.student
        assert bench.plan()["status"] is None
        assert (bench.graph(), bench.calls()) == ({}, [])
        bench.write(APP)
        before = bench.plan("terraform plan")

        student.ask("DELETE")
        assert student.send("GET", "/plan").status_code == 409
        student.resume()
        assert bench.plan() == before
        student.run(APPLY)
        student.ask("DELETE")
        student.resume()
        assert (bench.plan()["status"], bench.plan()["plan"]) == ("applied", None)
        assert bench.standings() == {"terraform_data.app": ("none", "agree")}

        student.ask("POST", "/restart-step")
        assert bench.plan()["status"] is None
        assert bench.panel("graph", lambda view: not view["graph"]["blocks"])
        assert bench.calls() == []
