"""More detail: the heat, the time and what to look for, by action and food."""

import re
from collections import Counter
from collections.abc import Container, Iterable
from typing import Any

from tools.base.data import load_toml
from tools.base.errors import Unclear
from tools.base.text import joined
from tools.customize.method.actions import WORDS, Action, actions_in
from tools.customize.method.draft import Draft, Proposal, worded
from tools.customize.method.rephrase import detail_for, split_cue, with_doneness, with_heat
from tools.customize.method.wishes import WISHES, steps_named, word_forms
from tools.household.statements import restrictions_told
from tools.measure.wishes import plain
from tools.recipe.editing import apply_edits
from tools.recipe.edits import Edit
from tools.recipe.foods import find_foods
from tools.recipe.links import links_of
from tools.recipe.recipe import Recipe
from tools.recipe.step_words import sentence_at, sentences
from tools.recipe.timing import durations_in
from tools.recipe.words import stems

_DATA = load_toml(__file__, "detail.toml")
_QUOTED = re.compile(r'"([^"]{3,})"|(?<!\w)[\'‘]([^\'’]{3,})[\'’]')
_TERMS = load_toml(__file__, "techniques.toml")["terms"]
_TROUBLES = load_toml(__file__, "troubles.toml")["troubles"]


def more_detail(recipe: Recipe, wish: str) -> Proposal | None:
    draft = Draft(recipe)
    quoted = _quoted(draft, wish)
    is_queried = quoted and (
        "?" in wish or WISHES.find("puzzled", wish) or not WISHES.find("other_wish", wish)
    )
    tips = [tip for trouble in _TROUBLES if WORDS[trouble["words"]].search(wish) for tip in trouble["tips"]]
    is_troubled = tips and WISHES.find("every_time", wish)
    is_asked = WISHES.find("detail", wish) or asks_only_for_detail(wish)
    if not (is_asked or is_queried or is_troubled) or WISHES["less detail|{what_to_use}"].search(wish):
        return None
    steps = steps_named(recipe, wish) or sorted({action.step for action in quoted or _meant(draft, wish)})
    edits = spelled_out(recipe, steps or (() if advised(recipe, tips) else range(len(recipe.steps))))
    fuller = apply_edits(recipe, edits)
    edits += advised(fuller, tips, steps or None) or advised(fuller, tips * (not steps_named(recipe, wish)))
    for step in () if edits else steps:
        edits += advised(recipe, _DATA["last_resorts"], [step])
    if not edits:
        where = f"step {joined(str(step + 1) for step in steps)}" if steps else "the method"
        raise Unclear(f"I have nothing to add to {where}. Which word or part of it is unclear?")
    after = apply_edits(recipe, edits)
    shown = [f"Step {step + 1}: {after.steps[step]}" for step in steps] if len(steps) == 1 else []
    return edits, [*shown, "Pans and ovens differ, so trust the signs more than the times."]


def advised(
    recipe: Recipe, tips: Iterable[dict[str, Any]], steps: Container[int] | None = None
) -> list[Edit]:
    """The first tip that fits an action, said after that action, or `before` it."""
    draft = Draft(recipe)
    for tip in tips:
        for action in draft.actions[:: -1 if tip.get("last") else 1]:
            if (steps is None or action.step in steps) and action.matches(tip):
                if (text := worded(recipe, tip["say"])) not in draft.text(action.step):
                    (draft.precede if tip.get("before") else draft.follow)(action, text)
                return draft.edits()
    return []


def asks_only_for_detail(wish: str) -> bool:
    """Then "how hot" is not about chilies, nor "I always ruin rice" about the amount of rice."""
    said = plain(wish)
    others = "firm_wish" if WISHES.find("write_in", said) or _QUOTED.match(said) else "other_wish"
    asks = WISHES.find("detail", said) or ("?" in said and WISHES.find("write_in", said))
    return bool(asks) and not (WISHES.find(others, _QUOTED.sub(" ", said)) or restrictions_told(wish))


