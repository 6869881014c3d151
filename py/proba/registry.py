"""The only module that names the games. Each is imported when it is first used."""

from collections.abc import Mapping
from importlib import import_module
from typing import TYPE_CHECKING, Any, cast

from proba.core.check import Check
from proba.core.errors import InvalidCheck
from proba.core.fields import Choice
from proba.core.game import Game

if TYPE_CHECKING:
    from proba.markup.game_view import GameView

# The first one greets a new player.
PACKAGES = {
    "2d6": "proba.games.two_d6",
    "d20": "proba.games.d20",
}


def game(game_id: object) -> Game[Any]:
    """The rules of a game. Raises InvalidCheck for an unknown id."""
    known = Choice(PACKAGES).accept("game", game_id)
    return cast("Game[Any]", import_module(PACKAGES[str(known)]).GAME)


def view(game_id: str) -> "GameView[Any]":
    """The form and wording of a game."""
    return cast("GameView[Any]", import_module(f"{PACKAGES[game_id]}.view").VIEW)


def as_check(check: object) -> Check:
    """Return a typed check as it is, and build one from a mapping of `game` and fields."""
    if isinstance(check, Check):
        return check
    if not isinstance(check, Mapping):
        raise InvalidCheck("game", "required", "is missing: a check is a mapping or a Check")
    values = dict(check)
    check_class: type[Check] = game(values.pop("game", None)).check_class
    return check_class.from_values(values)
