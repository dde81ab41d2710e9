"""Runs many tasks: in local processes, or on a Dask cluster."""

import logging
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent import futures
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from corsimtools.base.errors import CorsimError, logger, remark
from corsimtools.base.files.config import convert, read_yaml
from corsimtools.base.machine import ONE_BLAS_THREAD, cores
from corsimtools.base.progress import progress

Result = TypeVar("Result")


@dataclass(frozen=True)
class Executor:
    """Where tasks run. Their results do not depend on it."""

    jobs: int | None = None  # local processes; by default one for each core
    scheduler: str | None = None  # a Dask scheduler's address

    @classmethod
    def from_params(cls, path: str) -> "Executor":
        """From the `jobs` and `scheduler` lines of a YAML file. As flags, a change to them would rerun DVC stages."""
        params = {name: value for name, value in read_yaml(path).items() if value not in ("", "null", "~")}
        jobs = convert(params.get("jobs", 0), int, f"{path}: jobs")
        return cls(max(0, jobs) or None, convert(params.get("scheduler", ""), str, f"{path}: scheduler") or None)

    def run(
        self, function: Callable[..., Result], tasks: Sequence[tuple[Any, ...]], label: str = "training"
    ) -> Iterator[tuple[int, Result]]:
        """Call the function with each tuple of arguments. Yields each task's index and result as it finishes."""
        workers = min(self.jobs or cores(), len(tasks))
        with progress(label, len(tasks), "tasks") as advance:
            if not tasks or (workers == 1 and not self.scheduler):
                for index, task in enumerate(tasks):
                    yield index, function(*task)
                    advance(1)
                return
            with _cluster(self.scheduler) if self.scheduler else _processes(workers) as pool:
                waiting = {pool.submit(_remarking, function, task): index for index, task in enumerate(tasks)}
                for future in futures.as_completed(waiting):
                    result, remarks = future.result()
                    for message in remarks:
                        remark(message)
                    yield waiting.pop(future), result
                    advance(1)

    def map(
        self, function: Callable[..., Result], tasks: Sequence[tuple[Any, ...]], label: str = "training"
    ) -> list[Result]:
        """Every result, in the order of the tasks."""
        results = dict(self.run(function, tasks, label))
        return [results[index] for index in range(len(tasks))]


def _remarking(function: Callable[..., Result], task: tuple[Any, ...]) -> tuple[Result, list[str]]:
    """Run a task in a worker, and keep its remarks for the caller to make."""
    remarks: list[str] = []
    thread = threading.get_ident()

    def keep(record: logging.LogRecord) -> bool:
        if record.thread == thread:
            remarks.append(record.getMessage())
        return record.thread != thread

    logger.setLevel(logging.INFO)
    logger.addFilter(keep)
    try:
        return function(*task), remarks
    finally:
        logger.removeFilter(keep)


@contextmanager
def _processes(workers: int) -> Iterator[futures.Executor]:
    import loky

    pool = loky.ProcessPoolExecutor(workers, initializer=_follow_parent, initargs=(os.getpid(),), env=ONE_BLAS_THREAD)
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
            time.sleep(0.5)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _cluster(address: str) -> Iterator[futures.Executor]:
    try:
        import distributed
    except ImportError as error:
        raise CorsimError('--scheduler needs Dask: run pip install ".[dask]" in a clone of corsimtools') from error
    try:
        client = distributed.Client(address, timeout=15, set_as_default=False)
    except (OSError, ValueError) as error:
        raise CorsimError(f"no Dask scheduler answers at {address}; start one, or leave out --scheduler") from error
    with client:
        if not client.nthreads():
            remark(f"waiting for workers to join {address}")
        try:
            yield client.get_executor(pure=False)
        except (distributed.KilledWorker, futures.CancelledError) as error:
            raise CorsimError(f"the cluster at {address} lost a task ({error}); check its workers' memory") from error
