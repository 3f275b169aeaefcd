import os
import shutil
from dataclasses import replace

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture(autouse=True)
def own_settings(monkeypatch, tmp_path, cache):
    """No test reads or writes the settings, the home or the cache of whoever runs it."""
    for name in [name for name in os.environ if name.startswith("SOUS_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("SOUS_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("SOUS_CACHE", str(cache))


@pytest.fixture(autouse=True)
def only_loopback_is_fetched(monkeypatch):
    from tools.cookbook.formats import fetching

    look_up = fetching._addresses

    def guarded(url):
        assert url.host == "localhost" or url.host.startswith("127."), f"A test tried to fetch {url}."
        return look_up(url)

    monkeypatch.setattr(fetching, "_addresses", guarded)


@pytest.fixture(scope="session")
def small_home(tmp_path_factory, cache):
    from assistant import Assistant
    from tests.support import SMALL_COOKBOOK, starter_file

    home = tmp_path_factory.mktemp("small")
    with Assistant(home=home, cache=cache, starter_cookbook=False) as sous:
        for name in SMALL_COOKBOOK:
            sous.cookbook.add(starter_file(name))
    return home


@pytest.fixture
def open_sous(tmp_path, small_home):
    """Opens Assistants on one home with a small cookbook: real encoders, SQLite and Chroma, and a scripted model."""
    from assistant import Assistant
    from tests.support import ScriptedModel

    home = shutil.copytree(small_home, tmp_path / "home")
    opened = []

    def open_one(model=None, **settings):
        opened.append(
            Assistant(
                **{"home": home, "starter_cookbook": False} | settings, chat_model=model or ScriptedModel()
            )
        )
        return opened[-1]

    yield open_one
    for each in opened:
        each.close()


@pytest.fixture
def sous(open_sous):
    return open_sous()


@pytest.fixture
def pizza_photo(tmp_path):
    from tests.support import draw_pizza

    draw_pizza().save(path := tmp_path / "my lunch.png")
    return path


@pytest.fixture
def arugula_in_doubt(monkeypatch):
    """No drawing leaves the recogniser in doubt of a topping, and without one `adapt` asks the model nothing."""
    from tools.recognize.reading import read

    monkeypatch.setenv("SOUS_LOOK", "true")
    monkeypatch.setattr(
        "tools.recognize.recogniser.read", lambda *given: replace(read(*given), foods={"arugula": 0.35})
    )
