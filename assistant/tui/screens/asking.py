"""A screen of one-letter keys, which now and then asks for a line of text."""

from assistant.tui.line_input import Question
from assistant.tui.screens.base import SousScreen


class AskingScreen(SousScreen):
    """Its keys have priority, so that the letters behind the one that asks already go to the question."""

    AUTO_FOCUS = ""

    def __init__(self) -> None:
        super().__init__()
        self.question = Question()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action == "back" or not self.question.is_asking

    def on_descendant_focus(self) -> None:
        self.key_bar.refresh()

    def on_descendant_blur(self) -> None:
        self.key_bar.refresh()

    def action_back(self) -> None:
        self.question.close() if self.question.is_asking else super().action_back()
