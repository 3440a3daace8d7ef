"""Which layers a sandbox needs."""

import functools
import os
import platform
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from sandbox.errors import ToolchainError
from sandbox.guest import layout
from sandbox.spec import SandboxSpec
from sandbox.toolchain import outfit, recipes, releases
from sandbox.toolchain.added import Added
from sandbox.toolchain.layers import Layer, digest
from sandbox.tree import Tree

_LOCKS = Path(__file__).with_name("locks")
_LOCALSTACK_PYTHONS = {"4.14": "3.13", "3.8": "3.11"}


@dataclass(frozen=True)
class Selection:
    """In the order of a Docker image's layers: what most lessons share comes first."""

    base: Layer
    localstack: Layer
    programs: tuple[Layer, ...]
    outfit: Layer
    localstack_cache: Path
    """Where to keep what LocalStack works out on its first start."""

    @property
    def downloaded(self) -> tuple[Layer, ...]:
        return self.base, self.localstack, *self.programs

    @property
    def cold(self) -> tuple[Layer, ...]:
        """Enough to start LocalStack for that first time."""
        return self.base, self.localstack, self.outfit

    def warm(self, home: Tree | None = None) -> Layer:
        """The layer at `localstack_cache`. Building it takes the cloud's home folder."""
        fill = partial(_keep_cache, home or Tree())
        return Layer("LocalStack's cache", self.localstack_cache, layout.LOCALSTACK_CACHE, fill)

    @property
    def layers(self) -> tuple[Layer, ...]:
        return *self.downloaded, self.warm(), self.outfit


class Toolchain:
    def __init__(self, cache: Path, added: Path | None = None) -> None:
        if (platform.system(), platform.machine()) != ("Linux", "x86_64"):
            raise ToolchainError(
                f"planlab's toolchain is for Linux on x86-64, and this is {platform.system()} on"
                f" {platform.machine()}. Run planlab on such a machine, or in such a VM."
            )
        self._folder = cache.absolute() / "layers"
        self._added = Added.read(added) if added else None
        path = self._folder / f"base-{digest(_source('recipes'), _lock('base'))}"
        self.base = Layer("the shell and tools", path, "/", partial(recipes.base, _lock("base")))

    def resolve(self, spec: SandboxSpec) -> SandboxSpec:
        return releases.resolve(spec, self._added.names if self._added else ())

    def select(self, spec: SandboxSpec) -> Selection:
        spec = self.resolve(spec)
        providers = [
            *releases.SMALL_PROVIDERS.items(),
            *(("aws", releases.AWS_PROVIDERS[name]) for name in spec.providers),
        ]
        programs = [self._provider(name, version) for name, version in providers]
        mirror = {
            f"registry.terraform.io/hashicorp/{name}/{version}": layer.mount
            for (name, version), layer in zip(providers, programs, strict=True)
        }
        programs += [self._engine(name) for name in spec.engines]
        if added := self._added:
            path = self._folder / f"added-{added.key}"
            programs.append(
                Layer("the added providers and modules", path, layout.ADDED, added.fill)
            )
            mirror |= {
                address: f"{layout.ADDED}/providers/{address}" for address in added.providers
            }

        localstack = self._localstack(spec.localstack)
        python = self.base.path / "usr/bin/python3"
        key = digest(
            self.base.path.name, _code(""), _source("outfit"), repr((spec.engines, mirror))
        )
        fill = partial(outfit.fill, python, spec.engines, mirror)
        cache_key = digest(localstack.path.name, _code("localstack/"))
        return Selection(
            base=self.base,
            localstack=localstack,
            programs=tuple(programs),
            outfit=Layer("the agent", self._folder / f"outfit-{key}", layout.GUEST, fill),
            localstack_cache=self._folder / f"localstack-cache-{cache_key}",
        )

    def _localstack(self, release: str) -> Layer:
        name, python = f"localstack-{release}", _lock(f"python-{_LOCALSTACK_PYTHONS[release]}")
        path = self._folder / f"{name}-{digest(_source('recipes'), python, _lock(name))}"
        fill = partial(recipes.localstack, python, _LOCKS / f"{name}.txt")
        return Layer(f"LocalStack {releases.LOCALSTACKS[release]}", path, layout.LOCALSTACK, fill)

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


def _keep_cache(home: Tree, root: Path) -> None:
    root.mkdir()
    for name, entry in home.entries.items():
        if name.startswith("cache/") and entry.kind == "file":
            path = root / name.removeprefix("cache/")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(entry.data)
