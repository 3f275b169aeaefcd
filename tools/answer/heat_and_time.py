"""What the steps say about heat, time and doneness."""

import re
from collections.abc import Set

from tools.answer.method import CUE, MOST_QUOTED, asked_words, names_an_action, sentences_about
from tools.answer.passages import (
    Sentence,
    is_foreign,
    lines_for,
    name_words,
    quoted,
    recipe_words,
    sentences_of,
)
from tools.answer.question import ASKS, WORDING, Question, keywords
from tools.answer.reply import Answer
from tools.answer.totals import added_up, minutes_in
from tools.base.text import joined
from tools.measure.temperatures import converted_degrees, gas_mark
from tools.recipe.recipe import Recipe
from tools.recipe.step_words import HEATS
from tools.recipe.timing import Temperature, durations_in, temperatures_in, written_minutes

_INSIDE = "internal inside done reach middle centre center"
_OVERALL = "take total whole start finish altogether overall make making time end entire everything ready"
_OVEN = re.compile(r"\b(?:oven|bake|roast)\b", re.I)


def _both_scales(heat: Temperature, text: str) -> str:
    """With the recipe's own figure for the other scale where it gives one."""
    stated = (
        each
        for each in temperatures_in(text)
        if each.scale != heat.scale and abs(each.celsius - heat.celsius) < 12
    )
    other = next((each.high for each in stated), converted_degrees(heat.high, heat.scale, exactly=False))
    written = "–".join(dict.fromkeys((str(heat.low), str(heat.high))))
    return f"{written}°{heat.scale} ({other}°{'F' if heat.scale == 'C' else 'C'})"


def oven_heat(question: Question, recipe: Recipe) -> Answer | None:
    asked = question.has(ASKS["heat"])
    if (
        not asked
        or question.topic
        or question.has(r"room temp|\bwhy\b|air.?fr|\d{3}")
        or is_foreign(question.text, recipe)
    ):
        return None
    words = asked_words(question, asked, WORDING["with_heat"])
    if words - recipe_words(recipe) - keywords(f"{_INSIDE} assisted oven electric {WORDING['made']}"):
        return None
    if question.has(r"internal|inside|\b(?:done|reach|hit|cooked|middle|centre|center)\b"):
        inner = sentences_about(recipe, words - keywords(_INSIDE), _has_inner_heat)
        return quoted(inner[:MOST_QUOTED]) if inner else None
    is_oven = question.has(r"oven|\bbak|roast|preheat|gas mark|\bfan\b")
    steps = sentences_of(recipe)
    ovens = [
        each
        for each in steps
        if _OVEN.search(each.text) and any(heat.celsius > 90 for heat in temperatures_in(each.text))
    ]
    if ovens and (is_oven or (words <= name_words(recipe) and not question.has("heat|stove|hob|pan\\b"))):
        text = ovens[0].text
        heat = next(heat for heat in temperatures_in(text) if heat.celsius > 90)
        lead = _both_scales(heat, text)
        if question.has(r"\bfan\b|convection"):
            own = re.search(r"\d+ ?°?[CF](?= fan)", text)
            lead += f"; in a fan oven {own[0] if own else f'about {5 * round(heat.celsius / 5) - 20}°C'}"
        if question.has(r"\bgas\b") and 130 < heat.celsius < 255 and "gas" not in text:
            lead += f"; gas mark {gas_mark(heat.celsius)}"
        return quoted(ovens[:MOST_QUOTED], f"{lead}{' to begin with' * (len(ovens) > 1)}.")
    if is_oven:
        used = any(_OVEN.search(each.text) for each in steps)
        return Answer(
            f"The recipe {'gives no oven temperature' if used else 'does not use the oven'}.", "the recipe"
        )
    heats = sentences_about(
        recipe,
        words,
        lambda each: temperatures_in(each.text) or re.search(r"(?:high|medium|low) heat", each.text),
    )
    return quoted(heats[:MOST_QUOTED]) if heats else None


def _has_inner_heat(sentence: Sentence) -> bool:
    return any(45 < heat.celsius < 100 for heat in temperatures_in(sentence.text))


