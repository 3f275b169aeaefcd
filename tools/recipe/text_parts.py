"""Sorting the lines of a recipe's text into its parts. No line is dropped: what fits nowhere is a note."""

import re
from collections.abc import Sequence
from dataclasses import replace

from tools.base.data import load_toml
from tools.base.errors import BadInput
from tools.base.text import folded
from tools.recipe.details import listed, stated_in
from tools.recipe.foods import find_foods
from tools.recipe.ingredient import Ingredient
from tools.recipe.recipe import is_label
from tools.recipe.step_words import VERBS
from tools.recipe.text_lines import STEP_NUMBER, Line
from tools.recipe.units import UNIT_WORDS
from tools.recipe.words import any_of

_HEADINGS = load_toml(__file__, "headings.toml")
_PART_NAMED = {name: part for part, names in _HEADINGS["parts"].items() for name in names}
_PART = re.compile(rf"(?P<before>.*?)\b(?P<name>{any_of(_PART_NAMED)})\b(?P<after>.*)")
_LONGEST_HEADING = 120
_END = Line("rule", "")


def part_started_by(line: Line) -> tuple[str, str] | None:
    """The part that a line such as "INGREDIENTS (serves 4):" starts, and the rest of its words."""
    if line.kind not in ("heading", "text") or line.is_literal:
        return None
    head, colon, tail = line.text.partition(":")
    found = len(head) <= _LONGEST_HEADING and _PART.fullmatch(folded(head).replace("’", "'"))
    if not found:
        return None
    part = _PART_NAMED[re.sub(r"[\s-]", " ", found["name"])]
    before, after = (head[slice(*found.span(side))].strip() for side in ("before", "after"))
    before = before if re.search(r"\w", before) else ""
    # "Preparation time: 5 min" and "Mix the dry ingredients:" start nothing.
    if part != "notes" and stated_in(line.text):
        return None
    if line.kind == "heading":
        # "Cooking Directions (90 min)" is one; "For the preparation" and "Mix the ingredients" are not.
        fits = not before or (len(before.split()) == 1 and after[:1] in ("", "("))
    else:
        is_remark = not after or after[0] == "(" or (after.lower().startswith("for ") and colon)
        fits = not before and bool(is_remark)
    return (part, " ".join(filter(None, (before, after, tail.strip())))) if fits else None


def _is_order(text: str) -> bool:
    return text.partition(" ")[0].lower() in VERBS


def _is_ingredient(line: Line) -> bool:
    """Judged by its look, where no heading says so."""
    if line.text[0].isnumeric() or line.kind in ("header", "row"):
        return True
    is_sentence = line.text[-1] in ".!" or len(line.text.split()) > 12
    is_order = _is_order(line.text) and not any(found.start == 0 for found in find_foods(line.text))
    return not (is_order or (is_sentence and line.kind != "bullet") or line.kind == "numbered")


def _is_own_line(nested: Line) -> bool:
    """An item under an ingredient is another ingredient, or else a remark about the first."""
    is_food = len(nested.text.split()) < 6 and find_foods(nested.text)
    return nested.is_item and bool(nested.text[0].isnumeric() or is_food)


def _row_text(cells: Sequence[str]) -> str:
    """The amount and its unit come first, whichever columns hold them."""
    cells = list(filter(None, cells))
    amount = [cell for cell in cells if cell[0].isnumeric()][:1]
    amount += [cell for cell in cells if amount and cell.lower() in UNIT_WORDS][:1]
    for cell in amount:
        cells.remove(cell)
    return " ".join((*amount, ", ".join(cells))).strip()


def listed_in(text: str) -> list[str]:
    """The items of "2 eggs, beaten, 1 cup milk, salt"."""
    items: list[str] = []
    for piece in re.split(r"[,;] (?![^()]{0,80}\))", text):
        if items and not (piece[:1].isnumeric() or find_foods(piece)):
            items[-1] += f", {piece}"
        else:
            items.append(piece)
    return items


