"""The default's three repositories, small but laid out as on the hub, behind a hub on loopback."""

# ruff: noqa: F811 - fixtures are imported, then named as arguments

import hashlib
import shutil

import pytest
import torch
from safetensors.torch import load_file, save_file

from tests.models.conftest import mock_server  # noqa: F401
from tests.models.test_hub import COMMIT, hub  # noqa: F401
from tools.base.errors import ModelError
from tools.illustrate import illustrator
from tools.illustrate.options import Drawing
from tools.models.diffusion.files import lora_files, pipeline_files
from tools.models.diffusion.samplers import DEFAULT_DECODER, DEFAULT_LORA, DEFAULT_MODEL, sampler_for

UNWANTED = [
    "v1-5-pruned-emaonly.safetensors",
    "v1-5-pruned.ckpt",
    "unet/diffusion_pytorch_model.bin",
    "unet/diffusion_pytorch_model.fp16.bin",
    "unet/diffusion_pytorch_model.non_ema.safetensors",
    "unet/diffusion_pytorch_model.safetensors",
    "text_encoder/model.safetensors",
    "safety_checker/pytorch_model.fp16.bin",
]


@pytest.fixture(scope="module")
def published(small, tmp_path_factory):
    from benchmarks.bowls.published import small_default

    small_default(root := tmp_path_factory.mktemp("published"))
    for name in UNWANTED:
        (root / DEFAULT_MODEL / name).write_bytes(b"unwanted")
    (root / DEFAULT_DECODER / "taesd_decoder.safetensors").write_bytes(b"unwanted")
    return root


@pytest.fixture(autouse=True)
def nothing_loaded():
    illustrator._kept.cache_clear()


def serve(root):
    def respond(request):
        path = request.path.partition("?")[0]
        name = next(each for each in (DEFAULT_MODEL, DEFAULT_LORA, DEFAULT_DECODER) if each in path)
        files = {file.relative_to(root / name).as_posix(): file for file in (root / name).rglob("*.*")}
        tags = {file: hashlib.sha1(file.encode()).hexdigest() for file in files}
        if "/resolve/" in path:
            file = path.partition(f"{COMMIT}/")[2]
            request.reply(files[file].read_bytes(), headers={"ETag": tags[file], "X-Repo-Commit": COMMIT})
        elif "/tree/" in path:
            request.reply(
                [{"type": "file", "path": f, "size": files[f].stat().st_size, "oid": tags[f]} for f in files]
            )
        else:
            request.reply({"id": name, "sha": COMMIT})

    return respond


def test_the_default_downloads_what_it_needs_and_draws_in_four_steps(
    hub, published, artist, omelette, events, tmp_path
):
    hub.respond = serve(published)
    pictures = artist(image_model=None, image_steps=None).images(omelette)
    assert len(pictures) == 3
    assert b"unwanted" not in [
        file.read_bytes() for file in (tmp_path / "cache").rglob("*") if file.is_file()
    ]
    downloads = dict.fromkeys(
        each.message.split()[1] for each in events if each.message.startswith("Downloading")
    )
    assert set(downloads) == {DEFAULT_MODEL, DEFAULT_LORA, DEFAULT_DECODER}
    assert [each.done for each in events if each.message.startswith("Drawing")] == [0, 25, 50, 75, 100]

    with illustrator.illustrator_for(Drawing()).painter._pipeline.use() as (pipeline, _):
        assert [type(each).__name__ for each in (pipeline.scheduler, pipeline.vae)] == [
            "LCMScheduler",
            "AutoencoderTiny",
        ]
        assert not pipeline.do_classifier_free_guidance
        stored = load_file(published / DEFAULT_MODEL / "unet/diffusion_pytorch_model.fp16.safetensors")
        fused = {
            name
            for name, each in pipeline.unet.state_dict().items()
            if not torch.equal(each, stored[name].to(each))
        }
        assert len(fused) == len(load_file(published / DEFAULT_LORA / "pytorch_lora_weights.safetensors")) / 3
    hub.requests.clear()
    assert len(artist(image_model=None, image_steps=None).images(omelette, chain=True)) == 3
    assert hub.requests == []


def test_a_refused_download_says_what_to_do(hub, artist, omelette):
    hub.respond = lambda request: request.reply({}, 403)
    with pytest.raises(ModelError, match=r"^Could not download stable-diffusion[^.]*set image_model[^.]*\.$"):
        artist(image_model=None).images(omelette)


def with_weights(published, tmp_path, component, change):
    folder = shutil.copytree(published / DEFAULT_MODEL, tmp_path / "model")
    file = folder / component / "model.fp16.safetensors"
    weights = {name: each.clone() for name, each in load_file(file).items()}
    change(weights)
    save_file(weights, file, {"format": "pt"})
    return folder


def test_what_the_safety_checker_blacks_out_is_no_picture(published, artist, omelette, tmp_path, pizza_photo):
    strict = with_weights(
        published, tmp_path, "safety_checker", lambda weights: weights["concept_embeds_weights"].fill_(-2)
    )
    sous = artist(image_model=strict, image_steps=1)
    with pytest.raises(ModelError, match="only blank pictures"):
        sous.images(omelette)
    pictures = sous.images(omelette, photos={2: pizza_photo})
    assert [each.step for each in pictures] == [2] == [each.step for each in sous.pictures(omelette)]
    assert pictures.warnings[0].startswith("No picture of steps 1 and 3")


def test_missing_weights_are_not_made_up(published, artist, omelette, tmp_path):
    with pytest.raises(ModelError, match="lacks weights"):
        artist(image_model=with_weights(published, tmp_path, "text_encoder", dict.popitem)).images(omelette)


def test_one_copy_of_each_components_weights():
    wanted = [
        "model_index.json",
        "text_encoder_2/model-00001-of-00002.safetensors",
        "text_encoder_2/model-00002-of-00002.safetensors",
    ]
    wanted += ["unet/config.json", "unet/diffusion_pytorch_model.bin"]
    others = [
        "unet/model.onnx",
        "vae_1_0/diffusion_pytorch_model.safetensors",
        "text_encoder_2/pytorch_model.bin",
    ]
    assert sorted(pipeline_files(wanted + others)) == wanted
    assert (
        pipeline_files(["config.json", "model.safetensors"])
        == lora_files(["a.safetensors", "b.safetensors"])
        == []
    )


@pytest.mark.parametrize(
    ("names", "traits", "expected"),
    [
        (["stabilityai/sd-turbo"], ["EulerDiscreteScheduler"], (None, 4, 0)),
        (["/turbo/mine"], ["PNDMScheduler"], ("DPMSolverMultistepScheduler", 15, None)),
        (["mine", "latent-consistency/lcm-lora-sdxl"], ["EulerDiscreteScheduler"], ("LCMScheduler", 4, 0)),
        (["SimianLuo/LCM_Dreamshaper_v7"], ["LCMScheduler", "guidance-embedding"], (None, 4, 8)),
        (["mine"], ["FlowMatchEulerDiscreteScheduler"], (None, 20, None)),
    ],
)
def test_samplers(names, traits, expected):
    sampler = sampler_for(names, traits)
    assert (sampler.scheduler, sampler.steps, sampler.guidance) == expected
