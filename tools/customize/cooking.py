"""Making the method follow a food that has taken another's place: its wording, doneness cues and times."""

import re
from collections.abc import Iterable

from tools.customize.doneness import COOKING, FLESH, Kind, doneness, heats, is_raw, kind_of, way_of
from tools.customize.draft import Draft, Sentence
from tools.customize.retiming import Retiming
from tools.measure.temperatures import converted_degrees
from tools.recipe.amounts import splice
from tools.recipe.foods import find_foods
from tools.recipe.ingredient import Ingredient
from tools.recipe.rewording import without_clauses
from tools.recipe.roles import is_among
from tools.recipe.step_words import VERB
from tools.recipe.timing import durations_in, temperatures_in
from tools.recipe.words import is_plural

_CUE = re.compile(
    r"(?<=\buntil ).*?(?=\.?$|;|,? (?:and )?then\b"
    rf"|,? and (?!brown|set\b(?! aside)){VERB}\b"
    rf"|, (?:\w+ing|about|\d+ ?(?:to|[-–]) ?\d+ min|\d+ min|{VERB})\b)"
)
# "Cook for 6 minutes, to 74°C" is a cue like any other.
_TO_DEGREES = (r"(?<=[a-z]),? to (?=(?:[5-8]\d ?°C|1[3-8]\d ?°F)\b)", ", until ")
_LEAST_INSIDE, _BOILING = 45, 100
_SLOW_ROAST_MINUTES = 120


def rewrite(draft: Draft, index: int, name: str, patterns: Iterable[tuple[str, str]]) -> None:
    """Apply patterns, in which @ is the name. One without @ applies from the ingredient's first use on."""
    if not (patterns := list(patterns)):
        return
    later, literal = draft.sentences_from(index), name.replace("\\", "")

    def reworded(sentence: Sentence) -> str:
        text = sentence.text
        for pattern, replacement in patterns:
            if name in text if "@" in pattern else sentence in later:
                text = re.sub(pattern.replace("@", re.escape(name)), replacement.replace("@", literal), text)
        return text

    draft.reword({sentence: reworded(sentence) for sentence in draft.sentences()})


def follow_cooking(draft: Draft, index: int, old: Ingredient, name: str) -> bool:
    """The line at `index` was `old`. False where it must be cooked and no step does that."""
    new = draft.recipe.ingredients[index]
    # While other raw flesh shares the dish, its times and temperatures must stay.
    others = [
        n
        for n, item in enumerate(draft.recipe.ingredients)
        if n != index and is_raw(item) and (kind := kind_of(item)) and not kind.cured
    ]
    for rule in COOKING["rewrites"]:
        fits = "to" not in rule or is_among(new.food, rule["to"])
        fits &= bool(re.search(rule.get("line", ""), new.text)) and not (
            "line" in rule and re.search(rule["line"], old.text)
        )
        if is_among(old.food, rule["from"]) and fits and not is_among(new.food, rule.get("not_to", ())):
            rewrite(
                draft,
                index,
                name,
                (each for each in rule["patterns"].items() if not others or "@" in each[0]),
            )
    was, now = kind_of(old), kind_of(new)
    if not now or was is now or not (is_raw(new) or is_among(old.food, FLESH)):
        return True
    if (
        is_raw(new)
        and not is_raw(old)
        and not any(each.names(index) and heats(each.text) for each in draft.sentences())
    ):
        return False
    if not others:
        rewrite(draft, index, name, [_TO_DEGREES])
    following = _Following(draft, index, name, now, others)
    following.reword(
        was_quick=bool(was and was.fragile), was_ready=not is_raw(old) or bool(was and was.cured)
    )
    if not others and not is_among(new.food, ("meat", "poultry")):
        draft.reword({each: _without_anatomy(each.text, name) for each in draft.sentences_from(index)})
    return not is_raw(new) or any(heats(each.text) for each in draft.sentences_from(index))


def _without_anatomy(sentence: str, name: str) -> str:
    def is_stale(clause: str) -> bool:
        action = clause.partition(" until ")[0]
        rest = re.sub(COOKING["anatomy"], "", action, flags=re.I)
        is_inside = any(_LEAST_INSIDE < each.celsius < _BOILING for each in temperatures_in(action))
        return (rest != action or is_inside) and not (find_foods(rest) or name in rest or durations_in(rest))

    return without_clauses(sentence, is_stale)


