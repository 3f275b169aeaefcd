import json
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from PIL import Image

from tools.base.errors import BadInput, Cancelled, ModelError
from tools.base.job import Job
from tools.models.devices import fast_dtype
from tools.models.encoders import SentenceEncoder, SiglipEncoder
from tools.models.hub import model_folder
from tools.models.loading import Lazy

SIGLIP, MINILM = "google/siglip-base-patch16-224", "sentence-transformers/all-MiniLM-L6-v2"


@pytest.fixture(scope="module")
def minilm():
    return SentenceEncoder(MINILM, "cpu")


@pytest.mark.parametrize("arithmetic", ["bfloat16", "int8", "float32"])
def test_siglip_gives_the_whole_models_vectors_loading_a_tower_at_a_time(
    disc, events, monkeypatch, arithmetic
):
    import torch
    from transformers import AutoModel, AutoProcessor

    if arithmetic == "bfloat16" and fast_dtype(torch.device("cpu")) != torch.bfloat16:
        pytest.skip("This processor has no bfloat16.")
    if arithmetic != "bfloat16":
        monkeypatch.setattr("tools.models.encoders.fast_dtype", lambda device: torch.float32)
    if arithmetic == "float32":
        monkeypatch.setattr("tools.models.cpu_linear.has_int8", lambda: False)
    photos, captions = [disc("red"), disc("blue")], ["a red circle", "a blue circle", "soup " * 200]
    siglip = SiglipEncoder(SIGLIP, "cpu")
    seen = siglip.encode_photos(photos)
    assert [event.message for event in events if event.total is None] == [f"Loading {SIGLIP}"]
    read = siglip.encode(captions)
    assert (seen @ read.T).argmax(axis=1).tolist() == [0, 1]

    folder = model_folder(SIGLIP)
    inputs = AutoProcessor.from_pretrained(folder)(
        text=captions, images=photos, padding="max_length", truncation=True, return_tensors="pt"
    )
    whole = AutoModel.from_pretrained(folder).requires_grad_(False)(**inputs)
    least = 0.9999 if arithmetic == "float32" else 0.99
    assert (seen * whole.image_embeds.numpy()).sum(axis=1).min() > least
    assert (read * whole.text_embeds.numpy()).sum(axis=1).min() > least

    corners = Image.new("RGB", (448, 448), "white")
    corners.paste(disc("red").resize((160, 120)), (310, 0))
    corners.paste(disc("blue").resize((160, 120)), (-20, 330))
    regions = siglip.encode_regions([photos[0], corners])
    assert (regions.shape, regions.dtype) == ((2, 17, 768), np.float32)
    np.testing.assert_allclose(np.linalg.norm(regions, axis=2), 1, atol=1e-5)
    assert regions[0, 0] @ seen[0] > least
    redness = regions[1, 1:] @ (read[0] - read[1])
    assert (redness.argmax(), redness.argmin()) == (3, 12)


def test_sentences_come_back_in_order_as_unit_vectors(minilm):
    texts = ["a slowly simmered chicken stew", "tax return", "chicken soup", "", "\ud800"] * 8
    vectors = minilm.encode(texts)
    assert (vectors.shape, vectors.dtype) == ((40, 384), np.float32)
    np.testing.assert_allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-5)
    np.testing.assert_allclose(vectors[36], minilm.encode(["tax return"])[0], atol=1e-5)
    assert vectors[0] @ vectors[2] > vectors[0] @ vectors[1] + 0.3


@pytest.mark.parametrize("pooling", ["mean_tokens", "cls_token"])
def test_sentences_get_the_librarys_own_vectors_however_they_are_pooled(tmp_path, pooling):
    from sentence_transformers import SentenceTransformer

    folder = shutil.copytree(model_folder(MINILM), tmp_path / "model")
    modes = {f"pooling_mode_{mode}": mode == pooling for mode in ("mean_tokens", "cls_token")}
    (folder / "1_Pooling/config.json").write_text(json.dumps({"word_embedding_dimension": 384} | modes))
    texts = ["Crème Brûlée", "  spaced out ", "", "a very long stew " * 100]
    expected = SentenceTransformer(str(folder), device="cpu").encode(texts)
    np.testing.assert_allclose(SentenceEncoder(str(folder), "cpu").encode(texts), expected, atol=1e-5)


def test_cancelling_leaves_the_encoder_usable(minilm):
    job = Job()
    job.stop.set()
    with job.running(), pytest.raises(Cancelled):
        minilm.encode(["rice"])
    assert len(minilm.encode(["rice"])) == 1


def test_threads_share_one_load(tmp_path):
    loads = []
    lazy = Lazy(str(tmp_path), "cpu", lambda folder, device: loads.append(folder) or "model")

    def use(_):
        with lazy.use() as model:
            return model

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(use, range(4))) == ["model"] * 4
    assert loads == [tmp_path]


def test_bad_devices_and_folders(tmp_path):
    with pytest.raises(BadInput, match='"gpu" is not a device'):
        SentenceEncoder(str(tmp_path), "gpu").encode(["rice"])
    with pytest.raises(ModelError, match="no cuda:99 device"):
        SentenceEncoder(str(tmp_path), "cuda:99").encode(["rice"])
    with pytest.raises(ModelError, match="Could not load"):
        SiglipEncoder(str(tmp_path), "cpu").encode(["rice"])


def run_python(program):
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=False)
    return done.stdout, done.stderr


def test_constructors_and_empty_input_import_nothing_heavy():
    program = """
import sys
from tools.models import choose, encoders, local, photos, server
assert len(encoders.SiglipEncoder("a").encode_photos([])) == 0
assert len(encoders.SentenceEncoder("a").encode([])) == 0
assert local.LocalModel(choose.default_chat_model("cpu")).complete([], max_tokens=1) == []
server.ServerModel("a", "http://127.0.0.1")
print({"torch", "transformers", "langchain_core", "openai"} & set(sys.modules))
"""
    assert run_python(program) == ("set()\n", "")


def test_loading_prints_nothing_and_needs_no_real_stderr():
    program = f"""
import sys
sys.stderr = type("Captured", (), dict(write=sys.stdout.write, flush=int, isatty=bool, fileno=lambda _: -1))()
from tools.models.encoders import SentenceEncoder, SiglipEncoder
SiglipEncoder({SIGLIP!r}).encode(["rice"])
SentenceEncoder({MINILM!r}).encode(["rice"])
import huggingface_hub, tqdm
print(huggingface_hub.constants.HF_HUB_DISABLE_TELEMETRY, type(tqdm.tqdm.get_lock()).__name__)
print("sentence_transformers" in sys.modules)
"""
    assert run_python(program) == ("True RLock\nFalse\n", "")
