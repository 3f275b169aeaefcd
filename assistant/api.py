"""The headless core that the command, the app and scripts share."""

import threading
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self

from assistant.calls import job_for
from assistant.configured_model import ConfiguredModel
from assistant.recipes import Recipes
from assistant.settings import load_settings
from assistant.shopping import Shopping
from tools.base.errors import BadInput
from tools.base.job import Event
from tools.base.text import within_limit
from tools.cookbook.schema import open_store
from tools.household.profile import Household
from tools.recipe.change import Change
from tools.recipe.recipe import Recipe

if TYPE_CHECKING:
    from PIL.Image import Image

    from assistant.batch import BatchReport
    from assistant.conversation import Conversation
    from assistant.doctor import Checkup
    from assistant.scale.indexing import IndexReport
    from graphs.attachments import Attached
    from graphs.dialogue import Summary
    from graphs.kitchen import Kitchen
    from tools.answer.reply import Answer
    from tools.code.code import Code
    from tools.cook.cards import Card
    from tools.cookbook.album import StepPicture
    from tools.illustrate.pictures import Pictures
    from tools.models.interfaces import ChatModel
    from tools.nutrition.totals import Nutrition
    from tools.recipe.restrictions import Restriction
    from tools.recognize.ingredients import Sighting


class Assistant:
    """Keywords are settings. `on_event` hears progress and drafts; `chat_model` replaces the configured model.

    Nothing is loaded until it is needed. Threads may share one.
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
        self._equipped: Kitchen | None = None
        self._equipping, self._closing = threading.Lock(), threading.Lock()
        self.household = Household(self._database)
        self.cookbook = Recipes(self)
        self.shopping = Shopping(self)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Lets go of its files. A call that is under way, or comes later, opens them again."""
        with self._closing:
            if self._equipped:
                self._equipped.close()
            self._database.close()

    @property
    def _kitchen(self) -> "Kitchen":
        from assistant.equipment import equip

        with self._equipping:
            self._equipped = self._equipped or equip(self.settings, self._database, self._model)
            return self._equipped

    def _reporting(self) -> AbstractContextManager[None]:
        return job_for(self._listener).running()

    @property
    def _restrictions(self) -> "tuple[Restriction, ...]":
        return self.household.profile.restrictions

    def recipe(self, photo_or_text: "Attached", words: str = "") -> Recipe:
        """The best guess, with `confidence` and `sources`. `words` are said beside a photo. Raises NotFood."""
        from graphs.recipe_graph import make_recipe

        with self._reporting():
            return make_recipe(self._kitchen, *_photo_and_words(photo_or_text, words)).recipe

    def search(self, photo_or_text: "Attached", limit: int = 5, *, words: str = "") -> list[Recipe]:
        """Best first, and only those that suit the household. `words` are said beside a photo."""
        from graphs.looking import search

        with self._reporting():
            return search(self._kitchen, *_photo_and_words(photo_or_text, words), limit, self._restrictions)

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
        from graphs.understanding import route

        with self._reporting():
            routing = route(self._kitchen, within_limit(text), has_recipe=has_recipe, attachment=attachment)
        return [request.intent.value for request in routing.requests]

    def batch(
        self, folder: str | Path, out: str | Path, *, ray: str | None = None, workers: int | None = None
    ) -> "BatchReport":
        """Writes a JSON line to `out` for each photo under `folder` that lacks one, here or on a Ray cluster."""
        from assistant.batch import batch

        return batch(self, folder, out, ray=ray, workers=workers)

    def index(self, *, ray: str | None = None, workers: int | None = None) -> "IndexReport":
        """Brings the index of your recipes up to date."""
        from assistant.scale.indexing import index

        return index(self, ray=ray, workers=workers)

    def conversation(self, id: str | None = None) -> "Conversation":
        """A new one, or the stored one with this id."""
        from assistant.conversation import Conversation

        return Conversation(self._kitchen, self._listener, id)

    def conversations(self) -> list[str]:
        """Their ids, the latest first."""
        from graphs.dialogue import Dialogues

        return Dialogues(self._database).ids()

    def conversation_summaries(self, limit: int | None = None) -> "list[Summary]":
        """Each one's id, title, time and last words, the latest first."""
        from graphs.dialogue import Dialogues

        return Dialogues(self._database).summaries(limit)

    def delete_conversation(self, id: str) -> None:
        """With its messages and timers. Recipes saved to the cookbook stay."""
        from graphs.dialogue import Dialogues

        if not Dialogues(self._database).delete(id):
            raise BadInput(f'There is no conversation "{id}" in {self.settings.home}.')

    def describe(self) -> dict[str, Any]:
        """The settings in force, with any key hidden."""
        return self.settings.shown()

    def checkup(self) -> "Checkup":
        """The device, the models, the store, the index and any servers. It downloads nothing."""
        from assistant.doctor import checkup

        with self._reporting():
            return checkup(self.settings, self._model)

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
