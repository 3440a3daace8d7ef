"""Which layers a sandbox needs."""

import functools
import os
import platform
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from sandbox.errors import DockerUnavailable, ToolchainError
from sandbox.guest import layout
from sandbox.spec import SandboxSpec
from sandbox.toolchain import debian, docker_recipes, outfit, recipes, releases
from sandbox.toolchain.added import Added
from sandbox.toolchain.layers import Layer, digest

_LOCKS = Path(__file__).with_name("locks")
_BROKERED = {"aws", "null", "random", "time", "tls"}
"""The others write files or start programs, and so depend on more of what a process inherits."""
_LOCALSTACK_PYTHONS = {"4.14": "3.13", "3.8": "3.11"}


@dataclass(frozen=True)
class Selection:
    """In the order of a Docker image's layers: what most lessons share comes first."""

    base: Layer
    localstack: Layer | None
    programs: tuple[Layer, ...]
    localstack_cache: Layer | None
    schemas: tuple[Layer, ...]
    outfit: Layer

    @property
    def downloaded(self) -> tuple[Layer, ...]:
        return tuple(filter(None, (self.base, self.localstack, *self.programs)))

    @property
    def learnt(self) -> tuple[Layer, ...]:
        """Filled by `sandbox.first_start`, in a sandbox that has all the others."""
        return tuple(filter(None, (self.localstack_cache, *self.schemas)))

    @property
    def layers(self) -> tuple[Layer, ...]:
        return *self.downloaded, *self.learnt, self.outfit


