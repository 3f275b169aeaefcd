"""The source that a program carries with it, so that it needs the standard library alone.

It is cut from Sous' own modules, which is why a program rounds an amount exactly as Sous does.
"""

import ast
import inspect
from collections.abc import Iterable
from functools import cache
from types import ModuleType
from typing import NamedTuple

from tools.code import runtime
from tools.code.source import called, literal
from tools.recipe import numbers, quantity, units
from tools.recipe.units import LADDERS, UNITS, Unit

_MODULES = (runtime, numbers, units, quantity)
# These two are read from a data file, so they are written out instead.
_TABLES = ("UNITS", "LADDERS")


class Bundle(NamedTuple):
    imports: str
    dry_run: str
    measures: str


class _Definition(NamedTuple):
    module: ModuleType
    line: int
    source: str
    uses: frozenset[str]


def bundle(used: Iterable[Unit]) -> Bundle:
    imports, dry_run, before, after = _sources()
    return Bundle(imports, dry_run, "\n\n\n".join((before, _tables(used), after)))


def _tables(used: Iterable[Unit]) -> str:
    needed = {*used, *(unit for rungs in LADDERS for unit, _ in rungs)}
    rows = (
        called(
            f"{literal(name)}: Unit",
            [
                *map(literal, (name, unit.kind, unit.system)),
                _fraction(unit.size),
                repr(unit.denominators),
                repr(unit.spellings),
            ],
            indent=4,
        )
        + ","
        for name, unit in UNITS.items()
        if unit in needed
    )
    ladders = (
        ", ".join(f"(UNITS[{literal(unit.name)}], {_fraction(least)})" for unit, least in rungs)
        for rungs in LADDERS
    )
    return "\n".join(("UNITS = {", *rows, "}", "LADDERS = [", *(f"    [{rungs}]," for rungs in ladders), "]"))


def _fraction(value: object) -> str:
    return f'Fraction("{value}")'


@cache
def _sources() -> tuple[str, str, str, str]:
    """The imports, the dry run, and the rounding before and after its tables."""
    definitions: dict[str, _Definition] = {}
    imports = {"Unpack": "typing"}
    for module in _MODULES:
        source = inspect.getsource(module)
        lines = source.splitlines()
        for node in ast.parse(source).body:
            if isinstance(node, ast.Import):
                imports |= {alias.name: "" for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not (node.module or "").startswith("tools"):
                imports |= {alias.name: node.module or "" for alias in node.names}
            elif name := _defined_by(node):
                first = min(each.lineno for each in (node, *getattr(node, "decorator_list", ()))) - 1
                while lines[first - 1].startswith("#"):
                    first -= 1
                uses = frozenset(each.id for each in ast.walk(node) if isinstance(each, ast.Name))
                definitions[name] = _Definition(
                    module, first, "\n".join(lines[first : node.end_lineno]), uses
                )

    needed = {"Unpack"}
    waiting = [name for name, each in definitions.items() if each.module is runtime]
    while waiting:
        if (name := waiting.pop()) not in needed:
            needed.add(name)
            waiting += definitions[name].uses if name in definitions and name not in _TABLES else ()
    kept = {name: each for name, each in definitions.items() if name in needed and name not in _TABLES}
    tables = (_MODULES.index(units), definitions[_TABLES[0]].line)
    rounding = [
        ((_MODULES.index(each.module), each.line), each.source)
        for each in kept.values()
        if each.module is not runtime
    ]
    return (
        _import_lines({name: module for name, module in imports.items() if name in needed}),
        _spaced(each.source for each in kept.values() if each.module is runtime),
        _spaced(source for place, source in rounding if place < tables),
        _spaced(source for place, source in rounding if place > tables),
    )


def _defined_by(node: ast.stmt) -> str:
    match node:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            return name
        case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
            return name
    return ""


def _spaced(sources: Iterable[str]) -> str:
    return "\n\n\n".join(sources)


def _import_lines(imports: dict[str, str]) -> str:
    plain = [f"import {name}" for name in sorted(imports) if not imports[name]]
    named = [
        f"from {module} import {', '.join(sorted(name for name in imports if imports[name] == module))}"
        for module in sorted(set(imports.values()) - {""})
    ]
    return "\n".join((*plain, *named))
