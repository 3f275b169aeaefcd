"""Downloading what the user named, within limits, and its photo."""

import ipaddress
import socket
import threading
import time
from collections.abc import Collection
from concurrent.futures import Future, wait
from email.message import Message
from pathlib import PurePosixPath
from urllib.parse import unquote, urljoin

import certifi
import urllib3
from urllib3.exceptions import ConnectTimeoutError, HTTPError, SSLError
from urllib3.util import Url, parse_url

from tools.base.errors import BadInput
from tools.base.job import Progress, check_cancelled, report
from tools.cookbook.formats.documents import MB, Document, InMemory

MAX_DOWNLOAD = 20 * MB
MAX_SECONDS = 30
MAX_REDIRECTS = 5

_HEADERS = {"User-Agent": "Mozilla/5.0 (compatible; Sous recipe importer)", "Accept-Encoding": "gzip"}
_NAT64 = ipaddress.ip_network("64:ff9b::/96")
_CONNECT_SECONDS = 8


def is_public(address: str) -> bool:
    found = ipaddress.ip_address(address)
    if isinstance(found, ipaddress.IPv6Address):
        translated = ipaddress.IPv4Address(found.packed[-4:]) if found in _NAT64 else None
        found = found.ipv4_mapped or found.sixtofour or translated or found
    is_site_local = isinstance(found, ipaddress.IPv6Address) and found.is_site_local
    return found.is_global and not (found.is_multicast or found.is_reserved or is_site_local)


def allowed(addresses: Collection[str], named: Collection[str]) -> list[str]:
    """A page may lead to any public address, and to those of the host that the user named."""
    return [address for address in addresses if address in named or is_public(address)]


class Download(InMemory):
    def __init__(self, url: Url, data: bytes, content_type: str, named: Collection[str]) -> None:
        header = Message()
        header["Content-Type"] = content_type
        name = PurePosixPath(unquote(url.path or "")).name
        self.url = url._replace(auth=None, fragment=None).url
        super().__init__("page.html" if "html" in header.get_content_type() else name, self.url, data)
        self.charset, self._named = header.get_content_charset(), named

    def linked(self, link: str) -> Document:
        if link.startswith("data:"):
            return super().linked(link)
        return _within_time(link, self.url, self._named)


def download(url: str) -> Download:
    report(Progress(f"Fetching {_parsed(url, '').host}"))
    return _within_time(url, "", None)


def _within_time(link: str, base: str, named: Collection[str] | None) -> Download:
    """On a thread, as neither a name lookup nor a trickle of headers obeys a socket's timeout."""
    url = _parsed(link, base)
    result: Future[Download] = Future()
    given_up = threading.Event()

    def work() -> None:
        try:
            result.set_result(_follow(url, named, given_up))
        except Exception as error:  # noqa: BLE001 - raised again by `result`
            result.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    deadline = time.monotonic() + MAX_SECONDS
    try:
        while not wait([result], 0.1).done:
            check_cancelled()
            if time.monotonic() > deadline:
                raise BadInput(f"{url.host} took more than {MAX_SECONDS} seconds.")
    finally:
        given_up.set()
    return result.result()


def _parsed(link: str, base: str) -> Url:
    try:
        url = parse_url(urljoin(base, link))
    except ValueError as error:
        raise BadInput(f"{link[:200]} is not a valid web address.") from error
    if url.scheme not in ("http", "https") or not url.host:
        raise BadInput(f"Sous fetches only http and https addresses, not {link[:200]}.")
    return url


def _follow(url: Url, named: Collection[str] | None, given_up: threading.Event) -> Download:
    for _ in range(MAX_REDIRECTS + 1):
        try:
            addresses = _addresses(url)
            named = named or addresses
            with _get(url, allowed(addresses, named)) as response:
                if not (moved := response.get_redirect_location()):
                    data = _body(url, response, given_up)
                    return Download(url, data, response.headers.get("Content-Type", ""), named)
        except SSLError as error:
            raise BadInput(f"Could not make a secure connection to {url.host}.") from error
        except (HTTPError, OSError) as error:
            raise BadInput(f"The connection to {url.host} failed or broke off.") from error
        url = _parsed(moved, url.url)
    raise BadInput(f"{url.host} redirects more than {MAX_REDIRECTS} times.")


def _addresses(url: Url) -> list[str]:
    try:
        found = socket.getaddrinfo(str(url.host).strip("[]"), None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError) as error:
        raise BadInput(f"Cannot find {url.host}: check the address and your connection.") from error
    return list(dict.fromkeys(str(each[4][0]) for each in found))


def _get(url: Url, addresses: list[str]) -> urllib3.BaseHTTPResponse:
    """It connects to the very address that was checked, so a second lookup cannot give another."""
    if not addresses:
        raise BadInput(f"It leads to {url.host}, a private address that you did not name.")
    pool: urllib3.HTTPConnectionPool
    if url.scheme == "https":
        host = str(url.host).strip("[]")
        pool = urllib3.HTTPSConnectionPool(
            addresses[0], url.port, server_hostname=host, assert_hostname=host, ca_certs=certifi.where()
        )
    else:
        pool = urllib3.HTTPConnectionPool(addresses[0], url.port)
    try:
        return pool.request(
            "GET",
            url.request_uri,
            headers=_HEADERS | {"Host": str(url.host) + f":{url.port}" * bool(url.port)},
            timeout=urllib3.Timeout(connect=_CONNECT_SECONDS, read=MAX_SECONDS + 1),
            retries=False,
            redirect=False,
            preload_content=False,
        )
    except ConnectTimeoutError:  # A refused connection is one too.
        if not addresses[1:]:
            raise
        return _get(url, addresses[1:])


def _body(url: Url, response: urllib3.BaseHTTPResponse, given_up: threading.Event) -> bytes:
    if response.status != 200:
        refused = response.status in (401, 402, 403, 429, 503)
        advice = " Save the page from your browser, and import that file." * refused
        raise BadInput(f"{url.host} answered {response.status} {(response.reason or '')[:40]}.{advice}")
    body = bytearray()
    while not given_up.is_set() and (piece := response.read1(MB, decode_content=True)):
        body += piece
        if len(body) > MAX_DOWNLOAD:
            raise BadInput(f"What {url.host} sent is too large: the limit is {MAX_DOWNLOAD // MB} MB.")
    return bytes(body)
