"""All that one clause acts on: what it names, and what it leaves unsaid."""

from dataclasses import dataclass, field, replace

from tools.recipe.flow.clauses import Clause
from tools.recipe.flow.lexicon import PATTERNS, PURPOSES, TOWARDS, VESSELS, WORDS
from tools.recipe.flow.listed import Listed
from tools.recipe.flow.phrases import Phrase
from tools.recipe.flow.references import References
from tools.recipe.flow.worktop import Batch, Node, Source, Worktop, batches_in
from tools.recipe.recipe import Recipe

_JOINING = ("add", "move", "scatter", "dress", "mix")
_IN_A_PAN = ("fry", "boil", "cook")


@dataclass
class Gathered:
    objects: list[Source] = field(default_factory=list)
    """The verb's own."""
    others: list[Source] = field(default_factory=list)
    roles: set[str] = field(default_factory=set)
    """The prepositions before the others."""
    receiver: Batch | None = None
    """The food or the pan that the rest goes into."""
    vessel: Phrase | None = None

    @property
    def sources(self) -> list[Source]:
        """The receiver first, and each food once."""
        first: dict[Node | Batch, Source] = {}
        for source in (*([Source(self.receiver)] if self.receiver else []), *self.objects, *self.others):
            first.setdefault(source.of, source)
        return list(first.values())

    @property
    def batches(self) -> list[Batch]:
        return batches_in((*self.objects, *self.others))

    @property
    def has_fresh_vessel(self) -> bool:
        return bool(self.vessel and self.vessel.is_fresh)


