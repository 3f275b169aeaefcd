"""The kitchen notes, and the kinds of dish that some of them are about."""

import re
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

from tools.answer.question import WORDING, keywords, roots, topics_in
from tools.base.data import data_path, load_toml
from tools.recipe.foods import Food, food_named
from tools.recipe.recipe import Recipe
from tools.recipe.words import stems

_DISHES = "dishes.toml"
_FLESH = ("meat", "poultry", "fish", "shellfish")
_SAVOURY = (*_FLESH, "vegetable", "legume", "mushroom")


@dataclass(frozen=True, eq=False)
class Note:
    title: str
    text: str
    asks: tuple[str, ...]
    file: str
    about: tuple[str, ...] = ()
    """A question must name one of these, or a kind of one, to get the note."""
    kind: str = ""
    """The kind of dish, which takes the place of `about`."""
    watch: tuple[str, ...] = ()
    """Foods and food groups to point out in the open recipe."""
    urgent: str = ""
    """A pattern for questions that get this note before anything else."""

    @property
    def source(self) -> str:
        return f"kitchen note “{self.title}”"

    @property
    def texts(self) -> tuple[str, ...]:
        return (self.title, *self.asks)

    @cached_property
    def topics(self) -> frozenset[str]:
        return frozenset(topic for ask in self.asks for topic in topics_in(ask)[:1])

    @cached_property
    def forms(self) -> frozenset[str]:
        return frozenset(
            name
            for name, form in WORDING["forms"].items()
            if any(re.search(form["asks"], ask, re.I) for ask in self.asks)
            or (self.file in form["files"] and re.search(form.get("text", ""), self.text))
        )

    @cached_property
    def asked_words(self) -> frozenset[str]:
        return frozenset(keywords(". ".join((*self.texts, *self.about))))

    @cached_property
    def words(self) -> frozenset[str]:
        return self.asked_words | keywords(self.text)

    @cached_property
    def _foods(self) -> frozenset[str]:
        return frozenset(food.name for term in self.about if (food := food_named(term)))

    @cached_property
    def _terms(self) -> list[str]:
        return [f" {' '.join(roots(term))} " for term in self.about if not food_named(term)]

    def is_about_food(self, food: Food) -> bool:
        """ "Chicken stock" is not about chicken, and "chicken thigh" is."""
        return not self._foods.isdisjoint(food.lineage)

    def is_about_term(self, spelled: str) -> bool:
        """`spelled` is the roots of a text, with a space on both sides of each."""
        return any(term in spelled for term in self._terms)


def _listed(cell: str) -> tuple[str, ...]:
    return tuple(filter(None, cell.split(", ")))


@cache
def all_notes() -> tuple[Note, ...]:
    files = sorted(path.name for path in data_path(__file__, "notes").glob("*.toml") if path.name != _DISHES)
    general = (
        Note(
            title,
            row["text"],
            tuple(row["asks"]),
            name.removesuffix(".toml"),
            _listed(row["about"]),
            watch=_listed(row.get("watch", "")),
            urgent=row.get("urgent", ""),
        )
        for name in files
        for title, row in load_toml(__file__, f"notes/{name}").items()
    )
    dishes = load_toml(__file__, f"notes/{_DISHES}")
    by_dish = (
        Note(
            form["title"].format(kind),
            row[topic],
            tuple(ask.format(kind) for ask in form["asks"]),
            "dishes",
            kind=kind,
        )
        for kind, row in dishes["kinds"].items()
        for topic, form in dishes["topics"].items()
        if topic in row
    )
    return (*general, *by_dish)


def note_texts() -> list[str]:
    """Every text that an `Answerer` gives to `embed`, in that order."""
    return [text for note in all_notes() for text in note.texts]


@cache
def note_words() -> frozenset[str]:
    return frozenset(root for note in all_notes() for root in roots(" ".join((*note.texts, note.text))))


@cache
def _kinds() -> dict[tuple[str, ...], str]:
    kinds = load_toml(__file__, f"notes/{_DISHES}")["kinds"]
    return {tuple(stems(name)): kind for kind, row in kinds.items() for name in _listed(row["called"])}


def kind_named(text: str) -> tuple[str, str] | None:
    """The kind of dish that a text names last, and the words that name it."""
    words = stems(text)
    for end in range(len(words), 0, -1):
        for start in range(max(0, end - 4), end):
            if kind := _kinds().get(tuple(words[start:end])):
                return kind, " ".join(words[start:end])
    return None


@lru_cache(16)
def kind_of(recipe: Recipe) -> str:
    """Empty where neither its names, its tags nor its method tell."""
    dishes = load_toml(__file__, f"notes/{_DISHES}")
    names = (re.split(r" (?:with|in|alla|alle|al) |,", name)[0] for name in (recipe.title, *recipe.aliases))
    named = ((kind_named(text), stems(text)) for text in (*recipe.tags, *names))
    # "Masala Chai" is no curry: the name must end with the kind.
    kinds = [found[0] for found, words in named if found and " ".join(words).endswith(found[1])]
    if any(item.food and item.food.group in _FLESH for item in recipe.ingredients):
        # Sausages with sauerkraut do not keep as sauerkraut does.
        kinds = [kind for kind in kinds if not dishes["kinds"][kind].get("meatless")]
    if "dessert" in recipe.tags:
        return next((kind for kind in kinds if dishes["kinds"][kind].get("sweet")), "")
    kind = next(iter(kinds), "")
    if "drink" in recipe.tags or not any(
        item.food and item.food.group in _SAVOURY for item in recipe.ingredients
    ):
        return kind
    lines = "\n".join(each.text for each in recipe.ingredients) + "\n" + "\n".join(map(str, recipe.steps))
    rules = (
        rule for rule in dishes["by_method"] if kind in rule["from"] and re.search(rule["when"], lines, re.I)
    )
    return str(next((rule["kind"] for rule in rules), kind))


def dish_note(kind: str, topic: str) -> Note | None:
    return next((note for note in all_notes() if kind and note.kind == kind and topic in note.topics), None)
