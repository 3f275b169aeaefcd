"""The screens beside the chat. Their keys, commands and help all come from here."""

from typing import NamedTuple


class Place(NamedTuple):
    key: str
    label: str
    purpose: str


# Each is a module of `screens`, imported when first opened.
PLACES = {
    "keys": Place("f1", "Help", "list the keys and commands"),
    "candidates": Place("f3", "Candidates", "compare the candidates, or the search's results"),
    "pictures": Place("f4", "Pictures", "see the photo and the steps' pictures"),
    "cook": Place("f5", "Cook", "cook step by step, with timers"),
    "list": Place("f6", "List", "tick off the shopping list"),
    "cookbook": Place("f7", "Cookbook", "browse and edit the cookbook"),
    "chats": Place("f8", "Chats", "resume an earlier conversation"),
}
# /cook is the core's.
TYPED_PLACES = PLACES.keys() - {"cook"}
