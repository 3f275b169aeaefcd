"""A voice note with subtitles needs no model, so most of the graph is driven with one."""

import json
import threading

import pytest
from typer.testing import CliRunner

from assistant import Assistant
from assistant.cli import app
from graphs.events import Pictured
from graphs.video_graph import recipe_from_video
from tests.support import ScriptedModel
from tests.video.filming import film, silence, subtitled
from tests.video.hearing import listed, steps
from tools.base.errors import BadInput, Cancelled, Declined, ModelError, NotFood
from tools.base.job import Job, Progress
from tools.cookbook.album import StepPicture
from tools.video.captions import captions_for

SAID = [
    "Today we're making a quick omelette.",
    "Beat three eggs with a quarter cup of milk.",
    "Melt a tablespoon of butter in a pan.",
    "Pour in the eggs and cook for two minutes.",
]
STEPS = [
    "Beat the eggs with the milk.",
    "Melt the butter in a pan.",
    "Pour in the eggs and cook for 2 minutes.",
]


@pytest.fixture
def note(tmp_path):
    return subtitled(film(tmp_path / "my note.wav", sound=silence(40)), SAID)


def test_a_voice_note_has_times_and_no_frames(note):
    events = []
    with Assistant(chat_model=ScriptedModel(), on_event=events.append) as sous:
        recipe = sous.video(note)
        assert (recipe.title, steps(recipe)) == ("Omelette", STEPS)
        assert listed(recipe) == ["3 eggs", "¼ cup milk", "1 tablespoon butter"]
        pictures = [StepPicture(step, b"", False, 1 + 10 * step) for step in (1, 2, 3)]
        assert sous.pictures(recipe) == sous.pictures(recipe.scaled(3)) == pictures
        assert Pictured(recipe, tuple(pictures)) in events
        sous._kitchen.album.keep(recipe, [StepPicture(1, b"drawn", True)])
        assert sous.pictures(recipe)[0] == StepPicture(1, b"drawn", True, 11)


def test_steps_that_differ_only_in_a_number_keep_their_own_times(note):
    subtitled(note, ["Fry the rice for 2 minutes.", "Add an egg.", "Fry the rice for 5 minutes."], seconds=14)
    with Assistant(chat_model=ScriptedModel()) as sous:
        assert [each.seconds for each in sous.pictures(sous.video(note))] == [1, 15, 29]


def test_no_cooking(note):
    subtitled(note, ["The meeting has moved to Friday.", "Please add your name to the list."])
    with Assistant(chat_model=ScriptedModel()) as sous, pytest.raises(NotFood, match="I hear no cooking in"):
        sous.video(note)


def test_cancelling(note):
    stop = threading.Event()
    job = Job(lambda event: event == Progress("Choosing frames", 1, 3) and stop.set(), stop)
    with Assistant(chat_model=ScriptedModel()) as sous, job.running(), pytest.raises(Cancelled):
        recipe_from_video(sous._kitchen, note)


def described_by(reply, note):
    model = ScriptedModel(reply)
    with Assistant(chat_model=model) as sous:
        return sous.video(note), model.prompts


def test_a_capable_model_sees_the_speech_and_the_previous_caption(note):
    better = "Whisk the eggs and milk until frothy."
    recipe, prompts = described_by(
        lambda prompt: better if "Draft of this step: Beat" in prompt else "", note
    )
    assert steps(recipe) == [better, *STEPS[1:]]
    assert f"Previous step: {better}" in prompts[1] and SAID[2] in prompts[1]
    assert recipe.origin.model == "my note.srt and scripted"


@pytest.mark.parametrize(
    "reply",
    [
        "Pour in the eggs and cook for 5 minutes.",
        "Pour in the eggs and cook for 2 hours.",
        "Pour in two cups of eggs and cook for 2 minutes.",
        "Pour in the eggs and shrimp and cook for 2 minutes.",
        "Pour it in and cook for 2 minutes.",
        "Pour in the eggs and wait for 2 minutes.",
        "Pour in the eggs and do not cook for 2 minutes.",
        "Pour in the <b>eggs</b> and cook for 2 minutes.",
    ],
)
def test_an_unfaithful_caption_is_dropped(note, reply):
    assert steps(described_by(lambda _: reply, note)[0]) == STEPS


def test_a_model_that_fails_leaves_the_drafts(note):
    def fail(_):
        raise ModelError("The server is down.")

    recipe, _ = described_by(fail, note)
    assert (steps(recipe), recipe.origin.remarks) == (STEPS, ("The server is down.",))


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout


def test_the_command(note, tmp_path):
    run("profile", "add", "milk")
    text = run("video", note)
    assert "In the video: step 1 at 0:11, step 2 at 0:21, step 3 at 0:31." in text
    data = json.loads(run("video", note, "--json"))
    assert data["moments"][1] == {
        "step": 2,
        "seconds": 21,
        "caption": "Melt the butter in a pan.",
        "frame": None,
    }
    assert "milk and butter" in data["warnings"][0] and data["warnings"][0] in text
    (tmp_path / "step-01.jpg").touch()
    with pytest.raises(BadInput, match="exists already"):
        run("video", note, "--frames", tmp_path)
    with pytest.raises(Declined, match="Save it as a file"):
        run("video", "https://example.com/soup")


def test_the_command_works_out_the_captions_once(note):
    captions_for.cache_clear()
    run("video", note, "--json")
    assert captions_for.cache_info()[:2] == (1, 1)


def test_in_chat(sous, note):
    chat = sous.conversation()
    chat.send("I'm allergic to eggs")
    reply = chat.send("", attachments=[note])
    assert "From my note.wav" in reply.text and "2. [0:21] Melt the butter in a pan." in reply.text
    assert "eggs" in reply.warnings[0]
    assert listed(chat.send("double it").recipe)[0] == "6 eggs"
    assert "Save it as a file" in chat.send("https://youtu.be/abc").text
