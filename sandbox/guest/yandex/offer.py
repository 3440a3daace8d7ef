"""What the simulated cloud offers: platforms, images, disks and quotas."""

from typing import NamedTuple

from sandbox.guest.yandex.account import ZONES, invalid
from sandbox.guest.yandex.shapes import Object

DISK_TYPES = ("network-hdd", "network-ssd")
QUOTAS = {
    "compute.instances.count": 12,
    "compute.instanceCores.count": 32,
    "compute.instanceMemory.size": 128,
    "compute.disks.count": 32,
    "compute.hddDisks.size": 500,
    "compute.ssdDisks.size": 200,
    "vpc.networks.count": 2,
    "vpc.subnets.count": 12,
    "vpc.externalAddresses.count": 8,
    "vpc.externalStaticAddresses.count": 2,
}
"""Sizes are in GB."""


class _Level(NamedTuple):
    cores: tuple[int, ...]
    memory_per_core: tuple[float, ...]


def _whole(cores: int, memory_per_core: int) -> _Level:
    return _Level((*range(2, 16, 2), *range(16, cores + 1, 4)), (*range(1, memory_per_core + 1),))


_SHARED = _Level((2, 4), (0.5, 1, 1.5, 2, 2.5, 3, 3.5, 4))
_PLATFORMS = {
    "standard-v1": {5: _Level((2, 4), (0.5, 1, 1.5, 2)), 20: _SHARED, 100: _whole(32, 8)},
    "standard-v2": {
        5: _Level((2, 4), (0.25, 0.5, 1, 1.5, 2)),
        20: _SHARED,
        50: _SHARED,
        100: _whole(80, 16),
    },
    "standard-v3": {20: _SHARED, 50: _SHARED, 100: _whole(96, 16)},
}

IMAGES: list[Object] = [
    {
        "id": id,
        "image_id": id,
        "family": family,
        "name": f"{family}-v{day.replace('-', '')}",
        "description": "An image of the simulator. Nothing boots from it.",
        "folder_id": "standard-images",
        "created_at": f"{day}T00:00:00Z",
        "min_disk_size": size,
        "os_type": "linux",
        "status": "ready",
    }
    for id, family, day, size in (
        ("fd8simubuntu2404b002", "ubuntu-2404-lts", "2025-06-02", 10),
        ("fd8simubuntu2404a001", "ubuntu-2404-lts", "2025-01-13", 10),
        ("fd8simubuntu2204b002", "ubuntu-2204-lts", "2025-06-02", 8),
        ("fd8simubuntu2204a001", "ubuntu-2204-lts", "2025-01-13", 8),
        ("fd8simdebian0012a001", "debian-12", "2025-06-02", 3),
    )
]
"""The newest of a family comes first."""


def check_zone(zone: str | None) -> str:
    if zone not in ZONES:
        raise invalid(f'unknown zone "{zone or ""}"; allowed zones: {", ".join(ZONES)}')
    return zone


def check_machine(zone: str, platform: str, resources: Object) -> None:
    if platform not in _PLATFORMS:
        raise invalid(f'platform "{platform}" not found; the simulator has {", ".join(_PLATFORMS)}')
    if (platform, zone) == ("standard-v1", "ru-central1-d"):
        raise invalid(f'platform "{platform}" is unavailable in zone "{zone}"')
    levels, on = _PLATFORMS[platform], f'on platform "{platform}"'
    cores, fraction = resources["cores"], resources["core_fraction"]
    if fraction not in levels:
        allowed = f"allowed core fractions: {', '.join(map(str, levels))}"
        raise invalid(f"the specified core fraction is not available {on}; {allowed}")
    if cores not in (level := levels[fraction]).cores:
        allowed = f"allowed core number: {', '.join(map(str, level.cores))}"
        raise invalid(f"the specified number of cores is not available {on}; {allowed}")
    if resources["memory"] not in (sizes := [cores * each for each in level.memory_per_core]):
        raise invalid(
            f"the specified memory size is not available with {cores} cores and {fraction}% core"
            f" fraction {on}; allowed memory size: {', '.join(f'{size:g}GB' for size in sizes)}."
        )
