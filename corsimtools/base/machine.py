"""The cores and memory that this process may use."""

import os
import resource
from contextlib import suppress

from corsimtools.base import cgroups
from corsimtools.base.errors import CorsimError

# We run our own threads and processes. BLAS's would crowd them, and spin while a pipe waits.
ONE_BLAS_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1")
_SMALL_JOB = 1 << 25  # bytes; a job that needs less is not worth the time that asking takes


def cores() -> int:
    """Those that the process may run on, or fewer under a container's quota."""
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min([allowed, *cgroups.cpu_limits()])


def address_limit() -> int | None:
    """What `ulimit -v` allows, in bytes."""
    limit = resource.getrlimit(resource.RLIMIT_AS)[0]
    return None if limit == resource.RLIM_INFINITY else limit


def free_addresses() -> float:
    """Bytes left under `ulimit -v`, which counts libraries and mapped files too."""
    if (limit := address_limit()) is None:
        return float("inf")
    import psutil

    return limit - psutil.Process().memory_info().vms


def free_memory() -> int:
    """Bytes left under the machine's memory, a container's limit and `ulimit -v`."""
    import psutil

    return max(0, int(min(psutil.virtual_memory().available, free_addresses(), *cgroups.memory_left())))


def kills_for_memory() -> int:
    """How many processes Linux has killed so far for lack of memory, the machine's or a container's."""
    with suppress(OSError), open("/proc/vmstat") as counters:
        return int(dict(map(str.split, counters)).get("oom_kill", 0))
    return 0


def require_memory(needed: float, job: str, advice: str) -> None:
    """Refuse a job that cannot fit, before it starts."""
    if needed > _SMALL_JOB and needed > (free := free_memory()):
        raise CorsimError(f"{job} needs about {needed / 1e9:.2f} GB of memory, and {free / 1e9:.2f} is free; {advice}")
