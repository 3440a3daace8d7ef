"""What the broker did, and what it keeps running."""

import collections

from sandbox.guest.layout import BROKER_JOURNAL, PROVIDERS
from sandbox.tree import Tree
from tests.sandbox.containers import say, until

IDENTITY = b'data "aws_caller_identity" "me" {}\n'
VERSIONS = b"""terraform {
  required_providers {
    aws = { source = "hashicorp/aws" }
  }
}
"""


async def journal(container):
    """How often each thing befell the AWS provider since the last look. The first starts it."""
    lines = await say(container, f"touch {BROKER_JOURNAL}; cat {BROKER_JOURNAL}; >{BROKER_JOURNAL}")
    events = (line.split() for line in lines.splitlines())
    return collections.Counter(event for provider, event in events if provider.startswith("aws-"))


async def processes(container, mark):
    """The ids of those that have an argument beginning with `mark`."""
    script = 'echo "^$MARK" | grep -lszf - /proc/[0-9]*/cmdline | cut -d/ -f3'
    return set((await say(container, script, env={"MARK": mark})).split())


async def providers(container):
    return await processes(container, f"{PROVIDERS}/aws-")


async def brokers(container):
    return await processes(container, "sandbox.guest.broker")


async def launchers(container):
    return await processes(container, ".*/terraform-provider-aws_v") - await providers(container)


async def gone(find, container):
    async def none():
        return not await find(container)

    await until(none)


async def begin(workspace, configuration=IDENTITY):
    """An initialised folder with nothing else in it, and no provider running."""
    await workspace.run("kill -9 -1")
    await workspace.restore(Tree())
    await workspace.write_file("versions.tf", VERSIONS)
    await workspace.write_file("main.tf", configuration)
    await say(workspace, "terraform init")
    await journal(workspace)
    return workspace
