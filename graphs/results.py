"""What a search found, and how every front words it."""

from dataclasses import dataclass

from tools.base.text import joined
from tools.cookbook.conditions import Query
from tools.cookbook.finder import Found
from tools.recipe.restrictions import Restriction, conflicts
from tools.recipe.timing import written_minutes


@dataclass(frozen=True)
class Results:
    found: tuple[Found, ...]
    query: Query
    """How the request was read."""
    household: tuple[Restriction, ...] = ()
    remarks: tuple[str, ...] = ()

    @property
    def _avoided(self) -> tuple[Restriction, ...]:
        return (*self.household, *self.query.conditions.avoid)

    def labels_to_read(self, found: Found) -> list[str]:
        """The ingredients of which some brands go against a diet or an allergy."""
        return list(
            dict.fromkeys(each.ingredient.name for each in conflicts(found.entry.recipe, self._avoided))
        )

    def line(self, found: Found) -> str:
        recipe, labels = found.entry.recipe, self.labels_to_read(found)
        about = "" if found.minutes == recipe.times.total else "about "
        parts = (
            recipe.title,
            recipe.makes and str(recipe.makes).lower(),
            found.minutes and about + written_minutes(found.minutes) + " (my estimate)" * bool(about),
            "yours" * found.entry.own,
            found.missing and f"missing: {joined(found.missing)}",
            "nothing missing" * (found.missing == ()),
            labels and f"⚠ read the label: {joined(labels)}",
        )
        return " · ".join(str(part) for part in parts if part)

    @property
    def heading(self) -> str:
        """The conditions, said back. Empty for a plain search."""
        is_plain = not (self.query.conditions or self.query.at_hand)
        return "" if is_plain else f"Looking for: {' · '.join(self.query.labels())}"

    @property
    def notes(self) -> list[str]:
        ignored = joined((f'"{each}"' for each in self.query.ignored), "or")
        household = joined(dict.fromkeys(map(str, self.household)))
        is_checked = any(each.reason != "dislike" for each in self.query.conditions.avoid)
        notes = (
            "" if self.found else "I found nothing like that in the cookbook.",
            *self.remarks,
            *(
                f'I took it that you want no {each}. If you do, add "with {each}".'
                for each in self.query.guessed
            ),
            ignored and f"I cannot check {ignored}, so I searched without that.",
            "I take it that you have water, salt, pepper and oil."
            * any(each.missing is not None for each in self.found),
            household and f"Left out: recipes that go against {household}, or that I could not check.",
            "Left out: recipes with an ingredient that I do not know." * (is_checked and not household),
            *(each.caveat for each in self._avoided),
        )
        return list(dict.fromkeys(filter(None, notes)))
