"""Adding a food, in an amount that suits the servings and at a moment that suits the food."""

import re
from collections.abc import Sequence
from typing import Any

from tools.base.data import load_toml
from tools.base.errors import Declined, Unclear
from tools.base.text import capitalized
from tools.customize.doneness import doneness, is_raw, kind_of
from tools.customize.draft import Draft, Sentence
from tools.measure.minutes import written_time
from tools.recipe.amounts import amounts_in_line
from tools.recipe.edits import Add, InsertStep, RewriteStep
from tools.recipe.ingredient import Ingredient
from tools.recipe.ingredient_edits import short_name
from tools.recipe.links import Link
from tools.recipe.measures import kitchen_amount, system_of
from tools.recipe.numbers import exact
from tools.recipe.recipe import Recipe
from tools.recipe.restating import counted, weighed_out
from tools.recipe.rewording import with_item
from tools.recipe.roles import applies, dish_roles, is_among, portions, roles_of
from tools.recipe.step_words import HEATS
from tools.recipe.substitutes import free_from, is_made_free_from
from tools.recipe.timing import durations_in

_DATA = load_toml(__file__, "additions.toml")


def line_to_add(recipe: Recipe, name: str, amount: str = "", times: float = 1) -> str:
    """`times` the usual amount for the servings, unless the cook gave one."""
    food = Ingredient(name).food
    kinds = (*food.lineage, food.group) if food else ()
    if food and food.name.startswith(("dried ", "ground ")) and food.group == "herb":
        kinds = ("spice",)
    # "Meat" and "vegetable" are kinds too, and say less than the food's own group.
    template = next((_DATA["servings"][kind] for kind in kinds if kind in _DATA["servings"]), None)
    if template is None:
        raise Unclear(f"How much {name} should go in, and in which step?")
    serving, _, note = template.format(name).replace("cloves clove", "clove").partition(", ")
    if re.search(
        r"\b(?:chopped|sliced|diced|grated|shredded|minced|crushed|mashed|ground|dried|powder)\b", name
    ):
        note = ""
    if is_among(food, ["chocolate"]) and "savory" in dish_roles(recipe):
        times /= 3
    each = amounts_in_line(serving)[0]
    total, system = each.quantity * exact(portions(recipe) * times), system_of(recipe)
    if amount:
        line = f"{amount} {name}"
        note = note.removeprefix("cooked or canned, ") if re.search("can|tin", amount) else note
        line = line if line[0].isnumeric() else capitalized(line)
    elif total.unit and total.unit.kind == "mass":
        line = weighed_out(float(total.size), name, system)
    else:
        line = counted(kitchen_amount(total, food, system), serving[each.end :].strip())
    return ", ".join(filter(None, (line, note)))


def permitted(draft: Draft, line: str) -> str:
    """The line, labelled where only some brands would do. Raises Declined where none would."""
    item = Ingredient(line)
    if broken := next((each for each in draft.restrictions if each.rules_out(item)), None):
        is_only_gluten = all(each.tags == {"gluten"} for each in draft.restrictions if each.rules_out(item))
        if is_only_gluten and is_made_free_from(item.food):
            draft.remark(f"The usual {item.name} has gluten, so buy the gluten-free kind.")
            return free_from(line, draft.restrictions, certain=True)
        whose = f" ({broken.person}, {broken.reason})" if broken.person else ""
        version = free_from(item.name, draft.restrictions, certain=True)
        is_sold = is_made_free_from(item.food) and version != item.name
        advice = f"Ask for {version.lower()}, or name" if is_sold else "Name"
        raise Declined(
            f"I left out the {item.name}, which goes against: {broken}{whose}. {advice} something else."
        )
    return free_from(line, draft.restrictions)


