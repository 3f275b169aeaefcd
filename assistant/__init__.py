"""Sous, a cooking assistant. This package is its whole public API."""

from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from assistant.api import Assistant as Assistant
    from assistant.conversation import Conversation as Conversation
    from assistant.settings import Settings as Settings
    from graphs.events import Draft as Draft
    from graphs.events import Failure as Failure
    from graphs.events import Reply as Reply
    from graphs.events import Shown as Shown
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
    from tools.recipe.change import Change as Change
    from tools.recipe.flow.graph import Triple as Triple
    from tools.recipe.recipe import Recipe as Recipe

# Imported when first asked for, so that `sous --help` and the app's first frame wait for none of them.
_NAMES_IN = {
    "assistant.api": "Assistant",
    "assistant.conversation": "Conversation",
    "assistant.settings": "Settings",
    "graphs.events": "Draft Failure Reply Shown",
    "tools.base.errors": "BadInput Cancelled Declined ModelError NoRecipe NotFood SousError StoreError Unclear",
    "tools.base.job": "Event Progress Token",
    "tools.code.code": "Code",
    "tools.recipe.change": "Change",
    "tools.recipe.flow.graph": "Triple",
    "tools.recipe.recipe": "Recipe",
}
_MODULE_OF = {name: module for module, names in _NAMES_IN.items() for name in names.split()}
__all__ = list(_MODULE_OF)


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'assistant' has no attribute {name!r}")
    return getattr(import_module(_MODULE_OF[name]), name)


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
