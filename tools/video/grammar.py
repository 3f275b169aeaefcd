"""What a word is doing among its neighbours: above all, whether a verb gives an order."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tools.recipe.flow.lexicon import GERUNDS, PARTICIPLES, VERBS
from tools.recipe.flow.lexicon import word_set as flow_words
from tools.video.names import DETERMINERS, FILLERS
from tools.video.script import word_set
from tools.video.terms import Term

HAVE = "have"
"""The verb of "you'll need two eggs" and "I've got some rice"."""
SPOKEN_VERBS = (VERBS.keys() - word_set("not_verbs")) | word_set("more_verbs")
REMARKS, PRONOUNS, PREPOSITIONS, MANNERS = map(word_set, ("remarks", "pronouns", "prepositions", "manners"))

_LEADS, _GERUND_LEADS, _NOT_BEFORE_TO = map(word_set, ("leads", "gerund_leads", "not_before_to"))
_PLAIN, _FINISHES, _ENDS_UNTIL = map(word_set, ("plain_verbs", "finishing_verbs", "ends_until"))
_DOUBTFUL, _STATES = flow_words("doubtful_verbs") | word_set("doubtful_verbs"), flow_words("states")
_WHOLE = word_set("whole_verbs")
_PASSED_OVER = FILLERS | MANNERS
_AUXILIARIES = frozenset({"will", "can", "to", "going", "would"})
_DANGLING = (DETERMINERS | _LEADS | PREPOSITIONS | REMARKS | PRONOUNS) - {"through", "over"}
_MOST_IN_UNTIL = 10


@dataclass(frozen=True)
class Grammar:
    terms: Sequence[Term]

    def before(self, index: int, count: int) -> list[str]:
        """The nearest first, without fillers. A full stop stands for the start."""
        near = (each.text for each in reversed(self.terms[max(0, index - 8) : index]))
        return [*(word for word in near if word not in _PASSED_OVER), *["."] * count][:count]

    def after(self, index: int, passing: Sequence[str] = ()) -> Term:
        near = self.terms[index + 1 : index + 6]
        following = next(
            (each for each in near if each.text not in FILLERS and each.text not in passing), None
        )
        return following or replace(self.terms[index], kind="stop", text=".")

    def starts_clause(self, index: int) -> bool:
        last = self.before(index, 1)[0]
        return last in ("and", "then", "so") or not last[0].isalnum() or self._starts_line(index)

    def _starts_line(self, index: int) -> bool:
        return self.terms[index - 1].moment.line != self.terms[index].moment.line

    def order_at(self, index: int) -> str:
        """The verb, if the term there is one and tells the cook to do it."""
        term = self.terms[index]
        word = term.text
        verb = word if word in SPOKEN_VERBS else GERUNDS.get(word) or PARTICIPLES.get(word, "")
        if verb not in SPOKEN_VERBS or term.kind == "food" or term.article or term.described:
            return ""
        return verb if self._is_order(verb, index) else ""

    def _is_order(self, verb: str, index: int) -> bool:
        term, after = self.terms[index], self.after(index, ("up", "off", "down", "out"))
        last, earlier = self.before(index, 2)
        starts = not last[0].isalnum() or self._starts_line(index)
        has_object = after.kind in ("food", "tool", "amount") or after.text in DETERMINERS | PRONOUNS
        if (last == "to" and earlier in _NOT_BEFORE_TO) or after.text in ("is", "are", "was", "of"):
            return False
        if last in _AUXILIARIES and self._is_about_the_food(index):
            return verb in ("bake", "cook", "simmer") and (after.text == "for" or after.kind == "time")
        if verb != term.text and term.text in PARTICIPLES:
            is_told = last in ("i", "we") or (last == HAVE and earlier in ("i", "we"))
            is_retold = last in ("and", "then") and after.text in PRONOUNS
            return (is_told and has_object) or is_retold or (after.text == "with" and verb in _FINISHES)
        if verb != term.text:
            is_led = last in _GERUND_LEADS and earlier not in ("they", "is", "it")
            return is_led or (has_object and (starts or verb in _PLAIN))
        if verb == HAVE:
            return last not in ("they", "it", "that", "who", "which", "people")
        if verb in _PLAIN and after.kind == "food" and last not in DETERMINERS | PREPOSITIONS:
            return True
        if verb in _DOUBTFUL or term.kind != "word":
            has_object |= after.text in ("with", "in", "into", "onto", "together", "for", "until")
            has_object |= after.text == "and" and last == "then"
            has_object |= after.kind == "stop" and last in (".", "then") and verb in _WHOLE
            is_listed = (
                last in ("and", ",") and after.kind == "food" and verb in _DOUBTFUL and not after.article
            )
            return has_object and (starts or last in _LEADS) and not is_listed
        return (
            starts
            or last in _LEADS
            or ((verb in _PLAIN or has_object) and last not in DETERMINERS - PRONOUNS)
        )

    def _is_about_the_food(self, index: int) -> bool:
        """As in "it will add flavour" and "the sugar is going to melt"."""
        subject = next((word for word in self.before(index, 5) if word not in _AUXILIARIES), "")
        return subject in ("it", "that", "this", "they", "which") or self.before(index, 3) == [
            "to",
            "going",
            "is",
        ]

    def negation_before(self, index: int) -> list[str]:
        """The words from a "not" that governs the term, going backwards. Empty if there is none."""
        before = self.before(index, 7)
        for place, word in enumerate(before[:4]):
            if word in ("not", "never"):
                return before[place:]
            if word in ("and", "then", "so", "but", "if") or not word[0].isalnum():
                break
        return []

    def until(self, index: int) -> tuple[str, int]:
        """What follows the "until" there, and the index of its last term."""
        words: list[str] = []
        for term in self.terms[index + 1 : index + 1 + _MOST_IN_UNTIL]:
            may_order = (words[-1:] == ["and"] and term.text not in _STATES) or term.text in _PLAIN - {HAVE}
            has_ended = term.kind in ("comma", "stop", "time") or term.text in _ENDS_UNTIL or term.unclear
            is_added = term.kind == "food" and term.amount is not None
            if (
                has_ended
                or is_added
                or (words and term.text == "you")
                or (may_order and self.order_at(index + 1))
            ):
                break
            index += 1
            if term.text not in FILLERS and not (term.text == "and" and words[-1:] in ([], ["is"], ["are"])):
                words += filter(None, (term.article, term.described, term.text))
        while words and words[-1] in _DANGLING:
            words.pop()
        last = self.terms[index]
        if last.kind == "food" and words == list(filter(None, (last.article, last.described, last.text))):
            return "", index - 1  # "Until the chicken" tells nothing.
        return " ".join(words[words[:1] in (["is"], ["are"]) :]), index
