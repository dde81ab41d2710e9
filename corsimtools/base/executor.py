"""Runs many jobs: in this process, in local workers, or on a Dask cluster."""

import logging
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent import futures
from dataclasses import dataclass
from functools import partial
from queue import SimpleQueue
from typing import Any, Generic, TypeVar

from corsimtools.base.errors import logger, remark
from corsimtools.base.files.config import convert, read_yaml
from corsimtools.base.machine import cores
from corsimtools.base.pools import cluster_pool, local_pool
from corsimtools.base.progress import progress

Result = TypeVar("Result")


class Job(Generic[Result]):
    """A call for an executor to make. An argument that is itself a job stands for that job's result."""

    result: Result  # once it is done

    def __init__(self, function: Callable[..., Result], *arguments: Any) -> None:
        self._function, self._arguments = function, arguments

    def is_ready(self) -> bool:
        return all(hasattr(each, "result") for each in self._arguments if isinstance(each, Job))

    def bound(self) -> Callable[[], Result]:
        """The function with its arguments, to be called here or sent to a worker."""
        arguments = [each.result if isinstance(each, Job) else each for each in self._arguments]
        return partial(self._function, *arguments)


@dataclass(frozen=True)
class Executor:
    """Where jobs run. Their results do not depend on it."""

    jobs: int | None = None  # local processes; by default one for each core
    scheduler: str | None = None  # a Dask scheduler's address

    @classmethod
    def from_params(cls, path: str) -> "Executor":
        """From the `jobs` and `scheduler` lines of a YAML file. As flags, a change to them would rerun DVC stages."""
        params = {name: value for name, value in read_yaml(path).items() if value not in ("", "null", "~")}
        jobs = convert(params.get("jobs", 0), int, f"{path}: jobs")
        scheduler = convert(params.get("scheduler", ""), str, f"{path}: scheduler")
        return cls(jobs if jobs > 0 else None, scheduler or None)

    def cores_for_each(self, jobs: int) -> int:
        """Jobs that run side by side share this machine's cores. A cluster's worker has one."""
        if self.scheduler or not jobs:
            return 1
        return max(1, cores() // min(self.jobs or cores(), jobs))

    def run(self, jobs: Sequence[Job[Any]], label: str = "training") -> Iterator[Job[Any]]:
        """Start the jobs in their order, and yield each when it has its result. List a job after those it needs."""
        workers = min(self.jobs or cores(), len(jobs))
        with progress(label, len(jobs), "tasks") as advance:
            if not jobs or (workers == 1 and not self.scheduler):
                for job in jobs:
                    job.result = job.bound()()
                    yield job
                    advance(1)
                return
            with cluster_pool(self.scheduler) if self.scheduler else local_pool(workers) as pool:
                for job in _run_in(pool, jobs):
                    yield job
                    advance(1)

    def finish(self, jobs: Sequence[Job[Any]], label: str = "training") -> None:
        """Give every job its result."""
        for _ in self.run(jobs, label):
            pass

    def map(
        self, function: Callable[..., Result], tasks: Sequence[tuple[Any, ...]], label: str = "training"
    ) -> list[Result]:
        """The function's result for each tuple of arguments, in their order."""
        jobs = [Job(function, *arguments) for arguments in tasks]
        self.finish(jobs, label)
        return [job.result for job in jobs]


def _run_in(pool: futures.Executor, jobs: Sequence[Job[Any]]) -> Iterator[Job[Any]]:
    waiting, running = list(jobs), {}
    finished: SimpleQueue[futures.Future[Any]] = SimpleQueue()
    for _ in jobs:
        for job in filter(Job.is_ready, waiting):
            future = pool.submit(_keeping_remarks, job.bound())
            future.add_done_callback(finished.put)
            running[future] = job
        waiting = [job for job in waiting if not job.is_ready()]
        future = finished.get()
        job = running.pop(future)
        job.result, remarks = future.result()
        for message in remarks:
            remark(message)
        yield job


def _keeping_remarks(call: Callable[[], Result]) -> tuple[Result, list[str]]:
    """Make a call in a worker, and keep its remarks for the parent to make. A Dask worker may have other threads."""
    remarks: list[str] = []
    thread = threading.get_ident()

    def keep(record: logging.LogRecord) -> bool:
        if record.thread == thread:
            remarks.append(record.getMessage())
        return record.thread != thread

    logger.setLevel(logging.INFO)
    logger.addFilter(keep)
    try:
        return call(), remarks
    finally:
        logger.removeFilter(keep)
