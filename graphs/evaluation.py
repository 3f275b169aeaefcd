"""Comparing ways from a photo to a recipe. `write` and `adapt` run the recipe graph itself."""

from collections.abc import Mapping, Sequence
from contextlib import closing
from copy import copy
from dataclasses import replace
from pathlib import Path
from typing import Literal

from PIL.Image import Image

from graphs import looking
from graphs.kitchen import Kitchen
from graphs.recipe_graph import State, recipe_graph
from graphs.running import run_graph
from prompts import render
from tools.base.errors import NoRecipe, NotFood
from tools.base.job import Progress, report
from tools.cookbook.search import Hit
from tools.cookbook.store import NewRecipe
from tools.evaluate.remembered import Memory, RememberedEncoder, RememberedModel
from tools.evaluate.report import NOTHING, Attempt, Evaluation, score
from tools.evaluate.rows import BASELINE, Row
from tools.generate.candidate import Candidate, checked
from tools.generate.leads import RETRIEVED
from tools.generate.vote import vote
from tools.generate.wish import Wish
from tools.generate.write import MAX_TOKENS, SCHEMA, recipe_in
from tools.household.profile import Profile
from tools.models.interfaces import ChatModel
from tools.models.photos import open_photo


def evaluate(
    kitchen: Kitchen,
    examples: Sequence[NewRecipe],
    rows: Sequence[Row],
    models: Mapping[bool, tuple[ChatModel, str]],
    memory_path: Path,
) -> Evaluation:
    """`models` has the model and its version, without the adapter and with it. The household plays no part."""
    if not len(kitchen.cookbook):
        raise NoRecipe("The cookbook has no recipe to start from; add some with `sous import`.")
    attempts: dict[str, list[Attempt]] = {row.name: [] for row in rows}
    groups, leaked = [], 0
    with closing(Memory(memory_path)) as memory:
        kitchen = copy(kitchen)
        kitchen.encoders = replace(kitchen.encoders, photo=RememberedEncoder(kitchen.encoders.photo, memory))
        for done, example in enumerate(examples):
            report(Progress("Evaluating", done, len(examples)))
            photo = open_photo(example.photo or b"")
            views = looking.views_of(kitchen, photo)
            groups.append(looking.food_groups(kitchen, views))
            hits = kitchen.cookbook.by_photo(views[0], RETRIEVED)
            leaked += any(hit.recipe.steps == example.recipe.steps for hit in hits)
            # The most candidates first: they are written in one batch, and the smaller rows reuse them.
            for row in sorted(rows, key=lambda row: -row.candidates):
                kitchen.model = model = RememberedModel(*models[row.adapter], memory)
                attempts[row.name].append(_attempt(kitchen, row, photo, hits))
                if (
                    model.failure
                ):  # `adapt` carries on without its model, and would be scored as if it had one.
                    raise model.failure
    result = score([example.recipe for example in examples], attempts, groups, BASELINE)
    warning = f"{leaked:,} of these recipes are in the cookbook, so the scores are too high."
    return replace(result, problems=(warning,) if leaked else ())


def _attempt(kitchen: Kitchen, row: Row, photo: Image, hits: Sequence[Hit]) -> Attempt:
    if row.kind == "no-retrieval":
        return _from_the_photo_alone(kitchen.model, photo)
    if row.kind in (BASELINE, "vote"):
        equals = [Candidate(hit.recipe, hit.recipe, 1) for hit in hits[: row.candidates]]
        return Attempt(vote(equals, kitchen.method.agreement)[0].candidate.recipe)
    strategy: Literal["write", "adapt"] = "write" if row.kind == "write" else "adapt"
    kitchen.method = replace(kitchen.method, strategy=strategy, candidates=row.candidates, look=row.look)
    try:
        state = run_graph(recipe_graph(), State(photo, "", Wish(), Profile()), kitchen)
    except NotFood:
        return Attempt(NOTHING)
    recipe = state["verdict"].recipe
    return Attempt(
        recipe,
        asked=min(row.candidates, len(state["leads"].ranked)) if strategy == "write" else 0,
        passed=sum(candidate.written for candidate in state["candidates"]),
        fell_back=recipe.origin.strategy != strategy,
    )


def _from_the_photo_alone(model: ChatModel, photo: Image) -> Attempt:
    """Scored as written, for there is nothing to fall back on."""
    (reply,) = model.complete([render("write_alone")], photo=photo, max_tokens=MAX_TOKENS, schema=SCHEMA)
    recipe = recipe_in(reply)
    passes = recipe and checked(Candidate(recipe, recipe, 1, written=True), ())
    return Attempt(recipe or NOTHING, asked=1, passed=int(bool(passes)))
