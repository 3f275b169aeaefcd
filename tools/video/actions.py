"""What a cook says to do, picked out of all else that is said."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from tools.recipe.flow.lexicon import GERUNDS, PARTICIPLES, VERBS
from tools.recipe.flow.lexicon import word_set as flow_words
from tools.recipe.foods import Food
from tools.video.chatter import Chatter
from tools.video.names import DETERMINERS, FILLERS, is_measured
from tools.video.script import PATTERNS, SPEECH, Moment, Script, word_set
from tools.video.terms import Term

HAVE = "have"
"""The verb of "you'll need two eggs" and "I've got some rice"."""
_LEADS, _GERUND_LEADS, _NOT_BEFORE_TO = map(word_set, ("leads", "gerund_leads", "not_before_to"))
_REMARKS, _PREDICATES, _NEGATIONS = map(word_set, ("remarks", "predicates", "negations"))
_PRONOUNS, _PREPOSITIONS, _PARTICLES = map(word_set, ("pronouns", "prepositions", "particles"))
_PLAIN, _MANNERS, _WAITS = map(word_set, ("plain_verbs", "manners", "waits"))
_VERBS = (VERBS.keys() - word_set("not_verbs")) | word_set("more_verbs")
_DOUBTFUL, _STATES = flow_words("doubtful_verbs"), flow_words("states")
_FINISHES = ("top", "garnish", "season", "sprinkle", "drizzle", "serve", "coat", "dust")
_LETS = ("let", "leave", "allow")
_MOST_IN_UNTIL = 9
# Within this many seconds, what is said still belongs to the last order.
SOON = 12


@dataclass
class Phrase:
    preposition: str
    things: list[Term]


@dataclass
class Action:
    verb: str
    """Empty for foods that are named with no verb."""
    start: float
    end: float
    objects: list[Term] = field(default_factory=list)
    phrases: list[Phrase] = field(default_factory=list)
    pronoun: str = ""
    particle: str = ""
    manner: str = ""
    until: str = ""
    optional: bool = False
    forbidden: bool = False
    lines: set[int] = field(default_factory=set)

    @property
    def things(self) -> list[Term]:
        return [*self.objects, *(thing for phrase in self.phrases for thing in phrase.things)]

    @property
    def foods(self) -> list[Term]:
        return [each for each in self.things if each.kind == "food"]

    @property
    def kind(self) -> str:
        return VERBS[self.verb].kind if self.verb in VERBS else self.verb

    def about(self, name: str, food: Food | None) -> "Action":
        seen = Term("food", name, 0, Moment(self.start, min(self.lines)), food, article="the")
        return replace(self, objects=[seen])


def actions_in(script: Script, terms: Sequence[Term]) -> list[Action]:
    return _Reader(script, terms).read()


class _Reader:
    def __init__(self, script: Script, terms: Sequence[Term]) -> None:
        self._script, self._terms, self._chatter = script, terms, Chatter(script)
        self._actions: list[Action] = []
        self._open: Action | None = None
        self._preposition = ""
        self._early: list[Phrase] = []
        """Said before its verb: "in a large bowl, mix"."""
        self._denied = False

    def read(self) -> list[Action]:
        index = 0
        while index < len(self._terms):
            term = self._terms[index]
            if self._open and self._open.verb in _LETS and (term.text in _VERBS or term.text in _WAITS):
                self._open.verb, self._preposition = term.text, ""
            elif verb := self._order_at(index):
                self._begin(verb, index)
            elif term.text == "until":
                index = self._until(index)
            elif term.kind in ("word", "comma", "stop"):
                self._word(index)
            elif not self._chatter.is_advert(term):
                self._thing(index)
            index += 1
        return self._actions

    def _before(self, index: int, count: int) -> list[str]:
        """The nearest first, without fillers. A full stop stands for the start."""
        near = (each.text for each in reversed(self._terms[max(0, index - 8) : index]))
        return [*(word for word in near if word not in FILLERS | _MANNERS), *["."] * count][:count]

    def _after(self, index: int) -> Term:
        near = (each for each in self._terms[index + 1 : index + 5] if each.text not in FILLERS)
        return next(near, replace(self._terms[index], kind="stop", text="."))

    def _order_at(self, index: int) -> str:
        term, after = self._terms[index], self._after(index)
        verb = term.text if term.text in _VERBS else GERUNDS.get(term.text) or PARTICIPLES.get(term.text, "")
        if verb not in _VERBS or term.kind == "food" or term.article or term.described:
            return ""
        last, earlier = self._before(index, 2)
        starts = not last[0].isalnum() or (index and self._terms[index - 1].moment.line != term.moment.line)
        has_object = after.kind in ("food", "tool", "amount") or after.text in DETERMINERS | _PRONOUNS
        if (last == "to" and earlier in _NOT_BEFORE_TO) or after.text in ("is", "are", "was", "of"):
            return ""
        if last in ("will", "can", "to", "would") and self._is_about_the_food(index):
            return verb if verb in ("bake", "cook", "simmer") and after.text == "for" else ""
        if verb != term.text and term.text in PARTICIPLES:
            is_told = last in ("i", "we") or (last == HAVE and earlier in ("i", "we"))
            return verb if (is_told and has_object) or (after.text == "with" and verb in _FINISHES) else ""
        if verb != term.text:
            is_led = last in _GERUND_LEADS and earlier not in ("they", "is", "it")
            return verb if is_led or (has_object and (starts or verb in _PLAIN)) else ""
        if verb in _DOUBTFUL or term.kind != "word":
            has_object = has_object or after.text in ("with", "in", "into", "together", "for", "until")
            has_object |= after.text == "and" and last == "then"
            return verb if has_object and (starts or last in _LEADS) else ""
        if verb == HAVE:
            return verb if last not in ("they", "it", "that", "who", "which", "people") else ""
        is_plain = verb in _PLAIN or has_object
        return verb if starts or last in _LEADS or (is_plain and last not in DETERMINERS - _PRONOUNS) else ""

    def _is_about_the_food(self, index: int) -> bool:
        """As in "it will add flavour" and "the sugar is going to melt"."""
        words = [
            word for word in self._before(index, 5) if word not in ("will", "can", "to", "going", "would")
        ]
        return bool(words) and words[0] in ("it", "that", "this", "they", "which", "is")

    def _begin(self, verb: str, index: int) -> None:
        term, before = self._terms[index], self._before(index, 4)
        self._open, self._preposition = None, ""
        self._denied = "not" in before[: before.index(".") if "." in before else 4] or before[0] == "never"
        self._denied &= not {"and", ",", "then"} & set(
            before[: before.index("not")] if "not" in before else ()
        )
        is_ban = before[:2] == ["not", "do"] and before[2] not in ("i", "we", "you", "they")
        if (self._denied and not is_ban) or self._chatter.is_chatter(term):
            self._denied = True
            return
        at = term.moment.seconds
        action = self._open = Action(
            verb, at, at, phrases=self._early, forbidden=is_ban, lines={term.moment.line}
        )
        action.optional = bool(PATTERNS["optional"].search(self._chatter.clause_of(term)))
        action.manner = next(
            (each.text for each in self._terms[index - 1 : index] if each.text in _MANNERS), ""
        )
        self._early = []
        self._actions.append(action)

    def _until(self, index: int) -> int:
        """Returns the index of its last term."""
        words: list[str] = []
        end = index
        for end, term in enumerate(self._terms[index + 1 : index + 1 + _MOST_IN_UNTIL], index + 1):
            is_order = words[-1:] in (["and"], ["or"]) and term.text not in _STATES
            if (
                term.kind in ("comma", "stop", "time")
                or term.text in ("then", "so", "because", "but", "which", "if", "now", "for", "once", "when")
                or (words and term.text in ("i", "we", "you"))
                or ((is_order or term.text in _PLAIN - {HAVE}) and self._order_at(end))
                or term.unclear
            ):
                end -= 1
                break
            if term.text not in FILLERS and not (term.text == "and" and words[-1:] in ([], ["is"], ["are"])):
                words += filter(
                    None, (term.article, term.amount and term.amount.text, term.described, term.text)
                )
        while words and words[-1] in DETERMINERS | _LEADS | _PREPOSITIONS | _REMARKS | _PRONOUNS:
            words.pop()
        if (action := self._latest(self._terms[index])) and not action.until:
            action.until = " ".join(words)
        return end

    def _latest(self, term: Term) -> Action | None:
        last = self._actions[-1] if self._actions else None
        return last if last and term.moment.seconds - last.end <= SOON and not self._denied else None

    def _word(self, index: int) -> None:
        term, action = self._terms[index], self._open
        word = term.text
        if term.kind == "stop":
            self._open, self._preposition, self._early, self._denied = None, "", [], False
        elif action and word in ("is", "are", "like") and not (action.things or action.pronoun):
            pass  # "What I add is nuts."
        elif action and word == "like" and action.foods and self._after(index).kind == "food":
            self._preposition = "or"
        elif word in _REMARKS:
            self._open, self._preposition = None, ""
            self._denied = word in _NEGATIONS or (self._denied and word not in ("but", "so"))
        elif term.kind == "comma" or word in ("and", "then"):
            self._preposition = ""
            self._denied &= word == "and"
        elif word == "or":
            self._preposition = "or"
        elif action and word in _MANNERS:
            action.manner = action.manner or word
        elif action and word in _PRONOUNS and not (action.things or self._preposition):
            action.pronoun = {
                "them": "them",
                "these": "them",
                "those": "them",
                "em": "them",
                "everything": "everything",
            }.get(word, "it")
        elif word in _PREPOSITIONS | _PARTICLES:
            if word in _PREPOSITIONS:
                self._preposition = word
            if action and f"{action.verb} {word}" in SPEECH["phrasal_verbs"] and not action.phrases:
                takes_a_thing = self._after(index).kind in ("tool", "noun", "heat") and word in _PREPOSITIONS
                if not (takes_a_thing and action.verb != "turn") and not (word == "in" and action.objects):
                    action.particle, self._preposition = word, ""

    def _thing(self, index: int) -> None:
        term, action, preposition = self._terms[index], self._open, self._preposition
        self._preposition = ""
        if term.kind == "amount":
            term = self._amount(index, preposition)
        if term.kind in ("amount", "size") and not (action and preposition and term.kind == "size"):
            return
        if term.kind in ("time", "temperature", "heat"):
            action = action or (self._latest(term) if self._is_afterthought(index, preposition) else None)
            if action and not any(each.kind == term.kind for each in action.things):
                usual = {"time": "for", "temperature": "at", "heat": "over"}[term.kind]
                self._attach(action, preposition if preposition in ("to", "on") else usual, term)
        elif term.kind == "food" and self._after(index).text in _PREDICATES - {HAVE} and not term.amount:
            if action and not action.things:
                self._attach(action, preposition, term)
            self._open = None
        elif action:
            self._attach(action, preposition, term)
        elif term.kind == "tool" and preposition in ("in", "into", "to") and self._starts_clause(index - 1):
            self._early = [Phrase(preposition, [term])]
        elif term.kind == "food" and not self._denied and not self._chatter.is_chatter(term):
            if is_measured(term.amount) or (not preposition and self._starts_clause(index)):
                self._begin("", index)
                if self._open:
                    self._attach(self._open, "", term)

    def _starts_clause(self, index: int) -> bool:
        last = self._before(index, 1)[0]
        return last in ("and", "then", "so") or not last[0].isalnum()

    def _is_afterthought(self, index: int, preposition: str) -> bool:
        """ "That will take ten minutes" gives the last order's time; "after ten minutes" does not."""
        return preposition in ("for", "at", "on", "over") or self._before(index, 1)[0] in (
            "take",
            "takes",
            HAVE,
            ",",
            ".",
        )

    def _amount(self, index: int, preposition: str) -> Term:
        """An amount that no food follows is a temperature, or that of the food before it."""
        term, action = self._terms[index], self._open or self._latest(self._terms[index])
        if not action:
            return term
        is_oven = action.verb in ("preheat", "bake", "roast") or any(
            each.text == "oven" for each in action.things
        )
        if is_oven and not is_measured(term) and (term.text.isdigit() and 100 <= int(term.text) <= 550):
            return replace(term, kind="temperature", text=f"{term.text} degrees")
        after = self._after(index)
        is_another = self._before(index, 1)[0] in ("and", "then") or after.text in (
            "of",
            "each of",
            "per",
            "for",
        )
        if preposition or is_another or not is_measured(term) or self._denied or term.unclear:
            return term
        last = self._terms[index - 1] if index else term
        near = [each for each in self._terms[max(0, index - 9) : index] if each.kind == "food"]
        bare = [place for place, each in enumerate(action.objects) if each.kind == "food" and not each.amount]
        if after.text != "each" and not (len(bare) == 1 or (near and last is near[-1])):
            return term
        for place in bare if after.text == "each" else bare[-1:]:
            if after.text == "each" or near[-1:] == [action.objects[place]]:
                action.objects[place] = replace(action.objects[place], amount=term)
        return term

    def _attach(self, action: Action, preposition: str, term: Term) -> None:
        last = action.phrases[-1] if action.phrases else None
        action.end = term.moment.seconds
        action.lines.add(term.moment.line)
        goes_on = (
            last
            and last.things[-1].kind == term.kind == "food"
            and last.things[-1].start > max((each.start for each in action.objects), default=-1)
        )
        if preposition == "or" and action.things:
            action.phrases.append(Phrase("or", [term]))
        elif preposition:
            action.phrases.append(Phrase(preposition, [term]))
        elif last and goes_on and last.preposition == "with":
            last.things.append(term)
        elif term.kind == "food" or not (action.things or action.pronoun):
            action.objects.append(term)
