"""The cores and memory that this process may use."""

import os
import resource
from pathlib import Path

from corsimtools.base.errors import CorsimError

_CGROUP_LIMIT = Path("/sys/fs/cgroup/memory.max")
_SMALL_JOB = 1 << 27


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def free_memory() -> int:
    """Bytes left under the machine's memory, a container's limit and `ulimit -v`."""
    import psutil

    used = psutil.Process().memory_info()
    free = [psutil.virtual_memory().available]
    if (cap := resource.getrlimit(resource.RLIMIT_AS)[0]) != resource.RLIM_INFINITY:
        free.append(cap - used.vms)
    if _CGROUP_LIMIT.exists() and (limit := _CGROUP_LIMIT.read_text().strip()).isdigit():
        free.append(int(limit) - used.rss)
    return max(0, min(free))


def require_memory(needed: float, job: str, advice: str) -> None:
    """Refuse a job that cannot fit, before it starts."""
    if needed > _SMALL_JOB and needed > (free := free_memory()):
        raise CorsimError(f"{job} needs about {needed / 1e9:.1f} GB of memory, and {free / 1e9:.1f} is free; {advice}")
