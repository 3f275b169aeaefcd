"""The pages' links, and their examples: each is run, or listed here with the reason why not."""

import doctest
import io
import re
import shlex
import shutil
import subprocess
import sys
from itertools import groupby
from pathlib import Path

import pytest
from typer.main import get_command

from assistant import Assistant, Recipe, Settings
from assistant.cli import app, main
from tests.support import OMELETTE, draw_pizza, starter_file
from tools.cookbook.formats.found import Dish
from tools.cookbook.formats.writing import write_recipes

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCKS = {
    f"{page.name}-{number}": (language, text)
    for page in PAGES
    for number, (language, text) in enumerate(
        re.findall(
            r"^ *```(python|sh|bash|shell|console)\n(.*?)^ *```", page.read_text("utf-8"), re.S | re.M
        ),
        1,
    )
}
# A shell line, or a whole Python block, in which one of these is found. Its `sous` options are still checked.
NOT_RUN = {
    r"^(make |python3 -m venv|\S*pip install)": "installs packages",
    r"^python -m benchmarks": "a benchmark, of minutes to hours",
    r"bin/pytest": "runs other tests",
    r"^(accelerate|torchrun) |sous .*\b(train|eval) ": "trains or scores models for minutes to hours",
    r"^SOUS_ADAPTER=": "needs the adapter that was trained",
    r"sous images ": "downloads 2.9 GB; tests/illustrate runs the command on a small model",
    r"sous video ": "needs a video, Whisper and DETR; tests/video runs the command",
    r"--ray ": "needs a cluster; tests/batch starts one",
    r"^chroma run|SOUS_CHROMA_URL=": "needs a server; tests/faults starts one",
    r"https://example\.org": "needs the web; tests/formats serves pages",
    r"--wait": "waits for a timer of minutes",
    r"conversations resume": "opens the chat, which needs a terminal",
    r"^def step_3": "a part of a generated program; tests/code runs whole ones",
}


def lines_of(script):
    return [line.strip() for line in script.replace("\\\n", "").splitlines() if line.strip()]


def is_run(example):
    return not any(re.search(pattern, example) for pattern in NOT_RUN)


def split_at(words, mark):
    return [list(group) for is_mark, group in groupby(words, lambda word: word == mark) if not is_mark]


def pipelines_in(line):
    return [split_at(words, "|") for words in split_at(shlex.split(line, comments=True), "&&")]


@pytest.fixture
def kitchen(tmp_path, monkeypatch):
    """A folder with the files that the examples name, and a home with their pantry."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SOUS_LOOK", "false")
    for folder in ("photos", "recipes"):
        Path(folder).mkdir()
    for name in ("dinner.jpg", "photos/pizza.jpg"):
        draw_pizza().save(name)
    for name in ("shakshuka", "stew"):
        shutil.copy(starter_file({"stew": "beef-stew"}.get(name, name)), f"{name}.md")
    write_recipes(Dish(Recipe.from_text(OMELETTE)), Path("recipes"))
    with Assistant() as sous:
        sous.shopping.have("flour")


@pytest.fixture
def shell(monkeypatch, capsys):
    """Knows `&&`, `|` and `>`, and runs `sous` in this process, which has the models loaded."""

    def run(words, given):
        if words == ["pbpaste"]:
            return OMELETTE.replace("Cheese Omelette", "Leek Pie")
        if words[0] == "python":
            return subprocess.check_output([sys.executable, *words[1:]], input=given, encoding="utf-8")
        assert words[0] == "sous", "Teach this shell the command, or list it in NOT_RUN."
        monkeypatch.setattr(sys, "argv", words)
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(given.encode())))
        with pytest.raises(SystemExit) as stop:
            main()
        out, err = capsys.readouterr()
        assert (stop.value.code, bool(out)) == (0, True), f"{shlex.join(words)}: {err}"
        return out

    def run_line(line):
        for pipeline in pipelines_in(line):
            text = ""
            for words, *targets in (split_at(each, ">") for each in pipeline):
                text = run(words, text)
                for (file,) in targets:
                    Path(file).write_text(text, "utf-8")

    return run_line


def check_options(words):
    command, words, context = get_command(app), words[1:], None
    while True:
        context = command.make_context("sous", words, context)
        if not (words := [*context._protected_args, *context.args]):
            return
        _, command, words = command.resolve_command(context, words)


@pytest.mark.parametrize("name", [name for name, (language, _) in BLOCKS.items() if language != "python"])
def test_a_shell_example(name, kitchen, shell):
    for line in lines_of(BLOCKS[name][1]):
        if is_run(line):
            shell(line)
        elif found := re.search(r"(?:^|\s)(?:sous|-m assistant)( .*)", line):
            for pipeline in pipelines_in(f"sous{found[1]}"):
                check_options(split_at(pipeline[0], ">")[0])


@pytest.mark.parametrize(
    "name", [name for name, (language, text) in BLOCKS.items() if language == "python" and is_run(text)]
)
def test_a_python_example(name, kitchen):
    """One that opens no Assistant is given one as `sous`."""
    with Assistant() as sous:
        if (text := BLOCKS[name][1]).startswith(">>>"):
            session = doctest.DocTestParser().get_doctest(text, {"sous": sous}, name, name, 0)
            assert doctest.DocTestRunner().run(session).failed == 0
        else:
            exec(compile(text, name, "exec"), {"sous": sous})


def test_every_reason_is_for_an_example():
    examples = [
        each
        for language, text in BLOCKS.values()
        for each in ([text] if language == "python" else lines_of(text))
    ]
    assert [pattern for pattern in NOT_RUN if not any(re.search(pattern, each) for each in examples)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", re.sub(r"`+[^`]*`+", "", page.read_text("utf-8")))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_every_setting_and_method_is_documented():
    page = (ROOT / "docs/api.md").read_text("utf-8")
    assert [name for name in Settings.model_fields if f"`{name}`" not in page] == []
    assert [name for name in vars(Assistant) if name[0] != "_" and f"`{name}(" not in page] == []
