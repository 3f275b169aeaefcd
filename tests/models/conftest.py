"""Drawn photos, servers on loopback, and both LLaVA architectures built small."""

import json
import socket
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from PIL import Image, ImageDraw

from tools.base.job import Job

SPECIAL_TOKENS = ["<s>", "</s>", "<pad>", "<image>", "<video>"]
TEMPLATE = (
    "{% for message in messages %}USER: {% for part in message['content'] %}"
    "{{ '<image>\n' if part['type'] == 'image' else part['text'] }}{% endfor %}{% endfor %} ASSISTANT:"
)


@pytest.fixture(scope="session")
def disc():
    def draw(colour):
        photo = Image.new("RGB", (320, 240), "white")
        ImageDraw.Draw(photo).ellipse((70, 30, 250, 210), fill=colour)
        return photo

    return draw


@pytest.fixture
def events():
    """What is reported during the test."""
    reported = []
    with Job(reported.append).running():
        yield reported


@pytest.fixture(scope="session")
def free_port():
    def find():
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            return probe.getsockname()[1]

    return find


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        size = int(self.headers.get("Content-Length", 0))
        self.body = json.loads(self.rfile.read(size)) if size else None
        self.server.requests.append(self)
        with suppress(ConnectionError):
            self.server.respond(self)

    do_HEAD = do_POST = do_GET

    def reply(self, content, status=200, headers=()):
        data = content if isinstance(content, bytes) else json.dumps(content).encode()
        self.send_response(status)
        usual = {"Content-Type": "application/json", "Content-Length": str(len(data))}
        for name, value in {**usual, **dict(headers)}.items():
            self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(data)

    def log_message(self, *_):
        pass


@pytest.fixture
def mock_server():
    """Set `respond` to a function of the request. One that waits on `closing` hangs."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.requests = []
    server.closing = threading.Event()
    server.url = f"http://127.0.0.1:{server.server_port}"
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield server
    server.closing.set()
    server.shutdown()
    server.server_close()


def small_tokenizer():
    from tokenizers import Tokenizer, decoders, models, pre_tokenizers, processors, trainers
    from transformers import PreTrainedTokenizerFast

    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.decoder = decoders.ByteLevel()
    trainer = trainers.BpeTrainer(
        special_tokens=SPECIAL_TOKENS,
        initial_alphabet=pre_tokenizers.ByteLevel.alphabet(),
        show_progress=False,
    )
    tokenizer.train_from_iterator(["Yes Yes", "No No", "yes yes", "no no", "Is there rice in it?"], trainer)
    tokenizer.post_processor = processors.TemplateProcessing("<s> $A", special_tokens=[("<s>", 0)])
    return PreTrainedTokenizerFast(
        tokenizer_object=tokenizer, bos_token="<s>", eos_token="</s>", pad_token="<pad>"
    )


@pytest.fixture(scope="session", params=["llava", "llava_onevision"])
def small_llava(request, tmp_path_factory):
    """The folder, and the model and processor that were saved in it."""
    import torch
    import transformers as hf

    from tools.models.vlm.prompting import without_video

    tokenizer = small_tokenizer()
    layers = {"hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 2, "num_attention_heads": 4}
    vision = {**layers, "image_size": 28, "patch_size": 14}
    text = {
        **layers,
        "num_key_value_heads": 2,
        "vocab_size": len(tokenizer) + 7,  # Real checkpoints pad theirs too.
        "max_position_embeddings": 2048,
        "initializer_range": 0.3,
        "bos_token_id": 0,
        "eos_token_id": 1,
        "pad_token_id": 2,
    }
    square = {"height": 28, "width": 28}
    if request.param == "llava":
        config = hf.LlavaConfig(
            vision_config=hf.CLIPVisionConfig(**vision),
            text_config=hf.LlamaConfig(**text),
            image_token_index=3,
        )
        processor = hf.LlavaProcessor(
            hf.CLIPImageProcessorPil(size={"shortest_edge": 28}, crop_size=square),
            tokenizer,
            patch_size=14,
            vision_feature_select_strategy="default",
            num_additional_image_tokens=1,
            chat_template=TEMPLATE,
        )
    else:
        grids = [[28, 28], [28, 56], [56, 56]]
        config = hf.LlavaOnevisionConfig(
            vision_config=hf.SiglipVisionConfig(**vision, vision_use_head=False),
            text_config=hf.Qwen2Config(**text),
            image_token_index=3,
            video_token_index=4,
            image_grid_pinpoints=grids,
        )
        processor = without_video(hf.LlavaOnevisionProcessor)(
            hf.LlavaOnevisionImageProcessorPil(size=square, image_grid_pinpoints=grids),
            tokenizer,
            num_image_tokens=4,
            vision_feature_select_strategy="full",
            chat_template=TEMPLATE,
        )
    torch.manual_seed(0)
    model = hf.AutoModelForImageTextToText.from_config(config).half()  # As the real ones are stored.
    folder = tmp_path_factory.mktemp(request.param)
    model.save_pretrained(folder)
    processor.save_pretrained(folder)
    if request.param == "llava_onevision":
        video = {"video_processor_type": "LlavaOnevisionVideoProcessor"}
        (folder / "video_preprocessor_config.json").write_text(json.dumps(video))
    return folder, hf.AutoModelForImageTextToText.from_pretrained(folder, dtype=torch.float32), processor
