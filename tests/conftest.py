import os
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from mwumark.cli.main import cli

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def shared():
    """Real corpora, which are other people's work and so lie outside the repository."""
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the real corpora are not in ../shared/data")
    return folder


@pytest.fixture(scope="session")
def sample():
    return ROOT / "samples" / "pumps.sgml"


@pytest.fixture(scope="session")
def run():
    """Runs the command line. A traceback fails the test."""

    def invoke(*arguments, input=None):
        return CliRunner().invoke(cli, list(map(str, arguments)), input, catch_exceptions=False)

    return invoke


@pytest.fixture(scope="session")
def program():
    """The path of an outside program that serves as a judge."""

    def find(name):
        return shutil.which(name) or pytest.skip(f"{name} is not installed")

    return find


def pytest_sessionfinish(session):
    """Where every judge is meant to be present, a skipped test is a failure."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("MWUMARK_NO_SKIPS") and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
