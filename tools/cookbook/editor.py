"""Editing a recipe in the cook's own editor."""

import os
import shlex
import subprocess
from pathlib import Path

from tools.base.errors import BadInput, SousError, StoreError
from tools.cookbook.keeper import Entry, Keeper
from tools.cookbook.vectors import digest
from tools.recipe.reading import read_text
from tools.recipe.recipe import Recipe


def edit(keeper: Keeper, entry: Entry, drafts: Path) -> Entry:
    """An edit that cannot be stored stays in `drafts`, and the next edit of the recipe goes on from it."""
    text = entry.recipe.to_text()
    draft = drafts / f"{digest(text)}.md"
    try:
        drafts.mkdir(exist_ok=True)
        if not draft.exists():
            draft.write_text(text, "utf-8")
    except OSError as error:
        raise StoreError(f"Cannot write {draft}: {error.strerror}.") from error
    try:
        _run_editor(draft)
        typed = read_text(draft)
        if typed.strip() and typed != text:
            entry = keeper.replace(entry, Recipe.from_text(typed, title=entry.title))
    except SousError as error:
        if draft.exists() and draft.read_bytes() != text.encode():
            kept = f"What you typed is kept in {draft}: edit the recipe again to go on."
            raise BadInput(f"{error} The recipe is unchanged. {kept}") from error
        draft.unlink(missing_ok=True)
        raise
    draft.unlink(missing_ok=True)
    return entry


def _run_editor(file: Path) -> None:
    editor = os.environ.get("VISUAL") or os.environ.get("EDITOR") or ("notepad" if os.name == "nt" else "vi")
    try:
        status = subprocess.run([*shlex.split(editor, posix=os.name != "nt"), file], check=False).returncode
    except (OSError, ValueError) as error:
        raise BadInput(f'Cannot start the editor "{editor}"; set EDITOR to one that you have.') from error
    if status:
        raise BadInput(f"The editor ended with status {status}.")
