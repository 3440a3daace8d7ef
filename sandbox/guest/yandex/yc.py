"""The simulator's `yc`: a few of the real command's verbs, for looking and for changes by hand."""

import argparse
import json
import re
import sys
from collections.abc import Callable

from sandbox.guest.yandex.account import CLOUD_ID, FOLDER_ID, TOKEN, Refusal
from sandbox.guest.yandex.client import Client
from sandbox.guest.yandex.schema import plural
from sandbox.guest.yandex.shapes import Object

_VERBS: dict[str, dict[str, tuple[str, ...]]] = {
    "compute": {
        "instance": ("list", "get", "update", "add-labels", "stop", "start", "delete"),
        "disk": ("list", "get", "update", "delete"),
        "image": ("list", "get"),
    },
    "vpc": dict.fromkeys(("network", "subnet", "address"), ("list", "get", "delete")),
}
_COLUMNS: dict[str, dict[str, Callable[[Object], object]]] = {
    "Instance": {
        "ZONE": lambda vm: vm["zone"],
        "STATUS": lambda vm: vm["status"].upper(),
        "EXTERNAL IP": lambda vm: vm["network_interface"][0]["nat_ip_address"],
    },
    "Disk": {
        "TYPE": lambda disk: disk["type"],
        "GB": lambda disk: disk["size"],
        "INSTANCE": lambda disk: " ".join(disk["instance_ids"]),
    },
    "Image": {"FAMILY": lambda image: image["family"]},
    "Network": {},
    "Subnet": {"ZONE": lambda s: s["zone"], "RANGE": lambda s: " ".join(s["v4_cidr_blocks"])},
    "Address": {
        "ADDRESS": lambda address: address["external_ipv4_address"][0]["address"],
        "USED": lambda address: json.dumps(address["used"]),
    },
}


def gigabytes(text: str) -> float:
    size = float(re.sub(r"(?i)gb?$", "", text))
    return int(size) if size.is_integer() else size


def labels(text: str) -> dict[str, str]:
    return dict(pair.split("=", 1) for pair in text.split(",") if pair)


_OPTIONS: dict[tuple[str, str], dict[str, Callable[[str], object]]] = {
    ("instance", "update"): {
        **dict.fromkeys(("--new-name", "--description"), str),
        **dict.fromkeys(("--cores", "--core-fraction"), int),
        "--memory": gigabytes,
        "--labels": labels,
    },
    ("instance", "add-labels"): {"--labels": labels},
    ("disk", "update"): {"--size": gigabytes},
}


def _parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser("yc", description="The command of the Yandex Cloud simulator.")
    groups = top.add_subparsers(dest="group", required=True)
    groups.add_parser("config", help="list").add_argument("verb", choices=["list"])
    groups.add_parser("iam", help="create-token").add_argument("verb", choices=["create-token"])
    for group, kinds in _VERBS.items():
        parent = groups.add_parser(group, help=", ".join(kinds))
        nouns = parent.add_subparsers(dest="kind", required=True)
        for kind, verbs in kinds.items():
            actions = nouns.add_parser(kind).add_subparsers(dest="verb", required=True)
            for verb in verbs:
                parser = actions.add_parser(verb)
                parser.add_argument("--format", choices=["text", "json"], default="text")
                if verb != "list":
                    which = parser.add_mutually_exclusive_group(required=True)
                    which.add_argument("which", nargs="?", metavar="NAME|ID")
                    which.add_argument("--name")
                    which.add_argument("--id")
                for option, read in _OPTIONS.get((kind, verb), {}).items():
                    parser.add_argument(option, type=read)
    return top


def _find(client: Client, kind: str, args: argparse.Namespace) -> Object:
    wanted = args.which or args.name or args.id
    for found in client.call(f"List{plural(kind)}", {})[plural(kind).lower()]:
        if wanted and wanted in (found["id"], found["name"]):
            return dict(found)
    raise Refusal("NotFound", f'{kind} with id or name "{wanted}" not found')


def _changes(found: Object, args: argparse.Namespace) -> Object:
    given = {name: value for name, value in vars(args).items() if value is not None}
    changes: Object = {
        name: given[name] for name in ("description", "labels", "size") if name in given
    }
    if "new_name" in given:
        changes["name"] = given["new_name"]
    if args.verb == "add-labels":
        changes["labels"] = found["labels"] | given.get("labels", {})
    if sizes := {n: given[n] for n in ("cores", "memory", "core_fraction") if n in given}:
        changes["resources"] = [found["resources"][0] | sizes]
    return changes


def _table(kind: str, objects: list[Object]) -> str:
    columns = _COLUMNS[kind]
    rows = [["ID", "NAME", *columns]]
    rows += [[o["id"], o["name"], *(str(cell(o)) for cell in columns.values())] for o in objects]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def _outline(found: Object, indent: str = "") -> str:
    lines = []
    for name, value in found.items():
        if value in (None, "", [], {}):
            continue
        parts = value if isinstance(value, list) else [value]
        if isinstance(parts[0], dict):
            lines += [f"{indent}{name}:\n{_outline(part, indent + '  ')}" for part in parts]
        else:
            text = (each.strip() if isinstance(each, str) else json.dumps(each) for each in parts)
            lines.append(f"{indent}{name}: {', '.join(text)}")
    return "\n".join(lines)


def _run(args: argparse.Namespace) -> str:
    if args.group == "iam":
        return TOKEN
    if args.group == "config":
        return _outline({"token": TOKEN, "cloud-id": CLOUD_ID, "folder-id": FOLDER_ID})
    client, kind = Client(TOKEN, f"yc {args.group} {args.kind} {args.verb}"), args.kind.title()
    if args.verb == "list":
        listed = client.call(f"List{plural(kind)}", {})[plural(kind).lower()]
        return json.dumps(listed, indent=2) if args.format == "json" else _table(kind, listed)
    found = _find(client, kind, args)
    if args.verb != "get":
        verb = "Update" if args.verb == "add-labels" else args.verb.title()
        found = client.call(verb + kind, {"id": found["id"]} | _changes(found, args))
    if args.format == "json":
        return json.dumps(found, indent=2)
    return _outline(found) if args.verb == "get" else "done"


def main() -> None:
    try:
        sys.stdout.write(_run(_parser().parse_args()) + "\n")
    except Refusal as refusal:
        sys.exit(f"ERROR (simulator): {refusal}")
