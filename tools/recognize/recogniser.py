"""The recogniser of one cookbook. It refits itself as the cookbook grows."""

import math
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING
from zipfile import BadZipFile

from tools.base.data import data_path
from tools.cookbook.cookbook import Cookbook
from tools.cookbook.search import Hit
from tools.cookbook.vectors import digest
from tools.models.interfaces import Vectors
from tools.recognize.captions import Embed
from tools.recognize.fitted import TUNING, Fitted, fit
from tools.recognize.reading import Reading, read

if TYPE_CHECKING:
    from tools.recognize.heads import Heads

# Until the cookbook has grown by this much, new recipes count through the neighbours' vote alone.
_GROWTH = 1.05


class Recogniser:
    def __init__(self, cookbook: Cookbook, encoder: str, embed: Embed) -> None:
        self.cookbook, self.embed = cookbook, embed
        self._encoder = encoder
        self._lock = threading.Lock()
        self._fitted: tuple[Path, Fitted] | None = None
        self._heads: tuple[int, Heads] | None = None

    def read(self, views: Vectors, hits: Sequence[Hit]) -> Reading:
        """`views` are a photo's vector, then any of its regions'. The cookbook must have a recipe."""
        reading = read(self.fitted(), views, hits, self.embed)
        return heads.refined(reading, views) if (heads := self._trained_heads()) else reading

    def fitted(self) -> Fitted:
        """From memory, else from its file, else fitted now."""
        with self._lock:
            path, has_own = self._place()
            if self._fitted and self._fitted[0] == path:
                return self._fitted[1]
            try:
                fitted = Fitted.load(path)
            except (OSError, ValueError, KeyError, TypeError, EOFError, BadZipFile):
                fitted = fit(self.cookbook.examples(TUNING["most_recipes"], own=has_own))
                with suppress(OSError):  # Without the file, the next start only fits it again.
                    for older in path.parent.glob("recogniser-*.npz"):
                        older.unlink()
                    fitted.save(path)
            self._fitted = path, fitted
            return fitted

    @property
    def heads_path(self) -> Path:
        return self.cookbook.stores[0].database.path.parent / f"heads-{digest(self._encoder)}.safetensors"

    def _place(self) -> tuple[Path, bool]:
        """Its file, and whether the user's own recipes are in it. Without them, every home shares one."""
        stores = self.cookbook.stores
        sizes = [store.last_id for store in stores]
        has_own = sum(sizes) >= _GROWTH * sum(sizes[1:])
        stores, sizes = (stores, sizes) if has_own else (stores[1:], sizes[1:])
        knowledge = [
            data_path(__file__, f"{name}.toml").read_bytes() for name in ("tuning", "foods", "groups")
        ]
        edition = [store.identity for store in stores], int(math.log(sum(sizes), _GROWTH)), self._encoder
        name = f"recogniser-{digest(repr((edition, knowledge)))}.npz"
        return stores[0].database.path.parent / name, has_own

    def _trained_heads(self) -> "Heads | None":
        if not self.heads_path.exists():
            return None
        from tools.recognize.heads import Heads

        written = self.heads_path.stat().st_mtime_ns
        if not (self._heads and self._heads[0] == written):
            self._heads = written, Heads.load(self.heads_path)
        return self._heads[1]
