"""The rules of the simulated cloud, and what it makes of bad requests."""

import contextlib
import copy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sandbox.guest.yandex.account import FOLDER_ID, Refusal
from sandbox.guest.yandex.api import OPERATIONS, perform
from sandbox.guest.yandex.folder import Folder
from sandbox.guest.yandex.shapes import Block

A, B = "ru-central1-a", "ru-central1-b"


class Cloud:
    def __init__(self):
        self.folder = Folder()
        self.network = self.call("CreateNetwork", name="main")["id"]
        self.subnet = self.add_subnet("10.0.0.0/24")

    def call(self, operation, **parameters):
        self.folder, result = perform(self.folder, operation, {"folder_id": FOLDER_ID} | parameters)
        return result

    def add_subnet(self, block, zone=A):
        where = {"network_id": self.network, "zone": zone}
        return self.call("CreateSubnet", v4_cidr_blocks=[block], **where)["id"]

    def add_vm(self, cores=2, memory=2, fraction=100, disk=None, public=None, **rest):
        new = {"image_id": "fd8simubuntu2404b002", "type": "network-hdd"} | (disk or {})
        vm = {
            "zone": A,
            "platform_id": "standard-v1",
            "resources": [{"cores": cores, "memory": memory, "core_fraction": fraction}],
            "boot_disk": [{"auto_delete": True, "initialize_params": [new]}],
            "network_interface": [
                {"subnet_id": self.subnet, "nat": True, "nat_ip_address": public}
            ],
        }
        return self.call("CreateInstance", **vm | rest)

    def reserve(self, zone=A):
        reserved = self.call("CreateAddress", external_ipv4_address=[{"zone_id": zone}])
        return reserved["external_ipv4_address"][0]["address"]


@pytest.fixture
def cloud():
    return Cloud()


@pytest.mark.parametrize(
    ("platform", "fractions"),
    [
        ("standard-v1", {5, 20, 100}),
        ("standard-v2", {5, 20, 50, 100}),
        ("standard-v3", {20, 50, 100}),
    ],
)
def test_each_platform_has_its_own_core_fractions(cloud, platform, fractions):
    for fraction in range(0, 105, 5):
        with contextlib.suppress(Refusal):
            cloud.add_vm(fraction=fraction, platform_id=platform)
    made = cloud.call("ListInstances")["instances"]
    assert {vm["resources"][0]["core_fraction"] for vm in made} == fractions


@pytest.mark.parametrize(
    ("wanted", "words"),
    [
        ({"cores": 6, "memory": 6, "fraction": 20}, "allowed core number: 2, 4$"),
        ({"memory": 3}, "allowed memory size: 2GB, 4GB"),
        ({"zone": B}, "the subnet is in zone"),
        ({"zone": "ru-central1-d"}, "unavailable in zone"),
        ({"zone": "eu-west-1a"}, "unknown zone"),
        ({"name": "Web_1"}, "invalid name"),
        ({"name": "web"}, "already exists"),
        ({"hostname": "web"}, "FQDN"),
        ({"folder_id": "other"}, "Folder .* not found"),
        ({"disk": {"size": 5}}, "at least 10 GB"),
        ({"disk": {"image_id": "ubuntu"}}, "Image .* not found"),
        ({"disk": {"size": 201, "type": "network-ssd"}}, "ssdDisks.size exceeded"),
        ({"cores": 32, "memory": 32}, "instanceCores.count exceeded"),
        ({"public": "203.0.113.1"}, "Reserved address .* not found"),
    ],
)
def test_an_instance_that_is_refused_leaves_nothing_behind(cloud, wanted, words):
    cloud.add_vm(name="web", hostname="web")
    before = copy.deepcopy(cloud.folder.objects)
    with pytest.raises(Refusal, match=words):
        cloud.add_vm(**wanted)
    assert cloud.folder.objects == before


@pytest.mark.parametrize("block", ["10.0.0.128/25", "10.1.0.1/24", "8.8.8.0/24", "10.2.0.0/29", ""])
def test_a_subnet_needs_a_free_private_range(cloud, block):
    with pytest.raises(Refusal, match="CIDR block"):
        cloud.add_subnet(block, B)


def test_only_a_static_address_survives_a_stop(cloud):
    for public, survives in (None, False), (cloud.reserve(), True):
        vm = cloud.add_vm(public=public)
        cloud.call("StopInstance", id=vm["id"])
        (before,) = vm["network_interface"]
        (after,) = cloud.call("StartInstance", id=vm["id"])["network_interface"]
        assert after["nat_ip_address"]
        assert (after == before) == survives


def test_what_is_in_use_cannot_be_deleted_or_shared(cloud):
    cloud.add_vm(public=(public := cloud.reserve()))
    for kind in "Address", "Disk", "Subnet", "Network":
        with pytest.raises(Refusal, match="FailedPrecondition"):
            cloud.call(f"Delete{kind}", id=cloud.folder.objects[kind][0]["id"])
    with pytest.raises(Refusal, match="in use"):
        cloud.add_vm(public=public)


def test_a_kept_disk_can_boot_another_instance(cloud):
    new = [{"image_id": "fd8simdebian0012a001", "type": "network-ssd", "size": 7}]
    old = cloud.add_vm(boot_disk=[{"auto_delete": False, "initialize_params": new}])
    cloud.call("DeleteInstance", id=old["id"])
    vm = cloud.add_vm(boot_disk=[{"auto_delete": True, "disk_id": old["boot_disk"][0]["disk_id"]}])
    assert vm["boot_disk"][0]["initialize_params"][0]["size"] == 7
    cloud.call("DeleteInstance", id=vm["id"])
    assert cloud.call("ListDisks") == {"disks": []}


def requests(block):
    texts = st.sampled_from(["", "x", A, FOLDER_ID, "standard-v1", "10.5.0.0/24", "network-hdd"])
    scalars = st.none() | st.booleans() | st.integers() | st.floats() | texts
    anything = scalars | st.lists(scalars, max_size=2) | st.dictionaries(texts, texts, max_size=1)
    return st.one_of(
        st.fixed_dictionaries(
            {name: st.lists(requests(of), max_size=2) if isinstance(of, Block) else anything}
        )
        for name, of in block.fields.items()
    )


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.sampled_from(["UpdateInstance", "UpdateDisk", "UpdateSubnet"]), st.data())
def test_any_update_is_made_or_refused(operation, data):
    cloud = Cloud()
    cloud.call("StopInstance", id=cloud.add_vm()["id"])
    (changed,) = cloud.folder.objects[operation.removeprefix("Update")]
    changes = data.draw(requests(OPERATIONS[operation].takes))
    with contextlib.suppress(Refusal):
        cloud.call(operation, **changes | {"id": changed["id"]})
    (vm,) = cloud.call("ListInstances")["instances"]
    assert cloud.call("StartInstance", id=vm["id"])["status"] == "running"
