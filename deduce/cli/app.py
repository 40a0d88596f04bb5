"""The `deduce` program."""

import io
import os
import sys
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperOption

from deduce.core.errors import InputError

COMMANDS = ("explain", "hint", "why", "learn", "play", "grade", "check", "generate", "convert")
INTERRUPTED, PIPE_CLOSED = 130, 141


def load_plugins(paths: list[str] | None) -> None:
    for path in paths or ():
        from deduce import catalogue

        catalogue.load_plugin(Path(path))


def print_version(asked: bool) -> None:
    if asked:
        from deduce import __version__

        print(f"deduce {__version__}")
        raise typer.Exit


PLUGIN: dict[str, Any] = {"metavar": "FILE.py", "help": "Load techniques, rules and genres from a Python file."}


class Command(TyperCommand):
    """Takes --plugin after the command's name as well as before it."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.params.append(
            TyperOption(
                param_decls=["--plugin"],
                multiple=True,
                expose_value=False,
                callback=lambda _context, _option, paths: load_plugins(paths),
                **PLUGIN,
            )
        )


app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False)


@app.callback()
def options(
    plugin: Annotated[list[str] | None, typer.Option(**PLUGIN)] = None,
    version: Annotated[
        bool, typer.Option("--version", callback=print_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Solve pencil puzzles as a skilled person does, and explain every step.

    Example: deduce explain "https://puzz.link/p?kurodoko/7/5/h8j4h68q74h4j8h"
    """
    load_plugins(plugin)


for name in COMMANDS:
    if find_spec(f"deduce.cli.commands.{name}"):
        app.command(name, cls=Command)(import_module(f"deduce.cli.commands.{name}").command)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # Grids are drawn with box characters, whatever the locale.
    try:
        try:
            app(prog_name="deduce")
        finally:
            sys.stdout.flush()
    except InputError as error:
        print(f"deduce: {error}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except BrokenPipeError:
        # Python flushes once more on its way out; give that somewhere to go.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(PIPE_CLOSED)
