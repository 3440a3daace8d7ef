"""Confirms a state against the cloud: what its resources really are, as their providers report."""

import asyncio
import json
import re
from typing import Any

from checker.evidence.folder import Folder, Inputs
from checker.evidence.gathering import Evidence
from checker.evidence.plan import states_in
from checker.evidence.planning import Planned, fresh_plan, run_plan
from checker.evidence.reading import current_state, state_data
from checker.evidence.state import State
from checker.findings import Concluded
from checker.slips import engine_failure
from checker.verdicts import say
from sandbox.tree import Tree

_PROVIDER = re.compile(r'provider\["([^"]+)"\]')
_LOCK = ".terraform.lock.hcl"


async def refreshed_state(evidence: Evidence, folder: Folder) -> State:
    """From the step's own plan where there is one, and else without the student's configuration."""

    async def gather() -> State:
        stored = await current_state(evidence, folder)
        state = None
        if folder.configuration:
            state = await asyncio.to_thread(_of, await fresh_plan(evidence, folder), stored)
        if state is None:
            planned = await _refresh_alone(evidence, folder)
            state = await asyncio.to_thread(_of, planned, stored)
            if state is None:
                why = engine_failure(folder, planned.done)
                raise Concluded("fail", say("state.unconfirmed"), *why)
        evidence.documents.append(state.documents)
        return state

    return await evidence.once(("refreshed", folder.path), gather)


def _of(planned: Planned, stored: State) -> State | None:
    """None unless the plan began from `stored`, with each resource at its stored address."""
    states = states_in(planned.file) if planned.file else None
    if states is None:
        return None
    planned_from = {instance.address for instance in states.stored.instances}
    whole = all(each.address in planned_from for each in stored.instances if each.managed)
    return states.refreshed if whole else None


async def _refresh_alone(evidence: Evidence, folder: Folder) -> Planned:
    """For files that are mid-edit, lack a variable's value, or would move a resource."""
    files = await asyncio.to_thread(_stand_in, await state_data(evidence, folder))
    # The probe keeps a provider only for one environment, so as little as can be is changed.
    env = {k: v for k, v in folder.env.items() if k not in ("TF_WORKSPACE", "TF_DATA_DIR")}
    # The lock file keeps a provider at the student's version, unless it is itself the trouble.
    for unwanted in (), (_LOCK,):
        tree = _uninitialised(folder.reconfigured(files, unwanted), folder)
        done = await evidence.engine(folder, ["init", "-input=false", "-no-color"], env, tree)
        if not done.exit_code:
            inputs = Inputs(("-refresh-only",), tuple(env.items()))
            return await run_plan(evidence, folder, inputs, tree)
    return Planned(done, None, Inputs())


def _uninitialised(tree: Tree, folder: Folder) -> Tree:
    inside = folder.join(".terraform/")
    return Tree(entries={p: e for p, e in tree.entries.items() if not f"{p}/".startswith(inside)})


def _stand_in(data: bytes) -> dict[str, bytes]:
    """The state, with a configuration of nothing but the providers that it needs."""
    state = json.loads(data)
    state["resources"] = [each for each in state["resources"] if each["mode"] == "managed"]
    state["check_results"] = None
    names: dict[str, str] = {}
    aliases: dict[str, dict[str, Any]] = {}
    for resource in state["resources"]:
        objects = resource.get("instances", [])
        written = (objects[0] if objects else {}).get("provider") or resource.get("provider")
        source = found[1] if (found := _PROVIDER.search(str(written))) else ""
        name = names.setdefault(source, source.rpartition("/")[2])
        resource["provider"] = f'provider["{source}"]'
        for stored in objects:
            stored.pop("provider", None)
        if name == "aws":
            alias = aliases.setdefault(str(written), {"alias": f"a{len(aliases)}"})
            for stored in objects:
                alias |= _aws_settings(stored.get("attributes", {})) | alias
            resource["provider"] += f".{alias['alias']}"
    required = {name: {"source": source} for source, name in names.items() if name != "terraform"}
    configuration: dict[str, Any] = {"terraform": {"required_providers": required}}
    if aliases:
        configuration["provider"] = {"aws": list(aliases.values())}
    text = json.dumps(configuration).replace("${", "$${").replace("%{", "%%{")
    return {"main.tf.json": text.encode(), "terraform.tfstate": json.dumps(state).encode()}


def _aws_settings(attributes: dict[str, Any]) -> dict[str, Any]:
    """What a resource tells of the provider block that made it."""
    in_arn = str(attributes.get("arn")).split(":")[3:4]
    region = next(filter(None, [*in_arn, attributes.get("region")]), None)
    return {"region": region} if region else {}
