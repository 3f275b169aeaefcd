"""More detail: the heat, the time and what to look for, by action and food."""

import re
from typing import Any

from tools.base.data import load_toml
from tools.base.errors import Unclear
from tools.base.text import joined
from tools.customize.method.actions import WORDS, Action
from tools.customize.method.draft import Draft, Proposal, worded
from tools.customize.method.rephrase import split_cue, with_heat
from tools.customize.method.wishes import WISHES, steps_named
from tools.measure.wishes import plain
from tools.recipe.foods import find_foods
from tools.recipe.recipe import Recipe
from tools.recipe.step_words import sentence_at
from tools.recipe.words import stems

_DATA = load_toml(__file__, "detail.toml")


def more_detail(recipe: Recipe, wish: str) -> Proposal | None:
    draft = Draft(recipe)
    quoted = _quoted(draft, wish)
    if not (WISHES.find("detail", wish) or (quoted and "?" in wish)) or WISHES["less detail"].search(wish):
        return None
    steps = steps_named(recipe, wish) or sorted({action.step for action in quoted or _meant(draft, wish)})
    chosen = [action for action in draft.actions if not steps or action.step in steps]
    told = {sentence for step in recipe.steps for sentence in re.split(r"(?<=\.) ", str(step))}
    for action in chosen:
        if rule := next((rule for rule in _DATA["actions"] if action.matches(rule)), None):
            _fill_in(draft, action, rule)
            how = worded(recipe, rule.get("how", ""))
            if how and not told.issuperset(re.split(r"(?<=\.) ", how)):
                told.update(re.split(r"(?<=\.) ", how))
                draft.follow(action, how)
    if not (edits := draft.edits()):
        where = f"step {joined(str(step + 1) for step in steps)}" if steps else "the method"
        raise Unclear(f"I have nothing to add to {where}. Which word or part of it is unclear?")
    return edits, ["The added times are a guide: pans and ovens differ, so go by the signs described."]


def _quoted(draft: Draft, wish: str) -> list[Action]:
    quotes = re.findall(r'"([^"]{3,})"|(?<!\w)[\'‘]([^\'’]{3,})[\'’]', wish)
    phrases = [(double or single).strip(" .?") for double, single in quotes]
    phrases += re.findall(r"\buntil (?:done|ready|cooked|thick|set)\b", wish)
    return [action for action in draft.actions if any(phrase in plain(action.text) for phrase in phrases)]


def _meant(draft: Draft, wish: str) -> list[Action]:
    """The actions whose verb and food the wish names; none if it is about the whole recipe."""
    words = set(stems(wish))
    words |= {re.sub(r"(?:ing|ed)$", ending, word) for word in words for ending in ("", "e")}
    foods = [found.food.name for found in find_foods(wish)]
    asks_doneness = WISHES.find("doneness", wish)
    if WISHES.find("whole_recipe", wish) and not asks_doneness and not WISHES["how|what"].search(wish):
        return []

    def fit(action: Action) -> float:
        names_verb = action.verb in words and action.verb not in _DATA["everyday_verbs"]
        names_food = any(food.is_a(*foods) for food in action.foods)
        return 2 * names_verb + names_food * (1 + action.heats / 2) + bool(asks_doneness and action.heats) / 4

    best = max(map(fit, draft.actions), default=0)
    fitting = [action for action in draft.actions if best and fit(action) == best]
    return (
        [max(fitting, key=lambda action: action.minutes), fitting[-1]]
        if asks_doneness and fitting
        else fitting
    )


def _fill_in(draft: Draft, action: Action, rule: dict[str, Any]) -> None:
    """What the step already says stays, unless it is as vague as "until done"."""
    step = draft.text(action.step)
    head, cue = split_cue(action.text)
    is_vague = bool(WORDS[_DATA["vague"]].fullmatch(cue.split(",")[0]))
    own_cue = "" if is_vague and "cue" in rule else cue
    following = next(
        (each for each in draft.actions if each.step == action.step and each.start > action.start), None
    )
    if "and" in rule:
        # The next clause may already say how it is cooked.
        if (
            not action.time
            and _is_on_the_heat(draft, action)
            and not (following and following.heats and not following.names_food)
        ):
            draft.rewrite(action, f"{action.text} {rule['and']}")
        return
    needs_time = "time" in rule and not action.time
    if needs_time:
        head = f"{head} for {rule['time']}"
    if "heat" in rule and action.place == "hob" and not _has_heat(draft, action):
        head = with_heat(head, f"over {rule['heat']} heat")
    new_cue = own_cue or (
        f"until {worded(draft.recipe, rule['cue'])}"
        if "cue" in rule and not re.search("°|degrees", head)
        else ""
    )
    if is_vague and "," in cue and not own_cue:
        new_cue += cue[cue.index(",") :]
    if (head, new_cue) != split_cue(action.text):
        text = f"{head}{',' * bool(action.time or needs_time)} {new_cue}" if new_cue else head
        is_mid_sentence = (
            new_cue
            and step.startswith(" and", action.end)
            and action.end < sentence_at(step, action.start)[1]
        )
        draft.rewrite(action, text + "," * bool(is_mid_sentence))


def _has_heat(draft: Draft, action: Action) -> bool:
    """Whether the step has set the heat by now, or this wish is about to."""
    earlier = [each for each in draft.actions if each.step == action.step and each.start < action.start]
    is_set = (
        any(each.place == "hob" and each.verb != "simmer" for each in earlier) and action.verb != "simmer"
    )
    return bool(
        is_set
        and action.verb != "bloom"
        or WORDS["{heat_level}|heat to"].search(draft.text(action.step)[: action.end])
    )


def _is_on_the_heat(draft: Draft, action: Action) -> bool:
    return any(
        each.step == action.step and each.start < action.start and each.place == "hob"
        for each in draft.actions
    )
