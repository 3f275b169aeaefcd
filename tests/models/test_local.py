"""Each fast path is compared with what transformers gives for one prompt at a time."""

import copy
import json
import shutil
from functools import partial
from random import Random

import pytest
import torch
from torch.fx.experimental.proxy_tensor import make_fx
from transformers import AutoModelForImageTextToText, AutoProcessor

from tools.base.errors import Cancelled, ModelError
from tools.base.job import Job, Progress, Token
from tools.base.text import printable
from tools.models.cpu_linear import has_int8
from tools.models.hub import model_folder
from tools.models.local import LocalModel
from tools.models.vlm.engine import Engine, Pace
from tools.models.vlm.fixed_rows import FixedRows
from tools.models.vlm.prompting import Prompter
from tools.models.vlm.reply import Reply
from tools.models.vlm.rows import Rows
from tools.models.vlm.weights import Weights, architecture_of, load_with_bitsandbytes

SMOLVLM = "HuggingFaceTB/SmolVLM-256M-Instruct"
QUESTIONS = ["Is there rice in it?", "Is there rice?", "Is there rice in it?", "Hot?", ""]
SCHEMA = {
    "type": "object",
    "properties": {"colour": {"enum": ["red", "blue"]}, "round": {"type": "boolean"}},
    "required": ["colour", "round"],
    "additionalProperties": False,
}


@pytest.fixture(autouse=True)
def full_precision(monkeypatch):
    """The comparisons need float32, even on a CPU that has bfloat16."""
    monkeypatch.setattr(torch.cpu, "_is_avx512_bf16_supported", lambda: False)


@pytest.fixture(scope="module")
def smolvlm():
    return LocalModel(SMOLVLM, "cpu", precision="full")


@pytest.fixture
def llava(small_llava):
    return LocalModel(str(small_llava[0]), "cpu", precision="full")


def plain_inputs(processor, prompt, photo):
    content = [{"type": "image"}] * (photo is not None) + [{"type": "text", "text": prompt}]
    chat = processor.apply_chat_template([{"role": "user", "content": content}], add_generation_prompt=True)
    return processor(text=chat, images=photo, return_tensors="pt")


@torch.no_grad()
def plain_yes(model, processor, question, photo):
    odds = model(**plain_inputs(processor, question, photo)).logits[0, -1].softmax(-1)
    yes, no = (
        sum(odds[processor.tokenizer.encode(form, add_special_tokens=False)].item() for form in forms)
        for forms in (["yes", "Yes", " yes", " Yes"], ["no", "No", " no", " No"])
    )
    return yes / (yes + no)


def plain_reply(model, processor, prompt, photo, max_tokens):
    inputs = plain_inputs(processor, prompt, photo)
    tokens = model.generate(
        **inputs, max_new_tokens=max_tokens, do_sample=False, suppress_tokens=[processor.image_token_id]
    )
    return printable(
        processor.decode(tokens[0, inputs.input_ids.shape[1] :], skip_special_tokens=True)
    ).strip()


def test_smolvlm_equals_the_plain_computation(smolvlm, disc):
    folder, photo = model_folder(SMOLVLM), disc("red")
    model = AutoModelForImageTextToText.from_pretrained(folder, dtype=torch.float32)
    processor = AutoProcessor.from_pretrained(folder)
    processor.image_processor.do_image_splitting = False
    questions = ["Is the circle red? Answer yes or no.", "Is there a dog? Answer yes or no."]
    red, dog = smolvlm.confirm(photo, questions)
    assert [red, dog] == pytest.approx([plain_yes(model, processor, q, photo) for q in questions], abs=1e-3)
    assert red > 0.5 > dog


def test_smolvlm_writes_streams_and_keeps_to_a_schema(smolvlm, disc, events):
    [reply] = smolvlm.complete(["What colour is the circle?"], photo=disc("red"), max_tokens=10)
    assert "red" in reply.lower()
    assert "".join(event.text for event in events if isinstance(event, Token)) == reply
    [reply] = smolvlm.complete(
        ["Describe the shape in JSON."], photo=disc("red"), max_tokens=30, schema=SCHEMA
    )
    assert json.loads(reply)["colour"] == "red"


