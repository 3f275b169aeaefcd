"""Finding out what the terminal can draw, without waiting for it."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import sys
import termios

import pytest
from hypothesis import given
from hypothesis import strategies as st
from textual._xterm_parser import XTermParser

from assistant.tui.graphics import Terminal
from tests.tui.dishes import PIZZA
from tests.tui.driving import PATIENCE

WITHOUT_MODELS = (
    "from assistant import Assistant; from assistant.tui.app import run;"
    "Assistant.warm_up = lambda sous: None; run({}, resume=True)"
)


def passed_on(terminal, received):
    parser = XTermParser()
    keys = [*parser.feed(received), *parser.feed("")]
    return "".join(key.character or key.key for each in keys for key in terminal.typed(each))


@pytest.mark.parametrize(
    ("answer", "graphics"),
    [
        ("\x1b[?1;2c", "blocks"),
        ("\x1b[?4;6c", "blocks"),
        ("\x1b[?62;4;22c", "sixel"),
        ("\x1b[?64;1;2;4;6;9;15;16;17;18;21;22;28c", "sixel"),
    ],
)
@given(before=st.text("ab 4c?;", max_size=5), after=st.text("ab 4c?;[", max_size=5))
def test_the_answer_is_picked_out_of_the_typing(answer, graphics, before, after):
    terminal = Terminal(has_colour=True)
    assert terminal.question()
    assert passed_on(terminal, before + answer + after) == before + after
    assert terminal.graphics == graphics


def test_typing_that_only_begins_like_an_answer_is_kept():
    terminal = Terminal(has_colour=True)
    terminal.question()
    assert passed_on(terminal, "[?] 2^3 [x]") == "[?] 2^3 [x]"


@pytest.mark.parametrize(
    ("name", "has_colour", "graphics"),
    [("xterm-kitty", True, "kitty"), ("tmux-256color", True, "blocks"), ("xterm-kitty", False, "shades")],
)
def test_some_terminals_need_no_asking(monkeypatch, name, has_colour, graphics):
    monkeypatch.setenv("TERM", name)
    terminal = Terminal(has_colour=has_colour)
    assert (terminal.graphics, terminal.question()) == (graphics, "")


@pytest.mark.parametrize(("name", "picture"), [("xterm", b"\x1bP0;"), ("xterm-kitty", b"\x1b_Gi=")])
def test_a_terminal_with_graphics_gets_them(home, name, picture):
    home.conversation().open(PIZZA)
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 640, 384))
    command, shown = [sys.executable, "-c", WITHOUT_MODELS], b""
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    with subprocess.Popen(command, env=os.environ | {"TERM": name}, **streams) as app:
        try:
            while picture not in shown:
                assert select.select([ours], [], [], PATIENCE)[0]
                shown += (more := os.read(ours, 65536))
                if b"\x1b[c" in more:
                    assert b"The recipe will appear here" in shown
                    os.write(ours, b"\x1b[?62;4c")
        finally:
            app.kill()
    os.close(ours)
    os.close(theirs)
    assert shown.count(b"\x1b[c") == (name == "xterm")
    assert b"\x1b[16t" not in shown
