"""The `deduce` program."""

import sys
from importlib import import_module
from importlib.util import find_spec

import typer

from deduce.core.errors import InputError

COMMANDS = ("explain", "hint", "why", "learn", "play", "grade", "check", "generate", "convert")

app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False)


@app.callback()
def options() -> None:
    """Solve pencil puzzles as a skilled person does, and explain every step."""


for name in COMMANDS:
    if find_spec(f"deduce.cli.commands.{name}"):
        app.command(name)(import_module(f"deduce.cli.commands.{name}").command)


def main() -> None:
    try:
        app(prog_name="deduce")
    except InputError as error:
        print(f"deduce: {error}", file=sys.stderr)
        sys.exit(2)
