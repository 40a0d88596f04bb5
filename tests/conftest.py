import pytest
from typer.testing import CliRunner

from deduce.cli.app import app
from deduce.core.collector import collect_seldom

collect_seldom()


@pytest.fixture
def run():
    """The `deduce` command, in this process."""
    return lambda *arguments, input=None: CliRunner().invoke(app, list(arguments), input=input)
