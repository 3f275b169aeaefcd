"""A few words to go with each step's frame: its main actions, with no amount, time or heat."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from tools.recipe.recipe import Recipe
from tools.video.actions import Action, Phrase
from tools.video.context import is_vessel
from tools.video.lines import Line
from tools.video.phrasing import merged, sentences_for
from tools.video.script import SPEECH
from tools.video.steps import Narration
from tools.video.terms import Term

_MOST_ACTIONS = 2
# Read this many seconds apart, no step is taken for an echo of the last.
_APART = 100
_VESSEL_FOR = SPEECH["on_the_stove"] | SPEECH["off_the_stove"]


@lru_cache(1)
def captions_for(recipe: Recipe) -> tuple[str, ...]:
    """The last are kept: they go into the frames, and then into the command's output."""
    return tuple(captions_of(list(map(str, recipe.steps))))


def captions_of(steps: Sequence[str]) -> list[str]:
    """One for each step. They come from its text, whether rules, a model or the user wrote that."""
    lines = [Line(index * _APART, index * _APART + 1, step) for index, step in enumerate(steps)]
    within: list[list[Action]] = [[] for _ in steps]
    for action in _with_vessels(list(_with_foods(Narration.of(lines).orders))):
        within[min(action.lines)].append(action)
    return [sentences_for(_main(actions)) or step for step, actions in zip(steps, within, strict=True)]


def _with_foods(orders: Sequence[Action]) -> Iterator[Action]:
    """After "fry the bacon", "drain" is "drain the bacon"."""
    yield from orders[:1]
    for last, action in pairwise(orders):
        is_alone = last.kind in ("cut", "fry", "boil", "cook") and len(last.objects) == 1
        if is_alone and last.objects[0].food and not action.objects and last.lines != action.lines:
            action = replace(action, objects=[replace(last.objects[0], article="the")])
        yield action


def _with_vessels(orders: Sequence[Action]) -> Iterator[Action]:
    """What is done next tells where a food went: what is then whisked went into a bowl."""
    for index, action in enumerate(orders):
        if action.verb == "add" and not any(each.things[0].kind != "time" for each in action.phrases):
            after = next(
                (each for each in orders[index:] if each.verb not in ("add", "season", "stir")), action
            )
            named = [each.text for each in after.things if is_vessel(each)]
            if after.verb in _VESSEL_FOR:
                vessel = action.unsaid("tool", named[0] if named else _VESSEL_FOR[after.verb])
                action = replace(action, phrases=[Phrase("to", [vessel])])
        yield action


def _main(actions: Sequence[Action]) -> list[Action]:
    """Those with the most foods, in their order. Stirring may follow a lone one."""
    sure = [each for each in actions if not (each.optional or each.forbidden)] or actions
    plain = merged([_plain(each) for each in sure])
    places = [place for place, each in enumerate(plain) if each.foods] or range(len(plain))
    main = sorted(places, key=lambda place: -len({each.food for each in plain[place].foods}))[:_MOST_ACTIONS]
    if len(main) == 1:
        main += [place for place in range(main[0] + 1, len(plain)) if plain[place].kind == "mix"][:1]
    return [plain[place] for place in sorted(main)]


def _plain(action: Action) -> Action:
    # Beside known foods, an unknown one is most often a misheard word.
    has_known = any(each.food for each in action.foods)

    def kept(things: Sequence[Term]) -> list[Term]:
        return [
            replace(each, amount=None, article="the" if each.amount else each.article)
            for each in things
            if each.kind in ("tool", "noun") or each.food or (each.kind == "food" and not has_known)
        ]

    phrases = [Phrase(each.preposition, kept(each.things)) for each in action.phrases]
    return replace(
        action,
        objects=kept(action.objects),
        phrases=[each for each in phrases if each.things and each.preposition != "or"],
        manner="",
        until="",
    )
