"""The objects of the simulator's one folder, and the rules that hold for every kind."""

import re
import secrets
import time
from collections.abc import Iterator

from sandbox.guest.yandex import offer
from sandbox.guest.yandex.account import FOLDER_ID, ZONES, Refusal, invalid
from sandbox.guest.yandex.schema import KINDS
from sandbox.guest.yandex.shapes import Object, fitted

NAME = re.compile(r"[a-z]([-a-z0-9]{0,61}[a-z0-9])?")
_VPC_NAME = re.compile(r"[a-zA-Z]([-_a-zA-Z0-9]{0,61}[a-zA-Z0-9])?")
_LABEL_KEY = re.compile(r"[a-z][-_./\\@0-9a-z]{0,62}")
_LABEL_VALUE = re.compile(r"[-_./\\@0-9a-z]{0,63}")
_COMPUTE = ("Instance", "Disk")
_COMPUTE_IDS = dict(zip(ZONES, ("fhm", "epd", "fv4"), strict=True))
_VPC_IDS = dict(zip(ZONES, ("e9b", "e2l", "fl8"), strict=True))


class Folder:
    def __init__(self, objects: dict[str, list[Object]] | None = None, leases: int = 0) -> None:
        self.objects = objects or {kind: [] for kind in KINDS} | {"Image": offer.IMAGES}
        self.leases = leases
        """How many public addresses have been given out, so that the next is another."""

    def find(self, kind: str, value: str | None, key: str = "id") -> Object:
        for found in self.objects[kind]:
            if value and found.get(key) == value:
                return found
        raise Refusal("NotFound", f'{kind} with {key} "{value or ""}" not found')

    def add(self, kind: str, given: Object, zone: str = "") -> Object:
        if given.get("folder_id") != FOLDER_ID:
            raise Refusal("NotFound", f'Folder with id "{given.get("folder_id") or ""}" not found')
        made = fitted(KINDS[kind], given) | {
            "id": new_id((_COMPUTE_IDS if kind in _COMPUTE else _VPC_IDS).get(zone, "enp")),
            "created_at": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()),
            "name": "",
            "description": "",
            "labels": {},
        }
        self.describe(kind, made, given)
        self.objects[kind].append(made)
        return made

    def describe(self, kind: str, described: Object, given: Object) -> None:
        """Set the name, the description and the labels, where they are given."""
        if name := given.get("name"):
            check_text("name", name, NAME if kind in _COMPUTE else _VPC_NAME)
            if any(o["name"] == name and o is not described for o in self.objects[kind]):
                raise Refusal("AlreadyExists", f'{kind} with name "{name}" already exists')
        if len(given.get("description") or "") > 256 or len(given.get("labels") or ()) > 64:
            raise invalid("a description may have 256 characters, and an object 64 labels")
        for key, value in (given.get("labels") or {}).items():
            check_text("label key", key, _LABEL_KEY)
            check_text("label value", value, _LABEL_VALUE)
        described |= present(given, "name", "description", "labels")

    def interfaces(self) -> Iterator[Object]:
        return (each for vm in self.objects["Instance"] for each in vm["network_interface"])

    def static_addresses(self) -> dict[str, Object]:
        return {a["external_ipv4_address"][0]["address"]: a for a in self.objects["Address"]}

    def public_addresses(self) -> set[str]:
        return {*self.static_addresses(), *(i["nat_ip_address"] for i in self.interfaces())} - {""}

    def lease(self) -> str:
        """From a range that is set aside for examples."""
        while True:
            self.leases += 1
            if (
                address := f"203.0.113.{self.leases * 37 % 251 + 2}"
            ) not in self.public_addresses():
                return address

    def settle(self) -> None:
        """Work out what objects say of each other. Raises Refusal if a quota is exceeded."""
        held = self.objects
        for network in held["Network"]:
            inside = (s["id"] for s in held["Subnet"] if s["network_id"] == network["id"])
            network["subnet_ids"] = list(inside)
        for address, static in self.static_addresses().items():
            static["used"] = any(i["nat_ip_address"] == address for i in self.interfaces())
        for disk in held["Disk"]:
            users = [vm for vm in held["Instance"] if vm["boot_disk"][0]["disk_id"] == disk["id"]]
            disk["instance_ids"] = [vm["id"] for vm in users]
            for vm in users:
                made_with = present(disk, "name", "description", "image_id", "size", "type")
                vm["boot_disk"][0]["initialize_params"] = [made_with]
        for quota, used in self._usage().items():
            if used > (limit := offer.QUOTAS[quota]):
                cause = f"Quota limit {quota} exceeded: {used:g} needed, {limit} allowed"
                raise Refusal("ResourceExhausted", cause)

    def _usage(self) -> dict[str, float]:
        machines = [vm["resources"][0] for vm in self.objects["Instance"]]
        disks = self.objects["Disk"]
        return {
            "compute.instances.count": len(machines),
            "compute.instanceCores.count": sum(each["cores"] for each in machines),
            "compute.instanceMemory.size": sum(each["memory"] for each in machines),
            "compute.disks.count": len(disks),
            "compute.hddDisks.size": sum(d["size"] for d in disks if d["type"] == "network-hdd"),
            "compute.ssdDisks.size": sum(d["size"] for d in disks if d["type"] == "network-ssd"),
            "vpc.networks.count": len(self.objects["Network"]),
            "vpc.subnets.count": len(self.objects["Subnet"]),
            "vpc.externalStaticAddresses.count": len(self.objects["Address"]),
            "vpc.externalAddresses.count": len(self.public_addresses()),
        }


def new_id(prefix: str) -> str:
    return prefix + secrets.token_hex(9)[:17]


def present(given: Object, *names: str) -> Object:
    return {name: given[name] for name in names if given.get(name) is not None}


def check_text(what: str, text: str, pattern: re.Pattern[str]) -> None:
    if not pattern.fullmatch(text):
        raise invalid(f'invalid {what} "{text[:80]}": it must match {pattern.pattern}')
