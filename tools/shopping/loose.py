"""The things to buy in a sentence that no pattern of requests.toml fits."""

import re

from tools.recipe.foods import find_foods
from tools.recipe.words import any_form_of, blanked
from tools.shopping.goods import DATA
from tools.shopping.requests import REQUESTS

_TALK = re.compile(
    rf"(?<![\w-])(?:{'|'.join(REQUESTS['talk'].split())})(?:['’]\w+)?(?![\w-])|['’]s\b|[,.](?!\d)|[;:!?]| - ",
    re.I,
)
_HOUSEHOLD = re.compile(rf"\b{any_form_of(DATA['household'])}\b", re.I)
_AND = re.compile(" ?and ?", re.I)
_PURPOSE = re.compile(r"(?<!paid )\bfor (?:the|my|our) $", re.I)


def goods_named(words: str) -> list[str]:
    """Each with its amount and kind: "two tins of tuna" in "better grab two tins of tuna later"."""
    spans = _spans(words)
    talk = [each.span() for each in _TALK.finditer(blanked(words, spans, "_"))]
    cuts = [0, *(place for span in talk for place in span), len(words)]
    goods: list[str] = []
    for start, end in zip(cuts[::2], cuts[1::2], strict=True):
        ends = [last for first, last in spans if start <= first < end]
        # A thing that Sous does not know counts where it is listed with one that it does.
        is_listed = any(
            _AND.fullmatch(words[last:start]) or _AND.fullmatch(words[end:first]) for first, last in spans
        )
        if (ends or is_listed) and not _PURPOSE.search(words[: start + 1]):
            goods.append(re.sub(r"^of |['’]s$", "", words[start : max(ends, default=end)].strip()))
    return list(filter(None, goods))


def is_bare(thing: str) -> bool:
    """It holds no talk, as "the mince this morning" does."""
    return not _TALK.search(blanked(thing, _spans(thing), "_"))


def _spans(words: str) -> list[tuple[int, int]]:
    foods = ((each.start, each.end) for each in find_foods(words))
    household = [each.span() for each in _HOUSEHOLD.finditer(words)]
    apart = (food for food in foods if all(food[1] <= start or end <= food[0] for start, end in household))
    return sorted((*household, *apart))
