import gzip
import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from tests.formats.kit import PHOTO, SOUP, only
from tools.base.errors import BadInput, Cancelled
from tools.base.job import Job
from tools.cookbook.files import read_recipes
from tools.cookbook.formats import fetching
from tools.cookbook.formats.sources import read_only

HTML = {"Content-Type": "text/html"}


def page(**more):
    return f'<html><script type="application/ld+json">{json.dumps(SOUP | more, ensure_ascii=False)}</script>'


@contextmanager
def serving(host="127.0.0.1"):
    """`replies` maps a path to its status, headers and body. Any other path is never answered."""
    done = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked.append(self.path)
            if self.path not in server.replies:
                done.wait()
                return
            status, headers, body = server.replies[self.path]
            self.send_response(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            with suppress(OSError):
                self.wfile.write(body.encode() if isinstance(body, str) else body)

        def log_message(self, *_):
            pass

    try:
        server = ThreadingHTTPServer((host, 0), Handler)
    except OSError:
        pytest.skip(f"cannot listen on {host}")
    server.replies, server.asked, server.url = {}, [], f"http://{host}:{server.server_port}"
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    with server:
        yield server
        done.set()
        server.shutdown()


@pytest.fixture
def site():
    with serving() as server:
        yield server


def test_a_page_with_its_photo(site):
    body = gzip.compress(page(name="Crème", image="pix/a.jpg").encode("latin-1"))
    site.replies = {
        "/old": (301, {"Location": "/soups/leek"}, ""),
        "/soups/leek": (
            200,
            {"Content-Type": "text/html; charset=latin-1", "Content-Encoding": "gzip"},
            body,
        ),
        "/soups/pix/a.jpg": (200, {}, PHOTO),
    }
    (found,) = read_recipes(f"{site.url}/old".replace("://", "://me:secret@"))
    assert (found.recipe.title, found.photo) == ("Crème", PHOTO)
    assert found.recipe.notes == (f"Source: {site.url}/soups/leek",)


def test_a_file_on_the_web_named_as_a_path(site):
    site.replies = {"/Boiled%20egg.cook": (200, {"Content-Type": "text/plain"}, "Boil @egg{1}.")}
    assert read_only(Path(f"{site.url}/Boiled egg.cook")).recipe.title == "Boiled egg"


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ((404, {}, ""), "answered 404"),
        ((403, {}, ""), "Save the page from your browser"),
        ((302, {"Location": "/"}, ""), "more than 5 times"),
        ((302, {"Location": "file:///recipe.md"}, ""), "only http and https"),
        ((200, HTML | {"Content-Length": "999"}, "<html>"), "broke off"),
        ((200, HTML | {"Content-Encoding": "gzip"}, gzip.compress(bytes(21_000_000), 1)), "limit is 20 MB"),
        ((200, HTML, "<html>News"), "no recipe"),
    ],
    ids=range(7),
)
def test_a_bad_reply_is_named(site, reply, cause):
    site.replies = {"/": reply}
    with pytest.raises(BadInput, match=cause):
        list(read_recipes(site.url))


def test_a_silent_server_is_given_up_or_cancelled(site, monkeypatch):
    job = Job(lambda _: job.stop.set())
    with job.running(), pytest.raises(Cancelled):
        fetching.download(site.url)
    monkeypatch.setattr(fetching, "MAX_SECONDS", 0.05)
    with pytest.raises(BadInput, match="took more than"):
        fetching.download(site.url)


def test_a_page_cannot_lead_to_another_private_host_or_a_file(site, tmp_path):
    (secret := tmp_path / "secret.jpg").write_bytes(PHOTO)
    with serving("127.0.0.2") as other:
        other.replies = {"/a.jpg": (200, {}, PHOTO)}
        for image in (f"{other.url}/a.jpg", "/away", secret.as_uri()):
            site.replies = {
                "/": (200, HTML, page(image=image)),
                "/away": (302, {"Location": f"{other.url}/a.jpg"}, ""),
            }
            assert only(read_recipes(site.url)).photo is None
        with pytest.raises(BadInput, match="private address"):
            fetching.download(f"{site.url}/away")
        assert other.asked == []


def test_only_public_addresses_and_the_named_hosts_are_allowed():
    private = [
        "10.0.0.1",
        "192.168.1.1",
        "169.254.1.1",
        "100.64.0.1",
        "0.0.0.0",
        "224.0.0.1",
        "::1",
        "fd00::1",
    ]
    private += ["fe80::1%eth0", "fec0::1", "::ffff:127.0.0.1", "64:ff9b::a00:1", "2002:a00:1::", "::10.0.0.1"]
    public = ["93.184.216.34", "2606:2800:220:1::1"]
    assert fetching.allowed([*private, *public], named=[]) == public
    assert fetching.allowed(private, named=["192.168.1.1"]) == ["192.168.1.1"]
