"""Everything that the graphs work with. Building it loads nothing."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from tools.base.database import Database
from tools.cookbook.album import Album
from tools.cookbook.cookbook import Cookbook
from tools.cookbook.schema import VECTORS_TABLE
from tools.cookbook.shelf import Encoders
from tools.cookbook.vectors import VectorCache
from tools.customize.hints import Hints
from tools.generate.agreement import Measure
from tools.household.profile import Household
from tools.illustrate.options import Drawing
from tools.models.interfaces import ChatModel, Vectors
from tools.recognize.recogniser import Recogniser
from tools.video.options import Watching

if TYPE_CHECKING:
    from graphs.routing.router import Router
    from tools.answer.answerer import Answerer


@dataclass(frozen=True)
class Method:
    """How a recipe is made."""

    strategy: Literal["auto", "write", "adapt"] = "auto"
    candidates: int = 5
    agreement: Measure = "cosine"
    look: bool = False
    """Whether `adapt` asks the vision-language model about the photo."""


@dataclass
class Kitchen:
    database: Database
    cache: Path
    encoders: Encoders
    model: ChatModel
    method: Method = field(default_factory=Method)
    starter_cookbook: bool = True
    drawing: Drawing = field(default_factory=Drawing)
    watching: Watching = field(default_factory=Watching)
    chroma_url: str | None = None

    def __post_init__(self) -> None:
        self.cookbook = Cookbook(
            self.database, self.encoders, self.cache if self.starter_cookbook else None, self.chroma_url
        )
        self.album = Album(self.database)
        self.recogniser = Recogniser(self.cookbook, self.encoders.photo.name, self.embed_captions)
        self.cookbook.after_import = self.recogniser.fitted
        self.household = Household(self.database)
        self._cached = Database(self.cache / "vectors.db", [[VECTORS_TABLE]])

    @property
    def strategy(self) -> Literal["write", "adapt"]:
        if self.method.strategy == "auto":
            return "write" if self.model.abilities.writes else "adapt"
        return self.method.strategy

    def embed_captions(self, captions: Iterable[str]) -> Vectors:
        """For Sous' own texts only: the cache is outside the home."""
        return VectorCache(self._cached).of_texts(self.encoders.photo, captions)

    def _embed_texts(self, texts: Iterable[str]) -> Vectors:
        return VectorCache(self._cached).of_texts(self.encoders.text, texts)

    @cached_property
    def hints(self) -> Hints:
        return Hints(self.encoders.text, self._embed_texts)

    @cached_property
    def router(self) -> "Router":
        from graphs.routing.router import Router

        return Router(self.encoders.text, self.cache)

    @cached_property
    def answerer(self) -> "Answerer":
        from tools.answer.answerer import Answerer

        return Answerer(
            self.encoders.text,
            self._embed_texts,
            self.model,
            lambda words: [hit.recipe for hit in self.cookbook.by_words(words, 5)],
        )

    def close(self) -> None:
        self.cookbook.close()
        self._cached.close()
