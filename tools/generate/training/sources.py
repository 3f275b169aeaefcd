"""Recipes with photos, from any layout that training and evaluation read."""

from collections.abc import Iterator
from pathlib import Path

from tools.base.errors import BadInput
from tools.cookbook.files import Problem, read_recipes
from tools.cookbook.store import NewRecipe
from tools.generate.training.recipe1m import Partition, is_recipe1m, read_recipe1m


def read_source(source: Path, partition: Partition, problems: list[Problem]) -> Iterator[NewRecipe]:
    """What cannot be read is added to `problems`. Only Recipe1M has partitions."""
    has_photo = False
    for found in read_recipe1m(source, partition) if is_recipe1m(source) else read_recipes(source):
        if isinstance(found, Problem):
            problems.append(found)
        else:
            has_photo = has_photo or bool(found.photo)
            yield found
    if not has_photo:
        where = f"the {partition} partition of {source}" if is_recipe1m(source) else source
        raise BadInput(f"No recipe in {where} has a photo.{f' {problems[0]}' if problems else ''}")
