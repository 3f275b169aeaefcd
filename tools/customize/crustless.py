"""A quiche or a custard pie without its crust."""

import re
from collections.abc import Sequence
from itertools import takewhile

from tools.base.data import load_toml
from tools.base.errors import Declined
from tools.customize.amounts import take_share
from tools.customize.draft import Draft, Sentence
from tools.measure.pans import pan_of, pans_in
from tools.recipe.edits import Remove, SetTitle
from tools.recipe.links import first_uses
from tools.recipe.recipe import Recipe
from tools.recipe.roles import is_among
from tools.recipe.timing import temperatures_in

_DISHES = load_toml(__file__, "parts.toml")["crustless"]
_CRUST = r"(?:(?:warm|hot|cooled|baked|prepared|pastry|pie|tart) )*(?:pastry|crust|shell|case|base|dough)"
_SETS_THE_OVEN = r"(?:Preheat|Heat|Lower|Reduce|Turn)(?: down)? the oven(?: down)?"
_CRUST_WORK = re.compile(rf"\b(?:{_CRUST}|blind|beans|weights|prick|crimp|trim|roll)\b", re.I)


def can_be_crustless(recipe: Recipe) -> bool:
    has_eggs = any(is_among(item.food, ["egg"]) for item in recipe.ingredients)
    return has_eggs and bool(re.search(_DISHES, recipe.title, re.I))


def drop_crust(draft: Draft, lines: Sequence[int]) -> None:
    recipe, sentences = draft.recipe, draft.sentences()
    filling = {
        n
        for n, item in enumerate(recipe.ingredients)
        if n not in lines and not is_among(item.food, ["water", "salt"])
    }
    work = _crust_work(sentences, set(lines), filling)
    if not work:
        raise Declined("I cannot tell which steps make the crust, so I cannot take it out.")
    pan = pan_of(recipe)
    dish = re.sub(
        r"(?:(?:loose-\w+|fluted|tart|flan|quiche|pie) )+\w+$", "pie dish", str(pan or "a pie dish")
    )
    lining = next((each for each in work if pans_in(each.text, named=True)), work[-1])
    texts = {
        each: re.sub(rf"\bthe {_CRUST}\b", "the dish", each.text) for each in sentences if each > work[0]
    }
    texts = {each: text.replace("Pour over the dish", "Pour into the dish") for each, text in texts.items()}
    texts |= {each: _oven_setting(each) for each in work}
    texts[lining] += f" Grease {dish} well."
    draft.reword(texts)
    _heat_once(draft)
    uses = first_uses(draft.recipe)
    shared = {n for n in uses if "divided" in recipe.ingredients[n].text}
    for link in (link for sentence in work for link in sentence.links):
        for line in shared.intersection(link.meant):
            take_share(draft, line, recipe, link)
    for index in draft.each(sorted((set(lines) - shared) | (first_uses(recipe).keys() - uses.keys()))):
        draft.apply(Remove(draft.line(index)))
    draft.apply(SetTitle(f"Crustless {recipe.title}"))
    draft.remark("Use a dish that cannot leak. Check 5 minutes early, and let it stand before you cut it.")


def _crust_work(sentences: Sequence[Sentence], crust: set[int], filling: set[int]) -> list[Sentence]:
    """The sentences that make, shape or bake it, up to the one in which it is filled."""
    work: list[Sentence] = []
    for sentence in sentences:
        is_about_it = sentence.lines & crust or _CRUST_WORK.search(sentence.text)
        fills = sentence.lines & filling or re.search(r"\b(?:pour|filling)\b", sentence.text, re.I)
        if fills and work and re.search(rf"\b(?:in|into|over|on|onto) the {_CRUST}\b", sentence.text):
            break
        if not fills and (is_about_it or (work and work[-1].step == sentence.step)):
            work.append(sentence)
    return work


def _heat_once(draft: Draft) -> None:
    """With no crust to bake hotter first, the oven starts at the filling's heat."""
    before_baking = takewhile(lambda each: not re.search(r"\bbake\b", each.text, re.I), draft.sentences())
    settings = [each for each in before_baking if re.match(_SETS_THE_OVEN, each.text)]
    if len(settings) == 2:
        draft.reword(
            {settings[0]: re.sub(_SETS_THE_OVEN, "Heat the oven", settings[1].text), settings[1]: ""}
        )


def _oven_setting(sentence: Sentence) -> str:
    """The filling may be baked at the heat that was set for the crust."""
    heats = [each for each in temperatures_in(sentence.text) if each.celsius > 100]
    if not heats or re.match(_SETS_THE_OVEN, sentence.text):
        return sentence.text if heats else ""
    return f"Heat the oven to {sentence.text[heats[0].start : heats[0].end]}."
