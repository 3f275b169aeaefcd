"""Changes that the cook spells out: a name, a step, a time or a temperature."""

import re

from tools.base.errors import Declined, Unclear
from tools.base.text import capitalized, joined, one_line
from tools.customize.method.actions import WORDS, Action, actions_in, is_raw_meat, kinds_of
from tools.customize.method.detail import spelled_out
from tools.customize.method.draft import Draft, Proposal
from tools.customize.method.wishes import WISHES, actions_named, steps_named
from tools.measure.wishes import plain
from tools.recipe.editing import apply_edits
from tools.recipe.edits import Add, Edit, InsertStep, Remove, RemoveStep, RewriteStep, SetTitle
from tools.recipe.foods import find_foods
from tools.recipe.links import first_uses, links_of, unlisted_foods
from tools.recipe.recipe import Recipe
from tools.recipe.step_words import VERB
from tools.recipe.timing import durations_in
from tools.recipe.words import stems

_QUOTED = re.compile(r"[\"“]([^\"”]+)[\"”]|(?<!\w)['‘](.+)['’](?!\w)")
_POLITE = re.compile(r"[\s,]*\b(?:please|pls|thanks|thank you|instead|from now on)\W*$", re.I)
_NEEDS_COOKING = WORDS["raw flesh|{dried_pulses}"]
_MOST_ORPHANS = 3


def renamed(recipe: Recipe, typed: str) -> Proposal | None:
    """`typed` is the wish in the cook's own spelling, as in the rest of this module."""
    if not (found := WISHES["{rename}"].search(typed)):
        return None
    rest = typed[found.end() :]
    if re.fullmatch(r"re(?:name|title)(?: it| this| (?:the )?recipe| the dish)?", found[0].strip(), re.I):
        rest = _after_the_old_name(rest, recipe.title)
    quoted = _QUOTED.search(rest)
    title = (
        (quoted[1] or quoted[2])
        if quoted
        else re.split(
            r"[,;] | and (?:then|make|add|use|save|drop|swap|skip|remove|leave) ", _POLITE.sub("", rest)
        )[0]
    )
    if not (title := title.strip(" :.?")) or re.match(r"(?:a day|done|quits|something)\b", title, re.I):
        raise Unclear("What should it be called?")
    if title.islower():
        title = capitalized(
            " ".join(
                word if word in ("and", "of", "with", "the", "a", "in") else capitalized(word)
                for word in title.split()
            )
        )
    return [SetTitle(title)], []


def _after_the_old_name(words: str, title: str) -> str:
    """The new name in "rename the stew to Sunday Stew". Either name may itself hold a "to"."""
    own = {*stems(title), *stems("the my our from recipe dish one")}
    joints = list(re.finditer(r" (?:to|as) ", words, re.I))
    ends = [each.end() for each in joints if own.issuperset(stems(words[: each.start()]))]
    if joints and not ends and not _QUOTED.fullmatch(words.strip(" :.")):
        raise Declined(f'The open recipe is {title}. To rename that, say "call it" and the new name.')
    return words[ends[-1] :] if ends else words


def _sentence(text: str) -> str:
    """The cook's words as an instruction."""
    if quoted := _QUOTED.fullmatch(text.strip(" :.")):
        text = quoted[1] or quoted[2]
    text = _POLITE.sub("", text).strip(" :,-–")
    text = re.sub(r"^(?:(?:i|you|we) (?:should |can )?|just )", "", text, flags=re.I)
    if gerund := re.match(r"(\w+?)(\w)(\2?)ing\b", text):
        stem = gerund[1] + gerund[2]
        verb = next(
            (v for v in (stem + gerund[3], stem, f"{stem}e") if re.fullmatch(VERB, v, re.I)), gerund[0]
        )
        text = verb + text[gerund.end() :]
    if len(text.split()) < 2 and not re.fullmatch(VERB, text, re.I):
        raise Unclear("What should the step say?")
    return capitalized(one_line(text)) + "." * (text[-1] not in ".!")


def _with_new_foods(recipe: Recipe, edits: list[Edit]) -> Proposal:
    """A food that the cook's step brings in goes on the list, with no amount made up for it."""
    after = apply_edits(recipe, edits)
    known = {link.food for link in unlisted_foods(recipe)}
    known |= {link.food for link in links_of(recipe)}
    # Icing sugar is not the listed granulated sugar.
    kinds = [
        link
        for link in links_of(after)
        if link.food and link.food.group == "sweetener"
        if not any(food.is_a(link.food.name) for item in after.ingredients for food in item.foods)
    ]
    new = [link for link in (*unlisted_foods(after), *kinds) if link.food not in known]
    names = list(dict.fromkeys(str(after.steps[link.step])[link.start : link.end] for link in new))
    remarks = [f"I listed the {joined(names)} too; tell me how much if you want an amount."] if names else []
    return [*edits, *(Add(f"{capitalized(name)}, as needed") for name in names)], remarks


