"""Ends a command soon after Ctrl-C or a signal to stop, whatever it is doing.

Python runs a signal's handler only between calls into compiled code, and some calls hold up all other threads. So a
second, idle process watches this one. It also gives the cause when the system kills this one for lack of memory.
"""

import atexit
import os
import select
import signal
from contextlib import suppress

from corsimtools.base.errors import logger
from corsimtools.base.machine import kills_for_memory
from corsimtools.cli.memory import out_of_memory

INTERRUPTED = "interrupted"
_STOPS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
_GRACE = 1.2  # seconds that the command gets to end by itself


class Stopped(BaseException):
    """A signal to stop. As an exception, it lets half-written files be removed."""

    @property
    def exit_status(self) -> int:
        """As shells report a signal."""
        return 128 + self.args[0]


def stop_on_signals() -> None:
    with suppress(OSError):  # no more processes are allowed
        _start_watcher()
    for number in _STOPS:
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _stop)


def _stop(number: int, frame: object) -> None:
    _ignore_signals()  # a second Ctrl-C would interrupt the tidying up
    raise Stopped(number)


def _ignore_signals() -> None:
    for number in _STOPS:
        signal.signal(number, signal.SIG_IGN)


def _start_watcher() -> None:
    """Python writes each signal's number to the pipe as it arrives. The pipe closes when the command ends."""
    command, (received, sent) = os.getpid(), os.pipe()
    if not (watcher := os.fork()):
        try:
            _ignore_signals()
            for descriptor in (0, 1, sent):
                os.close(descriptor)
            _watch(command, received)
        finally:
            os._exit(0)
    os.close(received)
    os.set_blocking(sent, False)
    signal.set_wakeup_fd(sent, warn_on_full_buffer=False)
    atexit.register(_dismiss, watcher)


def _dismiss(watcher: int) -> None:
    signal.set_wakeup_fd(-1)
    with suppress(OSError):
        os.kill(watcher, signal.SIGKILL)
        os.waitpid(watcher, 0)


def _watch(command: int, received: int) -> None:
    earlier_kills = kills_for_memory()
    while number := os.read(received, 1):
        if number[0] in _STOPS and not _closes_soon(received):
            _end_by_force(command)
            return
    if kills_for_memory() > earlier_kills:
        logger.error(f"error: {out_of_memory()}")


def _closes_soon(pipe: int) -> bool:
    poll = select.poll()
    poll.register(pipe, select.POLLHUP)
    return bool(poll.poll(1000 * _GRACE))


def _end_by_force(command: int) -> None:
    logger.error(f"error: {INTERRUPTED}")
    try:
        import psutil

        for path in {file.path for file in psutil.Process(command).open_files()}:
            name = os.path.basename(path)
            if name.startswith(".") and name.endswith(".partial"):
                os.unlink(path)
    finally:
        os.kill(command, signal.SIGKILL)
