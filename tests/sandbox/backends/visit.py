"""Run as another user: uses a local sandbox, and prints what happened as JSON."""

import asyncio
import json
import sys

from sandbox.fleet import open_fleet
from sandbox.options import FleetOptions
from tests.sandbox import host
from tests.sandbox.containers import SMALL, say, until

FORKS = "import subprocess; [subprocess.Popen(['sleep', '600']) for _ in range(100)]"


async def limits(sandbox, agent):
    workspace = sandbox.workspace
    hog = await workspace.run(["python3", "-ISc", "b'x' * (400 << 20)"])
    async with workspace.start(["sha1sum", "/dev/zero"]):
        await host.throttling(agent)
    forks = await workspace.run(["python3", "-ISc", FORKS])
    return {"hog": hog.exit_code, "forks": forks.stderr.decode()}


async def main(cache):
    options = FleetOptions(backend="local", cache=cache, cpus=0.2, processes=64)
    async with open_fleet(options) as fleet:
        sandbox = await fleet.start(SMALL, lease=120)
        agents = host.agents(sandbox.id, "local")
        seen = {
            "unenforced": fleet.backend.unenforced,
            "uids": sorted({uid for agent in agents.values() for uid in agent.uids()}),
            "engine": await say(sandbox.workspace, "terraform version"),
            "commands": len((await sandbox.workspace.history()).commands),
        }
        if not fleet.backend.unenforced:
            seen |= await limits(sandbox, agents["workspace"])
        footprint = host.Footprint(sandbox.id, fleet)
        await sandbox.lease(0.5)
        await until(lambda: not footprint.left())
        second = await fleet.start(SMALL, lease=120)
        footprint = host.Footprint(second.id, fleet)
        await fleet.destroy(second.id)
        seen["left"] = [*map(str, footprint.left()), *await fleet.running()]
    print(json.dumps(seen))


asyncio.run(main(sys.argv[1]))