def step_added(recipe: Recipe, typed: str) -> Proposal | None:
    wish = plain(typed)
    if found := WISHES["{add_step}"].search(typed):
        text = WISHES["^\\W*(?:{position}\\W*)?(?:{dictating}\\b)?|{position}\\W*$"].sub(
            "", typed[found.end() :]
        )
    elif found := WISHES["{step_then_add}"].fullmatch(typed.strip(" .!")) or _preparing(recipe, typed):
        text = found["step"]
    else:
        return None
    sentence = _sentence(text)
    numbers = steps_named(recipe, wish)
    if numbers and WISHES["(?:to|in|at) step"].search(wish):
        return _with_new_foods(
            recipe, [RewriteStep(numbers[0] + 1, f"{recipe.steps[numbers[0]]} {sentence}")]
        )
    after = _place(recipe, wish, sentence, numbers)
    edits, remarks = _with_new_foods(recipe, [InsertStep(after, sentence)])
    if WISHES["{prepares}|rest"].match(sentence) and not (durations_in(sentence) or _QUOTED.search(text)):
        edits += spelled_out(apply_edits(recipe, edits), [after])
    return edits, remarks


def _preparing(recipe: Recipe, typed: str) -> re.Match[str] | None:
    """A wish such as "toast the nuts first", unless the recipe does that already."""
    if not (found := WISHES["{preparing}"].match(typed)):
        return None
    named = [each.food.name for each in find_foods(found["step"])]
    if named and not any(food.is_a(*named) for item in recipe.ingredients for food in item.foods):
        return None
    there = actions_named(recipe, plain(typed), by_verb_and_food=True)
    return None if any(action.names_food for action in there) else found


def _place(recipe: Recipe, wish: str, sentence: str, numbers: list[int]) -> int:
    """The number of the step that the new one follows."""
    if numbers and not WISHES["(?:last|final|first) step (?:to|that|saying|for)"].search(wish):
        return numbers[0] + (not WISHES["before (?:the )?(?:step|\\w+ step)"].search(wish))
    if WISHES["at the (?:very )?(?:start|beginning|top)|first step"].search(wish):
        return 0
    if WISHES["(?:at|to) the (?:very )?(?:end|bottom)|(?:last|final) step|leftovers?"].search(wish):
        return len(recipe.steps)
    if (near := re.search(r"\b(before|after) (.+)", wish)) and (
        actions := actions_named(recipe, near[2].replace("cooking", "cook bake fry"))
    ):
        return actions[0].step + (near[1] == "after")
    foods = [found.food.name for found in find_foods(sentence)]
    uses = [
        step
        for line, step in first_uses(recipe).items()
        if any(food.is_a(*foods) for food in recipe.ingredients[line].foods)
    ]
    if uses and WISHES["{prepares}"].match(sentence):
        return min(uses)
    if WISHES["batter|dough|preheat"].search(sentence):
        return next((action.step for action in reversed(actions_in(recipe)) if action.heats), 0) * (
            "reheat" not in sentence
        )
    serves = any(
        action.verb == "serve" and action.start == 0
        for action in actions_in(recipe)
        if action.step == len(recipe.steps) - 1
    )
    return len(recipe.steps) - (serves and not WISHES["store|keep|freeze|serve|wash|clean"].match(sentence))


