"""Where things are inside a sandbox, and who runs them."""

UID = 61000
"""In a range that neither people nor systemd are given, since Docker uses it on the host too."""
HOME = "/home/student"
RUN = "/run/planlab"
AGENT_SOCKET = f"{RUN}/agent.sock"
SHIM_SOCKET = f"{RUN}/shim.sock"
BROKER_KNOCK = f"{RUN}/broker.knock"
BROKER_SILENCE = f"{RUN}/broker.silence"
BROKER_JOURNAL = f"{RUN}/broker.journal"
LOCALSTACK_SOCKET = f"{RUN}/localstack.sock"
DOCKER_SOCKET = "/run/docker.sock"
DOCKER_DOOR = "\0planlab-docker"
"""The daemon's own socket. It is abstract, since the containers share no folder."""
DOCKER_DATA = "/var/lib/docker"
YANDEX_DOOR = "\0planlab-yandex"

OPT = "/opt/planlab"
GUEST = f"{OPT}/guest"
ETC = f"{GUEST}/sandbox/guest/etc"
ENGINES = f"{OPT}/engines"
MIRROR = f"{GUEST}/mirror"
MIRROR_HASHES = f"{GUEST}/mirror.json"
LAUNCHERS = f"{GUEST}/launchers"
YANDEX = f"{GUEST}/yandex"
OPENSSH = f"{OPT}/openssh"
PROVIDERS = f"{OPT}/providers"
SCHEMAS = f"{OPT}/schemas"
ADDED = f"{OPT}/added"
LOCALSTACK = f"{OPT}/localstack"
LOCALSTACK_CACHE = f"{OPT}/localstack-cache"
DOCKER = f"{OPT}/docker"
DOCKER_IMAGES = f"{OPT}/docker-images"
PLATFORM = "linux_amd64"

HOSTNAME = "lab"
HOSTS = (HOSTNAME, "000000000000.127.0.0.1")
"""Provider 6 puts the account before S3 Control's host, and Go asks no resolver for such a name."""

ROLES = ("cloud", "workspace", "probe")
DOCKER_ROLE = "docker"
"""A fourth container, for a lesson that asks. It alone may make namespaces."""

KILLS_FD = "PLANLAB_KILLS_FD"
"""Names an open file that counts the workspace's kills for memory, where /sys can't be seen."""

MAX_FILE = 16 * 1024 * 1024
MAX_TREE = 32 * 1024 * 1024
MAX_ENTRIES = 10_000


def engine_path(engine: str) -> str:
    """The real program behind a name such as `terraform 1.9`."""
    program = "tofu" if engine.startswith("opentofu") else "terraform"
    return f"{ENGINES}/{engine.replace(' ', '-')}/{program}"


def provider_path(provider: str) -> str:
    """The published program behind a name such as `aws-5.100.0`."""
    return f"{PROVIDERS}/{provider}/terraform-provider-{provider.replace('-', '_v')}"