def how_long(question: Question, recipe: Recipe) -> Answer | None:
    if question.has(ASKS["start_time"]):
        return _total_time(recipe)
    asked = question.has(ASKS["time"])
    if (
        not asked
        or question.topic
        or question.has(r"\bcan (?:i|it|they|this)\b")
        or is_foreign(question.text, recipe)
    ):
        return None
    words = asked_words(question, asked, "leave side per stay")
    part = words - keywords(_OVERALL)
    if not part and question.has(ASKS["goes_in"]) and (baked := _timed(recipe, keywords("bake"))):
        return quoted(baked[:MOST_QUOTED])
    # "How long for the eggs" is about a part, even where the dish is named after it.
    is_whole = (
        not part
        or part >= keywords(recipe.title)
        or (question.has(r"\b(?:make|total|all|take)\b") and not _names_a_line(question, recipe))
    )
    if not part and question.has(r"\bside\b"):
        return None
    is_all_cooking = part == keywords("cook") and question.has(r"total|altogether|overall")
    if (
        is_all_cooking
        or part == keywords("prep")
        or (is_whole and part <= name_words(recipe) and not names_an_action(part))
    ):
        return _total_time(recipe)
    loose = (
        part - keywords(word) | keywords(other)
        for word, others in WORDING["loosely"].items()
        if keywords(word) <= part - recipe_words(recipe)
        for other in others.split()
    )
    timed = next(filter(None, (_timed(recipe, each) for each in (part, *loose))), None)
    return quoted(timed[:MOST_QUOTED]) if timed else None


def _names_a_line(question: Question, recipe: Recipe) -> bool:
    return any(lines_for(recipe, each.food, question.said(each)) for each in question.foods)


def _timed(recipe: Recipe, words: Set[str]) -> list[Sentence]:
    timed = sentences_about(recipe, words, lambda each: durations_in(each.text) or "overnight" in each.text)
    actions = names_an_action(words) - keywords("cook")
    if foods := words & keywords(". ".join(item.name for item in recipe.ingredients)) - keywords(
        recipe.title
    ):
        steps = {each.step for each in sentences_of(recipe) if foods & each.words}
        timed = [each for each in timed if each.step in steps]
    if actions:
        return [each for each in timed if actions <= each.words] or timed
    return _with_main_cooking(recipe, words, timed)


def _with_main_cooking(recipe: Recipe, words: Set[str], found: list[Sentence]) -> list[Sentence]:
    """ "Bake for 3 hours" names no food, and is about whatever has gone into the pot."""
    sentences = sentences_of(recipe)
    longest = max((each for each in sentences if HEATS.search(each.text)), key=minutes_in, default=None)
    if longest is None or longest.names_food:
        return found
    earlier = {word for each in sentences[: sentences.index(longest)] for word in each.words}
    subject = words - keywords("cook")
    if not subject or not subject <= earlier:
        return found
    return sorted({*found, longest}, key=sentences.index)


def _total_time(recipe: Recipe) -> Answer:
    times = recipe.times
    if times.total:
        parts = {"preparing": times.prep, "cooking": times.cook, "waiting": times.wait}
        split = joined(f"{written_minutes(minutes)} {name}" for name, minutes in parts.items() if minutes)
        return Answer(f"{written_minutes(times.total)} in all{f': {split}' * bool(split)}.", "the recipe")
    steps = [step.text for step in recipe.steps]
    if not any(map(durations_in, steps)):
        return Answer("The recipe gives no times.", "the recipe")
    overnight = ", a wait overnight" * any("overnight" in step.text for step in recipe.steps)
    return Answer(
        f"The recipe gives no total. The times in its steps add up to {added_up(steps)}; "
        f"allow for preparation{overnight} and any batches too.",
        "the recipe's steps",
    )


def when_done(question: Question, recipe: Recipe) -> Answer | None:
    asked = question.has(ASKS["done"])
    if not asked or question.topic or is_foreign(question.text, recipe):
        return None
    words = asked_words(
        question, asked, "done cooked baked finished set enough check test see oven safe eat after"
    )
    if next_job := question.has(r"(?<=ready to )\w+"):
        words -= keywords(next_job[0])
    cued = sentences_about(recipe, words, lambda each: CUE.search(each.text))
    if words <= name_words(recipe) and not _names_a_line(question, recipe):
        # The dish is done when its longest cooking is.
        cued = [each for each in sentences_of(recipe) if CUE.search(each.text) and HEATS.search(each.text)]
        baked = [each for each in cued if _OVEN.search(each.text)]
        longest = max(cued, key=minutes_in, default=None)
        cued = baked or [each for each in cued if each in (longest, cued[-1]) or _has_inner_heat(each)]
    else:
        cued = [each for each in _with_main_cooking(recipe, words, cued) if CUE.search(each.text)]
    return quoted(cued[-3:]) if cued else None
