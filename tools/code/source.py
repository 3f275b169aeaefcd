"""Writing Python. A recipe's text reaches a program only through `literal` and `identifier`."""

import keyword
import re
from collections.abc import Sequence

from tools.base.text import folded, printable

WIDTH = 100
_LONGEST_IDENTIFIER = 40
_TAKEN = frozenset(("kitchen", "servings", "exact", "tuple"))


def literal(text: str) -> str:
    """One line of source that evaluates to the text, less any terminal codes."""
    escaped = (
        f"\\{letter}" if letter in '\\"' else letter if letter.isprintable() else ascii(letter)[1:-1]
        for letter in printable(text)
    )
    return f'"{"".join(escaped)}"'


def long_literal(text: str, width: int = WIDTH - 12) -> str:
    """As adjacent literals, one a line."""
    pieces = re.findall(rf".{{1,{width}}}(?: |\Z)|.{{{width}}}", printable(text), re.S)
    return "\n".join(map(literal, pieces or [""]))


def identifier(words: str) -> str:
    """Only lower-case ASCII letters, digits and underscores, and no name that a program needs."""
    name = "_".join(re.findall("[a-z0-9]+", folded(words).replace("'", "")))[:_LONGEST_IDENTIFIER].rstrip("_")
    if not name or name[0].isdigit() or name.startswith("step_"):
        return f"food_{name}".rstrip("_")
    return f"{name}_" if keyword.iskeyword(name) or name in _TAKEN else name


def called(head: str, arguments: Sequence[str], tail: str = "", *, indent: int = 0) -> str:
    """`head(arguments)tail`, on one line, on three, or with a line for each argument."""
    margin, joined = " " * indent, ", ".join(arguments)
    if "\n" not in joined and len(line := f"{margin}{head}({joined}){tail}") <= WIDTH:
        return line
    fits = "\n" not in joined and len(joined) + indent + 4 <= WIDTH
    rows = [joined] if fits else "".join(f"{argument},\n" for argument in arguments).split("\n")[:-1]
    return "\n".join((f"{margin}{head}(", *(f"{margin}    {row}" for row in rows), f"{margin}){tail}"))
