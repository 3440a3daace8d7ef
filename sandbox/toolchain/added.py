"""The operator's own providers and modules."""

import os
import shutil
import zipfile
from dataclasses import dataclass
from pathlib import Path

from sandbox.errors import ToolchainError
from sandbox.guest.layout import PLATFORM
from sandbox.toolchain.layers import digest


@dataclass(frozen=True)
class Added:
    folder: Path
    providers: dict[str, Path]
    """A folder or a zip for each `host/namespace/type/version`."""
    key: str

    @classmethod
    def read(cls, folder: Path) -> "Added":
        """Both layouts of a Terraform mirror are understood: unpacked, and packed."""
        mirror = folder / "providers"
        providers = {
            str(path.parent.relative_to(mirror)): path
            for path in mirror.glob(f"*/*/*/*/{PLATFORM}")
        }
        for path in mirror.glob(f"*/*/*/terraform-provider-*_*_{PLATFORM}.zip"):
            providers[f"{path.parent.relative_to(mirror)}/{path.name.split('_')[-3]}"] = path
        if not providers and (mirror.exists() or not (folder / "modules").is_dir()):
            raise ToolchainError(
                f"PLANLAB_ADDED names {folder}, but it lacks what planlab looks for: modules/NAME,"
                f" or providers/HOST/NAMESPACE/TYPE/ with VERSION/{PLATFORM}/ or the zip that"
                f" `terraform providers mirror -platform={PLATFORM}` writes."
            )
        walk = os.walk(folder, followlinks=True)  # as the copy does
        files = sorted(filter(Path.is_file, (Path(at, n) for at, _, names in walk for n in names)))
        stamps = (f"{path} {path.stat().st_size} {path.stat().st_mtime_ns}" for path in files)
        return cls(folder, providers, digest(*stamps))

    @property
    def names(self) -> set[str]:
        return {address.split("/")[2] for address in self.providers}

    def fill(self, root: Path) -> None:
        root.mkdir()
        if (self.folder / "modules").is_dir():
            shutil.copytree(self.folder / "modules", root / "modules", ignore=lambda *_: [".git"])
        for address, source in self.providers.items():
            target = root / "providers" / address
            if source.is_dir():
                shutil.copytree(source, target)
            elif zipfile.is_zipfile(source):
                shutil.unpack_archive(source, target)
            else:
                raise ToolchainError(f"{source} is not a zip file. Download it again.")
            for program in target.glob("terraform-provider-*"):
                program.chmod(0o755)
