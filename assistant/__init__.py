"""Sous, a cooking assistant. This package is its whole public API."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

# Each is imported when first asked for, so that `sous --help` and the app's first frame wait for none of them.
if TYPE_CHECKING:
    from assistant.api import Assistant as Assistant
    from assistant.async_api import AsyncAssistant as AsyncAssistant
    from assistant.async_api import AsyncConversation as AsyncConversation
    from assistant.async_api import AsyncHousehold as AsyncHousehold
    from assistant.async_api import AsyncRecipes as AsyncRecipes
    from assistant.async_api import AsyncShopping as AsyncShopping
    from assistant.awaiting import Done as Done
    from assistant.batch import BatchReport as BatchReport
    from assistant.conversation import Conversation as Conversation
    from assistant.doctor import Check as Check
    from assistant.doctor import Checkup as Checkup
    from assistant.recipes import Recipes as Recipes
    from assistant.scale.indexing import IndexReport as IndexReport
    from assistant.scale.place import ClusterError as ClusterError
    from assistant.settings import Settings as Settings
    from assistant.shopping import Shopping as Shopping
    from graphs.dialogue import Message as Message
    from graphs.dialogue import Summary as Summary
    from graphs.events import Cooking as Cooking
    from graphs.events import Draft as Draft
    from graphs.events import Failure as Failure
    from graphs.events import Listed as Listed
    from graphs.events import Pictured as Pictured
    from graphs.events import Reply as Reply
    from graphs.events import Shown as Shown
    from graphs.results import Results as Results
    from tools.answer.reply import Answer as Answer
    from tools.base.errors import BadInput as BadInput
    from tools.base.errors import Cancelled as Cancelled
    from tools.base.errors import Declined as Declined
    from tools.base.errors import ModelError as ModelError
    from tools.base.errors import NoRecipe as NoRecipe
    from tools.base.errors import NotFood as NotFood
    from tools.base.errors import SousError as SousError
    from tools.base.errors import StoreError as StoreError
    from tools.base.errors import Unclear as Unclear
    from tools.base.job import Event as Event
    from tools.base.job import Progress as Progress
    from tools.base.job import Token as Token
    from tools.code.code import Code as Code
    from tools.code.scenes import Scene as Scene
    from tools.code.schedule import Schedule as Schedule
    from tools.code.tasks import Task as Task
    from tools.cook.cards import Card as Card
    from tools.cook.timers import Timer as Timer
    from tools.cook.timers import Timing as Timing
    from tools.cookbook.album import StepPicture as StepPicture
    from tools.cookbook.conditions import Conditions as Conditions
    from tools.cookbook.conditions import Query as Query
    from tools.cookbook.cookbook import ImportReport as ImportReport
    from tools.cookbook.finder import Found as Found
    from tools.cookbook.formats.found import Problem as Problem
    from tools.cookbook.formats.writing import AlreadyThere as AlreadyThere
    from tools.cookbook.keeper import Ambiguous as Ambiguous
    from tools.cookbook.keeper import Entry as Entry
    from tools.cookbook.keeper import Page as Page
    from tools.household.profile import Household as Household
    from tools.household.profile import Profile as Profile
    from tools.illustrate.pictures import Picture as Picture
    from tools.illustrate.pictures import Pictures as Pictures
    from tools.models.interfaces import Abilities as Abilities
    from tools.models.interfaces import ChatModel as ChatModel
    from tools.nutrition.totals import Counted as Counted
    from tools.nutrition.totals import Nutrition as Nutrition
    from tools.nutrition.totals import Uncounted as Uncounted
    from tools.recipe.change import Change as Change
    from tools.recipe.difference import Difference as Difference
    from tools.recipe.edits import Add as Add
    from tools.recipe.edits import Edit as Edit
    from tools.recipe.edits import InsertStep as InsertStep
    from tools.recipe.edits import Remove as Remove
    from tools.recipe.edits import RemoveStep as RemoveStep
    from tools.recipe.edits import Replace as Replace
    from tools.recipe.edits import Reword as Reword
    from tools.recipe.edits import RewriteStep as RewriteStep
    from tools.recipe.edits import Scale as Scale
    from tools.recipe.edits import SetAmount as SetAmount
    from tools.recipe.edits import SetTimes as SetTimes
    from tools.recipe.edits import SetTitle as SetTitle
    from tools.recipe.edits import SetYield as SetYield
    from tools.recipe.flow.graph import Flow as Flow
    from tools.recipe.flow.graph import Triple as Triple
    from tools.recipe.foods import Food as Food
    from tools.recipe.ingredient import Ingredient as Ingredient
    from tools.recipe.ingredient import Step as Step
    from tools.recipe.line_foods import LineFoods as LineFoods
    from tools.recipe.quantity import Quantity as Quantity
    from tools.recipe.recipe import Origin as Origin
    from tools.recipe.recipe import Recipe as Recipe
    from tools.recipe.restrictions import Restriction as Restriction
    from tools.recipe.timing import Times as Times
    from tools.recipe.units import Unit as Unit
    from tools.recipe.yields import Yield as Yield
    from tools.recognize.ingredients import Sighting as Sighting
    from tools.shopping.items import Item as Item
    from tools.shopping.items import ShoppingList as ShoppingList
else:

    def __getattr__(name: str) -> object:
        if name == "__all__":
            return list(_module_of())
        if name not in _module_of():
            raise AttributeError(f"module 'assistant' has no attribute {name!r}")
        return getattr(import_module(_module_of()[name]), name)


def __dir__() -> list[str]:
    return list(_module_of())


@cache
def _module_of() -> dict[str, str]:
    """Read from the imports above, which are thus the one list for type checkers and for Python."""
    import ast

    imports = (
        node for node in ast.walk(ast.parse(Path(__file__).read_bytes())) if isinstance(node, ast.ImportFrom)
    )
    return {each.asname: str(node.module) for node in imports for each in node.names if each.asname}


def _refuse_if_hidden() -> None:
    for name in ("graphs", "tools", "prompts"):
        found = find_spec(name)
        if (
            found
            and found.origin
            and Path(found.origin).resolve().parent != Path(__file__).resolve().parents[1] / name
        ):
            raise ImportError(
                f"{found.origin} hides Sous' own `{name}` package; rename it or run from another folder."
            )


_refuse_if_hidden()
