"""What a cook says to do, picked out of all else that is said."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from tools.recipe.flow.lexicon import GERUNDS, VERBS
from tools.recipe.foods import food_named
from tools.video.chatter import Chatter
from tools.video.grammar import HAVE, MANNERS, PREPOSITIONS, PRONOUNS, REMARKS, SPOKEN_VERBS, Grammar
from tools.video.names import is_measured
from tools.video.script import PATTERNS, SPEECH, Moment, Script, word_set
from tools.video.terms import Kind, Term

SOON = 12
"""Within this many seconds, what is said still belongs to the last order."""
_PREDICATES, _NEGATIONS, _PARTICLES = map(word_set, ("predicates", "negations", "particles"))
_WAITS, _BEFORE_A_TIME = word_set("waits"), word_set("before_a_time")
_PAST = ("ago", "earlier")
_PLURAL = ("them", "these", "those", "em")
_USUAL_PREPOSITION = {"time": "for", "temperature": "at", "heat": "over"}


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
    in_passing: bool = False
    """Its foods came up in a sentence about something else."""
    lines: set[int] = field(default_factory=set)
    implied: "Action | None" = None
    """For foods that are only named in the midst of cooking: the order, should a step be seen to happen."""

    @property
    def things(self) -> list[Term]:
        return [*self.objects, *(thing for phrase in self.phrases for thing in phrase.things)]

    @property
    def foods(self) -> list[Term]:
        return [each for each in self.things if each.kind == "food"]

    @property
    def kind(self) -> str:
        return VERBS[self.verb].kind if self.verb in VERBS else self.verb

    def unsaid(self, kind: Kind, name: str) -> Term:
        """A food or a tool that is meant, though it was not named."""
        food = food_named(name) if kind == "food" else None
        return Term(kind, name, 0, Moment(self.start, min(self.lines)), food, article="the", is_said=False)


def actions_in(script: Script, terms: Sequence[Term]) -> list[Action]:
    return _Reader(script, terms).read()


class _Reader:
    def __init__(self, script: Script, terms: Sequence[Term]) -> None:
        self._terms, self._grammar, self._chatter = terms, Grammar(terms), Chatter(script)
        self._actions: list[Action] = []
        self._start_sentence()

    def _start_sentence(self) -> None:
        self._open: Action | None = None
        self._preposition = ""
        self._early: list[Phrase] = []
        """Said before its verb: "in a large bowl, mix"."""
        self._denied = self._has_order = self._has_remark = False

    def read(self) -> list[Action]:
        index = 0
        while index < len(self._terms):
            term, action = self._terms[index], self._open
            if action and action.verb in ("let", "leave", "allow") and term.text in SPOKEN_VERBS | _WAITS:
                action.verb, self._preposition = term.text, ""
            elif verb := self._grammar.order_at(index):
                self._begin(verb, index)
            elif term.text == "until":
                until, index = self._grammar.until(index)
                if latest := self._latest(term):
                    latest.until = latest.until or until
            elif term.kind == "stop":
                self._start_sentence()
            elif term.kind in ("word", "comma"):
                self._word(index)
            elif not self._chatter.is_advert(term.start):
                preposition, self._preposition = self._preposition, ""
                self._thing(index, preposition)
            index += 1
        return self._actions

    def _begin(self, verb: str, index: int) -> None:
        term, negation = self._terms[index], self._grammar.negation_before(index)
        is_ban = negation[1:2] == ["do"] and negation[2] not in ("i", "we", "you", "they")
        self._open, self._preposition = None, ""
        self._denied = bool(negation)
        is_early = not any(each.foods for each in self._actions)
        if (negation and not is_ban) or self._chatter.is_chatter(term.start, is_early=is_early):
            self._denied = True
            return
        at, last = term.moment.seconds, self._terms[index - 1].text
        action = self._open = Action(
            verb, at, at, phrases=self._early, forbidden=is_ban, lines={term.moment.line}
        )
        action.optional = bool(PATTERNS["optional"].search(self._chatter.clause_at(term.start)))
        action.manner = last if index and last in MANNERS else ""
        self._early = []
        self._has_order |= bool(verb)
        self._actions.append(action)

    def _latest(self, term: Term) -> Action | None:
        """The last that says anything: in "add sugar, I'm using a cup", the cup is of the sugar."""
        said = (each for each in reversed(self._actions[-3:]) if each.things or each.verb != HAVE)
        last = next(said, None)
        return last if last and term.moment.seconds - last.end <= SOON and not self._denied else None

    def _word(self, index: int) -> None:
        word, action = self._terms[index].text, self._open
        if action and word in ("is", "are", "like") and not (action.things or action.pronoun):
            pass  # "What I add is nuts."
        elif action and word == "like" and action.foods and self._grammar.after(index).kind == "food":
            self._preposition = "or"
        elif word in REMARKS:
            self._open, self._preposition, self._has_remark = None, "", True
            self._denied = word in _NEGATIONS or (self._denied and word not in ("but", "so"))
        elif word in (",", ";", ":", "and", "then"):
            self._preposition = ""
            self._denied &= word == "and"
        elif word == "or":
            self._preposition = "or" if self._terms[index - 1].kind != "word" else self._preposition
        elif action and word in MANNERS:
            last = self._terms[index - 1].text
            action.manner = action.manner or (
                f"{last} {word}" if GERUNDS.get(last, action.verb) != action.verb else word
            )
        elif action and word in PRONOUNS and not (action.things or self._preposition):
            action.pronoun = "them" if word in _PLURAL else word if word == "everything" else "it"
            action.objects += self._food_just_named(index)
        elif word in PREPOSITIONS or word in _PARTICLES:
            self._preposition = word if word in PREPOSITIONS else self._preposition
            if action and f"{action.verb} {word}" in SPEECH["phrasal_verbs"] and not action.phrases:
                is_a_place = (
                    self._grammar.after(index).kind in ("tool", "noun", "heat") and word in PREPOSITIONS
                )
                if not (is_a_place and action.verb != "turn") and not (word == "in" and action.objects):
                    action.particle, self._preposition = word, ""

    def _food_just_named(self, pronoun: int) -> list[Term]:
        """In "here are the pitas and cut them", the food that no action has taken."""
        if pronoun < 3 or self._terms[pronoun - 2].text != "and":
            return []
        food = self._terms[pronoun - 3]
        is_taken = any(each.start == food.start for action in self._actions[-3:] for each in action.foods)
        is_ruled_out = not _NEGATIONS.isdisjoint(self._grammar.before(pronoun - 3, 7))
        return [food] if food.food and not (is_taken or is_ruled_out) else []

    def _thing(self, index: int, preposition: str) -> None:
        term, action = self._terms[index], self._open
        if term.kind == "amount":
            term = self._lone_amount(index, preposition)
        if term.kind == "amount" or (term.kind == "size" and not preposition):
            return
        if term.kind == "time" and preposition != "for" and self._grammar.after(index).text in _PAST:
            return
        if term.kind in _USUAL_PREPOSITION:
            # "That will take ten minutes" gives the last order's time; "after ten minutes" does not.
            if not action or (action.verb == HAVE and not action.things):
                action = self._latest(term) if self._grammar.before(index, 1)[0] in _BEFORE_A_TIME else None
            if action and not any(each.kind == term.kind for each in action.things):
                is_kept = preposition in ("to", "on") and term.kind != "time"
                _attach(action, preposition if is_kept else _USUAL_PREPOSITION[term.kind], term)
        elif (
            term.kind == "food"
            and self._grammar.after(index).text in _PREDICATES - {HAVE}
            and not term.amount
        ):
            if action and (not action.things or self._grammar.before(index, 1) == ["and"]):
                _attach(action, preposition, term)
            self._open = None
        elif action:
            _attach(action, preposition, term)
        elif (
            term.kind == "tool"
            and preposition in ("in", "into", "to")
            and self._grammar.starts_clause(index - 1)
        ):
            self._early = [Phrase(preposition, [term])]
        elif term.kind == "food" and not self._denied:
            self._lone_food(index, preposition)

    def _lone_food(self, index: int, preposition: str) -> None:
        term, starts = self._terms[index], not preposition and self._grammar.starts_clause(index)
        is_exact = is_measured(term.amount) or bool(term.amount and term.amount.text == "½")
        if starts or is_exact:
            self._begin("", index)
            if self._open:
                self._open.in_passing = self._has_remark and not self._has_order and not is_exact
                _attach(self._open, "", term)

    def _lone_amount(self, index: int, preposition: str) -> Term:
        """An amount that no food follows is a size, a temperature, or that of the food before it."""
        term, after = self._terms[index], self._grammar.after(index).text
        if not (action := self._latest(term)):
            return term
        if preposition == "into" and is_measured(term) and not term.unclear:
            return replace(term, kind="size")
        is_oven = action.verb in ("preheat", "bake", "roast") or any(
            each.text == "oven" for each in action.things
        )
        if is_oven and term.text.isdigit() and 100 <= int(term.text) <= 550:
            return replace(term, kind="temperature", text=f"{term.text} degrees")
        is_another = self._grammar.before(index, 1)[0] in ("and", "then") or after in (
            "of",
            "each of",
            "per",
            "for",
        )
        if preposition or is_another or not is_measured(term):
            return term
        near = [each for each in self._terms[max(0, index - 9) : index] if each.kind == "food"]
        bare = [place for place, each in enumerate(action.objects) if each.kind == "food" and not each.amount]
        is_plain = len(bare) == 1 or self._terms[index - 1].kind == "food"
        for place in bare:
            if after == "each" or (is_plain and near[-1:] == [action.objects[place]]):
                action.objects[place] = replace(action.objects[place], amount=term)
                if self._open and not self._open.things and self._open is not action:
                    self._actions.pop()
                    self._open = action
        return term


def _attach(action: Action, preposition: str, term: Term) -> None:
    last = action.phrases[-1] if action.phrases else None
    action.end = term.moment.seconds
    action.lines.add(term.moment.line)
    if preposition and (preposition != "or" or action.things):
        action.phrases.append(Phrase(preposition, [term]))
    elif (
        last
        and last.things[-1].kind == term.kind == "food"
        and (last.preposition == "with" or action.verb == "serve")
    ):
        last.things.append(term)
    elif term.kind == "food" or not (action.things or action.pronoun):
        action.objects.append(term)