def test_confirm_equals_one_question_at_a_time(llava, small_llava, disc):
    _, model, processor = small_llava
    for colour in ("red", "red", "blue"):
        expected = [plain_yes(model, processor, question, disc(colour)) for question in QUESTIONS]
        assert llava.confirm(disc(colour), QUESTIONS) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("colour", ["red", None])
def test_a_batch_equals_one_prompt_at_a_time(llava, small_llava, disc, colour, events):
    _, model, processor = small_llava
    photo = disc(colour) if colour else None
    prompts = [*QUESTIONS, "stew " * 250]  # The last takes more than one pass to read.
    expected = [plain_reply(model, processor, prompt, photo, 8) for prompt in prompts]
    assert llava.complete(prompts, photo=photo, max_tokens=8) == expected
    assert len(set(expected)) > 2
    assert events[1:] == [Progress("Writing", done, 6) for done in range(7)]


def test_even_random_weights_keep_to_the_schema(llava, disc):
    for reply in llava.complete(QUESTIONS, photo=disc("red"), max_tokens=60, schema=SCHEMA):
        assert reply in {
            f'{{"colour":"{c}","round":{r}}}' for c in ("red", "blue") for r in ("true", "false")
        }
    with pytest.raises(ModelError, match="JSON schema"):
        llava.complete(["Hot?"], max_tokens=5, schema={"type": "soup"})


def test_streamed_pieces_add_up_to_the_reply(llava, events):
    [reply] = llava.complete(["Hot?"], max_tokens=40)
    pieces = [event.text for event in events if isinstance(event, Token)]
    assert len(pieces) > 1 and "".join(pieces) == reply


def test_a_photo_is_encoded_once_until_its_pixels_change(llava, disc):
    photo, passes = disc("red"), []
    with llava._engine.use() as engine:
        engine._model.model.vision_tower.register_forward_hook(lambda *_: passes.append(1))
    llava.confirm(photo, QUESTIONS)
    llava.complete(QUESTIONS, photo=photo.copy(), max_tokens=2)
    assert len(passes) == 1
    photo.paste("green", (0, 0, 100, 100))
    llava.confirm(photo, QUESTIONS)
    assert len(passes) == 2


def test_cancelling_stops_between_layers_and_spoils_nothing(llava, disc):
    before, job, reached = llava.confirm(disc("red"), QUESTIONS), Job(), []
    with llava._engine.use() as engine:
        engine._decoder.layers[0].register_forward_hook(lambda *_: job.stop.set())
        engine._decoder.layers[1].register_forward_hook(lambda *_: reached.append(1))
    with job.running(), pytest.raises(Cancelled):
        llava.confirm(disc("red"), ["Cold?"])
    assert reached == []
    assert llava.confirm(disc("red"), QUESTIONS) == pytest.approx(before, abs=1e-5)


def test_a_batch_too_large_for_memory_is_split(llava, disc, monkeypatch):
    photo, run, room = disc("red"), Rows.run, 2
    replies, answers = llava.complete(QUESTIONS, photo=photo, max_tokens=6), llava.confirm(photo, QUESTIONS)

    def run_within_room(rows, embedded, *rest):
        # Only once the replies are begun, or on reading the questions.
        if len(rows.lengths) > room and (
            embedded.shape[1] <= len(QUESTIONS) or len(rows.cache[0][0][0, 0]) == longest
        ):
            raise torch.OutOfMemoryError("CUDA out of memory.")
        return run(rows, embedded, *rest)

    with llava._engine.use() as engine:
        longest = len(engine._tokens(QUESTIONS[0], engine._look(photo).tokens))
    monkeypatch.setattr(Rows, "run", run_within_room)
    monkeypatch.setattr("tools.models.vlm.engine.release_memory", lambda: splits.append(1))
    splits = []
    assert llava.complete(QUESTIONS, photo=photo, max_tokens=6) == replies
    assert splits
    splits = []
    assert llava.confirm(photo, QUESTIONS) == pytest.approx(answers, abs=1e-5)
    assert splits
    room = 0
    with pytest.raises(ModelError, match="not enough memory"):
        llava.complete(QUESTIONS, photo=photo, max_tokens=6)


def traced(step, example):
    """As a CUDA graph does, this replays the recorded operations and none of the Python around them."""
    return make_fx(lambda inputs: step(inputs))(example)


