"""The order in which a question's possible sources are tried."""

import json
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from prompts import render
from tools.answer import amounts, contents, heat_and_time, lookups, method, totals
from tools.answer.advice import advice
from tools.answer.nearest import nearest_step
from tools.answer.notes import Note, all_notes, kind_named, note_words
from tools.answer.passages import (
    Sentence,
    is_foreign,
    name_words,
    points_elsewhere,
    quoted,
    recipe_words,
    sentences_of,
)
from tools.answer.question import (
    ASKS,
    WORDING,
    Question,
    asking_words,
    keywords,
    read_questions,
    topics_in,
)
from tools.answer.reply import Answer, together
from tools.answer.search import NOTE_THRESHOLD, RELATED_THRESHOLD, Search, note_for_dish
from tools.answer.swaps import UNSURE, stand_in, swap
from tools.base.text import joined, one_line, printable
from tools.models.interfaces import ChatModel, TextEncoder, Vectors
from tools.recipe.recipe import Recipe
from tools.recipe.restrictions import Restriction
from tools.recipe.words import stems

_EXACT: tuple[Callable[[Question, Recipe], Answer | None], ...] = (
    contents.in_the_recipe,
    contents.how_spicy,
    amounts.nutrients,
    lookups.portion_size,
    lookups.count_each,
    amounts.how_many_it_serves,
    totals.longest_step,
    totals.time_in_all,
    amounts.added_up,
    amounts.how_much,
    method.a_step,
    heat_and_time.how_long,
    heat_and_time.oven_heat,
    method.what_next,
    heat_and_time.when_done,
    method.what_pan,
    amounts.what_it_takes,
    method.when_to,
    method.how_prepared,
)
_NOTES_FOR_MODEL = 3
_MODEL_TOKENS = 240
_REPLY = {"type": "object", "properties": {"answer": {"type": "string"}}, "required": ["answer"]}
_DONT_KNOW = "I don't know: neither the recipe, my kitchen notes nor the cookbook answers that."
_ATTACH = "A larger model may; attach one with the `server_url` and `model` settings."


