"""The calls that change instances and their disks."""

from sandbox.guest.yandex import offer
from sandbox.guest.yandex.account import Refusal, invalid
from sandbox.guest.yandex.folder import NAME, Folder, check_text, present
from sandbox.guest.yandex.schema import needs_a_stop
from sandbox.guest.yandex.shapes import Object
from sandbox.guest.yandex.vpc import private_address

_MAX_INTERFACES = 8
_CHANGEABLE = ("metadata", "platform_id", "resources", "scheduling_policy")


def create_instance(folder: Folder, given: Object) -> Object:
    zone = offer.check_zone(given["zone"])
    if not (given["resources"] and given["boot_disk"] and given["network_interface"]):
        raise invalid("resources, boot_disk and network_interface are required")
    offer.check_machine(zone, given["platform_id"], given["resources"][0])
    vm = folder.add("Instance", given | {"network_interface": []}, zone)
    fqdn = f"{vm['id']}.auto.internal"
    if hostname := given["hostname"] or "":
        check_text("hostname", hostname, NAME)
        fqdn = f"{hostname}.ru-central1.internal"
    vm |= {
        "hostname": hostname,
        "fqdn": fqdn,
        "status": "running",
        "metadata": given["metadata"] or {},
        "scheduling_policy": given["scheduling_policy"] or [{"preemptible": False}],
        "boot_disk": [_boot_disk(folder, vm, given["boot_disk"][0])],
    }
    _connect(folder, vm, given["network_interface"])
    for other in folder.objects["Instance"]:
        same_name = other is not vm and other["fqdn"] == fqdn
        if same_name and _network(folder, other) == _network(folder, vm):
            raise Refusal("AlreadyExists", f'Instance with FQDN "{fqdn}" already exists')
    return vm


def update_instance(folder: Folder, given: Object) -> Object:
    vm = folder.find("Instance", given["id"])
    changes = {name: value for name, value in given.items() if value not in (None, [])}
    if changes.get("folder_id", vm["folder_id"]) != vm["folder_id"]:
        raise Refusal("NotFound", f'Folder with id "{changes["folder_id"]}" not found')
    if vm["status"] != "stopped" and needs_a_stop(vm, changes):
        raise Refusal("FailedPrecondition", "Instance must be stopped for this change")
    folder.describe("Instance", vm, changes)
    vm |= present(changes, *_CHANGEABLE)
    offer.check_machine(vm["zone"], vm["platform_id"], vm["resources"][0])
    if "network_interface" in changes:
        _connect(folder, vm, changes["network_interface"])
    return vm


def stop_instance(folder: Folder, given: Object) -> Object:
    return _switch(folder, folder.find("Instance", given["id"]), "stopped")


def start_instance(folder: Folder, given: Object) -> Object:
    return _switch(folder, folder.find("Instance", given["id"]), "running")


def delete_instance(folder: Folder, given: Object) -> Object:
    folder.objects["Instance"].remove(vm := folder.find("Instance", given["id"]))
    if (boot := vm["boot_disk"][0])["auto_delete"]:
        folder.objects["Disk"].remove(folder.find("Disk", boot["disk_id"]))
    return {}


def update_disk(folder: Folder, given: Object) -> Object:
    folder.describe("Disk", disk := folder.find("Disk", given["id"]), given)
    if given["size"] is not None and given["size"] < disk["size"]:
        raise invalid(f"a disk can only grow, and this one has {disk['size']} GB")
    disk |= present(given, "size")
    return disk


def delete_disk(folder: Folder, given: Object) -> Object:
    folder.objects["Disk"].remove(_free_disk(folder, given["id"]))
    return {}


def _free_disk(folder: Folder, id: str) -> Object:
    if (disk := folder.find("Disk", id))["instance_ids"]:
        raise Refusal("FailedPrecondition", f"The disk {id} is being used")
    return disk


def _boot_disk(folder: Folder, vm: Object, given: Object) -> Object:
    if bool(given["disk_id"]) == bool(given["initialize_params"]):
        raise invalid("boot_disk takes exactly one of disk_id and initialize_params")
    if given["disk_id"]:
        disk = _free_disk(folder, given["disk_id"])
        _check_same_zone(vm, "disk", disk["zone"])
    else:
        wanted = given["initialize_params"][0]
        least = folder.find("Image", wanted["image_id"])["min_disk_size"]
        if wanted["type"] not in offer.DISK_TYPES:
            offered = " and ".join(offer.DISK_TYPES)
            raise invalid(f'disk type "{wanted["type"]}" not found; the simulator has {offered}')
        if (size := wanted["size"] or least) < least:
            raise invalid(f"disk size must be at least {least} GB for this image")
        disk = folder.add("Disk", wanted | present(vm, "folder_id", "zone"), vm["zone"])
        disk["size"] = size
    return given | {"disk_id": disk["id"], "device_name": given["device_name"] or disk["id"]}


def _connect(folder: Folder, vm: Object, wanted: list[Object]) -> None:
    """An address that is not given stays as it was, where it can."""
    if len(wanted) > _MAX_INTERFACES:
        raise invalid(f"an instance may have {_MAX_INTERFACES} network interfaces")
    before, vm["network_interface"] = dict(enumerate(vm["network_interface"])), []
    for index, given in enumerate(wanted):
        subnet, was = folder.find("Subnet", given["subnet_id"]), before.get(index, {})
        _check_same_zone(vm, "subnet", subnet["zone"])
        kept = was["ip_address"] if was.get("subnet_id") == subnet["id"] else None
        public = given["nat_ip_address"] if given["nat"] else ""
        if public is None:
            public = was.get("nat_ip_address", "")
        elif public and public != was.get("nat_ip_address"):
            _check_static(folder, vm, public)
        settled = {
            "ip_address": private_address(folder, subnet, given["ip_address"] or kept),
            "nat": bool(given["nat"]),
            "nat_ip_address": public,
        }
        vm["network_interface"].append(given | settled)
    _switch(folder, vm, vm["status"])


def _check_static(folder: Folder, vm: Object, address: str) -> None:
    if not (static := folder.static_addresses().get(address)):
        raise Refusal("NotFound", f'Reserved address "{address}" not found')
    _check_same_zone(vm, "address", static["external_ipv4_address"][0]["zone_id"])
    if any(each["nat_ip_address"] == address for each in folder.interfaces()):
        raise Refusal("FailedPrecondition", f"Address {address} is in use")


def _check_same_zone(vm: Object, what: str, zone: str) -> None:
    if zone != vm["zone"]:
        raise invalid(f'the {what} is in zone "{zone}", but the instance in "{vm["zone"]}"')


def _switch(folder: Folder, vm: Object, status: str) -> Object:
    """Only a running instance holds a dynamic public address."""
    vm["status"] = status
    for each in vm["network_interface"]:
        if status == "stopped" and each["nat_ip_address"] not in folder.static_addresses():
            each["nat_ip_address"] = ""
        elif status == "running" and each["nat"] and not each["nat_ip_address"]:
            each["nat_ip_address"] = folder.lease()
    return vm


def _network(folder: Folder, vm: Object) -> object:
    return folder.find("Subnet", vm["network_interface"][0]["subnet_id"])["network_id"]
