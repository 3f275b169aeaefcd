"""The household's profile, which lasts across conversations."""

from dataclasses import dataclass, replace
from typing import Literal

from tools.base.database import Database
from tools.base.errors import BadInput
from tools.base.text import joined, one_line
from tools.household.wording import meant_by
from tools.recipe.restrictions import Reason, Restriction, avoidables_in

Units = Literal["metric", "us"]
MAX_SERVINGS = 500
WEIGHT = {"dislike": 0, "diet": 1, "allergy": 2}


def described(restriction: Restriction) -> str:
    why = "" if restriction.reason == "diet" else restriction.reason
    detail = ", ".join(filter(None, (restriction.person, why)))
    return f"{restriction} ({detail})" if detail else str(restriction)


def as_restriction(what: str, reason: Reason = "diet", person: str = "") -> Restriction:
    """Under the name that the checker knows: "dairy" is `milk`."""
    if reason not in WEIGHT:
        raise BadInput(f'The reason must be allergy, diet or dislike, not "{reason}".')
    if not (what := one_line(what).lower()):
        raise BadInput("Name a diet, an allergen or a food.")
    named = avoidables_in(what)
    if len(named) > 1:
        raise BadInput(f"Name one thing at a time, not {joined(thing.what for thing in named)}.")
    what = named[0].what if named else meant_by(what, is_sure=reason == "allergy") or what
    return Restriction(what, reason, one_line(person))


@dataclass(frozen=True)
class Profile:
    restrictions: tuple[Restriction, ...] = ()
    servings: int | None = None
    units: Units | None = None

    def __post_init__(self) -> None:
        if self.servings is not None and not 1 <= self.servings <= MAX_SERVINGS:
            raise BadInput(f"Servings must be from 1 to {MAX_SERVINGS}, not {self.servings}.")
        if self.units not in (None, "metric", "us"):
            raise BadInput(f'Units must be metric or us, not "{self.units}".')

    def adding(self, new: Restriction) -> "Profile":
        """A dislike said later never weakens an allergy."""
        same = [old for old in self.restrictions if (old.what, old.person) == (new.what, new.person)]
        kept = max((*same, new), key=lambda each: WEIGHT[each.reason])
        return replace(self, restrictions=(*(old for old in self.restrictions if old not in same), kept))

    def without(self, what: str, person: str = "") -> "Profile":
        """For one person, or for everyone."""
        gone = [
            old
            for old in self.restrictions
            if old.what == what and person.lower() in ("", old.person.lower())
        ]
        return replace(self, restrictions=tuple(old for old in self.restrictions if old not in gone))

    def __str__(self) -> str:
        lines = [
            *map(described, self.restrictions),
            *([f"recipes for {self.servings}"] if self.servings else []),
            *([f"{'US' if self.units == 'us' else self.units} units"] if self.units else []),
        ]
        return "\n".join(f"• {line}" for line in lines) or "Nothing is remembered about your household."


class Household:
    """The stored profile. Each change is read and written in one transaction, so none is lost."""

    def __init__(self, database: Database) -> None:
        self._database = database

    @property
    def profile(self) -> Profile:
        rows = self._database.rows("SELECT what, reason, person FROM restrictions ORDER BY rowid")
        facts = dict(self._database.rows("SELECT name, value FROM facts WHERE name IN ('servings', 'units')"))
        servings = int(facts["servings"]) if "servings" in facts else None
        return Profile(tuple(Restriction(*row) for row in rows), servings, facts.get("units"))

    def remember(self, what: str, reason: Reason = "diet", person: str = "you") -> Profile:
        with self._database.transaction():
            return self._write(self.profile.adding(as_restriction(what, reason, person)))

    def forget(self, what: str, person: str = "") -> Profile:
        with self._database.transaction():
            return self._write(self.profile.without(as_restriction(what, "allergy").what, person))

    def set_servings(self, servings: int | None) -> Profile:
        with self._database.transaction():
            return self._write(replace(self.profile, servings=servings))

    def set_units(self, units: Units | None) -> Profile:
        with self._database.transaction():
            return self._write(replace(self.profile, units=units))

    def clear(self) -> Profile:
        return self._write(Profile())

    def _write(self, profile: Profile) -> Profile:
        facts = [
            (name, value)
            for name, value in (("servings", profile.servings), ("units", profile.units))
            if value
        ]
        with self._database.transaction() as connection:
            connection.execute("DELETE FROM restrictions")
            connection.execute("DELETE FROM facts WHERE name IN ('servings', 'units')")
            rows = [(each.what, each.reason, each.person) for each in profile.restrictions]
            connection.executemany("INSERT INTO restrictions VALUES (?, ?, ?)", rows)
            connection.executemany("INSERT INTO facts VALUES (?, ?)", facts)
        return profile
