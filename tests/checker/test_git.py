"""`git`, in a real sandbox."""

CHECK = "- git: {committed: [main.tf], ignored: [cache, secret.tfvars]}"
FILES = {"main.tf": "# one\n", "cache/big": "x", "secret.tfvars": "a = 1\n"}
COMMIT = "git add -A && git commit -qm work"


async def test_a_file_is_committed_only_as_it_stands_in_the_last_commit(desk):
    await desk.do(files=FILES | {".gitignore": "cache/*\n*.tf*\n"})
    await desk.fails(CHECK, "is not in a Git repository")
    await desk.do("git init -q")
    await desk.fails(CHECK, "Git ignores `main.tf`")
    await desk.do("sed -i 's/tf./tfvars/' .gitignore && git add -A")
    await desk.fails(CHECK, "`main.tf` is not in your last commit")
    await desk.do(COMMIT)
    await desk.passes(CHECK)
    await desk.do("echo '# two' >> main.tf")
    await desk.fails(CHECK, "`main.tf` has changed since your last commit")


async def test_a_file_is_ignored_only_once_it_has_left_the_repository(desk):
    await desk.do("git init -q && git add main.tf && git commit -qm work", files=FILES)
    await desk.fails(CHECK, "Git does not ignore `cache`", "Git does not ignore `secret.tfvars`")
    await desk.do(f"{COMMIT} && printf 'cache/\\n*.tfvars\\n' > .gitignore")
    await desk.fails(CHECK, "git rm -r --cached cache")
    await desk.do("git rm -rq --cached cache secret.tfvars")
    await desk.fails(CHECK, "`secret.tfvars` is in the repository")
    await desk.do(COMMIT)
    await desk.passes(CHECK)
