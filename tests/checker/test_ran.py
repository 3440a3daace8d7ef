"""`ran`, on commands that the shim really recorded."""

import pytest

from tests.checker.desk import APP, APPLY


@pytest.mark.parametrize(
    ("command", "run"),
    [
        ("plan", "terraform plan -detailed-exitcode; true"),
        ("plan", "echo terraform plan > ci.sh && bash ci.sh"),
        ("plan", "cd / && terraform -chdir=$HOME/lab plan"),
        ("plan -out=p -refresh=false", "terraform plan --refresh=false -out ./p"),
        ("plan -out", "terraform plan -out=any"),
        ("plan -var v=*", "TF_CLI_ARGS_plan='-var=v=1' terraform plan"),
        ('plan -target=a_b.c["k"]', """terraform plan -target='a_b.c["k"]'"""),
        ("destroy", "terraform apply -destroy -auto-approve"),
        ("workspace new dev", "terraform workspace new dev"),
        ("version", "cd / && terraform -v"),
    ],
)
async def test_a_command_counts_however_it_is_spelt(desk, command, run):
    await desk.do(run, APP + 'variable "v" { default = 0 }')
    await desk.passes(f"- ran: '{command}'")


@pytest.mark.parametrize(
    ("command", "run", "text"),
    [
        ("plan", "terraform plan -help", "You have not run"),
        ("plan", "terraform plan -version", "You have not run"),
        ("plan", "terraform plan -destroy", "with other arguments"),
        ("plan -out=p", "terraform plan -out=q", "with other arguments"),
        ("apply", "terraform destroy -auto-approve", "You have not run"),
        ("apply", "echo no | terraform apply; true", "but it failed"),
        ("init", "cd .. && terraform init", "init` in `~`, but this step looks at `~/lab`"),
        ("plan", "terraform plan; echo '# note' >> main.tf", "edited your files since"),
        ("plan", "echo oops >> main.tf; terraform plan; true", "`main.tf`, line 4"),
    ],
)
async def test_another_command_does_not_count(desk, command, run, text):
    await desk.do(run, APP)
    await desk.fails(f"- ran: {command}", text)


async def test_only_commands_since_the_step_opened_count(desk):
    await desk.do(APPLY, APP)
    await desk.open("setup: terraform apply -auto-approve")
    await desk.fails("- ran: apply", "You have not run")


async def test_exit_code_2_needs_the_option_that_gives_it(desk):
    check = "- ran: {command: plan, exit_code: 2}"
    await desk.do("terraform plan", APP)
    await desk.fails(check, "`exit_code` should be 2, but it is 0", "Without `-detailed-exitcode`")
    await desk.do("terraform plan -detailed-exitcode", fails=True)
    await desk.passes(check)


async def test_an_error_is_matched_across_the_engines_line_breaks(desk):
    check = "- ran: {command: validate, error: has not been declared. This variable can be}"
    await desk.do("terraform validate", APP)
    await desk.fails(check, "needs you to see it fail")
    await desk.do("terraform validate", APP + "oops", fails=True)
    await desk.fails(check, "not for the reason")
    await desk.do("terraform validate", APP.replace('"v1"', "var.v"), fails=True)
    await desk.passes(check)
