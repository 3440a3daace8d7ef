"""`config`, `validate`, `fmt`, `file`, `script` and `http`, in a real sandbox."""

import asyncio

from sandbox.tree import Tree
from tests.checker.desk import APP, APPLY


async def test_config_reads_what_is_written_and_not_its_comments(desk, engine_runs):
    check = "- config: {expect: {resource.terraform_data.app.lifecycle.prevent_destroy: true}}"
    guard = "lifecycle { prevent_destroy = true }\n}"
    await desk.fails(check, "There are no `.tf` files")
    await desk.do(main=APP.replace("}", f"# {guard}"))
    await desk.fails(check, "should be", "but it is not set")
    await desk.do(main=APP.replace("}", guard))
    await desk.passes(check)
    await desk.do("cp main.tf copy.tf")
    await desk.fails(check, "`terraform_data.app` is declared more than once")
    assert engine_runs == []


async def test_config_gives_the_engines_own_syntax_error(desk):
    await desk.do(main=APP.replace('"v1"', '"v1'))
    await desk.fails("- config: {expect: {a: b}}", "syntax error", "`main.tf`, line 2: Invalid")
    await desk.do("rm main.tf", files={"a.tf.json": '{\n"a": }'})
    await desk.fails("- config: {expect: {a: b}}", "`a.tf.json`, line 2")


async def test_a_huge_or_deep_configuration_is_refused(desk):
    await desk.do(main=APP * 10_000)
    await desk.fails("- config: {expect: {a: b}}", "under 256 KiB")
    await desk.do(main=f"locals {{\n  a = {'[' * 2000}{']' * 2000}\n}}\n")
    await desk.fails("- config: {expect: {a: b}}", "nested too deeply")


async def test_validate_and_fmt(desk):
    await desk.fails("- validate", "There are no `.tf` files")
    await desk.fails("- fmt", "There are no `.tf` files")
    await desk.do(main=APP)
    await desk.passes("[validate, fmt]")
    await desk.do(main=APP.replace('  input = "v1"', "input=var.v"))
    await desk.fails("- validate", "`main.tf`, line 2: Reference to undeclared input variable")
    await desk.fails("- fmt", "not in the standard format: `main.tf`")
    await desk.do(main=APP + "}")
    await desk.fails("- fmt", "syntax error", "line 4")


async def test_file(desk):
    check = "- file: {path: notes.txt, content: done}"
    await desk.do("echo done > ../notes.txt")
    await desk.fails(check, "There is no `notes.txt` in `~/lab`", "one at `~/notes.txt`")
    await desk.passes("- file: {path: notes.txt, dir: .., content: done}")
    await desk.passes("- file: {path: notes.txt, absent: true}")
    await desk.do("echo Done > Notes.txt")
    await desk.fails(check, "write `notes.txt`")
    await desk.do("mv Notes.txt notes.txt")
    await desk.fails(check, '`content` should be "done", but it is "Done"')
    await desk.fails("- file: {path: notes.txt, absent: true}", "is still there")
    await desk.do(r"printf '\xef\xbb\xbfdone\r\n' > notes.txt")
    await desk.passes(check)


async def test_a_file_too_large_to_copy_is_not_taken_for_absent(desk):
    await desk.do("truncate -s 40M big")
    await desk.fails("- file: {path: big, absent: true}", "`big` can't be checked")


async def test_a_slow_pattern_is_cut_off_and_stalls_nothing(desk):
    await desk.do(files={"a": "a" * 100 + "!"})
    slow = asyncio.create_task(
        desk.fails("- file: {path: a, content: {matches: '^(a+)+$'}}", "takes too long")
    )
    await desk.passes("- file: {path: a, content: {matches: '^a+!$'}}")
    await slow


async def test_a_script_runs_on_a_copy_that_is_its_alone(desk):
    await desk.do(APPLY, APP, {"ci.sh": "terraform plan -detailed-exitcode > /dev/null"})
    await desk.passes("""
        - script:
            run: bash ci.sh; code=$?; rm terraform.tfstate; exit $code
            files: {extra.tf: 'resource "terraform_data" "b" {}'}
            exit_code: 2
        - script: {run: bash ci.sh && ls *.tf, stdout: main.tf}
        - plan: {exit_code: 0}
    """)
    await desk.fails("- script: 'echo oh no >&2; exit 3'", "should be 0, but it is 3", "oh no")
    await desk.fails("- script: {run: echo a, stdout: b}", '`stdout` should be "b", but it is "a"')


async def test_a_script_has_a_time_limit_and_leaves_no_process(desk):
    seen = "grep -qsa ^sleep.987 /proc/[0-9]*/cmdline"
    leave = f"setsid sleep 987 > /dev/null 2>&1 & until {seen}; do true; done"
    await desk.fails(f"- script: {{run: '{leave}; sleep 99', timeout: 0.3}}", "limit of 0.3 s")
    await desk.passes(f"- script: '{leave}'\n- script: '! {seen}'")
    async with desk.sandbox.probe.copy(Tree()) as copy:
        assert (await copy.run(seen, directory="/")).exit_code != 0


async def test_http_reads_the_sandboxs_loopback_and_is_not_the_students_call(desk):
    page = "- http: {url: 'http://localhost:4566/site/index.html', body: {contains: %s}}"
    await desk.fails(page % "Hello", "`status` should be 200, but it is 404")
    await desk.do(
        "aws s3 mb s3://site && echo Hello | aws s3 cp - s3://site/index.html; "
        "echo 'output = /dev/null' > ~/.curlrc"
    )
    await desk.passes(page % "Hello")
    await desk.fails(page % "Bye", '`body` should contain "Bye", but it is "Hello"')
    await desk.fails("- http: http://localhost:8080/", "Nothing answers at http://localhost:8080/")
    await desk.passes("- calls: {not_made: s3.GetObject}")


async def test_a_file_with_a_like_name_is_offered_only_if_it_is_a_slip(desk):
    await desk.do("touch terraform.tfstate dev.tfvars output.tf notes.md.txt")
    for name in "terraform.tfvars", "prod.tfvars":
        assert "Did you mean" not in await desk.fails(f"- file: {name}")
    await desk.fails("- file: outputs.tf", "You have `output.tf`")
    await desk.fails("- file: notes.md", "You have `notes.md.txt`")


async def test_a_link_that_leads_out_of_the_home_folder_is_not_absent(desk):
    await desk.do("ln -s /usr/bin/jq tool")
    await desk.passes("- file: tool")
    await desk.fails("- file: {path: tool, absent: true}", "is still there")
    await desk.fails("- file: {path: /usr/bin/jq, absent: true}", "can't be checked")


async def test_the_engines_colours_are_no_part_of_a_scripts_output(desk):
    await desk.do(main=APP)
    await desk.passes("- script: {run: terraform plan, stdout: {contains: 'Plan: 1 to add'}}")
    await desk.do(main=APP + "oops")
    assert "[0m" not in await desk.fails("- script: terraform plan", "main.tf line 4")
