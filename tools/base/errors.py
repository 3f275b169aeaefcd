"""Errors whose message is ready to show to a cook."""


class SousError(Exception):
    """Something went wrong for a reason that the message gives in a sentence."""


class BadInput(SousError, ValueError):
    """A photo, file, setting or request that Sous cannot use."""


class NotFood(SousError):
    """The photo or the words show nothing to cook."""


class NoRecipe(SousError):
    """The cookbook has nothing to base a recipe on."""


class Declined(SousError):
    """A change that cannot work or is unsafe."""


class Unclear(SousError):
    """A request that needs one more fact. The message is the question to ask."""


class ModelError(SousError):
    """A model could not be downloaded, loaded or reached."""


class StoreError(SousError):
    """The home folder cannot be read or written."""


class Cancelled(SousError):
    """The user stopped the work."""

    def __init__(self) -> None:
        super().__init__("Cancelled.")
