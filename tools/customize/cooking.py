"""Making times and doneness cues follow a food that has taken another's place."""

import re
from collections.abc import Iterable
from typing import Any

from tools.base.data import load_toml
from tools.base.errors import Declined
from tools.customize.draft import Draft, Sentence
from tools.customize.method.draft import degrees
from tools.measure.minutes import written_time
from tools.measure.temperatures import converted_degrees
from tools.recipe.amounts import splice
from tools.recipe.foods import find_foods
from tools.recipe.ingredient import Ingredient
from tools.recipe.recipe import Recipe
from tools.recipe.rewording import without_clauses
from tools.recipe.roles import is_among
from tools.recipe.step_words import HEATS, VERB
from tools.recipe.timing import Duration, durations_in, temperatures_in
from tools.recipe.words import is_plural

_DATA = load_toml(__file__, "cooking.toml")
_FLESH = ("meat", "poultry", "fish", "shellfish")
_UNTIL = re.compile(
    rf"(?<=\buntil ).*?(?=\.?$|;|,? (?:and )?then\b|,? and (?!brown|set\b(?! aside)){VERB}\b|, (?:\w+ing|about|\d+ ?(?:to|[-–]) ?\d+ min|\d+ min|{VERB})\b)"
)
_COOKED = re.compile(
    r"\b(?:cooked|smoked|cured|canned|cans?|tins?|tinned|roasted|leftover|rotisserie)\b", re.I
)
# Wet cooking longer than this is there to make meat tender, and too long for seafood.
_LONG_MINUTES, _FRAGILE_MINUTES = 40, 12

Kind = dict[str, Any]


def is_raw(item: Ingredient) -> bool:
    return (
        is_among(item.food, _FLESH)
        and bool(item.food and "raw" in item.food.traits)
        and not _COOKED.search(item.text)
    )


def _kind(item: Ingredient) -> Kind:
    kind: Kind = next((kind for kind in _DATA["kinds"] if is_among(item.food, kind["foods"])), {})
    if kind and is_among(item.food, _FLESH) and not is_raw(item) and not kind.get("cured"):
        return {"cue": "hot through", "longest": 30}
    return kind


def doneness(recipe: Recipe, item: Ingredient, *, wet: bool = False) -> str:
    """What follows "until"."""
    kind = _kind(item)
    cue = kind.get("wet_cue" if wet else "cue", kind.get("cue", "hot through"))
    return f"{cue} and {degrees(recipe, kind['celsius'])} inside" if "celsius" in kind else str(cue)


def cooking_minutes(item: Ingredient, way: str) -> tuple[float, float]:
    least, most = _kind(item).get(way, (3, 5))
    return least, most


def is_tough(item: Ingredient) -> bool:
    return bool(_kind(item).get("tough"))


def rewrite(draft: Draft, index: int, name: str, patterns: Iterable[tuple[str, str]]) -> None:
    """Apply patterns, in which @ is the name. One without @ applies from the ingredient's first use on."""
    if not (patterns := list(patterns)):
        return

    later = draft.sentences_from(index)

    def reworded(sentence: Sentence) -> str:
        text = sentence.text
        for pattern, replacement in patterns:
            if "@" in pattern or sentence in later:
                literal = name.replace("\\", "")
                text = re.sub(pattern.replace("@", re.escape(name)), replacement.replace("@", literal), text)
        return text

    draft.reword({sentence: reworded(sentence) for sentence in draft.sentences()})


def follow_cooking(draft: Draft, index: int, old: Ingredient, name: str) -> bool:
    """The line at `index` was `old`. False where it must be cooked and no step does that."""
    new = draft.recipe.ingredients[index]
    others = [
        n
        for n, item in enumerate(draft.recipe.ingredients)
        if n != index and is_raw(item) and not _kind(item).get("cured")
    ]
    for rule in _DATA["rewrites"]:
        fits = is_among(new.food, rule["to"]) if "to" in rule else True
        if is_among(old.food, rule["from"]) and fits and not is_among(new.food, rule.get("not_to", ())):
            own = (each for each in rule["patterns"].items() if not others or "@" in each[0])
            rewrite(draft, index, name, own)
    was, now = _kind(old), _kind(new)
    if not now or was == now or not (is_raw(new) or is_among(old.food, _FLESH)):
        return not is_raw(new) or was == now
    if (
        is_raw(new)
        and not is_raw(old)
        and not any(each.names(index) and _heats(each) for each in draft.sentences())
    ):
        return False
    # "Cook for 6 minutes, to 74°C" is a cue like any other.
    rewrite(
        draft,
        index,
        name,
        [(r"(?<=[a-z]),? to (?=(?:[5-8]\d ?°C|1[3-8]\d ?°F)\b)", ", until ")] * (not others),
    )
    _Following(draft, index, name, was, others).reword()
    if not is_among(new.food, ("meat", "poultry")) and not others:
        draft.reword_each(draft.sentences_from(index), lambda text: _without_anatomy(text, name))
    return any(map(_heats, draft.sentences_from(index))) or not is_raw(new)


