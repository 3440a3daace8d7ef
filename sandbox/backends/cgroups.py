"""Limits on memory, CPU and processes for the local backend, on cgroups v1 or v2."""

import contextlib
import os
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

CONTROLLERS = ("cpu", "memory", "pids")
_PERIOD = 100_000


class NoCgroups(Exception):
    """Says why."""


@dataclass(frozen=True)
class Cgroups:
    parents: Mapping[str, Path]
    """For each controller, the group in which ours are made."""

    @classmethod
    def find(cls, root: Path = Path("/sys/fs/cgroup")) -> "Cgroups":
        """The nearest groups, from this process's own upward, in which limits really take hold."""
        own = {
            controller: path.lstrip("/")
            for line in Path("/proc/self/cgroup").read_text().splitlines()
            for _, controllers, path in [line.split(":", 2)]
            for controller in controllers.split(",")
        }
        if all(controller in own for controller in CONTROLLERS):
            nearest = {c: _lineage(root / c, own[c]) for c in CONTROLLERS}
            candidates = [{c: next(filter(Path.is_dir, nearest[c]), root) for c in CONTROLLERS}]
        else:
            candidates = [dict.fromkeys(CONTROLLERS, p) for p in _lineage(root, own.get("", ""))]
        for parents in candidates:
            if (found := cls(parents))._works():
                return found
        own_group = cls(candidates[0])
        if own_group._unified and own_group._step_aside() and own_group._works():
            return own_group
        raise NoCgroups(
            "this user may not create cgroups with the cpu, memory and pids controllers. Run"
            " planlab as root, as a systemd service with `Delegate=yes`, or under"
            " `systemd-run --user --scope`"
        )

    def folders(self, name: str) -> list[Path]:
        return sorted({parent / name for parent in self.parents.values()})

    def create(self, name: str, memory: int, cpus: float, processes: int) -> list[Path]:
        """Gives the files that a process writes 0 to, in order to join."""
        for folder in self.folders(name):
            folder.mkdir()
        quota = round(cpus * _PERIOD)
        if self._unified:
            limits = {"memory.max": memory, "cpu.max": f"{quota} {_PERIOD}"}
            swap = {"memory.swap.max": 0}
        else:
            limits = {"memory.limit_in_bytes": memory, "cpu.cfs_quota_us": quota}
            swap = {"memory.memsw.limit_in_bytes": memory}
        for setting, value in {**limits, **swap, "pids.max": processes}.items():
            path = self.parents[setting.split(".")[0]] / name / setting
            if setting not in swap or path.exists():  # a kernel may be built without swap
                path.write_text(str(value))
        return [folder / "cgroup.procs" for folder in self.folders(name)]

    def kills(self, name: str) -> Path:
        """The file that counts the group's processes which were killed for lack of memory."""
        file = "memory.events" if self._unified else "memory.oom_control"
        return self.parents["memory"] / name / file

    @property
    def _unified(self) -> bool:
        return (self.parents["memory"] / "cgroup.controllers").exists()

    def _step_aside(self) -> bool:
        """A v2 group that was handed to us can limit its children only once we are in one too."""
        group = self.parents["memory"]
        try:
            if not set(CONTROLLERS) <= set((group / "cgroup.controllers").read_text().split()):
                return False
            (group / "planlab-server").mkdir(exist_ok=True)
            for pid in (group / "cgroup.procs").read_text().split():
                with contextlib.suppress(ProcessLookupError):
                    (group / "planlab-server/cgroup.procs").write_text(pid)
        except OSError:
            return False
        return True

    def _works(self) -> bool:
        name = f"planlab-trial-{os.urandom(6).hex()}"
        try:
            if self._unified:
                # Memory goes first: a group with processes of its own refuses it, and is unchanged.
                control = self.parents["memory"] / "cgroup.subtree_control"
                for controller in ("memory", "pids", "cpu"):
                    if controller not in control.read_text().split():
                        control.write_text(f"+{controller}")
            doors = self.create(name, 64 << 20, 1, 8)
            join = ["/bin/sh", "-ec", 'for door; do echo 0 >"$door"; done', "-", *map(str, doors)]
            return subprocess.run(join, capture_output=True).returncode == 0
        except OSError:
            return False
        finally:
            for folder in self.folders(name):
                with contextlib.suppress(OSError):
                    folder.rmdir()


def _lineage(root: Path, path: str) -> list[Path]:
    return [root / ancestor for ancestor in (Path(path), *Path(path).parents)]
