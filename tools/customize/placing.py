"""Finding the moment in a method at which something new goes in, and writing it there."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise, takewhile
from operator import attrgetter
from typing import Any

from tools.base.data import load_toml
from tools.base.errors import Unclear
from tools.customize.draft import Draft, Sentence
from tools.recipe.edits import InsertStep, RewriteStep
from tools.recipe.links import Link
from tools.recipe.rewording import with_item
from tools.recipe.roles import applies, dish_roles, is_among, roles_of
from tools.recipe.step_words import HEATS
from tools.recipe.timing import durations_in

_DATA = load_toml(__file__, "additions.toml")
MOMENTS: dict[str, dict[str, Any]] = _DATA["moments"]
_NOTE = re.compile(_DATA["note"], re.I)


def in_part(draft: Draft, part: str, lines: Sequence[int]) -> tuple[Sentence, Link] | None:
    """The last food named of those under a heading such as "For the topping"."""
    items = draft.recipe.ingredients
    named = [
        (sentence, link)
        for sentence in draft.sentences()
        for link in sentence.links
        if link.ingredients
        and not link.is_verb
        and (link.ingredients[0] in lines or part in items[link.ingredients[0]].section.lower())
    ]
    return next((each for each in reversed(named) if each[0] == named[0][0]), None)


def place_of(draft: Draft, moment: dict[str, Any]) -> tuple[Sentence, Link | None] | None:
    recipe, sentences = draft.recipe, draft.sentences()
    if not sentences or not applies(moment, dish_roles(recipe)):
        return place_of(draft, moment["else"]) if "else" in moment else None
    if "beside" in moment:
        return _beside(draft, moment)
    if "after" in moment:
        uses = [
            n
            for n, each in enumerate(sentences)
            if any(is_among(link.food, moment["after"]) and not link.is_verb for link in each.links)
        ]
        sentences = sentences[uses[0] + 1 :] if uses else []
    if "find" not in moment:
        return _last_of_the_method(sentences), None
    # What is boiled and drained is not the dish.
    drained = {each for each, then in pairwise(sentences) if re.match(r"(?:Drain|Strain)\b", then.text)}
    drained |= {each for each, then in pairwise(sentences) if then in drained and then.step == each.step}
    found = [
        sentence
        for sentence in sentences
        if re.search(moment["find"], sentence.text, re.I)
        and not (sentence in drained and re.search("simmer|boil", sentence.text, re.I))
        and _minutes(sentence) >= moment.get("minutes", 0)
        and not re.search(moment.get("skip", "$^"), sentence.text, re.I)
        and not (
            moment.get("hot")
            and not re.search(
                r"\b(?:wok|skillet|pan)\b", " ".join(map(str, recipe.steps[: sentence.step + 1]))
            )
        )
    ]
    return (found[-1 if moment.get("last") else 0], None) if found else None


def _last_of_the_method(sentences: Sequence[Sentence]) -> Sentence:
    """A note runs to the end of its step."""
    steps = groupby(sentences, attrgetter("step"))
    method = [each for _, step in steps for each in takewhile(lambda one: not _NOTE.search(one.text), step)]
    return (method or sentences)[-1]


def _minutes(sentence: Sentence) -> float:
    return sum(each.most for each in durations_in(sentence.text))


def _beside(draft: Draft, moment: dict[str, Any]) -> tuple[Sentence, Link] | None:
    items, sentences = draft.recipe.ingredients, draft.sentences()

    def fits(sentence: Sentence, link: Link, kind: str) -> bool:
        if not link.ingredients or link.is_verb or link.several:
            return False
        food, step = items[link.ingredients[0]].food, str(draft.recipe.steps[link.step])
        if not is_among(food, [kind]) or is_among(food, moment.get("except", ())):
            return False
        # "The garlic mixture" and "until the garlic is golden" are not where it goes in.
        if re.search(r"\buntil\b", step[sentence.start : link.start]) or re.match(
            r" (?:mixture|is|are)\b", step[link.end :]
        ):
            return False
        if re.search(moment.get("skip", "$^"), sentence.text, re.I):
            return False
        if sentence.text.endswith("and set aside.") or "glaze" in roles_of(draft.recipe, link.ingredients[0]):
            return False
        if moment.get("mixing") and not re.search(r"\b(?:mix|combine|knead|work)\b", sentence.text, re.I):
            return False
        roles = roles_of(draft.recipe, link.ingredients[0])
        if moment.get("uncooked"):
            return "garnish" in roles and bool(
                re.search(
                    r"\b(?:top|scatter|sprinkle|garnish|finish)\b(?!.*serve)",
                    step[sentence.start : link.start],
                    re.I,
                )
            )
        return (
            "garnish" not in roles
            and ("cooked" in roles or not moment.get("cooked"))
            and _minutes(sentence) >= moment.get("minutes", 0)
        )

    found = [
        (sentence, link)
        for kind in moment["beside"]
        for sentence in sentences
        for link in sentence.links
        if fits(sentence, link, kind)
    ]
    # A spice belongs in the dish, not on it.
    found.sort(
        key=lambda each: (
            bool(re.search(r"\b(?:on top|scatter|sprinkle)", each[0].text, re.I))
            != bool(moment.get("uncooked"))
        )
    )
    if found and "spice" in moment["beside"] and re.search(r"\b(?:on top|scatter)", found[0][0].text, re.I):
        return None
    return found[0] if found else None


def write_in(
    draft: Draft, sentence: Sentence, link: Link | None, name: str, text: str, *, before: bool
) -> int:
    """Returns the step, from 0, that now names it."""
    if link:
        join_list(draft, link, name)
        return link.step
    sentences = draft.sentences()
    place = sentences.index(sentence)
    if (
        before
        and place
        and sentence.start == 0
        and not re.match(r"(?:bake|broil)", sentence.text, re.I)
        and not re.search("simmer|braise", sentence.text, re.I)
    ):
        sentence, before = sentences[place - 1], False
    is_served = re.search(
        r"^Serve\b" if text.startswith(("Top", "Scatter", "Sprinkle", "Finish")) else r"\b[Ss]erve\b",
        sentence.text,
    )
    before = before or (bool(is_served) and not text.startswith("Serve") and not durations_in(sentence.text))
    draft.reword({sentence: f"{text} {sentence.text}" if before else f"{sentence.text} {text}"})
    return sentence.step


def join_list(draft: Draft, link: Link, name: str) -> None:
    others = [
        (each.start, each.end)
        for sentence in draft.sentences()
        if sentence.step == link.step
        for each in sentence.links
    ]
    text = with_item(str(draft.recipe.steps[link.step]), (link.start, link.end), name, others)
    draft.apply(RewriteStep(link.step + 1, text))


def precede(draft: Draft, step: int, text: str) -> int:
    """Insert a step before that one, ahead of any hot pan that it would hold up. Returns its place, from 0."""
    steps = [str(each) for each in draft.recipe.steps]
    is_paused = re.compile(r"\b(?:hours?|overnight|[2-9]\d minutes)\b")
    start = max((n + 1 for n in range(step) if is_paused.search(steps[n])), default=0)
    is_hot = [
        bool(HEATS.search(re.sub(r"(?:pre)?heat (?:the )?oven[^.]*", "", each, flags=re.I))) for each in steps
    ]
    step = next((n for n in range(start, step) if is_hot[n]), step)
    draft.apply(InsertStep(step, text))
    return step


def put_sentence(draft: Draft, texts: dict[str, str], name: str) -> int:
    """Write the text for the first moment that the recipe has. Returns its step, from 0."""
    for moment, text in texts.items():
        if found := place_of(draft, MOMENTS[moment]):
            if not MOMENTS[moment].get("own_step"):
                return write_in(
                    draft, found[0], None, name, text, before=MOMENTS[moment].get("before", False)
                )
            draft.apply(InsertStep(step := found[0].step + (not MOMENTS[moment].get("before")), text))
            return step
    raise Unclear(f"In which step should the {name} go?")
