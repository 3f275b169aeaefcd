import json
import shutil

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from safetensors.torch import load_file, save_file

from assistant import Recipe
from assistant.training import evaluate_images, train_images
from graphs.filming import procedures_from
from tests.support import OMELETTE
from tests.video.filming import film, subtitled, worktop
from tools.base.errors import BadInput
from tools.illustrate.illustrator import Commission, Illustrator
from tools.illustrate.measures import frechet_distance, procedure_consistency
from tools.illustrate.memory import CARD, WEIGHTS, Card
from tools.illustrate.nets import MemoryNet
from tools.illustrate.options import Drawing
from tools.illustrate.procedures import Filmed, Procedure, read_procedures, with_keyframes
from tools.illustrate.shelf import Shelf
from tools.models.diffusion.clip import ClipEncoder
from tools.models.photos import open_photo

NETS = ("text", "image", "multi")
SIZES = (48, 32, 128)
TEXTS = ["Pour in the tomato.", "Scatter the corn.", "Simmer gently."]
RED, BLUE = (Image.new("RGB", (32, 32), colour) for colour in ("red", "blue"))


def net_of(kind, *, trained):
    torch.manual_seed(0)
    net = MemoryNet(kind, *SIZES)
    if trained:
        torch.nn.init.normal_(net.projection.weight)
    return net


@pytest.fixture
def drawing_with(small, tmp_path):
    """Each call draws afresh, with the small pipeline's own UNet."""

    def make(kind=None, *, trained=True):
        if kind:
            shutil.copytree(small / "pipeline/unet", (folder := tmp_path / kind) / "unet")
            save_file(net_of(kind, trained=trained).state_dict(), folder / WEIGHTS)
            card = Card(
                net=kind, model=str(small / "pipeline"), encoder=str(small / "clip"), sizes=SIZES, size=32
            )
            (folder / CARD).write_text(card.model_dump_json())
        illustrator = Illustrator(Drawing(str(small / "pipeline"), memory=kind and str(folder), steps=2))

        def draw(texts, photos):
            drawn = illustrator.draw(Commission(texts, [1, 2, 3], photos), Shelf(tmp_path / "shelf"))
            shutil.rmtree(tmp_path / "shelf")
            return [each.tobytes() for each in drawn.images.values()]

        return draw

    return make


def test_untrained_nets_change_no_pixel(drawing_with):
    plain = drawing_with()(TEXTS, {})
    for kind in NETS:
        assert drawing_with(kind, trained=False)(TEXTS, {1: RED}) == plain


@pytest.mark.parametrize(
    ("kind", "texts", "photos", "same"),
    [
        ("text", [TEXTS[0], "Scatter the olive.", TEXTS[2]], {2: RED}, [True, False, False]),
        ("image", TEXTS, {2: BLUE}, [True, True, False]),
        ("multi", [*TEXTS[:2], "Let it rest."], {2: RED}, [False, False, False]),
    ],
)
def test_which_pictures_a_change_reaches(drawing_with, kind, texts, photos, same):
    draw = drawing_with(kind)
    assert [
        one == other for one, other in zip(draw(TEXTS, {2: RED}), draw(texts, photos), strict=True)
    ] == same


@settings(max_examples=25)
@given(st.sampled_from(["text", "image"]), st.integers(2, 12), st.data())
def test_no_step_reaches_itself_or_an_earlier_one(kind, steps, data):
    net, place = net_of(kind, trained=True).eval(), data.draw(st.integers(0, steps - 2))
    before, flags = torch.randn(1, steps, SIZES[0]), torch.ones(1, steps, dtype=torch.bool)
    after = torch.cat([before[:, :place], torch.randn(1, steps - place, SIZES[0])], dim=1)
    with torch.inference_mode():
        one, other = (net(each, each, flags, ~flags)[0] for each in (before, after))
    assert torch.equal(one[: place + 1], other[: place + 1]) and not torch.equal(
        one[place + 1], other[place + 1]
    )


def test_padding_changes_nothing():
    net, encodings, flags = (
        net_of("multi", trained=True),
        torch.randn(1, 5, SIZES[0]),
        torch.arange(5)[None] >= 3,
    )
    short = net(encodings[:, :3], encodings[:, :3], flags[:, :3], flags[:, :3])
    assert torch.allclose(net(encodings, encodings, flags, flags)[:, :3], short, atol=1e-4)


