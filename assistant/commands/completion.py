"""What the shell offers for a tab.

A shell pastes an offer into the command line unquoted, and zsh evaluates it, so offers hold only words.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Option

from tools.base.errors import SousError
from tools.base.text import folded

if TYPE_CHECKING:
    from assistant.settings import Settings
    from tools.base.database import Database

_MOST_CONVERSATIONS = 200


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", re.sub("['’]", "", text))


def slug(title: str) -> str:
    """The cookbook takes `leek-pie` for "Leek Pie"."""
    return "-".join(_words(folded(title)))


@contextmanager
def _home(context: Context) -> "Iterator[tuple[Settings, Database]]":
    from assistant.settings import load_settings
    from tools.cookbook.schema import open_store

    settings = load_settings(home=context.find_root().params.get("home"))
    with closing(open_store(settings.home)) as database:
        yield settings, database


def conversation_ids(context: Context) -> list[tuple[str, str]]:
    """Each with its title."""
    from graphs.dialogue import Dialogues

    with suppress(SousError, OSError), _home(context) as (_, database):
        found = Dialogues(database).summaries(_MOST_CONVERSATIONS) if database.path.exists() else []
        return [(each.id, " ".join(_words(each.title))) for each in found]
    return []


def recipe_titles(context: Context) -> list[str]:
    from tools.cookbook.starter_shelf import starter_texts
    from tools.cookbook.store import Store

    with suppress(SousError, OSError), _home(context) as (settings, database):
        store = Store(database)
        own = store.titles(range(store.last_id + 1)).values() if database.path.exists() else []
        starter = [text.partition("\n")[0] for text in starter_texts()] if settings.starter_cookbook else []
        return sorted(set(map(slug, (*own, *starter))) - {""})
    return []


def setting_choices(name: str) -> Callable[[], list[str]]:
    def choices() -> list[str]:
        from typing import get_args

        from assistant.settings import Settings

        return list(get_args(Settings.model_fields[name].annotation))

    return choices


ConversationId = Annotated[str, Argument(metavar="ID", autocompletion=conversation_ids)]
LastConversation = Annotated[
    str | None, Option(metavar="ID", help="The last one by default.", autocompletion=conversation_ids)
]