def without_quotes(recipe: Recipe, wish: str) -> str:
    """Words quoted from a step, such as "finish in the oven", ask for no change of equipment."""
    method = plain(" ".join(map(str, recipe.steps)))
    return _QUOTED.sub(lambda found: "" if (found[1] or found[2]).strip(" .?") in method else found[0], wish)


def spelled_out(recipe: Recipe, steps: Container[int]) -> list[Edit]:
    draft = Draft(recipe)
    told = {sentence for step in recipe.steps for sentence in sentences(str(step))}
    for action in draft.actions:
        if action.step in steps:
            rule = detail_for(action)
            meanings = [meaning for term, meaning in _TERMS.items() if WORDS[term].search(action.text)]
            advice = (worded(recipe, each) for each in (*meanings, rule.get("how", "")))
            how = " ".join(each for each in advice if not told.issuperset(sentences(each)))
            told.update(sentences(how))
            _spell_out(draft, action, _filled_in(draft, action, rule), how)
    return draft.edits()


def _quoted(draft: Draft, wish: str) -> list[Action]:
    quotes = _QUOTED.findall(wish)
    phrases = [(double or single).strip(" .?") for double, single in quotes]
    phrases += [term for term in WISHES["{asked_term}"].findall(wish) if term not in ("it", "that", "this")]
    phrases += WORDS["{vague}|{vague_aim}|until (?:thick|set|soft|tender|golden)"].findall(wish)
    return [action for action in draft.actions if any(phrase in plain(action.text) for phrase in phrases)]


def _meant(draft: Draft, wish: str) -> list[Action]:
    """The actions whose verb and food the wish names; none if it is about the whole recipe."""
    words = word_forms(WISHES["{whole_recipe}"].sub(" ", wish))  # "Never baked" is not about the baking.
    foods = [found.food for found in find_foods(wish)]
    asks_doneness = WISHES.find("doneness", wish)
    if WISHES.find("whole_recipe", wish) and not asks_doneness and not WISHES["how|what"].search(wish):
        return []

    # A word that only one clause uses points to it, whatever it means.
    uses = Counter(word for action in draft.actions for word in set(stems(action.text)))
    telling = {word for word in words if uses[word] == 1 and len(word) > 3} - set(_DATA["everyday_words"])
    telling -= {word for found in find_foods(wish) for word in stems(wish[found.start : found.end])}

    def fit(action: Action) -> float:
        names_verb = action.verb in words and action.verb not in _DATA["everyday_words"]
        names_food = any(own.is_a(food.name) or food.is_a(own.name) for own in action.foods for food in foods)
        names_food = names_food or bool(WORDS.find("shaped", wish) and action.has_raw_meat)
        names_term = any(WORDS[term].search(wish) and WORDS[term].search(action.text) for term in _TERMS)
        return (
            4 * names_term
            + 2 * names_verb
            + min(3, 1.5 * len(telling & word_forms(plain(action.text))))
            + names_food * (1 + action.heats / 2)
            + bool(asks_doneness and action.heats) / 4
        )

    best = max(map(fit, draft.actions), default=0)
    fitting = [action for action in draft.actions if best and fit(action) == best]
    return (
        [max(fitting, key=lambda action: action.minutes), fitting[-1]]
        if asks_doneness and fitting
        else fitting
    )


def _next_in_sentence(draft: Draft, action: Action) -> Action | None:
    end = sentence_at(draft.text(action.step), action.start)[1]
    return next(
        (each for each in draft.actions if each.step == action.step and action.start < each.start < end), None
    )


def _spell_out(draft: Draft, action: Action, text: str, how: str) -> None:
    """The sentence is cut after the action, so that the advice stands next to what it is about."""
    following = _next_in_sentence(draft, action)
    shares_its_object = " " not in action.text
    if how and following and not shares_its_object:
        draft.put(action.step, action.start, following.start, f"{text}. {how} Then ")
        earlier = [
            each for each in draft.actions if each.step == action.step and each.end == action.start - 2
        ]
        if earlier and earlier[0].verb and draft.text(action.step)[earlier[0].end] == ",":
            draft.put(action.step, earlier[0].end, action.start, " and ")
        return
    needs_comma = (
        text != action.text and "until" in text and draft.text(action.step).startswith(" and", action.end)
    )
    draft.put(action.step, action.start, action.end, text + "," * needs_comma)
    if how:
        draft.follow(action, how)


