"""Cook mode: one step at a time with its amounts, above the timers."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Digits

from assistant.tui.backstage import Order
from assistant.tui.clocks import Clocks
from assistant.tui.pane import Line, Pane
from assistant.tui.picture import Picture, caption
from assistant.tui.screens.asking import AskingScreen
from assistant.tui.screens.base import BACK, PAGING
from tools.base.text import one_line

if TYPE_CHECKING:
    from assistant.conversation import Conversation
    from graphs.events import Cooking
    from tools.cook.timers import Timer, Timing

_MOST_DOTS = 20
_LONGEST_GLIMPSE = 110
_NO_RECIPE = (
    "No recipe is open. Name a dish in the chat, or open one from the cookbook (F7). n starts a timer."
)
_ON_A_TIMER = {"pause", "extend", "stop_timer"}


def _running(cooking: "Cooking", timing: "Timing") -> bool:
    return any(each.name == timing.name and not each.due for each in cooking.timers)


class Screen(AskingScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        BACK,
        Binding("right,space,enter", "step(1)", "Step", key_display="← →", priority=True),
        Binding("left", "step(-1)", show=False, priority=True),
        Binding("f", "finish", "Finish", priority=True),
        Binding("t", "start", show=False, priority=True),
        *(Binding(str(number), f"start({number})", show=False, priority=True) for number in range(1, 10)),
        Binding("n", "new_timer", "New timer", priority=True),
        Binding("p", "pause", "Pause", priority=True),
        Binding("plus,equals_sign", "extend", "1 min", key_display="+", priority=True),
        Binding("x", "stop_timer", "Stop", priority=True),
        Binding("tab", "choose(1)", "Timers", priority=True),
        Binding("shift+tab", "choose(-1)", show=False, priority=True),
        Binding("a", "ask", "Ask", priority=True),
        Binding("up", "page(-1)", show=False, priority=True),
        Binding("down", "page(1)", show=False, priority=True),
        *PAGING,
    ]

    def __init__(self) -> None:
        super().__init__()
        self.number, self.step, self.picture = (
            Digits(id="number"),
            Pane(id="step"),
            Picture(self.app.terminal),
        )
        self.amounts = Pane(id="amounts")
        beside = Vertical(self.amounts, self.picture, id="beside")
        self.card = Horizontal(self.number, self.step, beside, id="card")
        self.clocks = Clocks()
        self._shown_step: int | None = None

    def body(self) -> ComposeResult:
        yield from (self.card, self.clocks, self.question)

    def on_mount(self) -> None:
        self.action_step(0)

    def changed(self) -> None:
        cooking, page = self.app.stove.cooking, self.app.recipe.page
        if cooking and cooking.step:
            step, steps = cooking.step, len(cooking.cards)
            dots = f"{'●' * step}{'○' * (steps - step)}  " * (steps <= _MOST_DOTS)
            self.card.border_title = Content(one_line(cooking.title))
            self.card.border_subtitle = f"{dots}Step {step} of {steps}"
            self.number.update(str(step))
            self.step.show([*(Line(each, "alert", "⚠ ") for each in page.warnings), *self._lines(cooking)])
            amounts = [Line(each, lead="• ") for each in cooking.cards[step - 1].amounts]
            self.amounts.show([Line("You need", "heading"), *amounts] if amounts else [])
            found = next((each for each in page.pictures if each.step == step), None)
            self.picture.show(found.jpeg if found else b"", caption(found) if found else "")
        else:
            self.card.border_title, self.card.border_subtitle = "Cook", None
            self.number.update("")
            self.step.show([Line("→ starts cooking." if page.recipe else _NO_RECIPE, "quiet")])
            self.amounts.show([])
            self.picture.show(b"")
        if self._shown_step != (cooking and cooking.step):
            self._shown_step = cooking.step if cooking else None
            self.step.scroll_home(animate=False)
            self.amounts.scroll_home(animate=False)
        self.tick()
        self.key_bar.refresh()

    def _lines(self, cooking: "Cooking") -> Iterator[Line]:
        card = cooking.card
        assert card
        yield Line(card.text, "strong")
        for picture in self.app.recipe.page.pictures:
            if picture.step == card.number and not picture.jpeg:
                yield Line(caption(picture), "quiet")
        if card.timers:
            yield Line()
        for number, timing in enumerate(card.timers, 1):
            key = "t" if len(card.timers) == 1 else number
            if _running(cooking, timing):
                yield Line(f"{timing} (started)", "quiet", "◷ ")
            else:
                yield Line(f"{timing}  ({key} starts it)", lead="◷ ")
        yield Line()
        if following := cooking.cards[card.number : card.number + 1]:
            text = following[0].text
            cut = text if len(text) <= _LONGEST_GLIMPSE else f"{text[:_LONGEST_GLIMPSE].rpartition(' ')[0]}…"
            yield Line(cut, "quiet", "Next: ")
        else:
            yield Line("That is the last step: f finishes.", "quiet")

    def tick(self) -> None:
        self.clocks.show(self.app.timers)
        self.timer_bar.show([each for each in self.app.timers if each.due])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        cooking, timers = self.app.stove.cooking, self.app.stove.timers
        needs = {
            "finish": cooking and cooking.step == len(cooking.cards),
            "choose(1)": len(timers) > 1,
            **dict.fromkeys(_ON_A_TIMER, timers),
        }
        return bool(needs.get(action, True)) and super().check_action(action, parameters)

    def action_step(self, steps: int) -> None:
        def move(conversation: "Conversation") -> None:
            if (cooking := conversation.cooking) and cooking.step:
                conversation.go_to_step(max(1, min(cooking.step + steps, len(cooking.cards))))
            elif conversation.recipe:
                conversation.go_to_step(1)

        self.app.at_the_stove(move)

    def action_finish(self) -> None:
        self.action_back()
        self.app.at_the_stove(lambda conversation: conversation.stop_cooking())

    def action_start(self, number: int = 0) -> None:
        """With no number, the first of the step's timers that is not running."""

        def start(conversation: "Conversation") -> None:
            if (cooking := conversation.cooking) and cooking.card:
                timings = cooking.card.timers[number - 1 : number] if number else cooking.card.timers
                if timing := next((each for each in timings if not _running(cooking, each)), None):
                    conversation.start_timer(timing)

        self.app.at_the_stove(start)

    def action_new_timer(self) -> None:
        send = self.app.chat_screen.send
        self.question.ask(
            "New timer", "10 minutes for the rice", lambda text: send(Order(f"/cook timer {text}"))
        )

    def action_ask(self) -> None:
        self.question.ask("Ask Sous", "how much salt?", lambda text: self.app.chat_screen.send(Order(text)))

    def action_choose(self, by: int) -> None:
        self.clocks.choose(by)

    def _on_chosen(self, act: "Callable[[Conversation, Timer], object]") -> None:
        timer, conversation = self.app.stove.timers[self.clocks.chosen]
        self.app.at_the_stove(lambda _: act(conversation, timer))

    def action_pause(self) -> None:
        self._on_chosen(
            lambda its, timer: (its.resume_timer if timer.paused else its.pause_timer)(timer.name)
        )

    def action_extend(self) -> None:
        self._on_chosen(lambda its, timer: its.extend_timer(timer.name))

    def action_stop_timer(self) -> None:
        self._on_chosen(lambda its, timer: its.dismiss_timer(timer.name))

    def action_page(self, direction: int) -> None:
        self.step.turn_page(direction)
        self.amounts.turn_page(direction)
