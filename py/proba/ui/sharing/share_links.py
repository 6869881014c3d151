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
# Text that zlib may refer to, which makes a character's link a third shorter. It is a part of the
# format: links of packing 2 cannot be read without these very bytes.
_COMMON = (
    b"Magic Resistance Stealth Climbing Persuasion Notice Health Sword Dodge Gold Luck Strength"
    b'\\u00e1\\u00e9\\u00ed\\u00f3\\u00f6\\u0151\\u00fc\\u00e5\\u00f8\\u00e6","game":"d20","name":"'
    b'","values":{"defence":12,"most_grit":null},"points":{"grit":5,"rank":"none"}},"rank":"master"}},'
    b'"rank":"expert"}},"rank":"skilled"}},"conditions":["],"aliases":{"'
    b'{"version":4,"app":"proba","settings":{},"characters":[{"id":"","game":"2d6","name":"",'
    b'"values":{"most_luck":5},"points":{"luck":5,"},"defends_with":{"skill":""},"counters":[{"id":"'
    b'","values":{"most":null},"is_gear":true},","values":{"most":14}}],"damage_counter":"",'
    b'"protection":2,"attributes":[{"id":"int","name":"INT","values":{"level":4}},{"id":"ugy",'
    b'"name":"\\u00dcGY","values":{"level":5}},{"id":"emp","name":"EMP","values":{"level":3}},{"id":'
    b'"kez","name":"K\\u00c9Z","values":{"level":6}},{"id":"aura","name":"AURA","values":{"level":3}}'
    b'],"saved":[{"id":"","values":{"spell_level":2,"modifier":-2,"activity":"magic"},"picks":{"own":'
    b'{"skill":""}},"damage":"1d6","cost":1,"paid_from":""}],"notes":""}],"saved":{},"history":[{'
    b'"id":"","time":17,"game":"2d6","of":"","kind":"version"}]}"skills":[{"id":"'
    b'","values":{"attribute":"aura","level":3,"activity":"magic","needs_training":true}},{"id":"'
    b'"attribute":"emp","level":2,"activity":"persuasion","attribute":"kez","level":5,"activity":'
    b'"craft","attribute":"int","level":3,"activity":"knowledge","activity":"athletics","activity":'
    b'"combat","needs_training":false},"damage":"1d8+1"},{"id":"","name":"","values":{"attribute":'
    b'"ugy","level":4,"activity":"other","needs_training":false}},{"id":"'
)
_PACKING = "2"
_DICTIONARIES = {"1": b"", _PACKING: _COMMON}


def pack(campaign: Campaign) -> str:
    """A link's hash. It ends in a digit, since chat programs cut off trailing punctuation."""
    packer = zlib.compressobj(9, zdict=_COMMON)
    packed = packer.compress(write_backup(campaign).encode()) + packer.flush()
    data = b2a_base64(packed, newline=False).translate(_TO_LINK).rstrip(b"=").decode()
    return f"#/receive?data={data}&v={_PACKING}"


def unpack(query: str) -> Campaign:
    given = read_query(query)
    if not given.get("v") or "data" not in given:
        raise Refusal("link_cut")
    if given["v"] not in _DICTIONARIES:
        raise Refusal("link_unknown")
    data = given["data"].translate(_FROM_LINK)
    unpacker = zlib.decompressobj(zdict=_DICTIONARIES[given["v"]])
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