def _filled_in(draft: Draft, action: Action, rule: dict[str, Any]) -> str:
    """What the step already says stays, unless it is as vague as "until done"."""
    earlier = [each for each in draft.actions if each.step == action.step and each.start < action.start]
    if "and" in rule:
        following = _next_in_sentence(draft, action)
        is_cooked_next = following and following.heats and not following.names_food
        is_on_the_heat = any(each.place == "hob" for each in earlier)
        return (
            f"{action.text} {rule['and']}"
            if is_on_the_heat and not (action.time or is_cooked_next)
            else action.text
        )
    if WORDS[_DATA["bare_part"]].fullmatch(action.text) and (names := _unnamed_lines(draft.recipe, action)):
        return f"{action.text} from the {joined(names)}"
    aimless = WORDS["{vague_aim}"].sub("", action.text) if "cue" in rule else action.text
    head, cue = split_cue(" ".join(aimless.split()))
    first, comma, rest = cue.partition(",")
    if (
        "cue" in rule
        and (
            not cue
            or WORDS["{vague}|until (?:set|thick|thickened)"].fullmatch(first)
            or _is_only_tender(action, first)
        )
        and (cue or not re.search(r"\b(?:to|reaches|reads) \d+ ?(?:°|degrees)", head))
    ):
        cue = f"until {worded(draft.recipe, rule['cue'])}{comma}{rest}"
    elif cue and _lacks_a_test(action, rule):
        cue = with_doneness(cue, worded(draft.recipe, rule["cue"]))
    if "time" in rule and not action.time:
        head = f"{head} for {rule['time']}"
    if "heat" in rule and action.place == "hob" and not _has_heat(draft, action, earlier):
        head = with_heat(head, f"over {rule['heat']} heat")
    if (head, cue) == split_cue(action.text):
        return action.text
    return f"{head}{',' * bool(durations_in(head))} {cue}" if cue else head


def _unnamed_lines(recipe: Recipe, action: Action) -> list[str]:
    """For "make the frosting": the lines under that heading, or else those that no step uses."""
    part, used = action.text.split()[-1].lower(), {n for link in links_of(recipe) for n in link.meant}
    headed = [item.name for item in recipe.ingredients if part in item.section.lower()]
    is_the_only_one = (
        sum(bool(WORDS[_DATA["bare_part"]].fullmatch(each.text)) for each in actions_in(recipe)) == 1
    )
    unused = [item.name for n, item in enumerate(recipe.ingredients) if n not in used and item.quantity]
    return headed or unused * is_the_only_one


def _is_only_tender(action: Action, cue: str) -> bool:
    """A long braise has a test that says more."""
    return cue == "until tender" and action.matches({"uses": "{tough_meat}", "lasting": (60, 9999)})


def _lacks_a_test(action: Action, rule: dict[str, Any]) -> bool:
    """ "Until golden" says nothing about the middle."""
    test = WORDS[_DATA["tests"]]
    return not action.heat_follows and bool(test.search(rule.get("cue", ""))) and not test.search(action.cue)


def _has_heat(draft: Draft, action: Action, earlier: list[Action]) -> bool:
    """Whether the step has set the heat by now, or this wish is about to. A wok stays hot throughout."""
    said = draft.text(action.step)[: action.end]
    is_in_a_wok = "wok" not in action.text and any("wok" in each.text for each in draft.actions)
    if WORDS["{heat_level}|heat to"].search(said) or is_in_a_wok:
        return True
    return action.verb not in ("simmer", "bloom") and any(each.place == "hob" for each in earlier)
