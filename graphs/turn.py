"""One turn's working state: what the tools read and change. Nothing of it is stored until `finish`."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace

from PIL.Image import Image

from graphs.attachments import Attachment, only_photo
from graphs.dialogue import Dialogue, Dialogues, Message, Version
from graphs.events import Failure, Reply
from graphs.kitchen import Kitchen
from graphs.stove import Stove
from graphs.trials import Trials
from graphs.wording import headline, provenance
from tools.base.errors import Unclear
from tools.base.text import capitalized, printable
from tools.household.statements import Told
from tools.recipe.change import Change
from tools.recipe.edits import Edit
from tools.recipe.recipe import Recipe
from tools.recipe.restrictions import Restriction, warnings_for

_MOST_REDOS = 100


@dataclass
class Turn:
    kitchen: Kitchen
    conversation: str
    message: str
    attachments: Sequence[Attachment] = ()
    told: Sequence[Told] = ()
    """What this message says about who cannot eat what."""
    edits: list[Edit] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    """What was remembered or forgotten. It stands even if the rest of the turn fails."""
    failed: bool = False

    def __post_init__(self) -> None:
        self._last_change: Change | None = None
        self._trials: Trials | None = None
        self.dialogues = Dialogues(self.kitchen.database)
        self.before = self.dialogues.load(self.conversation) or Dialogue()
        # An offer or a question of Sous' own holds for the next message only.
        self.dialogue = replace(
            deepcopy(self.before), offer="", waiting=[], suspected="", just_did="", wished=""
        )
        self.go_to(self.before.version)
        self._was_cooking = self.stove.cooking()

    def go_to(self, number: int | None) -> None:
        self.dialogue.version = number
        self.stored = self.version = None if number is None else self.dialogues.version(number)

    @property
    def recipe(self) -> Recipe:
        if self.version is None:
            raise Unclear("No recipe is open yet. Which dish shall we make? Name it or show me a photo.")
        return self.version.recipe

    @property
    def stove(self) -> Stove:
        return Stove(self.kitchen.database, self.conversation, self.dialogue.version)

    @property
    def people(self) -> list[Restriction]:
        """The restrictions of those who will eat."""
        return [*self.kitchen.household.profile.restrictions, *self.dialogue.guests]

    @property
    def last_told(self) -> Told | None:
        last = self.dialogue.last_told
        return Told(last, lasting=last not in self.dialogue.guests) if last else None

    @property
    def last_message(self) -> str:
        """The cook's, if it brought the last reply."""
        return "".join(
            each.text for each in self.dialogues.messages(self.conversation, 2) if each.role == "cook"
        )

    @property
    def restrictions(self) -> list[Restriction]:
        people = self.people
        asked = (
            (each for each in self.version.asked if each.what not in {other.what for other in people})
            if self.version
            else ()
        )
        return [*people, *asked]

    @property
    def trials(self) -> Trials:
        recipe, restrictions, last = self.recipe, self.restrictions, self._trials
        if not (last and last.recipe is recipe and last.restrictions == restrictions):
            last = self._trials = Trials(recipe, restrictions, self.kitchen.hints.of)
        return last

    def photo(self) -> Image | None:
        return only_photo(self.attachments)

    def say(self, *lines: str) -> None:
        self.lines += filter(None, lines)

    def open(self, recipe: Recipe, asked: Sequence[Restriction] = ()) -> None:
        self.version = Version(recipe, tuple(asked))

    def introduce(self, recipe: Recipe) -> None:
        self.say(headline(recipe), provenance(recipe), *(recipe.origin.remarks if recipe.origin else ()))

    def apply(
        self, change: Change, request: tuple[str, str], asked: Sequence[Restriction] | None = None
    ) -> None:
        """`request` is the intent and the words that would make this change again."""
        assert self.version
        if self.version is not self.stored and self.version.original is None:
            self.store()  # A dish opened in this turn, so that undo can return to it.
        earlier = () if self.version is self.stored else self.version.requests
        self.version = Version(
            change.recipe,
            self.version.asked if asked is None else tuple(asked),
            self.version.original or self.dialogue.version,
            requests=(*earlier, request),
        )
        self.dialogue.choices = []  # The cook has settled on this dish, so a number now means something else.
        self.edits += change.edits
        self.dialogue.just_did = "change" if self.edits else self.dialogue.just_did
        if self._last_change and self._last_change.summary in self.lines and request[0] != "customize":
            # Its amounts are about to be out of date, so only its foods are named.
            last = self._last_change
            brief = (
                f"{capitalized(last.difference.in_brief)}."
                if last.difference.added or last.difference.removed
                else ""
            )
            self.lines[self.lines.index(last.summary)] = "\n".join(filter(None, (brief, *last.remarks)))
        self._last_change = change if request[0] == "customize" else None
        self.say(change.summary)

    def offer_choices(self, recipes: Sequence[Recipe], asked: Sequence[Restriction] = ()) -> None:
        with self.kitchen.database.transaction():
            self.dialogue.choices = [
                self.dialogues.add_version(Version(recipe, tuple(asked))) for recipe in recipes
            ]

    def abandon(self) -> None:
        """Back to how the recipe stood. What was said about allergies is kept."""
        self.dialogue = replace(self.before, guests=self.dialogue.guests, last_told=self.dialogue.last_told)
        self.go_to(self.before.version)
        self.edits.clear()
        self.lines.clear()

    def store(self) -> None:
        """Make the working recipe a version, unless it is the stored one unchanged."""
        new, old = self.version, self.stored
        if new and not (old and (new.recipe, new.asked) == (old.recipe, old.asked)):
            self.go_to(self.dialogues.add_version(replace(new, parent=self.dialogue.version)))
            self.dialogue.undone = []

    def finish(self) -> Reply:
        shown = self.version and (
            self.version is not self.stored or self.dialogue.version != self.before.version
        )
        recipe = self.recipe if shown else None
        is_news = self.version and any(told.restriction.person for told in self.told)
        warnings = tuple(warnings_for(self.recipe, self.restrictions)) if recipe or is_news else ()
        text = printable("\n".join((*self.lines, *self.notices, *(f"⚠ {warning}" for warning in warnings))))
        with self.kitchen.database.transaction():
            self.store()
            if self.message or self.attachments:  # The reply to opening a recipe may go unread.
                text = self._with_news(text, recipe)
            self.dialogue.undone = self.dialogue.undone[-_MOST_REDOS:]
            said = [Message("cook", self.message)] if self.message else []
            self.dialogues.save(self.conversation, self.dialogue, [*said, Message("sous", text)])
        return (Failure if self.failed else Reply)(text, recipe, tuple(self.edits), warnings)

    def _with_news(self, text: str, shown: Recipe | None) -> str:
        """Whatever the turn was about, it tells of timers that came due, and of an edit to the step in hand."""
        before, now = self._was_cooking, self.stove.cooking()
        card = now.card.written(len(now.cards)) if now.card else ""
        is_changed = shown and now.card != before.card and card not in text
        is_left = shown and before.step and before.title != shown.title and not now.step
        lines = (
            *(each.line for each in self.stove.timers.newly_due()),
            text,
            card if is_changed else "",
            f'{before.title} waits at step {before.step}; "undo" goes back to it.' if is_left else "",
        )
        return "\n".join(filter(None, lines))