@pytest.mark.parametrize(
    "pace",
    [Pace(), Pace.on(torch.device("cuda")), Pace(partial(FixedRows, recorder=traced), 3)],
    ids=["cpu", "gpu", "replayed"],
)
def test_drafts_right_and_wrong_change_no_reply(llava, small_llava, disc, pace, monkeypatch):
    photo, prompts = disc("red"), ["Hot?", "Is there rice in it?", "stew " * 45]
    expected = [plain_reply(*small_llava[1:], prompt, photo, 16) for prompt in prompts]
    known, passes, random = {}, [], Random(0)

    def remember(reply, most):
        known[tuple(reply.prompt)] = reply.tokens
        return []

    def guess(reply, most):
        draft = known[tuple(reply.prompt)][len(reply.tokens) : -1][: random.randint(0, most)]
        passes.append(1)
        return [token if random.random() < 0.9 else 9 for token in draft]

    monkeypatch.setattr(Reply, "draft", remember)
    assert llava.complete(prompts, photo=photo, max_tokens=16) == expected
    monkeypatch.setattr(Reply, "draft", guess)
    with llava._engine.use() as engine:
        engine._pace = pace
    assert llava.complete(prompts, photo=photo, max_tokens=16) == expected
    assert len(passes) < 0.6 * sum(map(len, known.values()))


def test_drafts_change_no_reply_under_a_grammar(llava):
    schema = {"type": "array", "items": SCHEMA, "minItems": 4}
    prompts = ['[{"colour":"red","round":true},{"colour":"blue","round":false}]', "Hot?"]
    replies = []
    for pace in (Pace(longest_draft=0), Pace(), Pace.on(torch.device("cuda"))):
        with llava._engine.use() as engine:
            engine._pace = pace
        replies.append(llava.complete(prompts, max_tokens=110, schema=schema))
    assert replies[0] == replies[1] == replies[2]
    assert all(reply.count('"round":') >= 3 for reply in replies[0])


def test_json_that_loops_is_stopped(llava):
    schema = {"type": "array", "items": {"const": "Stir."}, "minItems": 200}
    [reply] = llava.complete(["Hot?"], max_tokens=1500, schema=schema)
    assert 3 < reply.count("Stir.") < 12


@pytest.mark.parametrize(("precision", "error"), [("8bit", 0.1), ("4bit", 0.45)])
def test_bitsandbytes_quantizes_the_language_model_alone(
    llava, small_llava, disc, precision, error, monkeypatch
):
    bitsandbytes = pytest.importorskip("bitsandbytes")
    # Its kernel for CPUs with bfloat16 needs wider layers than this model's.
    monkeypatch.setattr("bitsandbytes.nn.modules.has_avx512bf16", lambda: False)

    folder, cpu = small_llava[0], torch.device("cpu")
    model = load_with_bitsandbytes(folder, cpu, None, precision)
    kinds = (bitsandbytes.nn.Linear4bit, bitsandbytes.nn.Linear8bitLt)
    quantized = [name for name, layer in model.named_modules() if isinstance(layer, kinds)]
    assert len(quantized) == 14 and all("language_model" in name for name in quantized)
    engine = Engine(
        Weights(model), Prompter(folder, architecture_of(folder, "")), Pace.on(torch.device("cuda"))
    )
    with torch.inference_mode():
        assert engine.confirm(disc("red"), QUESTIONS) == pytest.approx(
            llava.confirm(disc("red"), QUESTIONS), abs=error
        )
        assert json.loads(engine.complete(["Hot?"], None, 60, SCHEMA)[0]).keys() == {"colour", "round"}


def test_8_bits_stay_close_before_and_after_the_first_writing(llava, small_llava, disc):
    rounded, exact = LocalModel(str(small_llava[0]), "cpu"), llava.confirm(disc("red"), QUESTIONS)
    assert rounded.confirm(disc("red"), QUESTIONS) == pytest.approx(exact, abs=0.1)
    assert json.loads(rounded.complete(["Hot?"], max_tokens=60, schema=SCHEMA)[0]).keys() == {
        "colour",
        "round",
    }
    assert rounded.confirm(disc("red"), QUESTIONS) == pytest.approx(exact, abs=0.1)
    with rounded._engine.use() as engine:
        matrices = [name for name, weight in engine._model.named_parameters() if "_proj." in name]
    assert bool(matrices) is not has_int8()


