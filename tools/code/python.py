"""The flow graph as a Python program, with one function a step."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from tools.code.bundle import bundle
from tools.code.fields import with_fields
from tools.code.source import called, identifier, literal, long_literal
from tools.recipe.amounts import amounts_in_line
from tools.recipe.flow.graph import Flow, Span, Triple, step_amounts
from tools.recipe.flow.lexicon import OPERATIONS
from tools.recipe.units import Unit

_HEAD = '''"""A recipe as a program, written by Sous. It prints a dry run of the cooking.

    python recipe.py [{argument}]

Amounts in {{braces}} follow that number. Times, temperatures and the sizes of cans and pans do not.
"""

from __future__ import annotations

'''
_MINOR = (
    "cover",
    "uncover",
    "adjust_heat",
    "set_aside",
    "manual",
    "check",
    "turn",
    "stir",
    "remove_from_heat",
)


def python_of(flow: Flow) -> str:
    return _Program(flow).source()


class _Program:
    def __init__(self, flow: Flow) -> None:
        self._flow, self._recipe = flow, flow.recipe
        self._last_use = {name: place for place, triple in enumerate(flow.triples) for name in triple.inputs}
        self._last_step = {name: flow.triples[place].step for name, place in self._last_use.items()}
        self._last_use[flow.dish], self._last_step[flow.dish] = len(flow.triples), len(flow.steps) + 1
        self._variables = self._name_variables()
        self._units: set[Unit] = set()

    def source(self) -> str:
        makes = self._recipe.makes
        functions = [self._function(number, triples) for number, triples in enumerate(self._flow.steps, 1)]
        make = self._make([call for _, call in functions])
        usual = makes.count if makes else Fraction(1)
        meaning = (
            "how many batches, as the recipe gives no servings"
            if not makes
            else "how many servings"
            if makes.verb == "Serves"
            else "how many to make"
        )
        parts = bundle(self._units)
        return "\n\n\n".join(
            (
                _HEAD.format(argument="SERVINGS" if makes else "BATCHES")
                + parts.imports
                + f"\n\nSERVINGS = Fraction({usual.numerator}{f', {usual.denominator}' * (usual.denominator > 1)})",
                make,
                *(definition for definition, _ in functions),
                "# The recipe ends here. What follows is the kitchen that it runs in.",
                parts.dry_run,
                self._kitchen(),
                "# How an amount is rounded to what a cook can measure.",
                parts.measures,
                f'if __name__ == "__main__":\n    run(make, SERVINGS, {literal(meaning)})\n',
            )
        )

    def _name_variables(self) -> dict[str, str]:
        """A name is used again once the food that had it is no longer needed."""
        variables: dict[str, str] = {}
        needed_until: dict[str, int] = {}
        made = {triple.output: place for place, triple in enumerate(self._flow.triples)}
        for name, item in self._flow.items.items():
            if name in self._last_use:
                plain = variable = identifier(item.label)
                number = 1
                while needed_until.get(variable, -2) > made.get(name, -1):
                    number += 1
                    variable = f"{plain}_{number}"
                variables[name], needed_until[variable] = variable, self._last_use[name]
        return variables

    def _make(self, calls: list[str]) -> str:
        recipe, flow = self._recipe, self._flow
        makes = recipe.makes
        size = (
            f"{makes.verb} {self._line(makes.text, makes.factor)}"
            if makes
            else "{1} {batch|batches} (the recipe gives no servings)"
        )
        lines = [
            f"def make(servings: float | Fraction = SERVINGS) -> {'Food' if flow.dish else 'None'}:",
            "    kitchen = Kitchen(scale=exact(servings) / SERVINGS)",
            called("kitchen.heading", [long_literal(with_fields(recipe.title))], indent=4),
            called("kitchen.heading", [long_literal(size)], indent=4),
        ]
        section = None
        for item in flow.items.values():
            assigned = f"{self._variables[item.name]} = " if item.name in self._variables else ""
            if item.line is not None:
                line = recipe.ingredients[item.line]
                if line.section != section:
                    section = line.section
                    lines += [
                        "",
                        called(
                            "kitchen.heading",
                            [long_literal(with_fields("\n" + (section or "Ingredients")))],
                            indent=4,
                        ),
                    ]
                arguments = [literal(item.name), long_literal(self._line(line.text, line.factor))]
                lines.append(
                    called(
                        f"{assigned}kitchen.ingredient",
                        arguments,
                        "" if assigned else "  # No step uses it.",
                        indent=4,
                    )
                )
            elif item.kind == "unlisted":
                lines.append(called(f"{assigned}kitchen.unlisted", [literal(item.name)], indent=4))
        return "\n".join(
            (*lines, "", *calls, *[f"    return {self._variables.get(flow.dish)}"] * bool(flow.dish))
        )

    def _line(self, text: str, factor: Fraction) -> str:
        amounts = amounts_in_line(text)
        self._units.update(each.quantity.unit for each in amounts if each.quantity.unit and each.scales)
        return with_fields(text, amounts, factor)

    def _words(self, number: int, *spans: Span | None) -> str:
        step = self._recipe.steps[number - 1]
        amounts = step_amounts(step.text)
        self._units.update(each.quantity.unit for each in amounts if each.quantity.unit and each.scales)
        return ", ".join(with_fields(step.text, amounts, step.factor, span) for span in spans)

    def _function(self, number: int, triples: Sequence[Triple]) -> tuple[str, str]:
        """Its definition, and the line that calls it."""
        made = [triple.output for triple in triples if triple.output]
        given = [
            self._variables[name]
            for name in dict.fromkeys(
                name for triple in triples for name in triple.inputs if name not in made
            )
        ]
        results = [self._variables[name] for name in made if self._last_step.get(name, 0) > number]
        kind = (
            "None"
            if not results
            else "Food"
            if len(results) == 1
            else f"tuple[{', '.join(['Food'] * len(results))}]"
        )
        name = f"step_{number}_{self._summary(triples)}"
        definition = (
            called(f"def {name}", ["kitchen: Kitchen", *(f"{each}: Food" for each in given)], f" -> {kind}:"),
            called("kitchen.step", [str(number), long_literal(self._words(number, None))], indent=4),
            *map(self._statement, triples),
            *[f"    return {', '.join(results)}"] * bool(results),
        )
        return "\n".join(definition), called(
            f"{', '.join(results)}{' = ' * bool(results)}{name}", ["kitchen", *given], indent=4
        )

    @staticmethod
    def _summary(triples: Sequence[Triple]) -> str:
        """Its two weightiest operations, in order."""
        names = list(dict.fromkeys(triple.operation for triple in triples))
        best = sorted(names, key=lambda name: (name in _MINOR, -OPERATIONS[name].minutes))[:2]
        return (
            "_and_".join(name for name in names if name in best and (name == best[0] or name not in _MINOR))
            or "manual"
        )

    def _statement(self, triple: Triple) -> str:
        assigned = (
            f"{self._variables[triple.output]} = "
            if triple.output and triple.output in self._variables
            else ""
        )
        return called(
            f"{assigned}kitchen.{OPERATIONS[triple.operation].name}", list(self._arguments(triple)), indent=4
        )

    def _arguments(self, triple: Triple) -> Iterator[str]:
        for name in triple.inputs:
            span = triple.portion_spans.get(name)
            portion = self._words(triple.step, span) if span else with_fields(triple.portions.get(name, ""))
            yield (
                f"kitchen.part({literal(portion)}, {self._variables[name]})"
                if portion
                else self._variables[name]
            )
        for name, spans in ({"text": (triple.span,)} if triple.is_manual else triple.spans).items():
            yield f"{identifier(name)}={long_literal(self._words(triple.step, *spans), 76)}"
        if triple.output:
            yield f"makes={literal(self._flow.items[triple.output].label)}"

    def _kitchen(self) -> str:
        methods = (
            f"    def {name}(self, *foods: Food, **how: Unpack[How]) -> Food:\n"
            f"        return self.do({literal(name.replace('_', ' '))}, foods, how)"
            for name in sorted({OPERATIONS[triple.operation].name for triple in self._flow.triples})
        )
        return "\n\n".join(
            ('class Kitchen(DryRun):\n    """The operations that this recipe needs."""', *methods)
        )