class _Following:
    """One pass over the sentences from the new food's first use on."""

    def __init__(self, draft: Draft, index: int, name: str, kind: Kind, others: list[int]) -> None:
        self.draft, self.index, self.name, self.kind, self.others = draft, index, name, kind, others
        self.is_raw = is_raw(draft.recipe.ingredients[index])
        self.stale = re.compile(COOKING["flesh_cues"].replace("@", re.escape(name)), re.I)
        self.texts = {sentence: sentence.text for sentence in draft.sentences_from(index)}
        self.subject = f"the {name} {'are' if is_plural(name.split()[-1]) else 'is'}"

    def reword(self, *, was_quick: bool, was_ready: bool) -> None:
        cooking = self._cooking()
        last = next(reversed([each for each in cooking if self._stale_cue(each)] or cooking), None)
        for sentence in cooking:
            self._follow_cue(sentence, is_first=sentence is cooking[0], is_last=sentence is last)
        if self.kind.celsius:
            self._raise_temperatures(self.kind.celsius)
            if final := self._last_heat(last):
                self._insist(final, self.kind.celsius)
        elif last and was_ready and self.is_raw and self.kind.fragile and not self._stale_cue(last):
            self.texts[last] += f" Check that {self.subject} {doneness(self.draft.recipe, self.kind)}."
        retiming = Retiming(self.texts, cooking, self.name, self.kind)
        if last and (self.is_raw or was_quick):
            retiming.lengthen(last)
        retiming.shorten(self._slow_for_meat())
        if self.kind.fragile:
            retiming.protect([each for each in self.texts if each.names(self.index)])
        self.draft.reword(self.texts)
        self.draft.cook_longer(retiming.longer)

    def _cooking(self) -> list[Sentence]:
        """Those that heat it: by name, as what was last named, or with a cue that only it could have."""
        found, is_subject = [], True
        for sentence in self.texts:
            goes_on = re.match(r"\w+ (?:it|them) ", sentence.text) or not any(
                link.ingredients for link in sentence.links
            )
            is_subject = sentence.names(self.index) or (is_subject and bool(goes_on))
            if any(map(sentence.names, self.others)) or (self.others and not is_subject):
                continue
            is_its_cue = self._stale_cue(sentence) and not re.search(COOKING["other_cues"], sentence.text)
            if heats(sentence.text) and (is_subject or is_its_cue):
                found.append(sentence)
            if re.search(r"set aside|lift (?:it |them )?out|to a plate", sentence.text, re.I):
                is_subject = False
        return found

    def _last_heat(self, last: Sentence | None) -> Sentence | None:
        """What is only browned is cooked through by the simmer or the bake that follows."""
        heated = [each for each in self.texts if heats(each.text)]
        if last in heated and re.match("Brown|Sear", last.text) and not self._stale_cue(last):
            later = heated[heated.index(last) + 1 :]
            return next((each for each in later if way_of(each.text) != "fry"), last)
        return last or next(reversed(heated), None)

    def _slow_for_meat(self) -> list[Sentence]:
        items = self.draft.recipe.ingredients
        if self.others or any(
            is_among(item.food, ["legume"]) and re.search("dried|soaked", item.text) for item in items
        ):
            return []
        return [
            each
            for each in self.texts
            if heats(each.text)
            and (
                way_of(each.text) == "simmer"
                or each.names(self.index)
                or self._stale_cue(each)
                or any(time.most >= _SLOW_ROAST_MINUTES for time in durations_in(each.text))
            )
        ]

    def _stale_cue(self, sentence: Sentence) -> re.Match[str] | None:
        return next((found for found in _CUE.finditer(sentence.text) if self.stale.search(found[0])), None)

    def _follow_cue(self, sentence: Sentence, *, is_first: bool, is_last: bool) -> None:
        text, way = sentence.text, way_of(sentence.text)
        if not (cue := self._stale_cue(sentence)) or (self.others and not sentence.names(self.index)):
            return
        kept, has_subject, is_gone = [], False, False
        for part in re.split(r",? (?:and|or|but) |, (?=[a-z])", cue[0]):
            opens = bool(re.match(r"(?:the|it|its|they|an?) ", part))
            has_subject |= opens
            is_gone = bool(self.stale.search(part)) or (is_gone and not opens)
            kept += [] if is_gone else [part]
        if not (kept or is_first or is_last):
            self.texts[sentence] = re.sub(r",? until $", "", text[: cue.start()]) + text[cue.end() :]
            return
        if not kept or (is_last and self.is_raw and not self.kind.cured):
            is_wet = way == "simmer" or (way == "fry" and not is_first)
            new = (
                "lightly browned"
                if self.is_raw and not is_last
                else doneness(self.draft.recipe, self.kind, wet=is_wet)
            )
            kept = [part for part in kept if has_subject or part.split()[-1] not in new.split()]
            kept = [*kept, f"{self.subject} {new}"] if has_subject else [*kept, new]
        *first, final = kept
        joiner = ", " if " and " in final and not has_subject else " and "
        self.texts[sentence] = splice(
            text, [(*cue.span(), joiner.join(filter(None, (", ".join(first), final))))]
        )

    def _raise_temperatures(self, safe: int) -> None:
        written = {"C": f"{safe}°C", "F": f"{converted_degrees(safe, 'C', exactly=True)}°F"}
        for sentence, text in self.texts.items():
            is_its_own = re.search("inside|cent(?:er|re)|thickest", text) or not re.search(
                "oil|water|milk", text
            )
            if is_its_own and re.search("until|thermometer|internal", text):
                low = [each for each in temperatures_in(text) if _LEAST_INSIDE < each.celsius < safe - 1]
                self.texts[sentence] = splice(
                    text, [(each.start, each.end, written[each.scale]) for each in low]
                )

    def _insist(self, sentence: Sentence, safe: int) -> None:
        """Say how to tell that it is done, unless the steps already give a temperature that is enough."""
        if not any(
            safe - 1 <= each.celsius < _BOILING
            for text in self.texts.values()
            for each in temperatures_in(text)
        ):
            self.texts[sentence] += f" Check that {self.subject} {doneness(self.draft.recipe, self.kind)}."