class Answerer:
    def __init__(
        self,
        encoder: TextEncoder,
        embed: Callable[[Sequence[str]], Vectors],
        model: ChatModel | None,
        find_recipes: Callable[[str], Sequence[Recipe]],
    ) -> None:
        """`embed` is `encoder.encode` behind a cache; it is called once, with `note_texts()`."""
        self._search = Search(encoder, embed)
        self._model = model
        self._find_recipes = find_recipes

    @property
    def _writer(self) -> ChatModel | None:
        """Asked only when needed: choosing the default model imports torch."""
        return self._model if self._model and self._model.abilities.writes else None

    def answer(
        self,
        question: str,
        recipe: Recipe | None,
        earlier: str = "",
        restrictions: Sequence[Restriction] = (),
    ) -> Answer:
        """`earlier` is the question before, for "and the sugar?". No substitute breaks `restrictions`."""
        known = note_words() | (recipe_words(recipe) if recipe else frozenset())
        parts = read_questions(question, earlier, known, has_recipe=recipe is not None)
        found = {part: self._look_up(part, recipe, restrictions) for part in parts}
        answers = [each for each in found.values() if each]
        missed = [part for part, each in found.items() if each is None]
        if (
            missed
            and self._writer
            and (written := self._write(self._writer, question, earlier, missed[0], recipe))
        ):
            return together([*answers, written])
        if recipe and not answers and (near := self._nearest(parts[0], recipe, restrictions)):
            return near
        if not answers and recipe is None and parts[0].has(r"\b(?:it|this|these)\b") and not parts[0].foods:
            return Answer("I don't know which dish you mean: no recipe is open.", "")
        if not answers:
            return Answer(_DONT_KNOW if self._writer else f"{_DONT_KNOW} {_ATTACH}", "")
        return together(
            [
                *answers,
                *(Answer(f"I don't know about “{part.text}”.", "") for part in missed if part.keywords),
            ]
        )

    def _nearest(
        self, question: Question, recipe: Recipe, restrictions: Sequence[Restriction]
    ) -> Answer | None:
        if answer := contents.of_a_class(question, recipe) or stand_in(question, recipe, restrictions):
            return answer
        steps = nearest_step(question, recipe, self._search.nearness)
        return steps and self._with_note(steps, question, recipe)

    def _look_up(
        self, question: Question, recipe: Recipe | None, restrictions: Sequence[Restriction]
    ) -> Answer | None:
        if urgent := [note for note in all_notes() if note.urgent and question.has(note.urgent)]:
            allergens = recipe and question.has("allerg") and contents.in_the_recipe(question, recipe)
            return together([*([allergens] if allergens else []), _from_note(urgent[0], recipe)])
        if answer := lookups.conversion(question, recipe) or lookups.same_food(question):
            return answer
        other = self._other_dish(question, recipe)
        is_in_other = other and question.has(r"\b(?:in|for) ")
        restrictions = [*restrictions, *contents.stated_restrictions(question)]
        if answer := swap(question, other if is_in_other else recipe, restrictions):
            if other and is_in_other:
                return _from_cookbook(answer, other)
            is_unsure = answer.text.startswith(UNSURE)
            return (advice(question, recipe, restrictions) if recipe and is_unsure else None) or answer
        if other and (answer := _exact(question, other)):
            return _from_cookbook(answer, other)
        if answer := contents.in_a_food(question, recipe):
            return answer
        is_own = not other and recipe and not points_elsewhere(question, recipe)
        if recipe and is_own and (answer := self._own(question, recipe, restrictions)):
            return answer
        if answer := self._matching(question, other or recipe):
            return _from_cookbook(answer, other) if other and "the recipe" in answer.source else answer
        if other:
            return (answer := _described(question, other)) and _from_cookbook(answer, other)
        return (_described(question, recipe) if recipe else None) or lookups.what_it_is(question)

    def _own(self, question: Question, recipe: Recipe, restrictions: Sequence[Restriction]) -> Answer | None:
        """The recipe's own facts, then what a cook would add."""
        fact, added = _exact(question, recipe), advice(question, recipe, restrictions)
        if added and question.topic:
            fact = fact or self._matching(question, recipe)
        if not (fact or added):
            return None
        answer = together(filter(None, (fact, added)))
        only_quotes = "kitchen note" not in answer.source and question.has(ASKS["judgement"])
        return self._with_note(answer, question, recipe) if only_quotes else answer

    def _with_note(self, quotes: Answer, question: Question, recipe: Recipe) -> Answer:
        """A quoted step seldom says why, or whether another way would do."""
        matches = self._search.notes(question, recipe)
        if not matches or matches[0].score < RELATED_THRESHOLD:
            return quotes
        note = matches[0].note
        lead = "A note that may help: " * (matches[0].score < NOTE_THRESHOLD)
        return together([quotes, Answer(lead + note.text, note.source)])

    def _matching(self, question: Question, recipe: Recipe | None) -> Answer | None:
        note = note_for_dish(question, recipe)
        if recipe and note:
            own = [each for each in sentences_of(recipe) if _says_so(each, question.topic)]
            return together([*([quoted(own)] if own else []), _from_note(note, None)])
        matches = [] if note else self._search.notes(question, recipe)
        note = matches[0].note if matches and matches[0].score >= NOTE_THRESHOLD else note
        is_method = recipe and not question.topic and question.has(ASKS["method"])
        sentence = self._search.sentence(question, recipe) if recipe and is_method else None
        if recipe and sentence and not note:
            return self._with_note(quoted([sentence]), question, recipe)
        answers = [*([quoted([sentence])] if sentence else []), *([_from_note(note, recipe)] if note else [])]
        return together(answers) if answers else None

    def _other_dish(self, question: Question, recipe: Recipe | None) -> Recipe | None:
        """A dish in the cookbook that the question calls by name, and that is no part of the open recipe."""
        own = recipe_words(recipe) | keywords(WORDING["made"]) if recipe else frozenset()
        if question.keywords <= own or (recipe and question.has(r"\b(?:this|these|here|in it|in them)\b")):
            return None
        if recipe and not _may_name_a_dish(question, recipe):
            return None
        asked = f" {' '.join(stems(question.text))} "
        named = [
            (len(name), each)
            for each in self._find_recipes(question.text)
            for name in (each.title, *each.aliases)
            if f" {' '.join(stems(name))} " in asked and not keywords(name) <= own
        ]
        return max(named, key=lambda pair: pair[0])[1] if named else None

    def _write(
        self, model: ChatModel, asked: str, earlier: str, question: Question, recipe: Recipe | None
    ) -> Answer | None:
        notes = dict.fromkeys(match.note for match in self._search.notes(question, recipe))
        other = self._other_dish(question, recipe)
        prompt = render(
            "answer",
            recipe=recipe or "(none)",
            other=other or "(none)",
            notes="\n".join(f"- {note.title}: {note.text}" for note in list(notes)[:_NOTES_FOR_MODEL])
            or "(none)",
            earlier=one_line(earlier) or "(none)",
            question=one_line(asked),
        )
        # A reply in a schema is not streamed, so nothing reaches the cook before it is checked.
        text = _answer_in(model.complete([prompt], max_tokens=_MODEL_TOKENS, schema=_REPLY)[0])
        if not text or "UNKNOWN" in text or contents.vouches(text):
            return None
        return Answer(text, f"the model {model.name}, unchecked")


