"""The engines, providers and LocalStack releases that a lesson can ask for."""

from collections.abc import Collection
from dataclasses import replace

from sandbox.errors import UnknownRelease
from sandbox.spec import NO_LOCALSTACK, SandboxSpec

ENGINES = {"terraform 1.9": "1.9.8", "terraform 1.15": "1.15.5", "opentofu 1.11": "1.11.5"}
AWS_PROVIDERS = {"aws 4": "4.67.0", "aws 5": "5.100.0", "aws 6": "6.46.0"}
SMALL_PROVIDERS = {
    "archive": "2.8.0",
    "external": "2.4.0",
    "local": "2.9.0",
    "null": "3.3.0",
    "random": "3.9.0",
    "time": "0.14.0",
    "tls": "4.3.0",
}
"""Present in every sandbox, whether or not its lesson lists them."""
DOCKER_PROVIDER = "4.2.0"
"""Present in every sandbox that has a Docker daemon."""
YANDEX_PROVIDERS = ("0.140.0", "0.140.1+simulator")
"""One program. A range gets the second, whose last word `init` prints. An exact pin can't."""
OPENSSH = "10.5p1"
"""For the `ssh-keygen` of a sandbox that has the Yandex Cloud simulator."""
LOCALSTACKS = {"4.14": "4.14.0", "3.8": "3.8.1"}


def resolve(spec: SandboxSpec, added: Collection[str] = ()) -> SandboxSpec:
    """Return `spec` under the tables' own names. `added` names the operator's providers."""
    small = {
        f"{name} {version.split('.')[0]}": version for name, version in SMALL_PROVIDERS.items()
    }
    providers = {"aws 5": AWS_PROVIDERS["aws 5"]} | AWS_PROVIDERS | small
    if spec.docker:
        providers[f"docker {DOCKER_PROVIDER.partition('.')[0]}"] = DOCKER_PROVIDER
    if spec.yandex:
        providers["yandex 0"] = YANDEX_PROVIDERS[0]
    listed = (
        _pick("provider", name, providers)
        for name in spec.providers
        if _find(name, providers) or name.strip().partition(" ")[0].lower() not in added
    )
    if not spec.engines:
        raise UnknownRelease(f"A sandbox needs an engine. Choose from: {', '.join(ENGINES)}.")
    localstacks = LOCALSTACKS | {NO_LOCALSTACK: NO_LOCALSTACK}
    return replace(
        spec,
        engines=tuple(dict.fromkeys(_pick("engine", name, ENGINES) for name in spec.engines)),
        providers=tuple(sorted({name for name in listed if name in AWS_PROVIDERS})),
        localstack=_pick("LocalStack release", spec.localstack, localstacks),
    )


def _pick(kind: str, asked: str, table: dict[str, str]) -> str:
    if name := _find(asked, table):
        return name
    if kind == "provider" and asked.strip().lower() == "docker":
        raise UnknownRelease("The provider 'docker' needs a daemon. Set 'docker: true'.")
    if kind == "provider" and asked.strip().lower() == "yandex":
        raise UnknownRelease("The provider 'yandex' is a simulator's. Set 'yandex: true'.")
    raise UnknownRelease(f"There is no {kind} '{asked}'. Choose from: {', '.join(table)}.")


def _find(asked: str, table: dict[str, str]) -> str | None:
    """Match `terraform`, `terraform 1.9` or `Terraform 1.9.8`. A bare name gets the first one."""
    wanted = " ".join("opentofu" if word == "tofu" else word for word in asked.lower().split())
    for name, version in table.items():
        product = name.rpartition(" ")[0]
        if wanted and (
            wanted == product or f"{product} {version}.".strip().startswith(f"{wanted}.")
        ):
            return name
    return None