class Toolchain:
    def __init__(
        self,
        cache: Path,
        added: Path | None = None,
        accelerate: bool = True,
        debian_mirror: str | None = None,
    ) -> None:
        if (platform.system(), platform.machine()) != ("Linux", "x86_64"):
            raise ToolchainError(
                f"planlab's toolchain is for Linux on x86-64, and this is {platform.system()} on"
                f" {platform.machine()}. Run planlab on such a machine, or in such a VM."
            )
        self._folder = cache.absolute() / "layers"
        self._accelerate, self._debian_mirror = accelerate, debian_mirror
        self._added = Added.read(added) if added else None
        path = self._folder / f"base-{digest(_source('recipes'), _lock('base'))}"
        self.base = Layer("the shell and tools", path, "/", partial(recipes.base, _lock("base")))

    def resolve(self, spec: SandboxSpec) -> SandboxSpec:
        return releases.resolve(spec, self._added.names if self._added else ())

    def select(self, spec: SandboxSpec) -> Selection:
        spec = self.resolve(spec)
        programs, schemas, mirror = [], [], {}
        large = [("aws", releases.AWS_PROVIDERS[name]) for name in spec.providers]
        for name, version in (*releases.SMALL_PROVIDERS.items(), *large):
            programs.append(layer := self._provider(name, version))
            folder = layer.mount
            if self._accelerate and name in _BROKERED:
                schemas.append(self._schema(f"{name}-{version}", layer))
                folder = f"{layout.LAUNCHERS}/{name}-{version}"
            mirror[f"registry.terraform.io/hashicorp/{name}/{version}"] = folder
        programs += [self._engine(name) for name in spec.engines]
        if spec.docker:
            programs += [
                layer := self._provider("docker", releases.DOCKER_PROVIDER),
                *self._docker(),
            ]
            mirror[f"registry.terraform.io/kreuzwerker/docker/{releases.DOCKER_PROVIDER}"] = (
                layer.mount
            )
        if added := self._added:
            path, title = self._folder / f"added-{added.key}", "the added providers and modules"
            programs.append(Layer(title, path, layout.ADDED, added.fill))
            mirror |= {name: f"{layout.ADDED}/providers/{name}" for name in added.providers}
        if spec.yandex:
            openssh = f"openssh-{releases.OPENSSH}"
            programs.append(self._program(openssh, layout.OPENSSH, "bin/ssh-keygen"))
            for version in releases.YANDEX_PROVIDERS:
                mirror[f"registry.terraform.io/yandex-cloud/yandex/{version}"] = (
                    outfit.YANDEX_PROVIDER
                )

        localstack = self._localstack(spec.localstack) if spec.has_aws else None
        return Selection(
            base=self.base,
            localstack=localstack,
            programs=tuple(programs),
            localstack_cache=localstack and self._localstack_cache(localstack),
            schemas=tuple(schemas),
            outfit=self._outfit(spec.engines, mirror, programs),
        )

    def _outfit(
        self, engines: tuple[str, ...], mirror: dict[str, str], programs: list[Layer]
    ) -> Layer:
        below = (layer.path.name for layer in (self.base, *programs))
        key = digest(*below, _code(""), _source("outfit"), repr((engines, mirror)))
        mounts = {layer.mount: layer.path for layer in programs}
        fill = partial(outfit.fill, self.base.path / "usr/bin/python3", engines, mirror, mounts)
        return Layer("the agent", self._folder / f"outfit-{key}", layout.GUEST, fill)

    def _schema(self, provider: str, program: Layer) -> Layer:
        key = digest(self.base.path.name, program.path.name, _code("broker/schema.py"))
        path, mount = self._folder / f"schema-{provider}-{key}", f"{layout.SCHEMAS}/{provider}"
        return Layer(f"the schema of {program.title}", path, mount, _learnt)

    def _localstack(self, release: str) -> Layer:
        name, python = f"localstack-{release}", _lock(f"python-{_LOCALSTACK_PYTHONS[release]}")
        path = self._folder / f"{name}-{digest(_source('recipes'), python, _lock(name))}"
        fill = partial(recipes.localstack, python, _LOCKS / f"{name}.txt")
        return Layer(f"LocalStack {releases.LOCALSTACKS[release]}", path, layout.LOCALSTACK, fill)

    def _localstack_cache(self, localstack: Layer) -> Layer:
        key = digest(localstack.path.name, _code("localstack/"))
        path = self._folder / f"localstack-cache-{key}"
        return Layer("LocalStack's cache", path, layout.LOCALSTACK_CACHE, _learnt)

    def _docker(self) -> list[Layer]:
        """Raises DockerUnavailable if they are missing, and cannot be downloaded here."""
        source, mirror = _source("docker_recipes"), self._debian_mirror
        layers = []
        for name, title, mount, recipe in (
            ("docker", "the Docker daemon", layout.DOCKER, docker_recipes.daemon),
            ("images", "the daemon's images", layout.DOCKER_IMAGES, docker_recipes.images),
        ):
            lock = _lock(f"debian-{name}")
            path = self._folder / f"debian-{name}-{digest(source, lock)}"
            if not path.exists() and (obstacle := debian.obstacle(mirror)):
                raise DockerUnavailable(obstacle)
            layers.append(Layer(title, path, mount, partial(recipe, lock, mirror)))
        path = self._folder / f"var-{source}"
        return [*layers, Layer("the daemon's folders", path, "/var", docker_recipes.var)]

    def _engine(self, engine: str) -> Layer:
        folder, program = os.path.split(layout.engine_path(engine))
        package = f"{engine.split()[0]}-{releases.ENGINES[engine]}"
        return self._program(package, folder, f"bin/{program}")

    def _provider(self, name: str, version: str) -> Layer:
        package, folder = f"terraform-provider-{name}", f"{layout.PROVIDERS}/{name}-{version}"
        return self._program(f"{package}-{version}", folder, f"**/{package}_v*")

    def _program(self, package: str, mount: str, pattern: str) -> Layer:
        (line,) = (line for line in _lock("programs").splitlines() if f"/{package}-" in line)
        path = self._folder / f"{package}-{digest(_source('recipes'), line)}"
        title = " ".join(package.rsplit("-", 1))
        return Layer(title, path, mount, partial(recipes.program, line, pattern))


@functools.cache
def _lock(name: str) -> str:
    return (_LOCKS / f"{name}.txt").read_text()


@functools.cache
def _source(module: str) -> str:
    return digest(Path(__file__).with_name(f"{module}.py").read_bytes())


@functools.cache
def _code(prefix: str) -> str:
    files = outfit.guest_files().items()
    return digest(*(part for file in files if file[0].startswith(prefix) for part in file))


def _learnt(root: Path) -> None:
    raise ToolchainError(f"Only a running sandbox can fill {root}.")
