"""The address of a server that the user names."""

import re
from urllib.parse import SplitResult, urlsplit

from tools.base.errors import BadInput


def server_address(url: str, advice: str) -> SplitResult:
    """Messages show the address, so one with a password or a query, which may hold a key, is refused."""
    try:
        parts = urlsplit(url.strip())
        is_address = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        raise BadInput(advice) from None
    if not is_address or "@" in parts.netloc or parts.query or not re.fullmatch(r"[!-~]+", parts.geturl()):
        raise BadInput(advice)
    return parts._replace(path=parts.path.rstrip("/"), fragment="")