def add_line(draft: Draft, line: str, where: str = "", beside: Sequence[int] = ()) -> None:
    """`where` is "top", "side" or a part of the dish, if the cook said, and `beside` that part's lines."""
    item = Ingredient(line := permitted(draft, line))
    way, name = _way(item), short_name(item)
    if (kind := kind_of(item)) and kind.tough:
        raise Declined(
            f"{capitalized(name)} needs hours of cooking. Add a tender cut, or some that is cooked."
        )
    at = way["at"]
    if where in ("top", "side"):
        at = {"end": "Serve with the {}."} if where == "side" else {"topped": "", "end": "Top with the {}."}
    elif where and (part := _in_part(draft, where, beside)):
        at = {"part": ""}
    for moment, sentence in at.items():
        found = part if moment == "part" else _place(draft, _DATA["moments"][moment])
        if found:
            step = _write(
                draft,
                *found,
                name,
                sentence.format(name),
                before=_DATA["moments"].get(moment, {}).get("before", False),
            )
            if moment not in way.get("cooked_by", ()) and "first" in way:
                step = cook_first(draft, item, step)
            draft.apply(Add(line, step + 1))
            return
    raise Unclear(f"In which step should the {name} go?")


def cook_first(draft: Draft, item: Ingredient, step: int) -> int:
    """Insert a step that cooks it, ahead of any hot pan that it would hold up. Returns that step, from 0."""
    way = _way(item)
    steps = [str(each) for each in draft.recipe.steps]
    is_paused = re.compile(r"\b(?:hours?|overnight|[2-9]\d minutes)\b")
    start = max((n + 1 for n in range(step) if is_paused.search(steps[n])), default=0)
    is_hot = [
        bool(HEATS.search(re.sub(r"(?:pre)?heat (?:the )?oven[^.]*", "", each, flags=re.I))) for each in steps
    ]
    step = next((n for n in range(start, step) if is_hot[n]), step)
    kind = kind_of(item)
    time = written_time(*kind.minutes["fry"]) if kind and "fry" in kind.minutes else "a few minutes"
    text = way["first"].format(
        short_name(item), time=time, cue=doneness(draft.recipe, kind) if kind else "done"
    )
    draft.apply(InsertStep(step, text))
    draft.cook_longer(way["minutes"])
    return step


def _way(item: Ingredient) -> dict[str, Any]:
    return next(
        (
            way
            for way in _DATA["ways"]
            if (is_among(item.food, way["foods"]) or ("raw flesh" in way["foods"] and is_raw(item)))
            and not is_among(item.food, way.get("not_foods", ()))
            and not ("first" in way and re.search(r"\b(?:cooked|boiled)\b(?! or)", item.text))
        ),
        {"at": {"end": "Serve with the {}."}},
    )


def _in_part(draft: Draft, part: str, lines: Sequence[int]) -> tuple[Sentence, Link] | None:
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


def _place(draft: Draft, moment: dict[str, Any]) -> tuple[Sentence, Link | None] | None:
    recipe, sentences = draft.recipe, draft.sentences()
    if not sentences or not applies(moment, dish_roles(recipe)):
        return None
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
        return sentences[-1], None
    found = [
        sentence
        for sentence in sentences
        if re.search(moment["find"], sentence.text, re.I)
        and not re.search(moment.get("skip", "$^"), sentence.text, re.I)
        and not (
            moment.get("hot")
            and not re.search(
                r"\b(?:wok|skillet|pan)\b", " ".join(map(str, recipe.steps[: sentence.step + 1]))
            )
        )
    ]
    return (found[-1 if moment.get("last") else 0], None) if found else None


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
        if moment.get("mixing") and not re.search(r"\b(?:mix|combine|knead|work)\b", sentence.text, re.I):
            return False
        roles = roles_of(draft.recipe, link.ingredients[0])
        minutes = sum(each.most for each in durations_in(sentence.text))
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
            and minutes >= moment.get("minutes", 0)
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


def _write(draft: Draft, sentence: Sentence, link: Link | None, name: str, text: str, *, before: bool) -> int:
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
