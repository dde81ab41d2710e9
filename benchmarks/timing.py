"""CPU time, wall time and peak memory of whole processes."""

import json
import os
import subprocess
import sys
from statistics import median
from typing import NamedTuple

# A small parent, since a child's peak memory starts from its parent's.
_LAUNCHER = """
import json, os, resource, sys, time
start = time.perf_counter()
status = os.spawnvp(os.P_WAIT, "bash", ["bash", "-o", "pipefail", "-c", "{ " + sys.argv[1] + "; } >/dev/null"])
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(json.dumps([used.ru_utime + used.ru_stime, time.perf_counter() - start, used.ru_maxrss / 1024]))
sys.exit(status)
"""
_UNSET = ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE", "PYTHONDONTWRITEBYTECODE")
_LONG = 15  # seconds; a longer job is run once


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float  # of the largest process

    def __str__(self) -> str:
        return f"{self.cpu:.3g} s, {self.megabytes:,.0f} MB"


def measure(command: str, folder, repeats: int = 3) -> Cost:
    """Medians over some runs, with BLAS on one thread for everyone."""
    env = {name: value for name, value in os.environ.items() if name not in _UNSET} | {"OPENBLAS_NUM_THREADS": "1"}
    costs = []
    while len(costs) < repeats and not (costs and costs[0][0] > _LONG):
        done = subprocess.run(
            [sys.executable, "-S", "-c", _LAUNCHER, command], cwd=folder, env=env, capture_output=True, text=True
        )
        if done.returncode:
            raise SystemExit(f"{command}\n{done.stderr[-2000:]}")
        costs.append(json.loads(done.stdout))
    return Cost(*map(median, zip(*costs, strict=True)))
