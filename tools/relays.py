"""The live table's relays. They are fixed at build time, since the page's policy names them."""

import os
import re

DEFAULT = "wss://test.mosquitto.org:8081/mqtt"
# No more than a policy can name: so no user, password or query.
_ADDRESS = re.compile(r"(wss?://[a-z0-9.-]+(?::\d{1,5})?)(/[\w./~-]*)?", re.ASCII | re.IGNORECASE)


def chosen() -> list[str]:
    """From PROBA_RELAYS. If that is empty, there are none."""
    given = os.environ.get("PROBA_RELAYS", DEFAULT)
    relays = list(dict.fromkeys(filter(None, re.split(r"[,;\s]+", given))))
    for address in relays:
        origin(address)
    return relays


def origin(address: str) -> str:
    if not (found := _ADDRESS.fullmatch(address)):
        raise SystemExit(f"PROBA_RELAYS has {address!r}, which is not like wss://HOST:PORT/PATH")
    return found[1].lower()
