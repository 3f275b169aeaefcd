"""Making the times of a method suit the food that is now cooked in it."""

import re
from collections.abc import Iterable

from tools.base.errors import Declined
from tools.base.text import capitalized
from tools.customize.doneness import Kind, heats, way_of
from tools.customize.draft import Sentence
from tools.measure.minutes import written_time
from tools.recipe.amounts import splice
from tools.recipe.timing import durations_in

# Wet cooking longer than the first is there to make meat tender; longer than the second, it spoils seafood.
_TENDERIZING_MINUTES, _FRAGILE_MINUTES = 40, 12
_SAUCE_MINUTES, _SEAFOOD_MARINADE_MINUTES = 25, 20
_EACH_SIDE = re.compile(r"\b(?:a|per|each) side")


class Retiming:
    """Rewrites `texts`, the sentences from the food's first use on. `cooking` are those that heat it."""

    def __init__(self, texts: dict[Sentence, str], cooking: list[Sentence], name: str, kind: Kind) -> None:
        self.texts, self.name, self.kind = texts, name, kind
        self.timed = [sentence for sentence in cooking if durations_in(texts[sentence])]
        self.longer = 0.0
        """The minutes that the cooking has gained."""

    def _sides(self, sentence: Sentence) -> int:
        return 2 if _EACH_SIDE.search(sentence.text) else 1

    def _minutes(self, sentence: Sentence) -> float:
        return max((each.most for each in durations_in(self.texts[sentence])), default=0) * self._sides(
            sentence
        )

    def _set(self, sentence: Sentence, least: float, most: float) -> None:
        """Replaces its longest time."""
        text, sides = self.texts[sentence], self._sides(sentence)
        old = max(durations_in(text), key=lambda each: each.most)
        self.longer += most - self._minutes(sentence) if heats(text) else 0
        self.texts[sentence] = splice(text, [(old.start, old.end, written_time(least / sides, most / sides))])

    def lengthen(self, last: Sentence) -> None:
        """Until all its cooking adds up to what the food needs, at best in the sentence `last`."""
        timed = [each for each in self.timed if not (self.kind.tough and way_of(each.text) == "fry")]
        if self.kind.tough and not timed:
            raise Declined(
                f"{capitalized(self.name)} needs hours of slow cooking, and this method is quick. "
                "Choose a tender cut."
            )
        if not timed:
            return
        last = last if last in timed else timed[-1]
        least, most = self.kind.minutes.get(way_of(last.text), (0, 0))
        total = sum(map(self._minutes, self.timed))
        if total < least:
            elsewhere = total - self._minutes(last)
            self._set(last, least - elsewhere, most - elsewhere)

    def shorten(self, sentences: Iterable[Sentence]) -> None:
        """Those whose length was for the old food alone."""
        longest = self.kind.longest or _SAUCE_MINUTES + 5
        for sentence in sentences if self.kind.longest or self.kind.fragile else ():
            if self._minutes(sentence) > max(longest, _TENDERIZING_MINUTES):
                self._set(sentence, longest - 10, longest - 5)

    def protect(self, named: list[Sentence]) -> None:
        """Seafood cooks briefly, and joins a long simmer only at its end. `named` sentences name it."""
        for sentence in self.texts:
            if "marinate" in sentence.text.lower() and self._minutes(sentence) > _SEAFOOD_MARINADE_MINUTES:
                self._set(sentence, _SEAFOOD_MARINADE_MINUTES, _SEAFOOD_MARINADE_MINUTES)
                self.texts[sentence] = re.sub(",? or overnight", "", self.texts[sentence])
        slow = [
            each
            for each in self.timed
            if way_of(each.text) == "simmer" and self._minutes(each) > _FRAGILE_MINUTES
        ]
        for sentence in self.timed:
            least, most = self.kind.minutes[way := way_of(sentence.text)]
            if (
                sentence not in slow
                and self._minutes(sentence) > most + 1
                and (way != "bake" or sentence in named)
            ):
                self._set(sentence, least, most)
        if slow:
            name = re.escape(self.name)
            others = re.sub(rf", {name}(?=,| and (?:the )?\w+(?:,| and))", "", self.texts[slow[0]])
            self.texts[slow[0]] = f"Keep the {self.name} out of the pot for now. {others}"
            self.texts[slow[-1]] += (
                f" Put the {self.name} in for the last {self.kind.minutes['simmer'][1]} minutes."
            )
