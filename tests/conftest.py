import sys
from importlib.util import find_spec

import pytest

import spacy_mg
from spacy_mg.cli import main


def pytest_runtest_setup(item):
    if item.get_closest_marker("torch") and not find_spec("torch"):
        pytest.skip("needs torch")


@pytest.fixture(scope="session")
def fr():
    return spacy_mg.load("fr_mg_detector")


@pytest.fixture
def cli(monkeypatch, capfd):
    """Runs `spacy-mg` in this process. Returns its exit status, stdout and stderr."""

    def run(*args):
        monkeypatch.setattr(sys, "argv", ["spacy-mg", *map(str, args)])
        with pytest.raises(SystemExit) as stop:
            main()
        return (stop.value.code or 0, *capfd.readouterr())

    return run
