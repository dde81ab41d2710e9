"""The cores and memory that this process may use."""

import os
import resource
from contextlib import suppress

from corsimtools.base.errors import CorsimError

# We run our own threads and processes. BLAS's would crowd them, and spin while a pipe waits.
ONE_BLAS_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1")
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
    with suppress(OSError, ValueError), open("/sys/fs/cgroup/memory.max") as limit:
        free.append(int(limit.read()) - used.rss)
    return max(0, min(free))


def require_memory(needed: float, job: str, advice: str) -> None:
    """Refuse a job that cannot fit, before it starts."""
    if needed > _SMALL_JOB and needed > (free := free_memory()):
        raise CorsimError(f"{job} needs about {needed / 1e9:.1f} GB of memory, and {free / 1e9:.1f} is free; {advice}")
