"""The headless core that the command, the app and scripts share."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self

from assistant.configured_model import ConfiguredModel
from assistant.recipes import Recipes
from assistant.settings import load_settings
from assistant.shopping import Shopping
from tools.base.errors import BadInput
from tools.base.job import Event, Job
from tools.base.text import within_limit
from tools.cookbook.schema import open_store
from tools.household.profile import Household
from tools.recipe.change import Change
from tools.recipe.recipe import Recipe

if TYPE_CHECKING:
    from PIL.Image import Image
    from tools.cook.cards import Card
    from tools.illustrate.pictures import Pictures

    from assistant.conversation import Conversation
    from graphs.attachments import Attached
    from graphs.kitchen import Kitchen
    from tools.answer.reply import Answer
    from tools.code.code import Code
    from tools.cookbook.album import StepPicture
    from tools.models.interfaces import ChatModel
    from tools.nutrition.totals import Nutrition
    from tools.recipe.restrictions import Restriction
    from tools.recognize.ingredients import Sighting


class Assistant:
    """Keywords are settings. `on_event` hears progress and drafts; `chat_model` replaces the configured model.

    Nothing is loaded until it is needed.
    """

    def __init__(
        self,
        *,
        on_event: Callable[[Event], None] | None = None,
        chat_model: "ChatModel | None" = None,
        **settings: Any,
    ) -> None:
        self.settings = load_settings(**settings)
        self._listener = on_event or (lambda _: None)
        self._model = chat_model or ConfiguredModel(self.settings)
        self._database = open_store(self.settings.home)
        self.household = Household(self._database)
        self.cookbook = Recipes(self)
        self.shopping = Shopping(self)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if "_kitchen" in vars(self):
            self._kitchen.close()
        self._database.close()

    @cached_property
    def _kitchen(self) -> "Kitchen":
        from assistant.equipment import equip

        return equip(self.settings, self._database, self._model)

    def _reporting(self) -> AbstractContextManager[None]:
        return Job(self._listener).running()

    @property
    def _restrictions(self) -> "tuple[Restriction, ...]":
        return self.household.profile.restrictions

    def recipe(self, photo_or_text: "Attached", words: str = "") -> Recipe:
        """The best guess, with `confidence` and `sources`. `words` are said beside a photo. Raises NotFood."""
        from graphs.recipe_graph import make_recipe

        with self._reporting():
            return make_recipe(self._kitchen, *_photo_and_words(photo_or_text, words)).recipe

    def search(self, photo_or_text: "Attached", limit: int = 5) -> list[Recipe]:
        """Best first, and only those that suit the household."""
        from graphs.looking import search

        if not 1 <= limit <= 1000:
            raise BadInput(f"The limit must be from 1 to 1,000, not {limit}.")
        with self._reporting():
            return search(self._kitchen, *_photo_and_words(photo_or_text), limit, self._restrictions)

    def ingredients(self, photo: "Attached") -> "list[Sighting]":
        from graphs.looking import identify
        from tools.models.photos import open_photo

        with self._reporting():
            return identify(self._kitchen, open_photo(photo))[1]

    def warnings(self, recipe: Recipe) -> list[str]:
        """What it has against the household's restrictions, which labels to read, and what is unchecked."""
        from tools.recipe.restrictions import warnings_for

        return warnings_for(recipe, self._restrictions)

    def customize(self, recipe: Recipe, wish: str) -> Change:
        """Raises Declined with the reason, or Unclear with a question. Stores nothing."""
        from tools.customize.customize import customize

        with self._reporting():
            return customize(
                recipe,
                within_limit(wish),
                self._restrictions,
                self._model,
                lambda clause: self._kitchen.hints.of(clause),
            )

    def scale(self, recipe: Recipe, wish: str) -> Change:
        """Such as "x2", "for 6", "a 20 cm round tin" or "I only have 2 eggs"."""
        from tools.measure.scale import scale

        return scale(recipe, within_limit(wish), self._restrictions)

    def convert(self, recipe: Recipe, wish: str) -> Change:
        """Such as "metric", "us" or "the flour by weight"."""
        from tools.measure.convert import convert

        return convert(recipe, within_limit(wish), self._restrictions)

    def nutrition(self, recipe: Recipe) -> "Nutrition":
        from tools.nutrition.totals import nutrition

        return nutrition(recipe)

    def code(self, recipe: Recipe) -> "Code":
        """Its flow graph, as a program, triples, diagrams and a schedule. No model is needed."""
        from tools.code.code import code_of

        is_named = self.settings.model or not isinstance(self._model, ConfiguredModel)
        with self._reporting():
            # Choosing the default model imports torch, which would take far longer than all the rest.
            return code_of(recipe, self._model if is_named else None)

    def images(
        self,
        recipe: Recipe,
        out: str | Path | None = None,
        *,
        photos: "Mapping[int, Attached] | None" = None,
        chain: bool = False,
        seed: int = 0,
    ) -> "Pictures":
        """Draws each step, and writes the pictures and a contact sheet. `photos` are your own, by step number."""
        from graphs.picturing import draw_steps

        with self._reporting():
            return draw_steps(self._kitchen, recipe, out, photos or {}, chain=chain, seed=seed)

    def video(self, path: str | Path) -> Recipe:
        """From a cooking video or a voice note. `pictures` has each step's time and frame."""
        from graphs.video_graph import recipe_from_video

        with self._reporting():
            return recipe_from_video(self._kitchen, Path(path).expanduser())

    def pictures(self, recipe: Recipe) -> "list[StepPicture]":
        """Those of its steps that were drawn, or taken from its video."""
        return self._kitchen.album.of(recipe)

    def export(
        self, recipe: Recipe | None, path: str | Path, *, format: str | None = None, overwrite: bool = False
    ) -> list[Path]:
        """Writes the recipe, or for None all of your own, in the format that the path's suffix names."""
        from graphs.filing import export

        with self._reporting():
            return export(self._kitchen, recipe, Path(path).expanduser(), format, overwrite=overwrite)

    def cook(self, recipe: Recipe) -> "list[Card]":
        """Each step with its amounts and its timers."""
        from tools.cook.cards import cards_of

        return cards_of(recipe)

    def ask(self, question: str, recipe: Recipe | None = None) -> "Answer":
        with self._reporting():
            return self._kitchen.answerer.answer(
                within_limit(question), recipe, restrictions=self._restrictions
            )

    def route(
        self,
        text: str,
        *,
        has_recipe: bool = False,
        attachment: Literal["photo", "video", "url", "file"] | None = None,
    ) -> list[str]:
        """The names of the intents in a message, in order."""
        from graphs.chat_graph import route

        with self._reporting():
            routing = route(self._kitchen, within_limit(text), has_recipe=has_recipe, attachment=attachment)
        return [request.intent.value for request in routing.requests]

    def conversation(self, id: str | None = None) -> "Conversation":
        """A new one, or the stored one with this id."""
        from assistant.conversation import Conversation

        return Conversation(self._kitchen, self._listener, id)

    def conversations(self) -> list[str]:
        """Their ids, the latest first."""
        from graphs.dialogue import Dialogues

        return Dialogues(self._database).ids()

    def describe(self) -> dict[str, Any]:
        """The settings in force, without the key, and what they come to on this machine."""
        from tools.models.devices import find_device

        return self.settings.model_dump(mode="json") | {
            "model": self._model.name,
            "device": str(find_device(self.settings.device)),
            "strategy": self._kitchen.strategy,
            "recipes": len(self.cookbook),
        }

    def warm_up(self) -> None:
        """Load what a first message needs, as a front does while its user types."""
        from PIL.Image import new as blank_photo

        from tools.models.hub import cached_folder

        with self._reporting():
            self.route("hello")
            self._kitchen.cookbook.warm_up()
            if cached_folder(
                self.settings.photo_encoder
            ):  # Someone who never sends a photo never downloads it.
                self._kitchen.encoders.photo.encode_photos([blank_photo("RGB", (8, 8))])


def _photo_and_words(photo_or_text: "Attached", words: str = "") -> "tuple[Image | None, str]":
    from graphs.attachments import only_photo, split_message

    if isinstance(photo_or_text, str):
        text, attachments = split_message(within_limit(f"{photo_or_text} {words}"))
    else:
        text, attachments = split_message(within_limit(words), [photo_or_text])
    if other := next((each for each in attachments if each.kind != "photo"), None):
        raise BadInput(f"{other.source} is not a photo; use JPEG, PNG, WebP or HEIC.")
    return only_photo(attachments), text
