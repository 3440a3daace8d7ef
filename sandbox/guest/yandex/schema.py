"""The part of the real provider's schema that the simulator has, under the same names and rules."""

from sandbox.guest.yandex.shapes import Attribute, Block

_TEXT = Attribute()
_TOLD = Attribute(optional=False, computed=True)
_CHOSEN = Attribute(computed=True)
"""By the cloud, unless the configuration says."""
_FIXED = Attribute(computed=True, replaces=True)
_ABSENT = Attribute(simulated=False)
_SECRET = Attribute(sensitive=True)

_COMMON = {
    "id": _TOLD,
    "created_at": _TOLD,
    "folder_id": _FIXED,
    "name": _CHOSEN,
    "description": _TEXT,
    "labels": Attribute("map", computed=True),
}

PROVIDER = Block(
    {
        "token": _SECRET,
        "service_account_key_file": _SECRET,
        "cloud_id": _TEXT,
        "folder_id": _TEXT,
        "zone": _TEXT,
        "max_retries": Attribute("int"),
        "endpoint": _ABSENT,
    }
)

NETWORK = Block(
    {
        **_COMMON,
        "subnet_ids": _TOLD._replace(type="list"),
        "default_security_group_id": _TOLD,
    }
)

SUBNET = Block(
    {
        **_COMMON,
        "network_id": Attribute(required=True, replaces=True),
        "zone": _FIXED,
        "v4_cidr_blocks": Attribute("list", required=True),
        "route_table_id": _ABSENT,
    }
)

ADDRESS = Block(
    {
        **_COMMON,
        "external_ipv4_address": Block({"address": _TOLD, "zone_id": _FIXED}, replaces=True),
        "deletion_protection": Attribute("bool", computed=True),
        "reserved": _TOLD._replace(type="bool"),
        "used": _TOLD._replace(type="bool"),
    }
)

NEW_DISK = Block(
    {
        "name": _FIXED,
        "description": _FIXED,
        "image_id": _FIXED,
        "size": Attribute("int", computed=True, replaces=True, at_least=1),
        "type": Attribute(default="network-hdd", replaces=True),
        "snapshot_id": _ABSENT,
    },
    computed=True,
    replaces=True,
)

DISK = Block({**_COMMON, **NEW_DISK.fields, "zone": _TOLD, "instance_ids": Attribute("list")})
"""No resource of its own: it comes with an instance, and can outlive it."""

INSTANCE = Block(
    {
        **_COMMON,
        "folder_id": _CHOSEN,
        "name": _TEXT,
        "labels": Attribute("map"),
        "metadata": Attribute("map"),
        "zone": _FIXED,
        "hostname": _FIXED,
        "fqdn": _TOLD,
        "status": _TOLD,
        "platform_id": Attribute(default="standard-v1"),
        "allow_stopping_for_update": Attribute("bool"),
        "service_account_id": _ABSENT,
        "resources": Block(
            {
                "cores": Attribute("int", required=True),
                "memory": Attribute("float", required=True, at_least=0),
                "core_fraction": Attribute("int", default=100),
                "gpus": _ABSENT._replace(type="int"),
            },
            required=True,
        ),
        "boot_disk": Block(
            {
                "auto_delete": Attribute("bool", default=True, replaces=True),
                "device_name": _FIXED,
                "disk_id": _FIXED,
                "initialize_params": NEW_DISK,
            },
            required=True,
            replaces=True,
        ),
        "network_interface": Block(
            {
                "subnet_id": Attribute(required=True),
                "ip_address": _CHOSEN,
                "nat": Attribute("bool", default=False),
                "nat_ip_address": _CHOSEN,
                "security_group_ids": _ABSENT._replace(type="set"),
            },
            required=True,
            most=0,
        ),
        "scheduling_policy": Block(
            {"preemptible": Attribute("bool", default=False)}, computed=True
        ),
        "secondary_disk": Block({"disk_id": Attribute(required=True)}, most=0, simulated=False),
    }
)

IMAGE = Block(
    {
        **dict.fromkeys(("family", "image_id", "name", "folder_id"), _CHOSEN),
        **dict.fromkeys(("id", "created_at", "description", "os_type", "status"), _TOLD),
        "min_disk_size": _TOLD._replace(type="int"),
    }
)

KINDS = {
    "Address": ADDRESS,
    "Disk": DISK,
    "Image": IMAGE,
    "Instance": INSTANCE,
    "Network": NETWORK,
    "Subnet": SUBNET,
}
RESOURCES = {
    "yandex_compute_instance": "Instance",
    "yandex_vpc_address": "Address",
    "yandex_vpc_network": "Network",
    "yandex_vpc_subnet": "Subnet",
}
DATA_SOURCES = {"yandex_compute_image": "Image"}


def plural(kind: str) -> str:
    return f"{kind}es" if kind.endswith("s") else f"{kind}s"


def needs_a_stop(instance: dict[str, object], changes: dict[str, object]) -> bool:
    """Whether the cloud makes these changes only to a stopped instance."""
    if changes.keys() & {"resources", "platform_id", "scheduling_policy"}:
        return True
    old, new = instance["network_interface"], changes.get("network_interface")
    if not (isinstance(old, list) and isinstance(new, list)):
        return False
    return len(old) != len(new) or any(
        now[key] not in (None, was[key])
        for was, now in zip(old, new, strict=True)
        for key in ("subnet_id", "ip_address")
    )
