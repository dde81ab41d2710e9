"""Pools of workers: local processes, or a Dask cluster."""

import os
import signal
import threading
import time
import warnings
from collections.abc import Iterator
from concurrent import futures
from contextlib import contextmanager

from corsimtools.base.errors import CorsimError, remark
from corsimtools.base.machine import ONE_BLAS_THREAD

_WATCH_SECONDS = 0.5  # between a worker's checks that its parent is alive
_CONNECT_SECONDS = 15
# Jobs differ so much in size that loky would take a large one for a leak, and restart its worker with a warning.
_WORKERS_ENV = ONE_BLAS_THREAD | {"LOKY_MAX_MEMORY_LEAK_SIZE": "1e15"}


@contextmanager
def local_pool(workers: int) -> Iterator[futures.Executor]:
    import loky

    pool = loky.ProcessPoolExecutor(workers, initializer=_follow_parent, initargs=(os.getpid(),), env=_WORKERS_ENV)
    try:
        yield pool
    except futures.BrokenExecutor as error:
        raise CorsimError("a worker process was killed, perhaps for lack of memory; try fewer --jobs") from error
    finally:
        pool.shutdown(kill_workers=True)


def _follow_parent(parent: int) -> None:
    """Leave Ctrl-C to the parent, and end when it does, even if it is killed."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(_WATCH_SECONDS)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def cluster_pool(address: str) -> Iterator[futures.Executor]:
    try:
        import distributed
    except ImportError as error:
        raise CorsimError('--scheduler needs Dask: run pip install ".[dask]" in a clone of corsimtools') from error
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise CorsimError(f"no Dask scheduler answers at {address}; start one, or leave out --scheduler") from error
    with client, warnings.catch_warnings():
        # Each job carries its own text. Text that was left with a worker would be lost if the worker died.
        warnings.filterwarnings("ignore", "Sending large graph")
        if not client.nthreads():
            remark(f"waiting for workers to join {address}")
        try:
            yield client.get_executor(pure=False)
        except (distributed.KilledWorker, futures.CancelledError) as error:
            raise CorsimError(f"the cluster at {address} lost a task ({error}); check its workers' memory") from error
