"""Links that carry a character or the rule switches, as a packed backup."""

import zlib
from binascii import a2b_base64, b2a_base64

from proba.campaign.refusal import Refusal
from proba.campaign.state import Campaign
from proba.storage.backup import read_backup, write_backup
from proba.ui.shared.links import read_query

MOST_UNPACKED = 256 * 1024

_TO_LINK = bytes.maketrans(b"+/", b"-_")
_FROM_LINK = str.maketrans("-_", "+/")
_PACKING = "1"


def pack(campaign: Campaign) -> str:
    """A link's hash. It ends in a digit, since chat programs cut off trailing punctuation."""
    packed = zlib.compress(write_backup(campaign).encode(), level=9)
    data = b2a_base64(packed, newline=False).translate(_TO_LINK).rstrip(b"=").decode()
    return f"#/receive?data={data}&v={_PACKING}"


def unpack(query: str) -> Campaign:
    given = read_query(query)
    if not given.get("v") or "data" not in given:
        raise Refusal("link_cut")
    if given["v"] != _PACKING:
        raise Refusal("link_unknown")
    data = given["data"].translate(_FROM_LINK)
    unpacker = zlib.decompressobj()
    try:
        packed = a2b_base64(data + "=" * (-len(data) % 4), strict_mode=True)
        text = unpacker.decompress(packed, MOST_UNPACKED + 1)
    except (ValueError, zlib.error):
        raise Refusal("link_damaged") from None
    if len(text) > MOST_UNPACKED:
        raise Refusal("link_unpacks_large", limit=MOST_UNPACKED // 1024)
    if not unpacker.eof or unpacker.unused_data:
        raise Refusal("link_damaged")
    return read_backup(text)
