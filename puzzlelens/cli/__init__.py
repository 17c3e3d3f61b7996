"""The command line: a thin layer over the library. A command's module is imported only when it is wanted."""

from __future__ import annotations

import atexit
import gc
import importlib
import os
import sys
from contextlib import suppress
from typing import NoReturn

import click

from puzzlelens.cli.console import Exit, complain
from puzzlelens.cli.streams import prepare_streams
from puzzlelens.faults import describe_fault, wants_tracebacks
from puzzlelens.workers import ONE_THREAD
from puzzlelens_solver.errors import InputError, PuzzlelensError, UsageError

# The summaries are kept here so that `--help` imports no command.
COMMANDS = {
    "solve": "Read and solve every puzzle in pictures, PDFs and puzzle files.",
    "read": "Transcribe or convert puzzles, with no spoilers.",
    "hint": "Give the next step, and check the player's entries.",
    "verify": "List every difference between print and a transcription.",
    "proof": "Check a book: solutions, keys, repeats, grades and numbers.",
    "digitise": "Read folders and books into a collection; resumable.",
    "export": "Write a collection in another format.",
    "generate": "Make new puzzles that have one solution.",
    "serve": "Serve the web page, or review a collection in it.",
}

# These apply to the command and its workers, never to a program that imports the library.
_LIBRARY_SETTINGS = ONE_THREAD | {"OPENCV_LOG_LEVEL": "OFF"}
# At Python's usual 700, the collector runs some hundred times during the imports alone, and finds nothing.
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = {"digitize": "digitise"}.get(cmd_name, cmd_name)
        if name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{name}").command
        command.name = name
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:  # Left to click, it would exit with 1, which here means that a puzzle needs a look.
            return Exit.CLOSED_PIPE

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))


@click.group("puzzlelens", cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="puzzlelens")
def group() -> None:
    """Read Sudoku, Calcudoku and their kin from photos, screenshots and PDFs, and solve them.

    \b
    puzzlelens solve page.jpg --overlay answer.png
    """


def run(arguments: list[str] | None = None) -> int:
    """Run a command and give its exit code. This is the one place where errors become messages and codes."""
    try:
        code: int | None = group.main(arguments, "puzzlelens", standalone_mode=False)
        sys.stdout.flush()
        return code or Exit.OK
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except click.Abort:
        return Exit.INTERRUPTED
    except BrokenPipeError:
        return Exit.CLOSED_PIPE
    except PuzzlelensError as error:
        complain(str(error))
        if isinstance(error, UsageError):
            return Exit.USAGE
        return Exit.UNREADABLE if isinstance(error, InputError) else Exit.LOOK
    except Exception as error:
        if wants_tracebacks():
            raise
        complain(f"The command stopped: {describe_fault(error)}.")
        return Exit.UNREADABLE


def main() -> NoReturn:
    for name, value in _LIBRARY_SETTINGS.items():
        os.environ.setdefault(name, value)
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    prepare_streams()
    code: int | None = None
    # This runs after the threads and the libraries' own handlers. Taking the modules apart would add 10 ms for nothing.
    atexit.register(lambda: None if code is None else os._exit(code))
    code = run()
    with suppress(OSError):  # Already reported.
        sys.stdout.flush()
    sys.exit(code)
