"""Piper speaks, and Whisper, SigLIP and DETR read it back."""

import io
import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageFilter

from assistant import Assistant
from tests.support import ScriptedModel, draw_chart
from tests.video.filming import RATE, film, music, silence, spoken, worktop
from tests.video.hearing import listed, steps
from tests.video.test_fronts import run
from tools.base.errors import NotFood
from tools.models.detector import Detector
from tools.recipe.checks import check
from tools.recipe.recipe import Recipe
from tools.video.media import frames, probe
from tools.video.options import Watching
from tools.video.reel import BLURRY, sharpness

DATA = Path(__file__).parents[3] / "shared" / "data"
needs_data = pytest.mark.skipif(not DATA.exists(), reason="needs the evaluation data")
NARRATION = {
    "Hi everyone, today we're making pancakes.": (90, 90, 90),
    "Put two and a half cups of flour in a bowl.": (240, 230, 200),
    "Add a couple of eggs and three quarters of a cup of milk.": (230, 180, 20),
    "Melt two tablespoons of butter in a pan.": (30, 40, 160),
    "Bake at three fifty for twenty minutes.": (170, 40, 20),
    "Thanks for watching, and please subscribe.": (20, 150, 60),
}


def test_a_narrated_portrait_video(tmp_path):
    pictures = [worktop(colour, (180, 320)) for colour in NARRATION.values()]
    voices = [np.concatenate([spoken(text), silence(1)]) for text in NARRATION]
    shots = [(pictures[0], 4)]
    for picture, voice in zip(pictures, voices, strict=True):
        shots += [(picture.filter(ImageFilter.GaussianBlur(6)), 1.5), (picture, len(voice) / RATE - 1.5)]
    video = film(tmp_path / "IMG_0042.mp4", shots, np.concatenate([music(4), *voices]))

    data = json.loads(run("video", video, "--json", "--frames", tmp_path / "frames"))

    assert data["title"] == "Pancakes"
    assert data["ingredients"] == ["2½ cups flour", "2 eggs", "¾ cup milk", "2 tablespoons butter"]
    assert data["steps"] == [
        "Add the flour to a bowl.",
        "Add the eggs and milk to the bowl.",
        "Melt the butter in a pan.",
        "Bake at 350 degrees for 20 minutes.",
    ]
    assert check(Recipe.from_lines(data["title"], data["ingredients"], data["steps"])) == []
    starts = 4 + np.cumsum([len(voice) / RATE for voice in voices])
    for moment, start, picture in zip(data["moments"], starts, pictures[1:5], strict=False):
        frame = Image.open(io.BytesIO(Path(moment["frame"]).read_bytes()))
        assert moment["seconds"] == pytest.approx(start, abs=1)
        assert sharpness(frame) > BLURRY
        assert frame.info["comment"].split()[0].decode() == data["steps"][moment["step"] - 1].split()[0]
        assert np.abs(np.asarray(frame, float) - np.asarray(picture)).mean() < 15


def test_music_and_silence_yield_no_words(tmp_path):
    video = film(tmp_path / "chart.mp4", [(draw_chart(), 3)], np.concatenate([music(20), silence(10)]))
    events = []
    sous = Assistant(chat_model=ScriptedModel(), on_event=events.append, speech_model="./never-loaded")
    with sous, pytest.raises(NotFood, match="I see and hear no cooking"):
        sous.video(video)
    assert {"Listening", "Watching"} <= {event.message for event in events}


@needs_data
@pytest.mark.parametrize(
    ("clip", "step", "line"),
    [("kneading-dough", "Knead the dough.", "dough"), ("slicing-loaf", "Slice the bread.", "bread")],
)
def test_a_silent_clip_is_described_from_its_picture(clip, step, line):
    with Assistant(chat_model=ScriptedModel()) as sous:
        recipe = sous.video(DATA / "video" / f"{clip}.mp4")
    assert (steps(recipe), listed(recipe)) == ([step], [line])
    assert "guesses from the picture" in recipe.notes[0]


@needs_data
def test_the_detector_finds_people_and_bowls():
    _, frame = list(frames(probe(DATA / "video" / "mixing-batter.mp4"), 1))[1]
    assert {"person", "bowl"} <= Detector(Watching().detector).objects_in(frame)