def test_the_commands_train_a_lora_draw_with_it_and_score_it(
    run, artist, small, tmp_path, monkeypatch, omelette
):
    clip, out = ("--encoder", small / "clip"), tmp_path / "memory"
    status, text, _ = run(
        "train",
        "images",
        small / "data",
        "-o",
        out,
        *clip,
        "--epochs",
        2,
        "--held-out",
        0.2,
        "--learning-rate",
        0.01,
        "--json",
    )
    report = json.loads(text)
    assert (status, report["recipes"], report["frames"], report["steps_done"]) == (0, 4, 16, 4)
    assert report["loss_after"] < report["loss_before"]

    sous = artist(image_model=None, image_memory=out)
    assert sous.images(omelette)[0].prompt == "Beat the eggs with the milk and salt."
    edited = Recipe.from_text(OMELETTE.replace("Melt the butter", "Brown the butter"))
    assert [each.new for each in sous.images(edited)] == [False, True, True]

    monkeypatch.setenv("SOUS_IMAGE_MEMORY", str(out))
    scores = json.loads(run("eval", small / "data", "--images", *clip, "--json")[1])
    assert (scores["net"], scores["recipes"], scores["pictures"], scores["trained_on"]) == ("text", 1, 4, 4)
    assert scores["fid"] > 0


def test_a_paused_run_ends_as_one_that_never_stopped(artist, small, tmp_path):
    sous, data = artist(), small / "data"
    options = {"net": "multi", "tune": "unet", "encoder": str(small / "clip"), "epochs": 1, "held_out": 0}
    assert not train_images(sous, tmp_path / "paused", data, minutes=1e-9, **options).finished
    assert all(train_images(sous, tmp_path / name, data, **options).finished for name in ("paused", "whole"))
    for file in (WEIGHTS, "unet/diffusion_pytorch_model.safetensors"):
        assert (tmp_path / "paused" / file).read_bytes() == (tmp_path / "whole" / file).read_bytes()
    assert load_file(tmp_path / "whole" / WEIGHTS)["projection.weight"].any()
    scores = evaluate_images(artist(), data, encoder=str(small / "clip"), limit=1)
    assert (scores.net, scores.pictures) == ("none", 4)
    with pytest.raises(BadInput, match="already holds other files"):
        train_images(sous, small / "clip", data, **options)


def test_the_keyframe_is_the_best_match(small):
    encoder, frames = ClipEncoder(str(small / "clip")), tuple(sorted((small / "data").glob("*.png"))[:6])
    scores = [
        (encoder.encode_photos([Image.open(each)]) @ encoder.encode(TEXTS[:1]).T).item() for each in frames
    ]
    for order in (frames, frames[::-1]):
        (chosen,) = with_keyframes([Procedure((Filmed(TEXTS[0], order), Filmed(TEXTS[1])))], encoder)
        assert chosen.keyframes == {1: frames[np.argmax(scores)]}


def test_a_video_gives_each_step_frames_of_its_own(artist, tmp_path):
    colours = [(200, 40, 40), (40, 160, 60)]
    video = film(tmp_path / "soup.mp4", [(worktop(colour), 10) for colour in colours])
    subtitled(video, ["First chop two tomatoes.", "Now fry the spinach in a tablespoon of olive oil."])
    (procedure,) = procedures_from(artist()._kitchen, [video], [])
    assert [food in step.text for food, step in zip(("tomato", "spinach"), procedure.steps, strict=True)] == [
        True
    ] * 2
    for step, colour in zip(procedure.steps, colours, strict=True):
        assert 4 <= len(step.frames) <= 8
        assert open_photo(step.frames[2]).getpixel((160, 18)) == pytest.approx(colour, abs=20)


def test_bad_lines_and_frames_are_listed_and_the_rest_is_read(tmp_path):
    RED.save(tmp_path / "red.png")
    steps = [
        {"caption": "chop", "frame": "red.png"},
        {"caption": "fry", "frame": "lost.png"},
        {"caption": "eat", "frame": None},
    ]
    (tmp_path / "steps.jsonl").write_text(
        f'{json.dumps({"steps": steps})}\r\n\n{{"steps": [{{}}]}}\n{{"ste', "utf-8-sig"
    )
    (procedure,) = read_procedures(tmp_path, problems := [])
    assert (procedure.texts, list(procedure.keyframes)) == (["chop", "fry", "eat"], [1])
    assert [
        cause in each for cause, each in zip(("lost.png", "line 3", "line 4"), problems, strict=True)
    ] == [True] * 3


def test_a_file_with_nothing_to_use_says_why(tmp_path):
    (tmp_path / "steps.jsonl").write_text('{"steps": [{"caption": "fry", "frame": "lost.png"}]}')
    with pytest.raises(BadInput, match=r"no step with a frame.*lost\.png does not exist"):
        read_procedures(tmp_path, [])


def test_procedure_consistency_by_the_formula():
    texts, image = np.array([[1, 0], [0.8, 0.6], [0.6, 0.8]]), np.array([[0.0, 1]])
    assert procedure_consistency(texts, image, [0]) == pytest.approx((0.8 * 60 + 0.6 * 80) / 1.4)


def test_the_distance_between_shifted_samples_is_the_shift_squared():
    real = np.random.default_rng(0).normal(size=(50, 4)).astype(np.float32)
    assert frechet_distance(real, real + 1.5) == pytest.approx(4 * 1.5**2, abs=1e-3)
