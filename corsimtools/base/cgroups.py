"""The limits that a container or a job scheduler sets through Linux's control groups, version 1 or 2."""

import math
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

MEMBERSHIP = Path("/proc/self/cgroup")
MOUNT = Path("/sys/fs/cgroup")

# For versions 2 and 1: the limit's file, and the lines of memory.stat for what cannot be given back, as caches can.
_MEMORY_FILES = {"memory.max": ("anon", "shmem"), "memory.limit_in_bytes": ("total_rss", "total_shmem")}
_NO_LIMIT = (OSError, ValueError)  # a missing file, or the word `max`


def cpu_limits() -> Iterator[int]:
    """Each quota of CPU time, in cores, rounded up."""
    for group in _groups("cpu"):
        for files in (["cpu.max"], ["cpu.cfs_quota_us", "cpu.cfs_period_us"]):
            with suppress(*_NO_LIMIT):
                quota, period = map(int, " ".join((group / file).read_text() for file in files).split())
                if quota > 0:
                    yield math.ceil(quota / period)


def memory_left() -> Iterator[int]:
    """The bytes left under each limit on memory, which all the group's processes share."""
    for group in _groups("memory"):
        for file, held in _MEMORY_FILES.items():
            with suppress(*_NO_LIMIT):
                limit = int((group / file).read_text())
                usage = dict(map(str.split, (group / "memory.stat").read_text().splitlines()))
                yield limit - sum(int(usage.get(name, 0)) for name in held)


def _groups(controller: str) -> Iterator[Path]:
    """The folders of this process's group and of those above it. A container may see only the top one."""
    lines = []
    with suppress(OSError):
        lines = MEMBERSHIP.read_text().splitlines()
    for line in lines:
        _, controllers, path = line.split(":", 2)
        if not controllers or controller in controllers.split(","):
            top, own = MOUNT / controller if controllers else MOUNT, Path(path.lstrip("/"))
            yield from (top / group for group in (own, *own.parents))
