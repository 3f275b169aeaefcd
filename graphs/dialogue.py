"""A conversation's stored state.

It is small, plain and of fixed size: recipes are rows that it refers to by number, and messages are only
appended, so the 500th turn costs what the 5th does. LangGraph's own checkpoints would store class names
and grow with every step.
"""

import json
import time
from collections.abc import Sequence
from dataclasses import asdict, astuple, dataclass, field, fields
from typing import NamedTuple

from tools.base.database import Database
from tools.base.text import one_line
from tools.recipe.recipe import Recipe
from tools.recipe.restrictions import Restriction

_BRIEF = 80
# The rows stay, so that no later version takes a number by which the shopping list knows a dish.
_BLANK_VERSIONS = """WITH RECURSIVE
    earlier (id) AS (SELECT value FROM json_each(?) UNION SELECT parent FROM versions JOIN earlier USING (id)),
    own (id) AS (SELECT id FROM earlier UNION SELECT v.id FROM versions v JOIN own ON v.parent = own.id)
    UPDATE versions SET body = '{}' WHERE id IN own"""


@dataclass(frozen=True)
class Version:
    recipe: Recipe
    asked: tuple[Restriction, ...] = ()
    """What was asked of this dish, such as "make it vegan". Later edits keep to it, and undo takes it back."""
    original: int | None = None
    """The version in which the dish was opened, unless it is this one."""
    parent: int | None = None
    requests: tuple[tuple[str, str], ...] = ()
    """The intents and words that made it from its parent."""


@dataclass
class Dialogue:
    version: int | None = None
    undone: list[int] = field(default_factory=list)
    guests: list[Restriction] = field(default_factory=list)
    last_told: Restriction | None = None
    """Who "she" is."""
    just_told: bool = False
    told_lately: bool = False
    """Only questions, chat and changes of size or units have come since."""
    choices: list[int] = field(default_factory=list)
    """The versions that "the second one" picks from."""
    offer: str = ""
    """The change that "yes" accepts."""
    waiting: list[list[str]] = field(default_factory=list)
    """Intent and text of a request that Sous asked about; two where it asked which was meant."""
    asked_yield: bool = False
    """What Sous asked was how many the recipe serves."""
    suspected: str = ""
    """The allergy that Sous asked about, in the words that "yes" stands for."""
    just_did: str = ""
    """For "no, wait" to take back: `change`, `undo`, or `nothing` if a change was asked for and not made.

    Also `shopping` or `list` after the list was changed or shown, `aside` one question later, and `hold`, `timer`
    or `finished` in cook mode.
    """
    listed: int | None = None
    """The dish that was last put on the shopping list, by its first version."""
    wished: str = ""
    """The change that the last message asked for, made or not, for "walnuts too"."""
    question: str = ""
    """The cook's last question, for "and the sugar?"."""


class Message(NamedTuple):
    role: str
    """`cook` or `sous`."""
    text: str


class Summary(NamedTuple):
    id: str
    title: str
    """That of the open recipe, or else the cook's first words."""
    updated: float
    """Seconds since the epoch."""
    last_words: str
    """The cook's, on one line; those of Sous where the cook has typed nothing."""


