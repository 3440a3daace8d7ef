"""The calls that change networks, subnets and static addresses."""

import itertools
from ipaddress import IPv4Address, IPv4Network

from sandbox.guest.yandex.account import Refusal, invalid
from sandbox.guest.yandex.folder import Folder, new_id, present
from sandbox.guest.yandex.offer import check_zone
from sandbox.guest.yandex.shapes import Object

_PRIVATE = [IPv4Network(block) for block in ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16")]
_MAX_BLOCKS = 8


def create_network(folder: Folder, given: Object) -> Object:
    network = folder.add("Network", given)
    network["default_security_group_id"] = new_id("enp")
    return network


def update_network(folder: Folder, given: Object) -> Object:
    folder.describe("Network", network := folder.find("Network", given["id"]), given)
    return network


def delete_network(folder: Folder, given: Object) -> Object:
    network = folder.find("Network", given["id"])
    if network["subnet_ids"]:
        raise Refusal("FailedPrecondition", f"Network {network['id']} is not empty")
    folder.objects["Network"].remove(network)
    return {}


def create_subnet(folder: Folder, given: Object) -> Object:
    folder.find("Network", given["network_id"])
    subnet = folder.add("Subnet", given, check_zone(given["zone"]))
    _check_blocks(folder, subnet)
    return subnet


def update_subnet(folder: Folder, given: Object) -> Object:
    folder.describe("Subnet", subnet := folder.find("Subnet", given["id"]), given)
    subnet |= present(given, "v4_cidr_blocks")
    _check_blocks(folder, subnet)
    if any(not _is_for_hosts(subnet, address) for address in _taken(folder, subnet)):
        raise Refusal("FailedPrecondition", "A CIDR block with allocated addresses must stay")
    return subnet


def delete_subnet(folder: Folder, given: Object) -> Object:
    subnet = folder.find("Subnet", given["id"])
    if _taken(folder, subnet):
        raise Refusal("FailedPrecondition", f"Subnet {subnet['id']} has allocated IP addresses")
    folder.objects["Subnet"].remove(subnet)
    return {}


def create_address(folder: Folder, given: Object) -> Object:
    if not given["external_ipv4_address"]:
        raise invalid("external_ipv4_address must be specified")
    zone = check_zone(given["external_ipv4_address"][0]["zone_id"])
    settled = {
        "external_ipv4_address": [{"address": folder.lease(), "zone_id": zone}],
        "deletion_protection": bool(given["deletion_protection"]),
        "reserved": True,
    }
    return folder.add("Address", given | settled, zone)


def update_address(folder: Folder, given: Object) -> Object:
    folder.describe("Address", address := folder.find("Address", given["id"]), given)
    address |= present(given, "deletion_protection")
    return address


def delete_address(folder: Folder, given: Object) -> Object:
    address = folder.find("Address", given["id"])
    if address["used"] or address["deletion_protection"]:
        cause = "is in use" if address["used"] else "has deletion protection"
        raise Refusal("FailedPrecondition", f"Address {address['id']} {cause}")
    folder.objects["Address"].remove(address)
    return {}


def private_address(folder: Folder, subnet: Object, wanted: str | None) -> str:
    taken = _taken(folder, subnet)
    if wanted and (wanted in taken or not _is_for_hosts(subnet, wanted)):
        raise invalid(f'address "{wanted}" is not a free one of subnet {subnet["id"]}')
    hosts = (str(host) for block in _blocks(subnet) for host in block.hosts())
    free = (host for host in hosts if host not in taken and _is_for_hosts(subnet, host))
    if not (address := wanted or next(free, None)):
        raise Refusal("ResourceExhausted", f"Subnet {subnet['id']} has no free address")
    return address


def _taken(folder: Folder, subnet: Object) -> set[str]:
    return {each["ip_address"] for each in folder.interfaces() if each["subnet_id"] == subnet["id"]}


def _is_for_hosts(subnet: Object, address: str) -> bool:
    """The first two addresses of a block are its gateway and its DNS server."""
    try:
        return any(block[2] < IPv4Address(address) < block[-1] for block in _blocks(subnet))
    except ValueError:
        return False


def _blocks(subnet: Object) -> list[IPv4Network]:
    try:
        return [IPv4Network(block) for block in subnet["v4_cidr_blocks"] or ()]
    except ValueError as error:
        raise invalid(f"illegal CIDR block: {error}") from None


def _check_blocks(folder: Folder, subnet: Object) -> None:
    if not 0 < len(own := _blocks(subnet)) <= _MAX_BLOCKS:
        raise invalid(f"a subnet of the simulator takes 1 to {_MAX_BLOCKS} CIDR blocks")
    for block in own:
        if not (16 <= block.prefixlen <= 28 and any(map(block.subnet_of, _PRIVATE))):
            raise invalid(f"illegal CIDR block {block}: it must be private, from /16 to /28")
    siblings = (s for s in folder.objects["Subnet"] if s["network_id"] == subnet["network_id"])
    for one, other in itertools.combinations((b for s in siblings for b in _blocks(s)), 2):
        if one.overlaps(other):
            raise invalid(f"CIDR blocks {one} and {other} of one network overlap")