def step_rewritten(recipe: Recipe, typed: str) -> Proposal | None:
    """Only words in quotation marks, after a colon or after "to say" replace a whole step."""
    typed = re.sub(r":(?=\S)", ": ", typed, count=1)
    found = WISHES["{rewrite_step}"].search(typed)
    if not found or not (numbers := steps_named(recipe, plain(found[0]))):
        return None
    step, text = numbers[0], typed[found.end() :].strip(" :")
    # "Step 3 says until ready" quotes the step; "so that it says" dictates.
    is_report = re.search(r"(?<!\bit)(?<!\bto)(?<!should) (?:says|reads):?$", found[0], re.I)
    if is_report and (
        "?" in text or " ".join(plain(text).split()[:2]).strip("\"',") in plain(str(recipe.steps[step]))
    ):
        return None
    is_verbatim = _QUOTED.fullmatch(text.strip(" .")) or re.search(r"\b(?:says?|reads?):?$", found[0], re.I)
    verb = re.match(rf"(?:just )?({VERB})\b", text, re.I)
    if not is_verbatim and (
        not verb
        or WISHES["^(?:add|make|leave out|remove|reduce|increase)|{detail}|{faster}"].search(plain(text))
    ):
        return None
    if is_verbatim or (found[0].endswith(":") and not found[0].lower().startswith("step")):
        return _checked(recipe, [RewriteStep(step + 1, _sentence(text))], [step], may_orphan=False)
    draft = Draft(recipe)
    same = [
        action for action in draft.actions if action.step == step and verb and action.verb == verb[1].lower()
    ]
    if same and (durations_in(text) or re.search(r"\b\d{3}", text)):
        return None
    if same:
        draft.rewrite(same[0], _sentence(text).removesuffix("."))
    edits = draft.edits() or [RewriteStep(step + 1, _sentence(text))]
    return _checked(recipe, edits, [step], may_orphan=False)


def step_removed(recipe: Recipe, typed: str) -> Proposal | None:
    wish = plain(typed)
    found = WISHES.find("drops_numbered", wish)
    if found and (numbers := steps_named(recipe, found["what"])):
        return _checked(recipe, [RemoveStep(number + 1) for number in sorted(numbers, reverse=True)], numbers)
    found = WISHES.find("drops_action", wish)
    if (
        not found
        or WISHES["{no_wait}|{not_fried}|{on_hob}|\\w+ing (?:times?|{gear})"].search(wish)
        or any(food.start <= found.start("what") < food.end for food in find_foods(wish))
    ):
        return None
    actions = [
        action
        for action in actions_named(recipe, found["what"] or found["verb"], by_verb_and_food=True)
        if not WISHES["add|put|make|top|serve|sprinkle|scatter|season|stir|mix"].fullmatch(action.verb)
    ]
    if not actions:
        return None
    draft = Draft(recipe)
    draft.drop(actions[0])
    return _checked(recipe, draft.edits(), [], actions[0])


def _checked(
    recipe: Recipe,
    edits: list[Edit],
    steps: list[int],
    dropped: Action | None = None,
    *,
    may_orphan: bool = True,
) -> Proposal:
    """Cooking that the dish needs must stay. A garnish that no step uses any more goes."""
    after = apply_edits(recipe, edits)
    if not after.steps:
        raise Declined("A recipe needs at least one step.")
    old = [
        action
        for action in actions_in(recipe)
        if action.heats and (action.step in steps or action == dropped)
    ]
    still_cooked = {food for action in actions_in(after) if action.heats for food in action.in_use}
    if raw := [
        food.name
        for action in old
        for food in action.in_use
        if food not in still_cooked and _NEEDS_COOKING.search(kinds_of((food,)))
    ]:
        raise Declined(
            f"That step is what cooks the {raw[0]}, which is unsafe raw or undercooked. I can look for other "
            "ways to make it quicker."
        )
    longest = max(
        (action for action in actions_in(recipe) if action.heats),
        key=lambda action: action.minutes,
        default=None,
    )
    lost = sum(a.minutes for a in actions_in(recipe) if a.heats) - sum(
        a.minutes for a in actions_in(after) if a.heats
    )
    if (
        longest
        and longest in old
        and lost > longest.minutes / 4
        and (longest.place == "oven" or _NEEDS_COOKING.search(kinds_of(longest.in_use)))
    ):
        raise Declined(
            f"Step {longest.step + 1} is what cooks it, and without that time it would be undercooked. I "
            "can look for other ways to make it quicker."
        )
    before, now = first_uses(recipe), first_uses(after)
    orphans = [recipe.ingredients[line] for line in before if line not in now]
    is_needed = any(
        item.food and (is_raw_meat(item.food) or item.food.group in ("flour", "egg", "pasta", "baking"))
        for item in orphans
    )
    if is_needed or len(orphans) > _MOST_ORPHANS * may_orphan:
        raise Declined(
            f"Then nothing would use the {joined(item.name for item in orphans)}. Tell me what should "
            "happen to them, or which to leave out."
        )
    edits, remarks = _with_new_foods(recipe, [*edits, *(Remove(str(item)) for item in orphans)])
    return edits, remarks + [
        f"No other step uses the {joined(item.name for item in orphans)}, so I took that off the list."
    ] * bool(orphans)
