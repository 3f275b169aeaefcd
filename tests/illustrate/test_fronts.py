import json
import os
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from assistant import Recipe
from graphs.events import Pictured
from tests.support import OMELETTE
from tools.base.errors import BadInput, Cancelled, ModelError
from tools.base.job import Progress
from tools.illustrate.illustrator import estimate
from tools.illustrate.shelf import Shelf, Take

WITH_FETA = OMELETTE.replace("cheddar", "feta")


def new(pictures):
    return [each.step for each in pictures if each.new]


def test_the_api_writes_a_picture_a_step_and_a_sheet(artist, omelette, events, tmp_path):
    pictures = (sous := artist()).images(omelette)
    assert pictures.sheet == tmp_path / "home/pictures/cheese-omelette/sheet.png"
    assert Image.open(pictures.sheet).width > 3 * 256
    files = list(map(Image.open, pictures.paths))
    assert [each.info["Description"] for each in files] == [f"Step {step} (generated)" for step in (1, 2, 3)]
    assert len({each.tobytes() for each in files}) == 3
    assert [(each.step, each.generated) for each in sous.pictures(omelette)] == [
        (1, True),
        (2, True),
        (3, True),
    ]
    done = [
        each.done for each in events if isinstance(each, Progress) and each.message.startswith("Drawing 3")
    ]
    assert done == [0, 50, 100]


def test_only_what_an_edit_affects_is_drawn_again(artist, omelette, tmp_path):
    sous, out = artist(), tmp_path / "out"
    first = sous.images(omelette, out)
    assert new(sous.images(omelette.scaled(3), out)) == []
    edited = sous.images(Recipe.from_text(WITH_FETA), out)
    assert (new(edited), [path.name for path in edited.replaced]) == ([3], ["step-03.png", "sheet.png"])
    assert [
        one.image.tobytes() == other.image.tobytes() for one, other in zip(first, edited, strict=True)
    ] == [True, True, False]
    alone = artist(home=tmp_path / "other").images(Recipe.from_text(WITH_FETA))[2]
    assert np.abs(np.asarray(alone.image, float) - np.asarray(edited[2].image)).mean() < 3
    assert new(sous.images(omelette, out, seed=1)) == [1, 2, 3]
    shorter = sous.images(Recipe.from_text(OMELETTE.partition("3. Scatter")[0]), out)
    assert sorted(out.iterdir()) == [shorter.sheet, *shorter.paths] and len(shorter) == 2


def test_a_chain_follows_the_picture_before(artist, omelette):
    sous = artist()
    apart, chained = sous.images(omelette), sous.images(omelette, chain=True)
    assert new(chained) == [2, 3] and chained[1].image.tobytes() != apart[1].image.tobytes()
    from_photo = sous.images(omelette, chain=True, photos={2: Image.new("RGB", (60, 40), "red")})
    assert (new(from_photo), [each.generated for each in from_photo]) == ([3], [True, False, True])


def test_other_files_are_never_replaced(artist, omelette, tmp_path):
    sous, out = artist(), tmp_path / "out"
    path = sous.images(omelette, out)[1].path
    with pytest.raises(BadInput, match="already exists"):
        sous.images(Recipe.from_text(OMELETTE.replace("Cheese Omelette", "Frittata")), out)
    Image.new("RGB", (32, 32), "blue").save(path)
    with pytest.raises(BadInput, match=r"step-02\.png already exists"):
        sous.images(omelette, out)
    with pytest.raises(BadInput, match="is a file"):
        sous.images(omelette, path / "inside")
    assert Image.open(path).getpixel((0, 0)) == (0, 0, 255)
    sous.images(omelette).sheet.write_text("mine")
    assert sous.images(omelette).sheet.parent.name == "cheese-omelette-2"


def test_cancelling_stops_within_a_step_and_writes_nothing(artist, omelette, tmp_path):
    def stop(event):
        if event.done:
            raise Cancelled

    with pytest.raises(Cancelled):
        artist(on_event=stop).images(omelette, tmp_path / "out")
    assert not list(tmp_path.rglob("*.png"))


def test_the_estimate():
    assert list(map(estimate, (1, 42, 200))) == ["", ", about 50 seconds", ", about 3 minutes"]


def test_the_shelf_drops_what_was_used_longest_ago(tmp_path):
    shelf = Shelf(tmp_path, most=2)
    for age, key in enumerate("abc"):
        shelf.put(key, Take(Image.new("RGB", (4, 4)), age))
        os.utime(tmp_path / f"{key}.png", (age, age))
    assert shelf.get("a").number == 0
    shelf.trim()
    (tmp_path / "c.png").write_bytes(b"damaged")
    assert [key for key in "abc" if shelf.get(key)] == ["a"] and not (tmp_path / "b.png").exists()


def test_chat(artist, omelette, pizza_photo, tmp_path):
    chat = (sous := artist()).conversation()
    chat.open(omelette)
    *events, reply = chat.stream("/images")
    assert reply.text.startswith("Drew steps 1 to 3.") and str(tmp_path / "home/pictures") in reply.text
    (pictured,) = (each for each in events if isinstance(each, Pictured))
    assert [each.step for each in pictured.pictures] == [1, 2, 3]

    assert chat.send("/images another picture of step 3").text.startswith("Drew step 3.")
    assert len(list(tmp_path.glob("home/pictures/*/step-*.png"))) == 3
    second_take = sous.pictures(omelette)[2]
    assert second_take != pictured.pictures[2]
    assert chat.send("/images this is step 2", attachments=[pizza_photo]).text.startswith(
        "Kept your photo as step 2"
    )
    assert chat.send("/images").text.startswith(
        "Kept the drawing of steps 1 and 3. Used the photo of step 2."
    )
    assert sous.pictures(omelette)[2] == second_take
    assert "Which step" in chat.send("/images", attachments=[pizza_photo]).text


def test_the_command(run, tmp_path, pizza_photo):
    (file := tmp_path / "omelette.md").write_text(OMELETTE, "utf-8")
    status, out, err = run("images", file, "--out", tmp_path / "out", "--photo", f"1={pizza_photo}")
    assert status == 0 and "Drew steps 2 and 3. Used the photo of step 1." in err
    assert [Path(line).name for line in out.splitlines() if Path(line).is_file()] == [
        "step-01.png",
        "step-02.png",
        "step-03.png",
        "sheet.png",
    ]
    status, out, err = run("images", file, "--out", tmp_path / "out", "--json")
    assert [each["new"] for each in json.loads(out)["pictures"]] == [True, False, False]
    assert "Replaced this recipe's earlier step-01.png, sheet.png." in err
    for options, cause in (
        (["--photo", "onions.jpg"], "takes a step and a file"),
        (["--photo", f"7={pizza_photo}"], "no step 7"),
        (["--seed", "-1"], "seed must be"),
    ):
        status, out, err = run("images", file, *options)
        assert status and not out and cause in err


@pytest.mark.parametrize(
    ("setting", "name", "advice"),
    [
        ("image_model", "missing", "give a folder or a hub name"),
        ("image_model", "clip", "name a folder saved by diffusers"),
        ("image_memory", "clip", "a folder from `sous train images`"),
        ("image_lora", "missing.safetensors", "check its path"),
        ("image_lora", "clip/model.safetensors", "does not fit this model"),
    ],
)
def test_a_model_that_cannot_be_loaded_gives_one_sentence_and_no_picture(
    artist, omelette, small, tmp_path, setting, name, advice
):
    with pytest.raises(ModelError, match=advice) as error:
        artist(**{setting: small / name}).images(omelette)
    assert ". " not in str(error.value) and not list(tmp_path.rglob("*.png"))
