"""The link that lets a phone join a table: `#/join?host=ID&key=SECRET`."""

import os
import re
from collections.abc import Mapping
from typing import NamedTuple

from proba.campaign.refusal import Refusal

_DIGITS = 32
PHONE_ID = KEY = re.compile(rf"[0-9a-f]{{{_DIGITS}}}")


class Invitation(NamedTuple):
    host: str  # the id of the GM's phone
    key: str
    epoch: int = 0  # how many times the secret has been changed

    @property
    def address(self) -> str:
        epoch = f"n={self.epoch}&" if self.epoch else ""
        return f"#/join?{epoch}host={self.host}&key={self.key}"

    def is_same_table(self, other: "Invitation") -> bool:
        """Another key for the same epoch means that one of the two was mistyped."""
        return self.host == other.host and (self.epoch != other.epoch or self.key == other.key)

    @classmethod
    def read(cls, fields: Mapping[str, str]) -> "Invitation":
        given = {name.lower(): text.strip().lower() for name, text in fields.items()}
        host, key, epoch = given.get("host", ""), given.get("key", ""), given.get("n", "0")
        if len(key) < _DIGITS:
            raise Refusal("link_cut")
        if KEY.fullmatch(key) and 0 < len(host) < _DIGITS:
            raise Refusal("old_invitation")
        if not (
            PHONE_ID.fullmatch(host) and KEY.fullmatch(key) and re.fullmatch("[0-9]{1,6}", epoch)
        ):
            raise Refusal("link_damaged")
        return cls(host, key, int(epoch))


def new_secret() -> str:
    return os.urandom(_DIGITS // 2).hex()