def _without_anatomy(sentence: str, name: str) -> str:
    def is_stale(clause: str) -> bool:
        action = clause.partition(" until ")[0]
        rest = re.sub(_DATA["anatomy"], "", action, flags=re.I)
        is_about_flesh = rest != action or any(45 < each.celsius < 100 for each in temperatures_in(action))
        return is_about_flesh and not find_foods(rest) and name not in rest and not durations_in(rest)

    return without_clauses(sentence, is_stale)


def _heats(sentence: Sentence) -> bool:
    is_timed = " until " in sentence.text and bool(durations_in(sentence.text))
    is_cold = re.search(
        r"\b(?:marinate|refrigerate|chill|rest|soak|stand|knead|work|freeze)\b|^(?:Pre)?[Hh]eat the (?:oven|grill|broiler)",
        sentence.text,
        re.I,
    )
    return bool(
        re.search(r"°|degrees", sentence.text.partition(" until ")[2])
        or ((HEATS.search(sentence.text) or is_timed) and not is_cold)
    )


def _way(text: str) -> str:
    return (
        "simmer"
        if re.search(_DATA["wet"], text, re.I)
        else "bake"
        if re.search(_DATA["oven"], text, re.I)
        else "fry"
    )


class _Following:
    """One pass over the sentences that cook the new food."""

    def __init__(self, draft: Draft, index: int, name: str, was: Kind, others: list[int]) -> None:
        self.draft, self.index, self.name, self.was, self.others = draft, index, name, was, others
        self.item = draft.recipe.ingredients[index]
        self.now = _kind(self.item)
        self.stale = re.compile(_DATA["flesh_cues"].replace("@", re.escape(name)), re.I)
        self.texts: dict[Sentence, str] = {}
        self.longer = 0.0

    def reword(self) -> None:
        sentences = self.draft.sentences_from(self.index)
        cooking = self._cooking(sentences)
        self.texts = {sentence: sentence.text for sentence in sentences}
        last = next(
            (each for each in reversed(cooking) if self._stale_parts(each.text)),
            cooking[-1] if cooking else None,
        )
        for sentence in cooking:
            self._follow_cue(sentence, is_first=sentence is cooking[0], is_last=sentence is last)
        if self.now.get("celsius"):
            for sentence in sentences:
                self._raise_temperatures(sentence)
            if not last and (heated := [each for each in sentences if _heats(each)]):
                self._insist(heated[-1])
        if last and (is_raw(self.item) or self.was.get("fragile")):
            self._lengthen(cooking, last)
        self._shorten(sentences, cooking)
        self.draft.reword(self.texts)
        self.draft.cook_longer(self.longer)

    def _cooking(self, sentences: list[Sentence]) -> list[Sentence]:
        """Those that heat it: by name, as what was last named, or with a cue that only it could have."""
        found, is_subject = [], True
        for sentence in sentences:
            listed = [link for link in sentence.links if link.ingredients]
            is_subject = sentence.names(self.index) or (
                is_subject and (not listed or bool(re.match(r"\w+ (?:it|them) ", sentence.text)))
            )
            if any(map(sentence.names, self.others)) or (self.others and not is_subject):
                continue
            is_its_cue = self._stale_parts(sentence.text) and not re.search(
                r"\b(?:onions?|shallots?|garlic|rice)\b[^.]*until[^.]*(?:translucent|opaque)|\b(?:eggs?|milk|custard)\b[^.]*until",
                sentence.text,
            )
            if _heats(sentence) and (is_subject or is_its_cue):
                found.append(sentence)
            if re.search(r"set aside|lift (?:it |them )?out|to a plate", sentence.text, re.I):
                is_subject = False
        return found

    def _stale_parts(self, text: str) -> bool:
        return any(self.stale.search(found[0]) for found in _UNTIL.finditer(text))

    def _follow_cue(self, sentence: Sentence, *, is_first: bool, is_last: bool) -> None:
        text = sentence.text
        needs_cue = is_last and is_raw(self.item) and not self.now.get("cured")
        is_shared = self.others and not sentence.names(self.index)
        until = next((found for found in _UNTIL.finditer(text) if self.stale.search(found[0])), None)
        if is_shared and until:
            return
        if not until:
            if needs_cue:
                self._insist(sentence)
            return
        kept, has_subject, is_gone = [], False, False
        for part in re.split(r",? (?:and|or|but) |, (?=[a-z])", until[0]):
            opens = bool(re.match(r"(?:the|it|its|they|an?) ", part))
            has_subject |= opens
            is_gone = bool(self.stale.search(part)) or (is_gone and not opens)
            kept += [] if is_gone else [part]
        is_wet = _way(text) == "simmer" or (_way(text) == "fry" and not is_first)
        if needs_cue or not kept:
            if not kept and not is_first and not is_last:
                self.texts[sentence] = re.sub(r",? until $", "", text[: until.start()]) + text[until.end() :]
                return
            cue = (
                doneness(self.draft.recipe, self.item, wet=is_wet)
                if is_last or not is_raw(self.item)
                else "lightly browned"
            )
            if has_subject:
                kept.append(f"{self._subject()} {cue}")
            else:
                kept = [*(part for part in kept if part not in cue), cue]
        *first, final = kept
        joiner = ", " if " and " in final and not has_subject else " and "
        self.texts[sentence] = splice(
            text, [(*until.span(), joiner.join(filter(None, (", ".join(first), final))))]
        )

    def _insist(self, sentence: Sentence) -> None:
        """Say how to tell that it is done, unless the steps already give a temperature that is enough."""
        safe = self.now.get("celsius", 100)
        if not any(
            safe - 1 <= each.celsius < 100 for text in self.texts.values() for each in temperatures_in(text)
        ):
            self.texts[sentence] += f" Check that {self._subject()} {doneness(self.draft.recipe, self.item)}."

    def _subject(self) -> str:
        return f"the {self.name} {'are' if is_plural(self.name.split()[-1]) else 'is'}"

    def _raise_temperatures(self, sentence: Sentence) -> None:
        text, safe = self.texts[sentence], self.now["celsius"]
        if re.search(r"until|thermometer|internal", text) and (
            sentence.names(self.index) or not re.search("oil|water|milk", text)
        ):
            low = [found for found in temperatures_in(text) if 45 < found.celsius < safe - 1]
            scales = {"C": f"{safe}°C", "F": f"{converted_degrees(safe, 'C', exactly=True)}°F"}
            self.texts[sentence] = splice(
                text, [(found.start, found.end, scales[found.scale]) for found in low]
            )

    def _set_time(self, sentence: Sentence, duration: Duration, least: float, most: float) -> None:
        text = self.texts[sentence]
        sides = 2 if re.match(r" (?:a|per|on each|each) side", text[duration.end :]) else 1
        self.texts[sentence] = splice(
            text, [(duration.start, duration.end, written_time(least / sides, most / sides))]
        )
        self.longer += most - duration.most * sides

    def _minutes(self, sentence: Sentence) -> float:
        text = self.texts[sentence]
        return sum(each.most for each in durations_in(text)) * (
            2 if re.search(r"(?:a|per|each) side", text) else 1
        )

    def _lengthen(self, cooking: list[Sentence], last: Sentence) -> None:
        if self.now.get("tough"):
            slow = [each for each in cooking if _way(each.text) != "fry" and durations_in(each.text)]
            if not slow:
                raise Declined(
                    f"{self.name.capitalize()} needs hours of slow cooking, and this method is quick. Choose a tender cut."
                )
            last = slow[-1]
        timed = [each for each in cooking if durations_in(self.texts[each])]
        if timed and (wanted := self.now.get(_way((last := last if last in timed else timed[-1]).text))):
            # Pieces that were browned first need less simmering.
            if (total := sum(map(self._minutes, cooking))) < wanted[0] and total < min(
                wanted[0], self.was.get(_way(last.text), wanted)[1] * 3 + 120 * bool(self.now.get("tough"))
            ):
                rest = total - self._minutes(last)
                self._set_time(last, durations_in(self.texts[last])[-1], wanted[0] - rest, wanted[1] - rest)

    def _shorten(self, sentences: list[Sentence], cooking: list[Sentence]) -> None:
        is_slow = any(
            is_among(item.food, ["legume"]) and re.search("dried|soaked", item.text)
            for item in self.draft.recipe.ingredients
        )
        long_wet = [
            each for each in cooking if _way(each.text) == "simmer" and self._minutes(each) > _FRAGILE_MINUTES
        ]
        for sentence in sentences:
            if not (durations := durations_in(self.texts[sentence])):
                continue
            duration, way = max(durations, key=lambda each: each.most), _way(sentence.text)
            if not _heats(sentence):
                if (
                    self.now.get("fragile")
                    and duration.most > 30
                    and re.search("marinate", sentence.text, re.I)
                ):
                    self.texts[sentence] = re.sub(
                        r",? or overnight",
                        "",
                        splice(sentence.text, [(duration.start, duration.end, "20 minutes")]),
                    )
            elif (
                self.now.get("fragile")
                and sentence in cooking
                and (way != "simmer" or duration.most <= _FRAGILE_MINUTES)
            ):
                if self._minutes(sentence) > self.now[way][1] + 1 and (
                    way != "bake" or sentence.names(self.index)
                ):
                    self._set_time(sentence, duration, *self.now[way])
            elif self.now.get("fragile") and sentence in long_wet:
                if duration.most > _LONG_MINUTES and not (is_slow or self.others):
                    self._set_time(sentence, duration, 25, 25)
                if sentence is long_wet[0]:
                    self.texts[sentence] = (
                        f"Keep the {self.name} out of the pot for now. {self.texts[sentence]}"
                    )
                if sentence is long_wet[-1]:
                    self.texts[sentence] += (
                        f" Put the {self.name} in for the last {self.now['simmer'][1]} minutes."
                    )
            elif (longest := self.now.get("longest")) and duration.most > max(longest, _LONG_MINUTES):
                is_for_meat = (
                    way == "simmer" or sentence.names(self.index) or self._stale_parts(sentence.text)
                )
                if is_for_meat and not (is_slow or self.others):
                    self._set_time(sentence, duration, longest - 10, longest - 5)