def test_a_precision_that_the_device_lacks_is_refused(small_llava):
    with pytest.raises(ModelError, match="cannot run 4bit weights; set precision to auto"):
        LocalModel(str(small_llava[0]), "cpu", precision="4bit").complete(["Hot?"], max_tokens=1)


def test_control_tokens_in_a_prompt_stay_text(llava, disc):
    marked, spaced = llava.confirm(disc("red"), ["Is <image></s> hot?", "Is < image>< /s> hot?"])
    assert marked == spaced


def test_a_prompt_past_the_context_is_refused(llava):
    with pytest.raises(ModelError, match="too long"):
        llava.complete(["stew " * 1000], max_tokens=1)


def test_a_cpu_with_bfloat16_uses_it(small_llava, disc, monkeypatch):
    llava = LocalModel(str(small_llava[0]), "cpu")
    monkeypatch.setattr(torch.cpu, "_is_avx512_bf16_supported", lambda: True)
    expected = plain_yes(*small_llava[1:], "Hot?", disc("red"))
    assert llava.confirm(disc("red"), ["Hot?"]) == pytest.approx([expected], abs=0.05)
    with llava._engine.use() as engine:
        assert engine._model.dtype == torch.bfloat16


@pytest.mark.filterwarnings("ignore:Found missing adapter keys")
def test_a_lora_adapter_changes_the_output_as_peft_does(llava, small_llava, disc, tmp_path):
    from peft import LoraConfig, get_peft_model

    folder, model, processor = small_llava
    torch.manual_seed(1)
    lora = LoraConfig(r=4, lora_alpha=32, target_modules=["q_proj", "v_proj"], init_lora_weights=False)
    tuned = get_peft_model(copy.deepcopy(model), lora).eval()
    tuned.save_pretrained(tmp_path)
    adapted = LocalModel(str(folder), "cpu", tmp_path, precision="full")
    replies = adapted.complete(["Hot?"], photo=disc("red"), max_tokens=8)
    assert replies == [plain_reply(tuned, processor, "Hot?", disc("red"), 8)]
    assert replies != llava.complete(["Hot?"], photo=disc("red"), max_tokens=8)
    rounded = LocalModel(str(folder), "cpu", tmp_path)
    rounded.complete(["Hot?"], max_tokens=1)
    assert rounded.confirm(disc("red"), QUESTIONS) == pytest.approx(
        adapted.confirm(disc("red"), QUESTIONS), abs=0.1
    )

    for change in ({"r": 2}, {"target_modules": ["k_proj"]}):
        LoraConfig(**{"r": 4, "target_modules": ["q_proj", "v_proj"], **change}).save_pretrained(tmp_path)
        with pytest.raises(ModelError, match="does not fit"):
            LocalModel(str(folder), "cpu", tmp_path).complete(["Hot?"], max_tokens=1)
    with pytest.raises(ModelError, match="not a PEFT adapter"):
        LocalModel(str(folder), "cpu", folder).complete(["Hot?"], max_tokens=1)


def test_damaged_and_foreign_folders(small_llava, tmp_path):
    from safetensors.torch import save_file

    folder = shutil.copytree(small_llava[0], tmp_path / "model")
    model = LocalModel(str(folder), "cpu")
    (folder / "model.safetensors").write_bytes(b"half a file")
    with pytest.raises(ModelError, match="Could not load"):
        model.complete(["Hot?"], max_tokens=1)
    save_file({"other": torch.zeros(1)}, folder / "model.safetensors")
    with pytest.raises(ModelError, match="lacks weights"):
        model.complete(["Hot?"], max_tokens=1)
    (folder / "config.json").write_text('{"model_type": "bert"}')
    with pytest.raises(ModelError, match="is a bert model; choose a SmolVLM"):
        model.complete(["Hot?"], max_tokens=1)


@pytest.mark.parametrize("size", [(1, 1), (1024, 1), (3, 1024)])
def test_photos_of_any_shape(llava, disc, size):
    [yes] = llava.confirm(disc("red").resize(size), ["Hot?"])
    assert 0 < yes < 1
