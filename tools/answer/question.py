"""A question in plain, regular words: its foods, its keywords and its topic."""

import re
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache, cached_property, lru_cache
from string import Template

from tools.base.data import load_toml
from tools.base.errors import BadInput
from tools.base.text import folded, one_line, within_limit
from tools.recipe.foods import Mention, find_foods, food_named
from tools.recipe.numbers import NUMBER
from tools.recipe.restrictions import avoidables_in
from tools.recipe.words import any_form_of, singular, words_in

WORDING = load_toml(__file__, "wording.toml")
PATTERNS = load_toml(__file__, "patterns.toml")
VESSEL = any_form_of(PATTERNS["vessels"])
ASKS = {
    name: Template("|".join(alternatives)).safe_substitute(number=NUMBER, vessel=VESSEL)
    for name, alternatives in PATTERNS["asks"].items()
}
MAX_QUESTIONS = 20
_FILLER = frozenset(WORDING["filler"].split())
_OPENER = r"(?:at what|for how|how|what|when|which|why|where|can|could|should|is|are|does|do|will|would)\b"
_NEXT_QUESTION = re.compile(rf"(?:\?+ (?:and |also,? )?|,? (?:and|also)(?: also)? )(?={_OPENER})")
_FRAGMENT = re.compile(r"(?:(?:ok|okay|and|or|what about|how about),? )+(?:the |any |for )?(?P<rest>.+?)\W*")
_ABOUT_A_FOOD = re.compile(
    r"how (?:much|many)|instead|replace|substitut|swap|skip|leave \w+ out|without|\badd\b"
)
_PRONOUN = re.compile(r"\b(?:it|them|they|that)\b")


@lru_cache(8192)
def _stem(word: str) -> str:
    word = singular(word)
    root = re.sub(r"ied$", "y", word)
    root = re.sub(r"(?<=\w{3})(?:ing|(?<!e)ed|ly)$", "", root)
    return re.sub(r"(\w)\1$", r"\1", root.removesuffix("e")).replace("iz", "is")


@cache
def _same() -> dict[str, str]:
    return {_stem(word): _stem(head) for head, words in WORDING["same"].items() for word in words.split()}


def roots(text: str) -> list[str]:
    """One for each word, alike for "flip", "turned" and "turning"."""
    return [_same().get(stem := _stem(word.key), stem) for word in words_in(text)]


@lru_cache(4096)
def keywords(text: str) -> frozenset[str]:
    """The roots that carry meaning, with every food under the food table's name for it."""
    for found in reversed(find_foods(text)):
        if not set(roots(text[found.start : found.end])) & set(roots(found.food.name)):
            text = text[: found.start] + found.food.name + text[found.end :]
    pairs = zip(words_in(text), roots(text), strict=True)
    meaningful = (
        root
        for word, root in pairs
        if singular(word.key) not in _FILLER and word.key not in _FILLER and len(word.key) > 1
    )
    return frozenset(root for root in meaningful if not root.isdigit())


@cache
def asking_words() -> frozenset[str]:
    """The words that the patterns know a question by, such as "total"."""
    return frozenset(
        roots(" ".join(re.findall(r"(?<!\\)[a-z]+", " ".join(ASKS.values()).replace(r"\b", " "))))
    )


def topics_in(text: str) -> list[str]:
    return [topic for topic, pattern in WORDING["topics"].items() if re.search(pattern, text, re.I)]


@dataclass(frozen=True)
class Question:
    text: str
    """In lower case, without slang or asides."""

    def has(self, pattern: str) -> re.Match[str] | None:
        return re.search(pattern, self.text)

    @cached_property
    def foods(self) -> list[Mention]:
        return find_foods(self.text)

    @cached_property
    def keywords(self) -> frozenset[str]:
        return keywords(self.text)

    @cached_property
    def topic(self) -> str:
        return next(iter(topics_in(self.text)), "")

    @cached_property
    def form(self) -> str:
        return next((name for name, form in WORDING["forms"].items() if self.has(form["asks"])), "")

    def said(self, mention: Mention) -> str:
        return self.text[mention.start : mention.end]

    def clause(self, found: re.Match[str]) -> str:
        """The clause around a match, less the match."""
        breaks = r"[?!;,]|\.(?!\d)| - | (?:because|since|but|so) "
        before = re.split(breaks, self.text[: found.start()])[-1]
        return f"{before} {re.split(breaks, self.text[found.end() :])[0]}"


