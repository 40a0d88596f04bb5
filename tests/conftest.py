import pytest
from typer.testing import CliRunner

from deduce.cli.app import app


@pytest.fixture
def run():
    """The `deduce` command, in this process."""
    return lambda *arguments, input=None: CliRunner().invoke(app, list(arguments), input=input)
