"""The link that lets a phone join a table: `#/join?host=ID&key=SECRET`."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from proba.campaign.refusal import Refusal

KEY_BYTES = 16
PHONE_ID = re.compile(r"[0-9a-f]{12}")
KEY = re.compile(rf"[0-9a-f]{{{2 * KEY_BYTES}}}")


class Invitation(NamedTuple):
    host: str  # the id of the GM's phone
    key: str

    @property
    def address(self) -> str:
        return f"#/join?host={self.host}&key={self.key}"

    @classmethod
    def read(cls, fields: Mapping[str, str]) -> "Invitation":
        given = {name.lower(): text.strip().lower() for name, text in fields.items()}
        host, key = given.get("host", ""), given.get("key", "")
        if len(key) < 2 * KEY_BYTES:
            raise Refusal("link_cut")
        if not (PHONE_ID.fullmatch(host) and KEY.fullmatch(key)):
            raise Refusal("link_damaged")
        return cls(host, key)