def _plain(text: str, known: frozenset[str]) -> str:
    def regular(found: re.Match[str]) -> str:
        word = found[0].replace("'", "")
        if word in WORDING["slang"]:
            return str(WORDING["slang"][word])
        if len(word) < 4 or word in _FILLER or roots(word)[0] in known or food_named(word):
            return found[0]
        alike = [each for each in WORDING["spelling"].split() if each[0] == word[0]]
        swapped = [each for each in alike if sorted(each) == sorted(word)]
        return str(next(iter(swapped or get_close_matches(word, alike, 1, 0.86)), found[0]))

    text = folded(one_line(within_limit(text))).replace("’", "'")
    for phrase, meaning in WORDING["phrases"].items():
        text = text.replace(phrase, meaning)
    text = re.sub(r"[a-z]+(?:'[a-z]+)?", regular, text)
    return " ".join(re.sub(WORDING["chatter"], " ", text).split()).strip(" ,.")


def read_questions(text: str, earlier: str, known: frozenset[str], *, has_recipe: bool) -> list[Question]:
    """Each question in a line, made whole from the one before. `known` are the roots that are no typos."""
    plain = _plain(text, known)
    if re.search(r"\boven\b|temperature", plain):
        # In "what temperature and how long", the time is the oven's.
        plain = re.sub(r"how long(?: for)?(?= and |\W*$)", "how long in the oven", plain)
    first, *others = _NEXT_QUESTION.split(plain)
    parts = [first, *others] if re.match(rf"(?:\w+,? )?{_OPENER}", first) else [plain]
    if len(parts) > MAX_QUESTIONS:
        raise BadInput(f"Ask at most {MAX_QUESTIONS} questions at a time.")
    questions, before = [], _plain(earlier, known)
    for part in parts:
        before = _followed_up(part, before, has_recipe) if before else part
        questions.append(Question(before))
    return questions


def _followed_up(text: str, earlier: str, has_recipe: bool) -> str:
    subjects = avoidables_in(earlier)
    fragment = _FRAGMENT.fullmatch(text)
    rest = fragment["rest"] if fragment else text.strip(" ?")
    named = avoidables_in(rest)
    is_a_name = len(named) == 1 and rest[: named[0].start] + rest[named[0].end :] in ("", " free", "-free")
    if subjects and is_a_name:
        # In "can I use oil instead of butter" the food to vary is the first.
        old = subjects[0 if "instead" in earlier else -1]
        return earlier[: old.start] + rest + re.sub(r"^[ -]free", "", earlier[old.end :])
    if re.fullmatch(r"(?:what is (?:that|it) )?(?:in|as|for) (?:an? )?\w+(?: oven| mark)?", rest):
        return f"{earlier.strip(' ?')} {rest[rest.rfind(' in ') + 1 :]}"
    if re.fullmatch(r"(?:for )?how long(?: for)?", rest) and (topics := topics_in(earlier)):
        return earlier if topics[0] != "serve" else text
    foods = find_foods(earlier)
    # In "and for pork, how long does it take" the question has a subject of its own.
    pronoun = _PRONOUN.search(text)
    is_own = named and (has_recipe or not pronoun or named[0].start < pronoun.start())
    if foods and not is_own and (not has_recipe or _ABOUT_A_FOOD.search(text)):
        subject = earlier[foods[-1].start : foods[-1].end]
        if re.fullmatch(r"how (?:much|many|long)", rest):
            return f"{rest} {subject}"
        return _PRONOUN.sub(subject, text, count=1) if not re.search(r"\b(?:serve|feed|make)", text) else text
    return text
