"""Errors whose message is ready to show to a cook."""


class SousError(Exception):
    """Something went wrong for a reason that the message gives in a sentence."""

    kind = "failed"
    """Its name in JSON."""


class BadInput(SousError, ValueError):
    """A photo, file, setting or request that Sous cannot use."""

    kind = "bad_input"


class NotFood(SousError):
    """The photo or the words show nothing to cook."""

    kind = "not_food"


class NoRecipe(SousError):
    """The cookbook has nothing to base a recipe on."""

    kind = "no_recipe"


class Declined(SousError):
    """A change that cannot work or is unsafe."""

    kind = "declined"


class Unclear(SousError):
    """A request that needs one more fact. The message is the question to ask."""

    kind = "unclear"


class ModelError(SousError):
    """A model could not be downloaded, loaded or reached."""

    kind = "model"


class StoreError(SousError):
    """The home folder cannot be read or written."""

    kind = "store"


class Cancelled(SousError):
    """The user stopped the work."""

    kind = "interrupted"

    def __init__(self) -> None:
        super().__init__("Cancelled.")
