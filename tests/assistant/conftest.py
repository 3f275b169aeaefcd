import sys

import pytest

from tests.faults import stand_ins
from tests.models.conftest import free_port, mock_server  # noqa: F401 - fixtures


@pytest.fixture
def command(monkeypatch, capsys):
    """Runs `sous` with no starter cookbook, and gives its exit status, stdout and stderr."""
    from assistant.cli import main

    monkeypatch.setenv("SOUS_STARTER_COOKBOOK", "false")

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["sous", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return (stop.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture
def cheap(monkeypatch, tmp_path):
    """An Assistant on the command's home, with stand-in encoders and a cache that no real one shares."""
    monkeypatch.setattr("assistant.equipment.encoders", stand_ins.encoders)
    monkeypatch.setenv("SOUS_CACHE", str(tmp_path / "cache"))
    monkeypatch.chdir(tmp_path)
    with stand_ins.open_home(tmp_path / "home") as sous:
        yield sous