def _answer_in(reply: str) -> str:
    """A server may ignore the schema and write prose. JSON that is cut short gives nothing."""
    if "{" not in reply:
        return printable(reply).strip()
    with suppress(ValueError, KeyError):
        return printable(str(json.loads(reply[reply.index("{") : reply.rindex("}") + 1])["answer"])).strip()
    return ""


def _may_name_a_dish(question: Question, recipe: Recipe) -> bool:
    """Spares a search: a dish's name has a food, a kind of dish or a word that is not everyday kitchen talk."""
    rare = question.keywords - recipe_words(recipe) - note_words() - asking_words()
    named = kind_named(question.text)
    is_another = named and not keywords(named[1]) <= recipe_words(recipe)
    return bool(rare or is_another or is_foreign(question.text, recipe))


def _says_so(sentence: Sentence, topic: str) -> bool:
    """Whether the recipe has its own word on keeping, freezing and the like."""
    if sentence.step:
        return bool(re.search(WORDING["in_steps"][topic], sentence.text, re.I))
    return topic in topics_in(sentence.text)


def _exact(question: Question, recipe: Recipe) -> Answer | None:
    return next(filter(None, (rule(question, recipe) for rule in _EXACT)), None)


def _from_cookbook(answer: Answer, recipe: Recipe) -> Answer:
    source = answer.source.replace("the recipe", f"the cookbook's “{recipe.title}”").replace("”'s", "”,")
    return Answer(f"{recipe.title}: {answer.text}", source)


def _described(question: Question, recipe: Recipe) -> Answer | None:
    """ "What is shakshuka?" and "where is it from?"."""
    if not question.keywords - keywords("originally originate origin country cuisine exactly") <= name_words(
        recipe
    ):
        return None
    if recipe.description and question.has(r"^what (?:is|are)\b(?! (?:in|the)\b)|look like"):
        return Answer(recipe.description, "the recipe")
    if recipe.tags and question.has(r"\bwhere\b.*\bfrom\b|origin|cuisine|country"):
        return Answer(
            f"I don't know its history, but the recipe is tagged {joined(recipe.tags)}.", "the recipe"
        )
    return None


def _from_note(note: Note, recipe: Recipe | None) -> Answer:
    answer = Answer(note.text, note.source)
    watched = [
        item.name
        for item in (recipe.ingredients if recipe else ())
        if set(note.watch) & item.contains
        or any(food.is_a(*note.watch) or food.group in note.watch for food in item.foods)
    ]
    if not watched:
        return answer
    return replace(answer, text=f"{note.text}\nIn this recipe, look at the {joined(dict.fromkeys(watched))}.")
