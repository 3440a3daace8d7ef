"""What an operator can choose about the server."""

import os
from datetime import timedelta
from pathlib import Path
from typing import Annotated

from platformdirs import user_data_path
from pydantic import BaseModel, BeforeValidator, ByteSize, Field

from labs import durations


def _sandboxes_that_fit() -> int:
    """A sandbox at work takes about 550 MiB, and 1 GiB is left for everything else."""
    mebibytes = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // 1024**2
    return max(2, (mebibytes - 1024) // 550)


Duration = Annotated[timedelta, Field(gt=timedelta(0)), BeforeValidator(durations.seconds)]


class ServerOptions(BaseModel):
    host: str = Field(
        "127.0.0.1",
        description="The address to listen on. Any but a loopback address opens the server to"
        " others, and needs a backend that enforces its limits.",
    )
    port: int = Field(
        8000, ge=0, le=65535, description="The port to listen on; 0 picks a free one."
    )
    public_host: str = Field(
        "",
        description="The names under which visitors reach the server, separated by commas, such as"
        " labs.example.org. IP addresses and localhost always work; other names are refused.",
    )
    data: Path = Field(
        default_factory=lambda: user_data_path("planlab"),
        description="The folder for attempts, students' files and the installation's secret.",
    )
    practice: bool = Field(
        True,
        description="Whether anyone may start a lesson. If not, only staff may, and a class's"
        " students through their assignments.",
    )
    idle_ttl: Duration = Field(
        timedelta(minutes=45),
        description="How long a sandbox outlives its student's last activity, unless the lesson"
        " sets its own idle_ttl.",
    )
    max_ttl: Duration = Field(
        timedelta(hours=4), description="How long a sandbox may live, however busy its student is."
    )
    keep_attempts: Duration = Field(
        timedelta(days=30),
        le=timedelta(days=36_500),
        description="How long a practice attempt's files and progress are kept after its sandbox"
        " has ended.",
    )
    max_sandboxes: int = Field(
        default_factory=_sandboxes_that_fit,
        ge=1,
        description="How many sandboxes may run at once: by default, as many as fit in the"
        " machine's memory. Further visitors are told to wait.",
    )
    pool: int = Field(
        1,
        ge=0,
        description="How many warm spares to keep in all. They are shared among the lessons by"
        " recent demand.",
    )
    prefetch: bool = Field(
        True,
        description="Whether to download what every lesson needs once the server has started."
        " If not, a lesson's first student waits for that.",
    )
    max_starts: int = Field(
        4, ge=1, description="How many sandboxes may be starting at once. The rest queue in order."
    )
    max_checks: int = Field(
        4, ge=1, description="How many checks may use a probe at once. The rest queue in order."
    )
    max_graders: int = Field(
        default_factory=lambda: max(1, min((os.cpu_count() or 1) // 2, 8)),
        ge=1,
        description="How many submissions are graded at once: by default one for every two cores,"
        " up to 8. One more is kept for what students hand in.",
    )
    keep_jobs: Duration = Field(
        timedelta(days=7),
        le=timedelta(days=36_500),
        description="How long the results of a grading job or a dry run are kept.",
    )
    upload_memory: ByteSize = Field(
        ByteSize(1024**3), description="The most `memory` that an uploaded lesson may ask for."
    )

    @property
    def public_hosts(self) -> frozenset[str]:
        """Each as a browser sends it in `Host`, even if it was given as a URL."""
        given = self.public_host.lower().replace(",", " ").split()
        return frozenset(name.rpartition("://")[2].partition("/")[0] for name in given)