class Gatherer:
    def __init__(self, recipe: Recipe, worktop: Worktop, listed: Listed, references: References) -> None:
        self._recipe, self._worktop, self._listed, self._references = recipe, worktop, listed, references

    def gather(self, clause: Clause, *, is_new: bool) -> Gathered:
        """`is_new` says that the sentence turns to something else: "Meanwhile, ...", "For the sauce, ..."."""
        found, operation = self._named(clause), clause.operation
        vessels = (tool for tool in clause.tools if tool.part == "main" and tool.tool_kind in VESSELS)
        found.vessel = vessel = next(
            (tool for tool in vessels if tool.role not in ("from", "off", "with")), None
        )
        is_on_vessel = bool(vessel and not vessel.role)
        if vessel:
            # In "pour into the pan", the pan is not the one that the food is in.
            is_moved = operation.kind in ("add", "move") and not (
                is_on_vessel or found.objects or found.others
            )
            in_hand = self._worktop.in_hand
            found.receiver = self._worktop.holder(
                vessel, [*found.batches, *([in_hand] if is_moved and in_hand else [])]
            )
        if found.objects:
            found.receiver = found.receiver or self._unsaid_receiver(clause, found, is_new=is_new)
        elif not (is_on_vessel and (found.receiver or operation.kind == "prepare" or found.has_fresh_vessel)):
            self._take_in_hand(clause, found, is_new=is_new)
        if operation.name in WORDS["needing_two"] and len(found.sources) < 2 and not (vessel and vessel.role):
            found.others += map(Source, self._worktop.foods(batches_in(found.sources))[:1])
        found.others += self._unsaid_ingredients(clause)
        return found

    def _named(self, clause: Clause) -> Gathered:
        found, unsure = Gathered(), []

        def keep(phrase: Phrase, sources: list[Source]) -> None:
            if phrase.part != "main":
                found.others += (
                    each for each in sources if isinstance(each.of, Node) or phrase.role == "with"
                )
            elif not phrase.role and clause.operation.name in ("discard", "drain"):
                found.objects += (replace(each, portion=None, is_partial=False) for each in sources)
            elif not phrase.role:
                found.objects += sources
            elif phrase.role == "from" and batches_in(sources):
                found.objects += sources if all(each.is_part for each in clause.objects) else []
            elif sources:
                found.others += sources
                found.roles.add(phrase.role)

        for phrase in clause.foods:
            sources = self._references.sure(clause, phrase, found.sources)
            if sources is not None:
                keep(phrase, sources)
            elif phrase.part == "main" and phrase.role not in ("from", "for", "at", "across", "against"):
                unsure.append(phrase)
        # A pronoun is whatever the other words leave over.
        for phrase in sorted(unsure, key=lambda each: each.is_pronoun):
            has_owner = any(each.owner and each.start > phrase.start for each in clause.foods)
            if not (phrase.is_part and (has_owner or found.objects)):
                keep(phrase, self._guess(clause, phrase, found))
        return found

    def _guess(self, clause: Clause, phrase: Phrase, found: Gathered) -> list[Source]:
        kind, besides, in_hand = clause.operation.kind, found.batches, self._worktop.in_hand
        if phrase.role:
            is_added = kind in _JOINING and (phrase.role == "with" or clause.is_put_in(phrase))
        else:
            has_place = any(each.is_place for each in clause.foods if each.part == "main")
            is_added = has_place or (
                kind in ("add", "scatter") and not any(each.role == "with" for each in clause.foods)
            )
        # In "spread on the toast", the food in hand is what is spread.
        is_elsewhere = phrase.is_place and not is_added and not clause.objects and kind in _JOINING
        if is_elsewhere and in_hand and self._worktop.foods([*besides, in_hand]):
            besides = [*besides, in_hand]
        return self._references.guess(phrase, besides, is_added=is_added)

    def _take_in_hand(self, clause: Clause, found: Gathered, *, is_new: bool) -> None:
        """For "stir well", "bake", "season with salt" and "pour into the pan"."""
        worktop, operation, vessel = self._worktop, clause.operation, found.vessel
        is_put_in = "in" in found.roles and any(map(clause.is_put_in, clause.foods))
        is_in_own_bowl = (
            vessel
            and clause.verb
            and vessel.start < clause.verb.start
            and (found.receiver or vessel.is_fresh)
        )
        if found.others and (is_in_own_bowl or (is_new and not found.batches and not is_put_in)):
            return
        batch = worktop.in_hand
        # "Stir in the pasta", where the pasta is what was last handled.
        if is_put_in or (
            batch in found.batches and operation.kind in _JOINING and not self._is_in_own_pan(found)
        ):
            batch = worktop.receiver(found.batches)
            if not (found.receiver or found.roles & (TOWARDS - {"in"})):
                found.receiver = batch
                return
        elif batch and batch.is_ready and not found.others and operation.name in WORDS["needing_food"]:
            # "Heat the oil. Fry four at a time."
            food = next((each for each in worktop.foods() if not (each.is_ready or each.is_left)), None)
            found.receiver, batch = (batch, food) if food else (found.receiver, batch)
        elif (
            batch
            and operation.name in WORDS["of_the_stove"]
            and not batch.on_stove
            and batch.sentence != worktop.sentence
            and not clause.names("oven")
        ):
            batch = next(
                (each for each in worktop.recent() if each.on_stove and not (each.is_aside or each.is_left)),
                batch,
            )
        if batch and batch is not found.receiver and batch not in found.batches:
            found.objects.append(Source(batch))
            if operation.kind in ("add", "move", "scatter") or operation.name == "serve":
                # "Drizzle over", "serve alongside".
                is_loose = not (vessel or found.others) and PATTERNS["somewhere"].search(clause.rest)
                found.receiver = found.receiver or (worktop.receiver([batch]) if is_loose else None)
            if operation.kind == "fry" and not (found.receiver or batch.on_stove or found.has_fresh_vessel):
                found.receiver = worktop.hot_pan(found.batches)

    def _is_in_own_pan(self, found: Gathered) -> bool:
        """An ingredient is named that is already in the pan in hand."""
        batch = self._worktop.in_hand
        is_cooking = batch and batch.on_stove and not batch.is_aside and len(batch.contents) > 4
        return bool(is_cooking) and any(each.named and each.of is batch for each in found.sources)

    def _unsaid_receiver(self, clause: Clause, found: Gathered, *, is_new: bool) -> Batch | None:
        operation, kind = clause.operation, clause.operation.kind
        if found.has_fresh_vessel or (batches_in(found.others) and found.roles & TOWARDS):
            return None
        last = self._worktop.receiver(
            found.batches, may_be_empty=kind in ("move", "scatter") or operation.name == "pour"
        )
        is_fetched = not batches_in(found.objects)
        if not last:
            return None
        if kind in _IN_A_PAN:
            return self._pan_for(clause, found, last, is_new=is_new)
        if found.vessel:
            # "The pan" may be one that no step has named.
            return (
                last
                if not (last.vessel or is_new) and (last.on_stove or (is_fetched and kind == "add"))
                else None
            )
        is_complete = found.roles & (TOWARDS - {"in"}) or (
            kind != "add"
            and found.roles & {"with", "in"}
            and not (kind == "mix" and PATTERNS["somewhere"].search(clause.rest))
        )
        if is_complete or (operation.name == "put_back" and self._is_in_own_pan(found)):
            return None
        return last if self._joins(clause, found, last, is_new=is_new) else None

    def _joins(self, clause: Clause, found: Gathered, last: Batch, *, is_new: bool) -> bool:
        """Whether the objects of a clause that names no place for them go into the last batch."""
        name, is_fetched = clause.operation.name, not batches_in(found.objects)
        has_tool = any(tool.part == "main" and tool.is_place for tool in clause.tools)
        has_place = any(each.is_place and each.part == "main" for each in clause.foods) or PATTERNS[
            "somewhere"
        ].search(clause.rest)
        goes_somewhere = bool(has_place) and not has_tool
        is_in_hand = self._worktop.in_hand in found.batches
        match clause.operation.kind:
            case "add":
                return is_fetched or not (has_tool or name == "repeat")
            case "move":
                is_expected = (
                    last.is_waiting
                    or last.on_stove
                    or name == "arrange"
                    or (not is_in_hand and not is_fetched)
                )
                return name not in ("remove", "divide") and (
                    goes_somewhere
                    or (is_expected and not (has_tool or is_new) and (is_fetched or name == "arrange"))
                )
            case "scatter" if not all(each.is_part for each in clause.objects):
                return goes_somewhere or not (is_new or (is_in_hand and name not in ("drizzle", "sprinkle")))
            case "dress":
                return name == "serve" and not found.others and (goes_somewhere or not is_in_hand)
            case "mix":
                return goes_somewhere or (is_fetched and name in ("stir", "fold") and len(found.objects) == 1)
            case "cut":
                return goes_somewhere and name in WORDS["cut_over_a_dish"]
        return False

    def _pan_for(self, clause: Clause, found: Gathered, last: Batch, *, is_new: bool) -> Batch | None:
        """The hot fat for "brown the beef", and the water for "boil the pasta"."""
        operation = clause.operation
        if operation.heat != "stove" or any(each.on_stove and not each.is_aside for each in found.batches):
            return None
        pan = self._worktop.hot_pan(found.batches)
        has_water = bool(pan and pan.holds(["water"]))
        if operation.kind == "boil":
            return pan if pan and has_water and pan.is_ready else None
        if operation.kind == "cook":
            is_free = pan is last and not (has_water or is_new)
            return (
                pan
                if pan
                and is_free
                and (
                    not pan.contents
                    or operation.name != "heat"
                    or (pan.is_left and found.objects[0].node.is_medium)
                )
                else None
            )
        if pan and (not has_water or operation.name == "cook") and not (is_new and pan.is_left):
            return pan
        has_own_fat = any(each.node.is_medium for each in found.others)
        is_free = last.on_stove and not last.is_aside and last.operations.isdisjoint(WORDS["past_frying"])
        return last if is_free and not (found.batches or is_new or has_own_fat) else None

    def _unsaid_ingredients(self, clause: Clause) -> list[Source]:
        """The salt for "season", and the lemon wedges "to serve"."""
        kinds, purpose = WORDS["unsaid"].get(clause.operation.name, ()), PURPOSES.get(clause.operation.name)
        lines = (
            (node, self._recipe.ingredients[node.line])
            for node in (self._listed.unnamed() if kinds or purpose else ())
        )
        return [
            Source(node, reason="implied")
            for node, item in lines
            if node.is_among(kinds) or (purpose and purpose.search(f"{item.section} {item.text}"))
        ]
