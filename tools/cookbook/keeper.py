"""Browsing, editing, deleting and restoring recipes. None of it needs a model, and nothing is ever erased.

The starter cookbook is shared by every home, so a home hides a recipe of it, by title, in its own `facts`.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from tools.base.errors import BadInput, NoRecipe, Unclear
from tools.base.text import folded
from tools.cookbook.sameness import fingerprint, is_revision
from tools.cookbook.search import content_words, corrected
from tools.cookbook.store import Row, Store
from tools.recipe.markdown import has_content
from tools.recipe.recipe import Recipe
from tools.recipe.words import keys_in

State = Literal["kept", "deleted", "replaced"]
MOST_ON_A_PAGE = 1000
_MOST_CHOICES = 10
_MOST_WORDS = 40
_OWN, _STARTER = "bin own ", "bin starter "


@dataclass(frozen=True, repr=False)
class Entry:
    id: str
    """Such as `12`, or `s12` in the starter cookbook. An edit gives a recipe a new one."""
    recipe: Recipe
    has_photo: bool = False
    state: State = "kept"

    @property
    def title(self) -> str:
        return self.recipe.title

    @property
    def own(self) -> bool:
        return not self.id.startswith("s")

    def __str__(self) -> str:
        notes = (self.id, "" if self.own else "starter", "earlier version" * (self.state == "replaced"))
        return f"{self.title} ({', '.join(filter(None, notes))})"

    def __repr__(self) -> str:
        return f"<Entry {self}>"


@dataclass(frozen=True)
class Page:
    entries: tuple[Entry, ...]
    total: int
    """On all pages."""


class Ambiguous(Unclear):
    """The words may mean any of the `choices`."""

    def __init__(self, choices: Sequence[Entry], total: int) -> None:
        self.choices, self.total = tuple(choices), total
        more = f", or one of {total - len(choices):,} more" if total > len(choices) else ""
        super().__init__(
            f"Which do you mean: {'; '.join(map(str, choices))}{more}? Give its id or whole title."
        )


def entry_of(row: Row, *, own: bool, state: State = "kept") -> Entry:
    return Entry(f"{'' if own else 's'}{row.id}", row.recipe, bool(row.photo), state)


class Keeper:
    def __init__(self, own: Store, starter: Callable[[], Store | None]) -> None:
        self._own = own
        self._open_starter = starter
        self._run = own.database.rows

    @cached_property
    def _starter_ids(self) -> dict[str, int]:
        """By title, from A to Z."""
        store = self._open_starter()
        titles = store.titles(range(store.last_id + 1)) if store is not None else {}
        return {title: number for number, title in sorted(titles.items(), key=lambda each: folded(each[1]))}

    def _binned(self, prefix: str = "bin ") -> list[tuple[str, State]]:
        """The latest first."""
        sql = "SELECT name, value FROM facts WHERE name >= ? AND name < ? ORDER BY rowid DESC"
        return self._run(sql, prefix, f"{prefix[:-1]}!")

    def hidden(self) -> set[int]:
        """The ids of the starter recipes that were deleted or edited here."""
        titles = (name.removeprefix(_STARTER) for name, _ in self._binned(_STARTER))
        return {self._starter_ids[title] for title in titles if title in self._starter_ids}

    def page(self, words: str, offset: int, limit: int, own: bool | None) -> Page:
        if offset < 0 or not 1 <= limit <= MOST_ON_A_PAGE:
            raise BadInput(f"A page starts at 0 or later, and has from 1 to {MOST_ON_A_PAGE:,} recipes.")
        wanted = content_words(words)[:_MOST_WORDS] or keys_in(words)[:1]
        ids: list[str] = []
        if not wanted and own is not False:
            mine = np.flatnonzero(self._own.current())[::-1]
            others = self._ids(None, "", own=False) if own is None else []
            ids = [*map(str, mine[offset : offset + limit]), *others[max(0, offset - len(mine)) :]]
            return Page(self._entries(ids[:limit]), len(mine) + len(others))
        for columns in ("names", "tags foods names"):
            for side in (True, False) if own is None else (own,):
                ids += self._ids(wanted, columns, own=side, begun=True)
        ids = list(dict.fromkeys(ids))
        return Page(self._entries(ids[offset : offset + limit]), len(ids))

    def _ids(self, words: Sequence[str] | None, columns: str, *, own: bool, begun: bool = False) -> list[str]:
        if own:
            return list(map(str, reversed(self._own.keywords.with_all(words or (), columns, begun=begun))))
        if (store := self._open_starter()) is None:
            return []
        ids = self._starter_ids.values()
        found = set(store.keywords.with_all(words, columns, begun=begun) if words else ids) - self.hidden()
        return [f"s{number}" for number in ids if number in found]

    def _row(self, key: str, *, retired: bool = False) -> Row | None:
        is_own = not key.startswith("s")
        store = self._own if is_own else self._open_starter()
        rows = store.rows([int(key.lstrip("s"))], retired=retired and is_own) if store is not None else []
        return rows[0] if rows else None

    def _entries(self, ids: Sequence[str]) -> tuple[Entry, ...]:
        return tuple(entry_of(row, own=key[0] != "s") for key in ids if (row := self._row(key)))

    def _kept(self, entry: Entry) -> Row:
        row = self._row(entry.id)
        if not row or (not entry.own and row.id in self.hidden()):
            raise NoRecipe(
                f'"{entry.title}" ({entry.id}) has been changed or deleted since; look it up again.'
            )
        return row

    def get(self, name: str) -> Entry:
        """By id or title. Part of a title will do if only one has it. Your own comes before the starter's."""
        name = name.strip()
        if re.fullmatch(r"s?[0-9]{1,12}", name) and (found := self._entries([name])):
            self._kept(found[0])
            return found[0]
        words = content_words(name)[:_MOST_WORDS] or keys_in(name)[:_MOST_WORDS]
        mine, others = self._titled(words) if words else ([], [])
        titles = {str(number): title for number, title in self._own.titles(map(int, mine)).items()}
        starter_titles = {f"s{number}": title for title, number in self._starter_ids.items()}
        for ids, title_of in ((mine, titles), (others, starter_titles)):
            if same := [key for key in ids if content_words(title_of.get(key, "")) == content_words(name)]:
                # "The lasagne" may well be your own Spinach Lasagne rather than the starter's Lasagne.
                return self._only(same if ids is mine else [*mine, *same])
        if mine or others:
            return self._only([*mine, *others])
        stores = [store for store in (self._own, self._open_starter()) if store is not None]
        if words and (alike := [key for ids in self._titled(corrected(words, stores)) for key in ids]):
            raise Ambiguous(self._entries(alike[:_MOST_CHOICES]), len(alike))
        raise NoRecipe(f'The cookbook has no recipe called "{name[:80]}".')

    def holding(self, recipe: Recipe) -> Entry:
        """The entry that is this very recipe, or else the one with its whole title."""
        if same := self._own.same_as(recipe):
            return entry_of(same, own=True)
        number = self._starter_ids.get(recipe.title, 0)
        starter = self._entries([f"s{number}"] * (number not in self.hidden()))
        if starter and fingerprint(starter[0].recipe) == fingerprint(recipe):
            return starter[0]
        if ids := [*(str(row.id) for row in self._own.titled(recipe.title)), *(each.id for each in starter)]:
            return self._only(ids)
        raise NoRecipe(f'"{recipe.title}" is not in the cookbook.')

    def _titled(self, words: Sequence[str]) -> list[list[str]]:
        return [self._ids(words, "names", own=side) for side in (True, False)]

    def _only(self, ids: Sequence[str]) -> Entry:
        entries = self._entries(ids[:_MOST_CHOICES])
        if len(entries) != 1:
            raise Ambiguous(entries, len(ids))
        return entries[0]

    def photo(self, entry: Entry) -> bytes | None:
        row = self._row(entry.id, retired=entry.state != "kept")
        return self._own.photo(row.photo) if row and row.photo else None

    def replace(self, entry: Entry, recipe: Recipe) -> Entry:
        """The earlier version can be restored. A starter recipe's edit is your own."""
        has_content(recipe)
        with self._own.database.transaction():
            old = self._kept(entry)
            if recipe.to_text() == old.recipe.to_text():
                return entry
            same = self._own.same_as(recipe)
            if same and not (entry.own and same.id == old.id):
                raise BadInput(f"That would make it a copy of {entry_of(same, own=True)}.")
            self._bin(old, "replaced", own=entry.own)
            return entry_of(self._own.insert(recipe, old.line, old.photo), own=True)

    def revised_by(self, recipe: Recipe) -> Entry | None:
        """The one recipe of your own, under this title, of which this is a changed version."""
        rows = [row for row in self._own.titled(recipe.title) if is_revision(recipe, row.recipe)]
        return entry_of(rows[0], own=True) if len(rows) == 1 and not self._own.same_as(recipe) else None

    def delete(self, entry: Entry) -> Entry:
        with self._own.database.transaction():
            row = self._kept(entry)
            twin = self._row(f"s{self._starter_ids.get(entry.title, 0)}") if entry.own else None
            if twin and fingerprint(twin.recipe) == fingerprint(row.recipe):
                self._bin(twin, "deleted", own=False)
            self._bin(row, "deleted", own=entry.own)
        return entry_of(row, own=entry.own, state="deleted")

    def _bin(self, row: Row, state: State, *, own: bool) -> None:
        if own:
            self._own.retire(row)
        self._run("INSERT OR REPLACE INTO facts VALUES (?, ?)", _bin_name(row, own=own), state)

    def deleted(self, words: str = "") -> list[Entry]:
        """All that can be restored, the latest first: deleted recipes, and earlier versions of edited ones."""
        entries = []
        for name, state in self._binned():
            own = name.startswith(_OWN)
            key = name.removeprefix(_OWN) if own else f"s{self._starter_ids.get(name[len(_STARTER) :], 0)}"
            row = self._row(key, retired=True)
            same = row and own and self._own.same_as(row.recipe)
            if row and not (same and (state == "deleted" or same.recipe == row.recipe)):
                entries.append(entry_of(row, own=own, state=state))
        return [each for each in entries if set(content_words(words)) <= set(content_words(each.title))]

    def get_deleted(self, name: str) -> Entry:
        """By id or title, or with no name the latest. Of one recipe's versions, the latest."""
        entries, words = self.deleted(), content_words(name)
        if name.strip():
            entries = (
                [each for each in entries if each.id == name.strip()]
                or [each for each in entries if words and content_words(each.title) == words]
                or (self.deleted(name) if words else [])
            )
        if not entries:
            raise NoRecipe(
                f'No deleted recipe is called "{name[:80]}".' if name else "Nothing has been deleted."
            )
        lines = {row.line for each in entries if (row := self._row(each.id, retired=True))}
        if name.strip() and len(lines) > 1:
            raise Ambiguous(entries[:_MOST_CHOICES], len(entries))
        return entries[0]

    def restore(self, entry: Entry) -> Entry:
        """An earlier version changes places with the present one."""
        with self._own.database.transaction():
            row = self._row(entry.id, retired=True)
            if not row or not self._run(
                "DELETE FROM facts WHERE name = ? RETURNING 1", _bin_name(row, own=entry.own)
            ):
                raise NoRecipe(f'"{entry.title}" ({entry.id}) is not among the deleted recipes.')
            for other in {each.id: each for each in self._own.versions_of(row)}.values():
                self._bin(other, "replaced", own=True)
            if entry.own:
                row = self._own.same_as(row.recipe) or self._own.insert(row.recipe, row.origin, row.photo)
        return entry_of(row, own=entry.own)


def _bin_name(row: Row, *, own: bool) -> str:
    return f"{_OWN}{row.id}" if own else _STARTER + row.recipe.title
