"""All that one clause acts on: what it names, and what it leaves unsaid."""

import re
from dataclasses import dataclass, field

from tools.recipe.flow.clauses import Clause, Phrase
from tools.recipe.flow.lexicon import PATTERNS, TOOL_KINDS, TOWARDS, VESSELS, WORDS
from tools.recipe.flow.reading import Sentence
from tools.recipe.flow.references import References
from tools.recipe.flow.worktop import Batch, Node, Source, Worktop, is_fresh
from tools.recipe.recipe import Recipe

_PURPOSES = {name: re.compile(pattern, re.I) for name, pattern in WORDS["purposes"].items()}
_JOINING = ("add", "move", "scatter", "dress", "mix")


@dataclass
class Gathered:
    objects: list[Source] = field(default_factory=list)
    """The verb's own."""
    others: list[Source] = field(default_factory=list)
    roles: set[str] = field(default_factory=set)
    """The prepositions before the others."""
    receiver: Batch | None = None
    """The food or the pan that the rest goes into, or the food in hand."""
    vessel: Phrase | None = None

    @property
    def sources(self) -> list[Source]:
        return [*self.objects, *self.others]

    @property
    def batches(self) -> list[Batch]:
        return [each.of for each in self.sources if isinstance(each.of, Batch)]


class Gatherer:
    def __init__(self, recipe: Recipe, worktop: Worktop, references: References) -> None:
        self._recipe, self._worktop, self._references = recipe, worktop, references

    def gather(self, sentence: Sentence, clause: Clause, *, is_new: bool) -> Gathered:
        """`is_new` says that the sentence turns to something else: "Meanwhile, ...", "For the sauce, ..."."""
        found = self._named(sentence, clause)
        vessels = [
            tool
            for tool in clause.tools
            if tool.part == "main" and TOOL_KINDS[tool.tokens[-1].key] in VESSELS
        ]
        targets = [tool for tool in vessels if tool.role not in ("from", "off", "with")]
        found.vessel = next(iter(targets), None)
        is_on_tool = any(not tool.role and tool.part == "main" and tool in vessels for tool in clause.tools)
        if found.vessel:
            in_hand = self._worktop.in_hand
            moves = (
                not is_on_tool
                and not found.objects
                and clause.operation.kind in ("add", "move")
                and in_hand
                and not found.others
            )
            found.receiver = self._worktop.holder(
                found.vessel, [*found.batches, *([in_hand] if moves and in_hand else [])]
            )
        if not found.objects and not (
            is_on_tool
            and (
                found.receiver
                or clause.operation.kind == "prepare"
                or (found.vessel and is_fresh(found.vessel))
            )
        ):
            self._take_in_hand(sentence, clause, found, is_new=is_new)
        elif found.objects and not found.receiver:
            found.receiver = self._unsaid_receiver(sentence, clause, found, is_new=is_new)
        found.others += self._unsaid_ingredients(clause)
        return found

    def _named(self, sentence: Sentence, clause: Clause) -> Gathered:
        found, unsure = Gathered(), []

        def keep(phrase: Phrase, sources: list[Source]) -> None:
            if phrase.part == "main" and not phrase.role:
                found.objects += sources
            elif phrase.role == "from" and all(isinstance(each.of, Batch) for each in sources):
                found.objects += [] if clause.objects and not clause.objects[0].is_part else sources
            else:
                found.others += sources
                found.roles |= {phrase.role} if sources and phrase.part == "main" else set()

        for phrase in clause.foods:
            sources = self._references.sure(sentence.step, clause, phrase)
            if sources is None:
                unsure.append(phrase)
            elif phrase.part == "how":
                keep(phrase, [each for each in sources if isinstance(each.of, Node) or phrase.role == "with"])
            else:
                keep(phrase, sources)
        for phrase in unsure:
            has_owner = phrase.is_part and any(
                each.owner and each.start > phrase.start for each in clause.foods
            )
            if (
                phrase.part != "main"
                or has_owner
                or (phrase.is_part and found.objects)
                or phrase.role in ("from", "for", "at")
            ):
                continue
            kind, is_beside = (
                clause.operation.kind,
                phrase.role == "with" or (phrase.role == "in" and not clause.objects),
            )
            is_added = (kind in _JOINING and is_beside) or (
                not phrase.role
                and kind in ("add", "scatter")
                and not any(each.role == "with" for each in clause.foods)
            )
            keep(phrase, self._references.guess(sentence.step, phrase, found.batches, is_added=is_added))
        return found

    def _take_in_hand(self, sentence: Sentence, clause: Clause, found: Gathered, *, is_new: bool) -> None:
        """For "stir well", "bake", "season with salt" and "pour into the pan"."""
        worktop, operation = self._worktop, clause.operation
        is_fetched = found.others and not found.batches
        is_put_in = "in" in found.roles and operation.kind in ("add", "mix", "scatter", "cut")
        if (
            found.vessel
            and found.others
            and (found.receiver or is_fresh(found.vessel))
            and found.vessel.start < (clause.verb.start if clause.verb else 0)
        ):
            return
        if operation.kind == "prepare" and not clause.objects and not worktop.in_hand:
            return
        if is_new and is_fetched and not is_put_in:
            return
        batch = worktop.in_hand
        if is_put_in or (
            batch in found.batches
            and operation.kind in _JOINING
            and not any(
                each.named and isinstance(each.of, Batch) and each.of.on_stove for each in found.others
            )
        ):
            batch = worktop.receiver((sentence.step, sentence.start), found.batches, may_be_empty=False)
            if batch and not found.receiver and not found.roles & (TOWARDS - {"in"}):
                found.receiver = batch
                return
        elif (
            operation.name in ("drain", "adjust_heat", "remove_from_heat")
            and batch
            and not batch.on_stove
            and batch.sentence != (sentence.step, sentence.start)
        ):
            batch = (
                next(
                    (
                        each
                        for each in worktop.recent()
                        if each.on_stove and not each.is_aside and not each.is_left
                    ),
                    batch,
                )
                if operation.name != "adjust_heat" or "oven" not in self._text(sentence, clause)
                else batch
            )
        if batch and batch is not found.receiver and batch not in found.batches:
            found.objects.append(Source(batch))
            if operation.kind == "fry" and not found.receiver and not batch.on_stove:
                found.receiver = self._hot_pan(found)

    def _text(self, sentence: Sentence, clause: Clause) -> str:
        return self._recipe.steps[sentence.step].text[
            clause.verb.end if clause.verb else clause.start : clause.end
        ]

    def _hot_pan(self, found: Gathered) -> Batch | None:
        is_fresh_pan = found.vessel and is_fresh(found.vessel)
        return next(
            (
                each
                for each in self._worktop.recent()
                if (each.is_ready or each.is_left)
                and each not in found.batches
                and not is_fresh_pan
                and not each.is_aside
            ),
            None,
        )

    def _unsaid_receiver(
        self, sentence: Sentence, clause: Clause, found: Gathered, *, is_new: bool
    ) -> Batch | None:
        worktop, operation, kind = self._worktop, clause.operation, clause.operation.kind
        is_fetched = all(isinstance(each.of, Node) for each in found.objects)
        has_place = any(isinstance(each.of, Batch) for each in found.others) and found.roles & TOWARDS
        if has_place or (found.vessel and is_fresh(found.vessel)):
            return None
        last = worktop.receiver(
            (sentence.step, sentence.start),
            found.batches,
            may_be_empty=kind in ("move", "scatter") or operation.name == "pour",
        )
        if not last:
            return None
        if kind in ("fry", "boil", "cook"):
            return self._pan_for(clause, found, last, is_new=is_new)
        if found.vessel:
            # "The pan" may be one that no step has named.
            return (
                last
                if not last.vessel and (last.on_stove or (is_fetched and kind == "add")) and not is_new
                else None
            )
        if (found.roles & TOWARDS and found.roles != {"in"}) or (
            kind != "add" and found.roles & {"with", "in"}
        ):
            return None
        # "Add the chicken", where the chicken is in that very pan.
        if (
            any(
                each.named
                and each.of is worktop.in_hand
                and isinstance(each.of, Batch)
                and each.of.on_stove
                and not each.of.is_aside
                and len(each.of.contents) > 4
                for each in found.objects
            )
            and operation.name == "put_back"
        ):
            return None
        has_tool = any(tool.part == "main" and tool.role in TOWARDS for tool in clause.tools)
        goes_somewhere = (
            not has_tool
            and bool(PATTERNS["somewhere"].search(self._text(sentence, clause).partition(" until ")[0]))
            and not clause.products
        )
        is_in_hand = worktop.in_hand in found.batches
        joins = {
            "add": (not (has_tool and not is_fetched) and operation.name != "repeat") or is_fetched,
            "move": operation.name not in ("remove", "divide")
            and (goes_somewhere or (is_fetched and not has_tool and not is_new)),
            "scatter": goes_somewhere
            or (not (is_in_hand and operation.name not in ("drizzle", "sprinkle")) and not is_new),
            "dress": operation.name == "serve" and (goes_somewhere or not is_in_hand) and not found.others,
            "mix": (goes_somewhere and not re.search(r"\btogether\b", self._text(sentence, clause)))
            or (is_fetched and operation.name in ("stir", "fold") and len(found.objects) == 1),
            "cut": goes_somewhere
            and operation.name in ("grate", "squeeze", "crumble", "shred")
            and "into" not in self._text(sentence, clause),
        }
        return last if joins.get(kind) else None

    def _pan_for(self, clause: Clause, found: Gathered, last: Batch, *, is_new: bool) -> Batch | None:
        """The hot fat for "brown the beef", and the water for "boil the pasta"."""
        kind = clause.operation.kind
        if clause.operation.heat != "stove" or any(
            batch.on_stove and not batch.is_aside for batch in found.batches
        ):
            return None
        pan = self._hot_pan(found)
        has_water = pan and any(each.is_among(["water"]) for each in pan.contents)
        if kind == "boil":
            return pan if has_water and pan and pan.is_ready else None
        if kind == "cook":
            return (
                pan
                if pan
                and pan is last
                and not has_water
                and not is_new
                and (
                    not pan.contents
                    or pan.is_left
                    or not all(isinstance(each.of, Node) and each.of.is_medium for each in found.objects)
                )
                else None
            )
        if pan and (not has_water or clause.operation.name == "cook") and not (is_new and pan.is_left):
            return pan
        is_busy = last.operations & {"simmer", "boil", "bring_to_boil", "remove_from_heat", "drain", "steam"}
        is_fetched = not found.batches
        return last if last.on_stove and is_fetched and not (is_new or is_busy or last.is_aside) else None

    def _unsaid_ingredients(self, clause: Clause) -> list[Source]:
        """The salt for "season", and the lemon wedges "to serve"."""
        name = clause.operation.name
        kinds, purpose = WORDS["unsaid"].get(name, ()), _PURPOSES.get(name)
        if not (kinds or purpose):
            return []
        lines = ((node, self._recipe.ingredients[node.line or 0]) for node in self._references.unnamed())
        return [
            Source(node, reason="implied")
            for node, item in lines
            if node.is_among(kinds) or (purpose and purpose.search(f"{item.section} {item.text}"))
        ]