class Dialogues:
    def __init__(self, database: Database) -> None:
        self._database = database

    def ids(self) -> list[str]:
        """The latest first."""
        return [name for (name,) in self._database.rows("SELECT id FROM conversations ORDER BY updated DESC")]

    def summaries(self, limit: int | None = None) -> list[Summary]:
        """The latest first."""
        words = "(SELECT substr(text, 1, 400) FROM messages WHERE conversation = c.id ORDER BY id {} LIMIT 1)"
        cooks = words.replace("c.id", "c.id AND role = 'cook'")
        query = f"""SELECT c.id, coalesce(json_extract(body, '$.recipe.title'), {cooks.format("")}, ''), updated,
            coalesce({cooks.format("DESC")}, {words.format("DESC")}, '')
            FROM conversations c LEFT JOIN versions v ON v.id = json_extract(state, '$.version')
            ORDER BY updated DESC LIMIT ?"""
        return [
            Summary(name, _brief(title) or "Untitled", updated, _brief(last))
            for name, title, updated, last in self._database.rows(query, -1 if limit is None else limit)
        ]

    def delete(self, conversation: str) -> bool:
        """False if there is none of that id."""
        with self._database.transaction() as connection:
            if not (dialogue := self.load(conversation)):
                return False
            known = json.dumps([dialogue.version, *dialogue.undone, *dialogue.choices])
            connection.execute(_BLANK_VERSIONS, (known,))
            for table in ("messages", "places", "timers"):
                connection.execute(f"DELETE FROM {table} WHERE conversation = ?", (conversation,))
            connection.execute("DELETE FROM conversations WHERE id = ?", (conversation,))
        return True

    def touch(self, conversation: str) -> None:
        """Make it the latest, and store it if it is new."""
        upsert = (
            "INSERT INTO conversations VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET updated = excluded.updated"
        )
        self._database.rows(upsert, conversation, json.dumps(asdict(Dialogue())), time.time())

    def load(self, conversation: str) -> Dialogue | None:
        if not (rows := self._database.rows("SELECT state FROM conversations WHERE id = ?", conversation)):
            return None
        state = json.loads(rows[0][0])
        state["guests"] = [Restriction(**guest) for guest in state["guests"]]
        state["last_told"] = state["last_told"] and Restriction(**state["last_told"])
        return Dialogue(**{each.name: state[each.name] for each in fields(Dialogue) if each.name in state})

    def save(self, conversation: str, dialogue: Dialogue, messages: Sequence[Message]) -> None:
        with self._database.transaction() as connection:
            state = json.dumps(asdict(dialogue))
            connection.execute(
                "INSERT OR REPLACE INTO conversations VALUES (?, ?, ?)", (conversation, state, time.time())
            )
            rows = [(conversation, *message) for message in messages]
            connection.executemany("INSERT INTO messages (conversation, role, text) VALUES (?, ?, ?)", rows)

    def messages(self, conversation: str, limit: int) -> list[Message]:
        query = "SELECT role, text FROM messages WHERE conversation = ? ORDER BY id DESC LIMIT ?"
        return [Message(*row) for row in reversed(self._database.rows(query, conversation, limit))]

    def version(self, number: int) -> Version:
        ((parent, text),) = self._database.rows("SELECT parent, body FROM versions WHERE id = ?", number)
        body = json.loads(text)
        asked = tuple(Restriction(*each) for each in body["asked"])
        return Version(
            Recipe.from_dict(body["recipe"]),
            asked,
            body["original"],
            parent,
            tuple(map(tuple, body["requests"])),
        )

    def title(self, number: int) -> str:
        query = "SELECT json_extract(body, '$.recipe.title') FROM versions WHERE id = ?"
        return str(self._database.rows(query, number)[0][0])

    def dish(self, number: int) -> int:
        """The version in which this one's dish was opened."""
        query = "SELECT coalesce(json_extract(body, '$.original'), id) FROM versions WHERE id = ?"
        return int(self._database.rows(query, number)[0][0])

    def add_version(self, version: Version) -> int:
        body = {
            "recipe": version.recipe.to_dict(),
            "asked": list(map(astuple, version.asked)),
            "original": version.original,
            "requests": version.requests,
        }
        with self._database.transaction():
            insert = "INSERT INTO versions (parent, body) VALUES (?, ?) RETURNING id"
            return int(
                self._database.rows(insert, version.parent, json.dumps(body, ensure_ascii=False))[0][0]
            )


def _brief(text: str) -> str:
    line = one_line(text)
    return line if len(line) <= _BRIEF else f"{line[: _BRIEF - 1].rstrip()}…"
