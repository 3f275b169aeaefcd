"""Videos and voices for the tests and the benchmark."""

from fractions import Fraction
from functools import cache

import av
import numpy as np
from PIL import Image, ImageDraw

RATE = 16_000
VOICES = {
    "ljspeech": "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx",
    "john": "en/en_US/john/medium/en_US-john-medium.onnx",
}


@cache
def _voice(name):
    from huggingface_hub import hf_hub_download
    from piper import PiperVoice

    return PiperVoice.load(
        *(hf_hub_download("rhasspy/piper-voices", VOICES[name] + end) for end in ("", ".json"))
    )


def spoken(text, voice="ljspeech"):
    """Without Piper's random variation, so that every run hears the same."""
    from piper import SynthesisConfig
    from scipy.signal import resample_poly

    chunks = list(_voice(voice).synthesize(text, SynthesisConfig(noise_scale=0, noise_w_scale=0)))
    pause = np.zeros(chunks[0].sample_rate // 4, np.float32)
    samples = np.concatenate([part for chunk in chunks for part in (chunk.audio_float_array, pause)])
    return resample_poly(samples, RATE, chunks[0].sample_rate).astype(np.float32)


def silence(seconds):
    return np.zeros(round(seconds * RATE), np.float32)


def music(seconds):
    """Plucked chords over a drum."""
    random, at = np.random.default_rng(0), np.arange(RATE // 2) / RATE
    beats = []
    for _ in range(round(seconds * 2)):
        pitches = 220 * 2 ** ((random.choice([0, 3, 5, 7]) + np.array([0, 4, 7, 12])) / 12)
        chord = sum(np.sin(2 * np.pi * pitch * n * at) / n for pitch in pitches for n in (1, 2, 3))
        beats.append(0.06 * chord * np.exp(-4 * at) + 0.2 * random.normal(size=len(at)) * np.exp(-40 * at))
    return np.concatenate(beats).astype(np.float32)


def worktop(colour, size=(320, 180)):
    """A bowl of something chopped, on a board."""
    random, (width, height) = np.random.default_rng(sum(colour)), size
    picture = Image.new("RGB", size, tuple(255 - part // 2 for part in colour))
    draw, radius = ImageDraw.Draw(picture), min(size) * 0.45
    draw.circle((width / 2, height / 2), radius, fill=colour, outline="white", width=4)
    for x, y in random.uniform(-0.6, 0.6, (60, 2)) * radius + (width / 2, height / 2):
        draw.rectangle((x, y, x + 6, y + 4), fill=tuple(random.integers(0, 255, 3).tolist()))
    return picture


def film(path, shots=(), sound=None, *, fps=4, rotation=0, options=None, encoding=None):
    """`shots` are pictures, each with the seconds that it lasts."""
    with av.open(str(path), "w", options=options) as file:
        if shots:
            video = file.add_stream("libx264", fps, options={"preset": "ultrafast", **(encoding or {})})
            video.codec_context.width, video.codec_context.height = shots[0][0].size
            if rotation:
                video.set_display_rotation(rotation)
        if sound is not None:
            audio = file.add_stream(file.default_audio_codec if not shots else "aac", RATE, layout="mono")
            for start in range(0, len(sound), RATE):
                frame = av.AudioFrame.from_ndarray(sound[None, start : start + RATE], "flt", "mono")
                frame.sample_rate, frame.pts, frame.time_base = RATE, start, Fraction(1, RATE)
                file.mux(audio.encode(frame))
            file.mux(audio.encode())
        shown = ends = 0
        for picture, seconds in shots:
            frame, ends = av.VideoFrame.from_image(picture).reformat(format="yuv420p"), ends + seconds
            while shown < ends * fps:
                frame.pts, frame.time_base, shown = shown, 1 / Fraction(fps), shown + 1
                file.mux(video.encode(frame))
        if shots:
            file.mux(video.encode())
    return path


def subtitled(video, said, seconds=10):
    """An .srt file beside the video, with a cue every so many seconds."""
    cues = (
        f"{index + 1}\n{_stamp(index * seconds + 1)} --> {_stamp(index * seconds + 6)}\n{text}\n"
        for index, text in enumerate(said)
    )
    video.with_suffix(".srt").write_text("\n".join(cues), "utf-8")
    return video


def _stamp(seconds):
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02},000"
