import pytest

from tests.faults import stand_ins
from tests.models.conftest import free_port, mock_server  # noqa: F401 - fixtures


@pytest.fixture(autouse=True)
def cheap_encoders(monkeypatch):
    monkeypatch.setattr("assistant.equipment.encoders", stand_ins.encoders)


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"
