"""The recipe that the cook gets, labelled with where it came from and how sure Sous is."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tools.base.text import joined
from tools.cookbook.search import still_needed
from tools.generate.candidate import Candidate
from tools.generate.leads import Lead, Leads, has_food
from tools.generate.vote import Standing
from tools.recipe.checks import check
from tools.recipe.editing import apply_edits
from tools.recipe.foods import Food
from tools.recipe.recipe import Origin, Recipe
from tools.recipe.repair import list_missing_foods

SURE = 0.7
# A photo's cosine with the right dish's title is rarely under the first, with a wrong one's rarely over the second.
_POOR_FIT, _GOOD_FIT = 0.09, 0.17
_MOST_OTHERS = 3


@dataclass(frozen=True)
class Verdict:
    recipe: Recipe
    others: tuple[Recipe, ...] = ()
    """The candidates that lost, best first."""
    from_foods: bool = False
    """It uses what is at hand, so the others are options rather than wrong guesses."""


def _confidence(leads: Leads, backers: Sequence[Candidate]) -> float:
    lead = leads.source_of(backers[0])
    if leads.by != "photo":
        return min(1, lead.fit) if leads.by == "name" else 1
    fit = min(1, max(0, (lead.fit - _POOR_FIT) / (_GOOD_FIT - _POOR_FIT)))
    # Reranking finds the best bet, which makes it no likelier to be the very dish.
    share = sum(each.weight if each.written else leads.source_of(each).chance for each in backers)
    return min(1, share) * (0.4 + 0.6 * fit)


def _shopping(recipe: Recipe, at_hand: Sequence[Food]) -> list[str]:
    needed = dict.fromkeys(item.name for item in still_needed(recipe, at_hand))
    spare = [food.name for food in at_hand if not has_food(recipe, food)]
    lists = (("You also need", needed), ("It does not use", spare)) if at_hand else ()
    return [f"{label}: {joined(names)}." for label, names in lists if names]


def by_vote(
    standings: Sequence[Standing], leads: Leads, strategy: str, model: str, at_hand: Sequence[Food]
) -> Verdict:
    def labelled(standing: Standing) -> Recipe:
        candidate = standing.candidate
        others = (other.candidate.recipe.title for other in standings if other is not standing)
        origin = Origin(
            strategy,
            model,
            sources=tuple(dict.fromkeys(backer.source.title for backer in standing.backers)),
            confidence=round(_confidence(leads, standing.backers), 3),
            candidates=len(standings),
            agreeing=len(standing.backers),
            agreement=round(standing.agreement, 3),
            alternatives=tuple(title for title in dict.fromkeys(others) if title != candidate.recipe.title)[
                :_MOST_OTHERS
            ],
            remarks=(*candidate.remarks, *_shopping(candidate.recipe, at_hand)),
        )
        return replace(candidate.recipe, origin=origin)

    winner, *others = map(labelled, standings)
    by_title = {other.title: other for other in reversed(others)}
    return Verdict(
        winner,
        tuple(by_title[title] for title in winner.origin.alternatives) if winner.origin else (),
        bool(at_hand),
    )


def as_chosen(recipe: Recipe) -> Recipe:
    """Once the cook has picked a guess, it is no longer one."""
    return replace(recipe, origin=recipe.origin and replace(recipe.origin, confidence=1, alternatives=()))


def as_stored(lead: Lead, leads: Leads) -> Recipe:
    """A cookbook recipe under its own name, with whatever the checker has against it."""
    recipe = apply_edits(lead.recipe, list_missing_foods(lead.recipe))
    confidence = _confidence(leads, [Candidate(recipe, lead.recipe, lead.weight)])
    remarks = (
        "No candidate for it passed my checks, so this is the nearest recipe in the cookbook.",
        *map(str, check(recipe)),
    )
    return replace(
        recipe,
        origin=Origin("cookbook", sources=(recipe.title,), confidence=round(confidence, 3), remarks=remarks),
    )
