"""The entry points. Only the command that is called gets loaded, and errors become exits here alone."""

import atexit
import gc
import importlib
import logging
import os
import sys
import traceback
from functools import partial
from typing import Any, NoReturn

import typer
from typer.core import TyperGroup

from corsimtools import __version__
from corsimtools.base.errors import CorsimError, logger
from corsimtools.base.machine import ONE_BLAS_THREAD
from corsimtools.base.progress import show_progress
from corsimtools.cli.commands import BY_QUESTION, COMMANDS, OWN_NAMES
from corsimtools.cli.groups import as_command
from corsimtools.cli.memory import guard_imports, is_lack_of_memory, is_nearly_full, out_of_memory
from corsimtools.cli.output import end_failed_stream, replace_closed_streams
from corsimtools.cli.signals import INTERRUPTED, Stopped, stop_on_signals

_WIDTH = 110  # columns of help, at most


class _ByQuestion(TyperGroup):
    """Lists the commands under the question that each answers."""

    def format_commands(self, context: Any, formatter: Any) -> None:
        column = max(map(len, COMMANDS))
        for question, names in BY_QUESTION.items():
            commands = [(name, self.commands[name]) for name in names if name in self.commands]
            formatter.write(f"\n{question}\n")
            with formatter.indentation():
                formatter.write_dl(
                    [(name.ljust(column), command.get_short_help_str(_WIDTH)) for name, command in commands]
                )


def _app(names: tuple[str, ...], grouped: bool) -> typer.Typer:
    settings = {"help_option_names": ["-h", "--help"], "max_content_width": _WIDTH}
    app = typer.Typer(
        cls=_ByQuestion,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        no_args_is_help=grouped,
        context_settings=settings,
    )
    for name in names:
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
    except Exception as error:
        _fail(program, _explained(error))
    except Stopped as stop:
        _fail(program, INTERRUPTED, stop.exit_status)
    except SystemExit as stop:
        if stop.code:
            end_failed_stream(f"{program} was given wrong options")
        sys.exit(0 if isinstance(stop.__context__, BrokenPipeError) else stop.code)  # `| head` is no failure


def _explained(error: Exception) -> str:
    """The cause of a failure, in one line. Only a fault of our own gets a traceback."""
    if is_lack_of_memory(error):
        return out_of_memory()
    if isinstance(error, CorsimError):
        return str(error)
    if isinstance(error, OSError):
        return ": ".join(str(part) for part in (error.filename, error.strerror or error) if part)
    if is_nearly_full():
        return out_of_memory()
    traceback.print_exc()
    return "this is a fault in corsimtools; please report it with the lines above"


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


def _set_up(program: str) -> None:
    replace_closed_streams()
    _show_remarks(program)
    show_progress.set(sys.stderr.isatty())
    stop_on_signals()
    atexit.register(gc.freeze)  # or Python would search every module for garbage as it exits
    guard_imports()
    os.environ.update(ONE_BLAS_THREAD)
    gc.set_threshold(200_000, 50, 50)  # imports and vocabularies make many objects, and hardly any garbage


def _show_remarks(program: str) -> None:
    """On standard error, each one once."""
    erase_progress = "\r\033[K" if sys.stderr.isatty() else ""
    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter(f"{erase_progress}{program}: %(message)s"))
    said: dict[str, logging.LogRecord] = {}
    handler.addFilter(lambda record: said.setdefault(record.getMessage(), record) is record)
    logger.addHandler(handler)
    logger.setLevel(logging.INFO)
    logger.propagate = False


def _fail(program: str, message: str, status: int = 1) -> NoReturn:
    logger.error(f"error: {message}")
    end_failed_stream(f"{program}: {message}")
    sys.exit(status)


corsim = run
chunk, featurize, rho, homogeneity, train, overlap, wordsim, correlate = (partial(run, name) for name in OWN_NAMES)
