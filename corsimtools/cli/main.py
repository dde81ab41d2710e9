"""The entry points. Only the command that is called gets loaded, and errors become exits here alone."""

import gc
import importlib.util
import logging
import os
import signal
import sys
import traceback
from functools import partial
from typing import NoReturn

import typer

from corsimtools import __version__
from corsimtools.base.errors import CorsimError, logger
from corsimtools.base.machine import ONE_BLAS_THREAD
from corsimtools.base.progress import show_progress
from corsimtools.cli.commands import COMMANDS, OWN_NAMES
from corsimtools.cli.groups import as_command
from corsimtools.cli.output import end_failed_stream


def _app(names: tuple[str, ...], grouped: bool) -> typer.Typer:
    settings = {"help_option_names": ["-h", "--help"], "max_content_width": 110}
    app = typer.Typer(
        rich_markup_mode=None, pretty_exceptions_enable=False, no_args_is_help=grouped, context_settings=settings
    )
    for name in names:
        if not importlib.util.find_spec(f"corsimtools.cli.{name}"):  # not written yet
            continue
        command = getattr(importlib.import_module(f"corsimtools.cli.{name}"), name)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name, context_settings=settings)(as_command(command))
    if grouped:
        app.callback()(_corsim)
    return app


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"corsimtools {__version__}")
        raise typer.Exit


def _corsim(
    version: bool = typer.Option(False, "--version", is_eager=True, callback=_show_version, help="Show it."),
) -> None:
    """How alike are these corpora, and how far can you trust embeddings trained on them?

    \b
    Examples:
      corsim audit news.txt
      chunk news.txt wiki.txt | featurize | rho
    """


def run(name: str | None = None) -> None:
    """Run one of the eight commands under its own name, or else `corsim`."""
    called = name or next((word for word in sys.argv[1:2] if word in COMMANDS), None)
    program = name or " ".join(filter(None, ["corsim", called]))
    _set_up(program)
    try:
        _app((called,) if called else COMMANDS, grouped=not name)(_arguments(sys.argv[1:]), prog_name=name or "corsim")
    except CorsimError as error:
        _fail(program, str(error))
    except MemoryError:
        _fail(program, "out of memory; try less text, a higher --min-count, a lower --dim or fewer --jobs")
    except OSError as error:
        _fail(program, f"{error.filename or 'a temporary file'}: {error.strerror or error}")
    except _Stopped as stop:
        _fail(program, "interrupted", 128 + stop.args[0])
    except SystemExit as stop:
        if stop.code:
            end_failed_stream(f"{program} was given wrong options")
        sys.exit(0 if isinstance(stop.__context__, BrokenPipeError) else stop.code)  # `| head` is no failure
    except Exception:
        traceback.print_exc()
        _fail(program, "this is a fault in corsimtools; please report it with the lines above")


def _arguments(given: list[str]) -> list[str]:
    """`@FILE` stands for the arguments in FILE, one a line, unquoted. A line that starts with `# ` is a comment."""
    arguments = []
    for argument in given:
        if argument.startswith("@") and not os.path.exists(argument) and os.path.isfile(argument[1:]):
            with open(argument[1:], encoding="utf-8-sig", errors="surrogateescape") as file:
                lines = [line.rstrip("\n") for line in file if line.strip() and not line.startswith("# ")]
            if not lines:
                raise CorsimError(f"{argument[1:]}: is empty; put one argument on each line")
            arguments += lines
        else:
            arguments.append(argument)
    return arguments


class _Stopped(BaseException):
    """A signal to stop. As an exception, it lets half-written files be removed."""


def _set_up(program: str) -> None:
    def stop(number: int, frame: object) -> None:
        raise _Stopped(number)

    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, stop)
    os.environ.update(ONE_BLAS_THREAD)
    gc.set_threshold(200_000, 50, 50)  # imports and vocabularies make many objects, and hardly any garbage
    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("\r\033[K" * sys.stderr.isatty() + f"{program}: %(message)s"))
    said: dict[str, logging.LogRecord] = {}
    handler.addFilter(lambda record: said.setdefault(record.getMessage(), record) is record)  # each remark once
    logger.addHandler(handler)
    logger.setLevel(logging.INFO)
    logger.propagate = False
    show_progress.set(sys.stderr.isatty())


def _fail(program: str, message: str, status: int = 1) -> NoReturn:
    logger.error(f"error: {message}")
    end_failed_stream(f"{program}: {message}")
    sys.exit(status)


corsim = run
chunk, featurize, rho, homogeneity, train, overlap, wordsim, correlate = (partial(run, name) for name in OWN_NAMES)
