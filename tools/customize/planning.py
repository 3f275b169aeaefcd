"""Turning the wishes of one request, which may lean on each other, into a plan."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from tools.customize.reading import GOALS
from tools.customize.swapping import family_of
from tools.customize.targets import kinship, line_to_replace, lines_for, part_meant
from tools.customize.wishes import Thing, Wish
from tools.recipe.ingredient import Ingredient
from tools.recipe.recipe import Recipe
from tools.recipe.restrictions import Reason, Restriction
from tools.recipe.roles import is_among
from tools.recipe.substitutes import is_needed, known_substitute
from tools.recipe.words import stems

_REASONS: dict[str, Reason] = {"allergy": "allergy", "diet": "diet", "avoid": "diet", "dislike": "dislike"}
_SWAPS = ("swap", "exchange", "share")
# Where one food is named in several of these, the first says what to do with it.
_REMOVALS = ("swap", "exchange", "remove", "replace", "lack", "without")
_ORDER = (
    *_SWAPS,
    "buy",
    "use",
    "lack",
    "replace",
    "remove",
    "set",
    "shift",
    "times",
    "less",
    "more",
    "add",
    "extra",
    "goal",
)


@dataclass
class Plan:
    wishes: list[Wish] = field(default_factory=list)
    named: list[Restriction] = field(default_factory=list)
    """The diets, allergies and dislikes that the recipe is to be fitted to."""
    lacking: list[Restriction] = field(default_factory=list)
    """What the cook has none of or wants out, so that nothing brings it back in."""
    kept: list[int] = field(default_factory=list)
    """The lines that the cook wants left as they are."""
    fits_household: bool = False
    guesses: list[Wish] = field(default_factory=list)
    """For foods that are only mentioned, in case the request means nothing else."""


def plan_for(recipe: Recipe, wishes: list[Wish], allergies: list[Restriction]) -> Plan:
    plan = Plan(named=list(allergies), fits_household=bool(allergies))
    plan.kept = [
        n for wish in wishes if wish.kind == "keep" for old in wish.olds for n in lines_for(recipe, old)
    ]
    single = [
        each for wish in wishes if wish.kind not in ("anything_else", "keep") for each in _one_by_one(wish)
    ]
    if any(wish.kind == "anything_else" for wish in wishes):
        single = [
            replace(wish, kind="lack")
            if wish.kind in ("without", "remove") and lines_for(recipe, wish.olds[0])
            else wish
            for wish in single
        ]
    single = [wish for wish in single if not _is_outranked(wish, single)]
    offered = [wish for wish in single if wish.kind in ("use", "have", "want", "add", "mention")]
    used: set[Thing] = set()
    for wish in single:
        thing = next(iter((*wish.olds, *wish.news)), None)
        if wish.kind == "fix":
            plan.fits_household = True
        if thing is None or wish.kind in _SWAPS:
            plan.wishes += [wish] * (wish.kind != "fix")
        elif wish.kind in ("remove", "without", "dislike", "avoid") and part_meant(recipe, thing):
            plan.wishes.append(replace(wish, kind="remove"))
        elif wish.kind in ("lack", "replace", "remove", "without", *_REASONS):
            news = _offered_for(recipe, wish, offered)
            used.update(news)
            used.update(_runners_up(recipe, wish, offered) if news else ())
            _plan_removal(recipe, plan, wish, news)
        elif wish.kind in ("more", "less", "add", "want", "mention") and (
            goal := _goal_of(recipe, thing, wish.kind)
        ):
            (plan.guesses if wish.kind == "mention" else plan.wishes).append(
                Wish("goal", goal=goal, factor=wish.factor if wish.olds else 1.5, where=thing.where)
            )
        elif wish not in offered:
            plan.wishes.append(wish)
        else:
            continue
        used.update(wish.news if wish in offered else ())
    has_others = bool(plan.wishes or plan.named or any(wish.kind in ("use", "add") for wish in offered))
    taken = {thing.food for thing in used}
    for wish in offered:
        if (thing := wish.news[0]).food in taken:
            continue
        if wish.kind == "mention":
            # Beans that are only mentioned do not put the meat out.
            kind = "add" if is_among(thing.food, ["bean", "pea", "split pea"]) else "use"
            plan.guesses += [] if _is_dish(recipe, thing) else [replace(wish, kind=kind)]
            continue
        is_idle = wish.kind in ("want", "have") and (lines_for(recipe, thing) or _is_dish(recipe, thing))
        if is_idle and wish.kind == "have" and _is_another_form(recipe, thing):
            plan.guesses.append(replace(wish, kind="use"))
        if wish.kind in ("use", "add") or not (is_idle or (wish.kind == "have" and has_others)):
            plan.wishes.append(replace(wish, kind="use" if wish.kind in ("use", "have") else "add"))
            taken.add(thing.food)
    # "Child-friendly, spice-wise" is never a wish for more chili.
    if any(wish.goal == "kids" for wish in plan.wishes):
        plan.wishes = [
            replace(wish, goal="mildness", factor=1.5) if wish.goal == "heat" else wish
            for wish in plan.wishes
            if not (wish.goal == "heat" and wish.factor > 1)
        ]
    if any(not _is_weak(wish) for wish in plan.wishes) or plan.named:
        plan.wishes = [wish for wish in plan.wishes if not _is_weak(wish)]
    if any(each.what == "kosher" for each in plan.named) and any(
        "meat" in item.contains for item in recipe.ingredients
    ):
        plan.named.append(Restriction("milk", "diet"))
    goals = {wish.goal: wish for wish in plan.wishes if wish.goal}
    plan.wishes = sorted(
        [*(wish for wish in plan.wishes if not wish.goal), *goals.values()],
        key=lambda wish: _ORDER.index(wish.kind),
    )
    return plan


def _is_outranked(wish: Wish, wishes: list[Wish]) -> bool:
    """ "No cashews, swap them for almonds" is one change. "No dairy" still reaches beyond one line."""
    if wish.kind not in _REMOVALS[2:] or not wish.olds[0].food:
        return False
    stronger = _REMOVALS[: _REMOVALS.index(wish.kind)]
    return any(other.kind in stronger and wish.olds[0] in other.olds for other in wishes) and not (
        wish.kind == "without" and Restriction(wish.olds[0].what).tags
    )


def _is_weak(wish: Wish) -> bool:
    return bool(wish.goal and GOALS[wish.goal].get("weak"))


def _is_dish(recipe: Recipe, thing: Thing) -> bool:
    return thing.name in recipe.title.lower() or not family_of(thing.food)


def _is_another_form(recipe: Recipe, thing: Thing) -> bool:
    """Salted butter, where the recipe has unsalted."""
    listed = [set(stems(str(recipe.ingredients[n]))) for n in lines_for(recipe, thing)]
    return " " in thing.name and bool(listed) and not any(set(stems(thing.name)) <= each for each in listed)


def _one_by_one(wish: Wish) -> Iterator[Wish]:
    if wish.kind in _SWAPS or not (wish.olds or wish.news):
        yield wish
    elif wish.olds:
        yield from (replace(wish, olds=(thing,), news=()) for thing in (*wish.olds, *wish.news))
    else:
        yield from (replace(wish, news=(thing,)) for thing in wish.news)


def _goal_of(recipe: Recipe, thing: Thing, kind: str) -> str:
    """ "Less salt" is about the soy sauce too, and "more veg" leaves the choice to us."""
    goal = next(
        (name for name, goal in GOALS.items() if thing.food and thing.food.name in goal.get("foods", ())), ""
    )
    return (
        ""
        if thing.amount
        or (goal and part_meant(recipe, thing))
        or (thing.where and lines_for(recipe, thing))
        or (goal and ("less" if kind == "less" else "more") not in GOALS[goal])
        else goal
    )


def _offered_for(recipe: Recipe, wish: Wish, offered: list[Wish]) -> tuple[Thing, ...]:
    """What the cook has or wants that suits the place of the food that goes, the best first."""
    if not (lines := lines_for(recipe, wish.olds[0])):
        return ()
    least = {"use": 1, "have": 1, "want": 3, "add": 3 if is_needed(recipe, lines[0]) else 99}
    least["mention"] = 3 if wish.kind in ("lack", "replace") or is_needed(recipe, lines[0]) else 99
    scores = {each.news[0]: (kinship(recipe, lines[0], each.news[0]), each.kind) for each in offered}
    ranked = sorted(
        (thing for thing, (score, kind) in scores.items() if score >= least[kind]),
        key=lambda thing: -scores[thing][0],
    )
    if not ranked:
        only = [
            thing
            for thing, (_, kind) in scores.items()
            if kind == "use" and not lines_for(recipe, thing) and line_to_replace(recipe, thing) is None
        ]
        return tuple(only) if len(scores) == 1 and wish.kind not in _REASONS else ()
    at_hand = [thing for thing, (_, kind) in scores.items() if kind in ("have", "use") and thing != ranked[0]]
    # Of "white sugar and molasses" for brown sugar, either may be the one that the other is added to.
    for first in (ranked[0], *at_hand):
        others = [thing for thing in (ranked[0], *at_hand) if thing != first]
        known = known_substitute(recipe, lines[0], first.name, partners=[thing.name for thing in others])
        parts = [Ingredient(line).food for line in known.lines[1:]] if known else []
        if partners := [
            each for each in others if each.food and any(is_among(part, [each.food.name]) for part in parts)
        ]:
            return (first, *partners)
    return (ranked[0],)


def _runners_up(recipe: Recipe, wish: Wish, offered: list[Wish]) -> list[Thing]:
    """Of "I only have yogurt and milk", the one that was not chosen is no wish of its own."""
    line = lines_for(recipe, wish.olds[0])[0]
    return [
        each.news[0] for each in offered if each.kind == "use" and kinship(recipe, line, each.news[0]) > 1
    ]


def _plan_removal(recipe: Recipe, plan: Plan, wish: Wish, news: tuple[Thing, ...]) -> None:
    thing = wish.olds[0]
    restriction = Restriction(thing.what, _REASONS.get(wish.kind, "diet"))
    # "No dairy" and "no eggs" rule out a class, hidden sources included; "leave out the eggs" names a line.
    is_line = thing.food or lines_for(recipe, thing)
    is_class = bool(Restriction(thing.what).tags) or not is_line
    is_general = (
        is_class
        and not thing.where
        and ((wish.kind == "without" and not news) or (not lines_for(recipe, thing) and wish.kind != "lack"))
    )
    if news:
        plan.wishes.append(Wish("swap", (thing,), news))
    if (wish.kind in _REASONS and not (thing.where and wish.kind == "dislike")) or is_general:
        if wish.kind == "dislike" and thing.food and (lines := lines_for(recipe, thing)):
            # "Coriander" is the leaf where the recipe has it.
            food = recipe.ingredients[lines[0]].food
            if food and not food.is_a(thing.food.name):
                restriction = replace(restriction, what=food.name)
        if not any(each.what == restriction.what and each.reason == "allergy" for each in plan.named):
            plan.named.append(restriction)
        plan.fits_household |= wish.kind != "dislike"
        return
    if thing.food and not lines_for(recipe, thing) and wish.kind != "lack":
        plan.lacking.append(Restriction(thing.food.name, "dislike"))
    if not news:
        plan.wishes.append(replace(wish, kind=wish.kind if wish.kind in ("lack", "replace") else "remove"))
    if thing.food and wish.kind == "lack" and not news:
        plan.lacking.append(Restriction(thing.food.name, "dislike"))
