from benchmarks.generation import main
from benchmarks.speed import shape
from tools.base.text import printable


def test_every_side_writes_the_same_replies(monkeypatch):
    replies = []

    def keep(write, prompts, tokens, device):
        replies.append(write(prompts, photo=shape.Image.new("RGB", (50, 50), "red"), max_tokens=tokens))
        return 0, ""

    monkeypatch.setattr(shape, "_measure", keep)
    monkeypatch.setattr(shape.torch.cpu, "_is_avx512_bf16_supported", lambda: False)
    main(["shape", "--tiny", "--device", "cpu", "--precision", "full", "--candidates", "2", "--tokens", "12"])
    first, batch, sous = replies
    assert first == batch and list(map(printable, first)) == sous and all(sous)
