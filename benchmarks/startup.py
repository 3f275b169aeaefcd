"""How soon Sous starts, against importing Textual: python benchmarks/startup.py [PHOTO]

With a PHOTO, also a second `sous recipe` process against importing and loading its models in plain transformers.
"""

import os
import pty
import re
import select
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from tempfile import TemporaryDirectory

from clock import Cost, as_installed, cost_of, median

from tools.cookbook.starter_shelf import STARTER

ROUNDS = 9
MODEL_ROUNDS = 2
RECIPE = str(STARTER / "north-america" / "waffles.md")
DRAWN = b"The recipe will appear here"
TYPED = b"qzxj"
HEAVY = ("torch", "numpy", "pydantic")
# Its arguments are hub names. It loads only the parts that Sous does: of SigLIP, the photo tower.
PLAIN_LOADING = """
import sys, transformers as hf
for name in sys.argv[1:]:
    kind, local = hf.AutoConfig.from_pretrained(name, local_files_only=True).model_type, {"local_files_only": True}
    parts = {"siglip": ("SiglipVisionModel", "SiglipImageProcessorPil"), "bert": ("AutoModel", "AutoTokenizer")}
    for part in parts.get(kind, ("AutoModelForImageTextToText", "AutoTokenizer")):
        getattr(hf, part).from_pretrained(name, **local)
"""
WARM = """
import sys, time
from assistant import Assistant
with Assistant() as sous:
    for request in sys.argv[1:]:
        sous.recipe(request)
        wall, cpu = time.perf_counter(), time.process_time()
        sous.recipe(request)
        print(time.perf_counter() - wall, time.process_time() - cpu)
"""
Environment = Mapping[str, str]


def python(arguments: Sequence[str], environment: Environment) -> str:
    """All that it printed."""
    command = [sys.executable, *arguments]
    return subprocess.run(
        command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=True
    ).stdout


def chat_until(dialogue: Sequence[tuple[bytes, bytes]], environment: Environment) -> str:
    """Opens the chat on a terminal that answers no question, and for each pair awaits one and types the other."""
    ours, theirs = pty.openpty()
    terminal = {**environment, "TERM": "xterm-256color", "COLUMNS": "120", "LINES": "40"}
    command, screen = [sys.executable, "-m", "assistant"], b""
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=terminal) as chat:
        try:
            for awaited, typed in dialogue:
                while awaited not in screen:
                    if not select.select([ours], [], [], 30)[0]:
                        raise TimeoutError(f"The chat never showed {awaited!r}.")
                    screen += os.read(ours, 65536)
                os.write(ours, typed)
        finally:
            chat.kill()
    os.close(ours)
    os.close(theirs)
    return screen.decode(errors="replace")


def without_models(environment: Environment) -> None:
    starts: dict[str, Callable[[Environment], str]] = {
        "Importing Textual's App": partial(python, ["-c", "from textual.app import App"]),
        "sous --help": partial(python, ["-m", "assistant", "--help"]),
        "sous scale FILE x2": partial(python, ["-m", "assistant", "scale", RECIPE, "x2"]),
        "The chat's first frame": partial(chat_until, [(DRAWN, b"")]),
        "The chat shows what is typed": partial(chat_until, [(DRAWN, TYPED), (TYPED, b"")]),
    }
    imports = {name: start({**environment, "PYTHONPROFILEIMPORTTIME": "1"}) for name, start in starts.items()}
    rounds = [[cost_of(start, environment) for start in starts.values()] for _ in range(ROUNDS)]
    costs = list(map(median, zip(*rounds, strict=True)))
    for name, cost in zip(starts, costs, strict=True):
        loaded = [each for each in HEAVY if re.search(rf"\| +{each}\b", imports[name])]
        print(f"{name}: {cost}, {cost.against(costs[0])}, loads {', '.join(loaded) or 'nothing heavy'}")


def second_process(requests: Sequence[str], environment: Environment) -> None:
    warm_lines = python(["-c", WARM, *requests], environment).splitlines()
    for request, line in zip(requests, warm_lines, strict=True):
        warm, said = Cost(*map(float, line.split())), []
        ours, plain = [], []
        for _ in range(MODEL_ROUNDS):
            command = ["-m", "assistant", "recipe", request]
            ours.append(cost_of(lambda c=command, s=said: s.append(python(c, environment))))
            models = re.findall(r"^Loading (\S+)…", said[-1], re.M)
            plain.append(cost_of(python, ["-c", PLAIN_LOADING, *models], environment))
        indexed = "indexed again" if re.search("Indexing|Unpacking", "".join(said)) else "no indexing"
        print(f"sous recipe {request}: {min(ours)}, {indexed}")
        print(f"  Loading {', '.join(models)}: {min(plain)}; warm: {warm}")
        print(f"  {min(ours).against(min(plain).plus(warm))}")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        without_models(as_installed(folder))
        if sys.argv[1:]:
            second_process([sys.argv[1], "lentil soup"], as_installed(folder))
