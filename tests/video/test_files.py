import io
import socket
from fractions import Fraction

import numpy as np
import pytest
from PIL import Image, ImageFilter

from tests.video.filming import RATE, film, music, silence, worktop
from tools.base.errors import BadInput
from tools.video import media, subtitles
from tools.video.lines import Line
from tools.video.media import frames, probe, sound
from tools.video.reel import Reel
from tools.video.sights import Eyes
from tools.video.subtitles import read_subtitles, subtitles_beside

RED, GREEN = (200, 40, 30), (40, 180, 60)


@pytest.fixture
def clip(tmp_path):
    shots = [(worktop(RED), 4), (worktop(GREEN).filter(ImageFilter.GaussianBlur(5)), 2), (worktop(GREEN), 2)]
    return film(tmp_path / "soup.mp4", shots, music(8), options={"movflags": "faststart"})


def test_cuts_are_found_and_blurry_frames_dropped(clip, tmp_path):
    with (tmp_path / "spool").open("w+b") as spool:
        reel = Reel(spool)
        reel.load(probe(clip))
        assert reel.cuts == [pytest.approx(4, abs=0.3)]
        assert reel.sharp(4.2, 5.9, 3) == []
        assert reel.picture(reel.sharp(4.2, 8, 1)[0]).size == (320, 180)
        captioned = reel.captioned(reel.frames[0], "Add the crème fraîche.")
        assert Image.open(io.BytesIO(captioned)).info["comment"].decode() == "Add the crème fraîche."


def test_a_frame_of_only_a_person_is_passed_over(clip, tmp_path):
    found = iter([{"person"}, {"person", "bowl"}])
    with (tmp_path / "spool").open("w+b") as spool:
        reel = Reel(spool)
        reel.load(probe(clip))
        eyes = Eyes(reel, None, lambda captions: np.zeros((1, 1)), lambda picture: next(found))
        seen = [(frame, np.zeros(1)) for frame in reel.sharp(0, 4, 3)]
        assert eyes.best_frame(seen)[0] is seen[1][0]


def test_a_phone_video_is_turned_upright(tmp_path):
    picture = worktop(RED, (1280, 720))
    picture.paste("blue", (0, 0, 200, 720))
    _, shown = next(frames(probe(film(tmp_path / "phone.mov", [(picture, 1)], rotation=-90)), 1))
    assert shown.size == (360, 640)
    assert np.argmax(shown.getpixel((180, 10))) == 2


@pytest.mark.parametrize("suffix", ["wav", "mp3", "m4a", "flac", "opus"])
def test_sound_files(tmp_path, suffix):
    found = probe(film(tmp_path / f"note.{suffix}", sound=music(2)))
    assert (found.has_sound, found.has_picture) == (True, False)
    assert sum(map(len, sound(found, RATE))) == pytest.approx(2 * RATE, rel=0.1)


@pytest.mark.parametrize("kept", [0, 0.01, 0.6])
def test_a_truncated_file_is_refused(clip, kept):
    data = clip.read_bytes()
    clip.write_bytes(data[: int(kept * len(data))])
    with pytest.raises(BadInput, match=r"soup\.mp4 is .*damaged"):
        probe(clip)