class Parts:
    def __init__(self, lines: Sequence[Line], title: str) -> None:
        self.title = title
        self.stated: list[tuple[str, str]] = []
        self.intro: list[str] = []
        self.ingredients: list[Ingredient] = []
        self.steps: list[str] = []
        self.notes: list[str] = []
        self._named = {started[0] for line in lines if (started := part_started_by(line))}
        self._has_rules = "ingredients" not in self._named and any(line.kind == "rule" for line in lines)
        self._part, self._level = "intro", 0
        self._section = self._outer_section = ""
        self._labels: list[str] = []
        """Headings that wait for the ingredient or step under them."""
        self._item: Line | None = None
        """The line that began the last entry, while more may be added to it."""
        self._group_depth: int | None = None
        """The indent of the list item that names the section."""
        for line, following in zip(lines, [*lines[1:], _END], strict=False):
            self._read(line, following)
        self._start("notes")

    def _start(self, part: str, level: int | None = None) -> None:
        if part != "ingredients" and not (part == "steps" and self._part != "notes"):
            self.notes += self._labels
            self._labels = []
        self._part, self._item, self._group_depth = part, None, None
        self._section = self._outer_section = ""
        self._level = self._level if level is None else level

    def _read(self, line: Line, following: Line) -> None:
        if line.kind == "rule":
            self._rule(following)
        elif (started := part_started_by(line)) and not self._is_remark(line, *started):
            self._part_heading(line, *started)
        elif line.kind == "heading":
            self._heading(line, following)
        elif stated := self._details_in(line):
            self.stated += stated
            self._item = None
        else:
            self._guess_part(line, following)
            if self._part == "ingredients":
                self._ingredient(line, following)
            elif self._part == "steps":
                self._step(line, following)
            else:
                self._prose(self.intro if self._part == "intro" else self.notes, line)

    def _rule(self, following: Line) -> None:
        """In RecipeMD, one rule comes before the ingredients and one after them."""
        self._item = None
        if self._has_rules and self._part == "intro" and (following.is_item or following.kind == "heading"):
            self._start("ingredients")
        elif self._part == "ingredients" and self.ingredients and "steps" not in self._named:
            self._start("steps")

    def _is_remark(self, line: Line, part: str, rest: str) -> bool:
        """ "Tip: use a wok" is one note, and the part that it stands in goes on."""
        return part == "notes" and line.kind == "text" and (bool(rest) or self._part == "intro")

    def _part_heading(self, line: Line, part: str, rest: str) -> None:
        is_inline = line.kind == "text" and bool(line.text.partition(":")[2].strip())
        self._start(part, line.depth if line.kind == "heading" else 0)
        if stated := stated_in(rest.strip("()")):
            self.stated += stated
        elif is_inline and part == "ingredients":
            for text in listed_in(rest):
                self._add_ingredient(text)
        elif is_inline:
            self._step(replace(line, text=rest), _END)
        elif part == "notes":
            if rest or not re.fullmatch(r"\W*notes?\W*", line.text, re.I):
                self.notes.append(f"{line.text.rstrip(':')}:")
        elif rest:
            self._labels.append(
                rest if part == "ingredients" and rest[0] != line.text[0] else line.text.rstrip(":")
            )

    def _heading(self, line: Line, following: Line) -> None:
        text, self._item = line.text if line.is_literal else line.text.rstrip(":"), None
        if self._part == "intro" and not self.title and (line.depth == 1 or not self.intro):
            self.title = line.text
        elif not line.is_literal and (stated := stated_in(line.text)):
            self.stated += stated
        elif self._part == "intro":
            if text.lower() not in ("", self.title.lower(), *_HEADINGS["details"]["description"]):
                self._labels.append(text)
        elif self._part == "ingredients":
            self._labels.append(text)
            self._group_depth = None
        elif line.depth == 1 and self._level != 1 and self.ingredients and self.steps:
            raise BadInput(f'There is a second recipe, "{text}"; put each in a file of its own.')
        elif part_started_by(following) and following.depth != line.depth:
            self._labels.append(text)
        elif self._part == "steps" and (
            line.depth > self._level or following.kind == "numbered" or not self.steps or _is_order(text)
        ):
            self._labels += filter(None, [STEP_NUMBER.sub("", text, 1) if STEP_NUMBER.match(text) else text])
        else:
            self._start("notes")
            self.notes.append(f"{text}:")

    def _details_in(self, line: Line) -> list[tuple[str, str]]:
        if line.is_literal or line.kind == "numbered" or (line.is_item and self._part != "intro"):
            return []
        if self._part != "intro":
            # "Cook 5 minutes." is a step.
            return stated_in(line.text) if ":" in line.text or not _is_order(line.text) else []
        if self._has_rules and line.is_wrapped_in("*") and not stated_in(line.text):
            return [("tags", line.text)]
        if self._has_rules and line.is_wrapped_in("**") and line.text[0].isnumeric():
            return [("recipeYield", text) for text in listed(line.text)]
        return stated_in(": ".join(line.cells) if len(line.cells) == 2 else line.text)

    def _guess_part(self, line: Line, following: Line) -> None:
        """Where the text has no heading for a part."""
        if self._part == "intro" and "ingredients" not in self._named:
            first = following if is_label(line.text) and (self.title or self.intro) else line
            is_listed = first.kind in ("bullet", "header", "row")
            is_measured = first.text[:1].isnumeric() and (self.title or self.intro) and first.text[-1] != "."
            if is_listed or is_measured:
                self._start("ingredients")
        elif self._part == "ingredients" and "steps" not in self._named and self.ingredients:
            first = following if is_label(line.text) and following.text else line
            is_same_list = self._item and (
                line.depth > self._item.depth or self._item.kind == "numbered" == line.kind
            )
            if not (is_same_list or _is_ingredient(first)):
                self._start("steps")

    def _ingredient(self, line: Line, following: Line) -> None:
        if self._group_depth is not None and line.depth <= self._group_depth:
            self._section, self._group_depth = self._outer_section, None
        if line.kind == "header" and not re.search(r"\d", line.text):
            return
        if line.cells:
            self._add_ingredient(_row_text(line.cells))
        elif self._names_a_section(line, following):
            self._labels.append(line.text.rstrip(":"))
            self._item = None
            if line.is_item and following.depth > line.depth:
                self._outer_section, self._group_depth = self._section, line.depth
        elif self._item and line.depth > self._item.depth and not _is_own_line(line):
            last = self.ingredients[-1]
            more = f"({line.text})" if line.is_item else line.text
            self.ingredients[-1] = replace(last, text=f"{last.text} {more}")
        else:
            self._add_ingredient(line.text)
            self._item = line if line.is_item else None

    def _names_a_section(self, line: Line, following: Line) -> bool:
        if line.is_literal or line.text[0].isnumeric() or not following.text or following.kind == "heading":
            return False
        if is_label(line.text) or (line.is_wrapped_in("**") and not find_foods(line.text)[1:]):
            return not part_started_by(following)
        has_sublist = following.is_item and following.depth > line.depth + 1
        is_bare = following.text[0].isnumeric() or line.text.lower().startswith("for ")
        return has_sublist and not re.search(r"\d", line.text) and (is_bare or not find_foods(line.text))

    def _add_ingredient(self, text: str) -> None:
        if self._labels:
            self._section, self._labels = ": ".join(self._labels), []
        self.ingredients.append(Ingredient(text, self._section))

    def _step(self, line: Line, following: Line) -> None:
        opens_steps = following.kind == "numbered" and (not line.is_item or following.depth > line.depth + 1)
        if not line.is_item and (started := part_started_by(line)) and started[0] == "notes":
            self.notes.append(line.text)
            self._item = None
        elif (opens_steps and is_label(line.text)) or (line.is_wrapped_in("**") and following.text):
            self._labels += filter(None, [STEP_NUMBER.sub("", line.text.rstrip(":"), 1)])
            self._item = None
        else:
            self._prose(self.steps, line)

    def _prose(self, entries: list[str], line: Line) -> None:
        if self._item and self._continues(self._item, line, entries[-1]):
            entries[-1] += f"{';' if line.is_item and entries[-1][-1].isalnum() else ''} {line.text}"
        else:
            labels = (label if label.endswith((".", "?", "!")) else f"{label}:" for label in self._labels)
            entries.append(" ".join((*labels, line.text)))
            self._item, self._labels = line, []

    def _continues(self, first: Line, line: Line, so_far: str) -> bool:
        if line.is_item:
            return line.kind == "bullet" and first.is_item and line.depth > first.depth + 1
        if line.cells or line.after_gap:
            return first.is_item and line.depth > first.depth
        # Wrapped text, and not a list that has one step a line and no numbers.
        return (
            first.is_item
            or (line.text[0].islower() and len(so_far) > 40)
            or (len(so_far) > 60 and so_far[-1] not in ".!?")
        )