def test_a_hole_in_the_sound_is_noticed_and_keeps_later_times(tmp_path):
    path = film(tmp_path / "note.mkv", [(worktop(RED), 1)], music(20))
    assert probe(path).gap is None
    data = bytearray(path.read_bytes())
    data[len(data) // 3 : len(data) // 2] = bytes(len(data) // 2 - len(data) // 3)
    path.write_bytes(data)
    assert 3 < probe(path).gap < 10
    assert sum(map(len, sound(probe(path), RATE))) == pytest.approx(20 * RATE, abs=RATE)


def test_what_is_no_video(tmp_path):
    with pytest.raises(BadInput, match="no such file"):
        probe(tmp_path / "gone.mp4")
    with pytest.raises(BadInput, match="is not a file"):
        probe(tmp_path)
    worktop(RED).save(tmp_path / "photo.mp4", "JPEG")
    with pytest.raises(BadInput, match="format that I do not read"):
        probe(tmp_path / "photo.mp4")


@pytest.mark.parametrize("name", ["list.mp4", "list.m3u8"])
@pytest.mark.parametrize(
    "playlist",
    [
        "ffconcat version 1.0\nfile soup.mp4\n",
        "#EXTM3U\n#EXT-X-TARGETDURATION:8\n#EXTINF:8,\n{clip}\n#EXT-X-ENDLIST\n",
        "#EXTM3U\n#EXT-X-TARGETDURATION:8\n#EXTINF:8,\nhttp://127.0.0.1:{port}/a.ts\n#EXT-X-ENDLIST\n",
    ],
)
def test_a_playlist_opens_nothing(clip, name, playlist):
    with socket.create_server(("127.0.0.1", 0)) as server:
        clip.with_name(name).write_text(playlist.format(clip=clip, port=server.getsockname()[1]))
        with pytest.raises(BadInput, match="format that I do not read"):
            probe(clip.with_name(name))
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_limits(clip, tmp_path, monkeypatch):
    with pytest.raises(BadInput, match="at most 3 hours"):
        probe(film(tmp_path / "long.mkv", [(worktop(RED), 4 * 3600)], fps=Fraction(1, 600)))
    monkeypatch.setattr(media, "MAX_PIXELS", 10_000)
    with pytest.raises(BadInput, match="320×180"):
        probe(clip)
    monkeypatch.setattr(media, "MAX_BYTES", 1000)
    with pytest.raises(BadInput, match="is larger"):
        probe(clip)
    monkeypatch.setattr(subtitles, "MAX_BYTES", 1000)
    with pytest.raises(BadInput, match="is larger"):
        read_subtitles(clip)


SRT = """1
00:00:01,000 --> 00:00:03,500
- Add <i>two</i> eggs
and the crème fraîche.

2
00:00:04,000 --> 00:00:05,000
[Music] ♪ la la ♪

3
00:01:00,000 --> 00:01:02,000
{\\an8}CHEF: Salt &amp; pepper.
"""
ROLLING_VTT = """WEBVTT
Kind: captions

NOTE add peanuts

intro
00:01.000 --> 00:03.490 align:start position:0%
<v Ann>Add<00:00:01.500><c> two</c> eggs and the crème fraîche.

00:03.490 --> 00:03.500
Add two eggs and the crème fraîche.

00:03.500 --> 00:06.000
Add two eggs and the crème fraîche.
Stir.
"""


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-8", "\r")])
def test_srt(tmp_path, encoding, newline):
    (path := tmp_path / "a.srt").write_text(SRT, encoding, newline=newline)
    assert read_subtitles(path) == [
        Line(1, 3.5, "Add two eggs and the crème fraîche."),
        Line(60, 62, "Salt & pepper."),
    ]


def test_rolling_vtt(tmp_path):
    (path := tmp_path / "a.vtt").write_text(ROLLING_VTT, "utf-8")
    assert [line.text for line in read_subtitles(path)] == ["Add two eggs and the crème fraîche.", "Stir."]


def test_subtitles_in_another_encoding_are_refused(tmp_path):
    (path := tmp_path / "a.srt").write_text("1\n00:00:01,000 --> 00:00:02,000\nAdd ½ cup\n", "cp1252")
    with pytest.raises(BadInput, match="UTF-8"):
        read_subtitles(path)


def test_only_a_videos_own_english_subtitles_are_taken(tmp_path):
    video = film(tmp_path / "soup [1].wav", sound=silence(1))
    for name in ("soup [1].fr.srt", "soup [1] 2.srt", "stew.srt"):
        (tmp_path / name).touch()
    assert subtitles_beside(video) is None
    (tmp_path / "soup [1].en-GB.VTT").touch()
    assert subtitles_beside(video).name == "soup [1].en-GB.VTT"
