"""The GM's scene and rule switches, where they differ from this phone's."""

from collections.abc import Container, Iterator, Mapping
from functools import partial
from typing import Any, Literal, NamedTuple
from zlib import crc32

from proba import registry
from proba.campaign.journal.entries import Entry
from proba.campaign.journal.fields import set_scene
from proba.core.fields import Choice, Flag
from proba.form import edits
from proba.form.draft import Draft
from proba.live.connection import RoomState
from proba.live.snapshot import Hosting
from proba.markup import Translator, number
from proba.ui.context import Context, Page
from proba.ui.live.state import NOTE, Offering
from proba.ui.play.state import RollState

Kind = Literal["scene", "rules"]

_MOMENT_MS = 5000


class Offered(NamedTuple):
    kind: Kind
    game: str
    values: Mapping[str, Any]  # those that differ
    mark: str  # the same for as long as the GM changes nothing of that kind
    is_passed: bool


def offers_of(page: Page) -> Iterator[Offered]:
    """For the game on screen."""
    room, state = page.get(RoomState), page.get(RollState)
    game, hosting = state.game, room.hosting
    own = {
        **registry.game(game).form.defaults,
        **page.campaign.settings.get(game, {}),
        **page.campaign.scenes.get(game, {}),
    }
    for kind, by_game in _kinds(hosting).items() if room.standing == "seated" else ():
        theirs = by_game.get(game, {})
        if values := {key: value for key, value in theirs.items() if value != own[key]}:
            mark = mark_of(kind, game, theirs)
            yield Offered(kind, game, values, mark, mark in room.seat.passed)


def take_scene(ctx: Context, game: str, values: Mapping[str, Any]) -> list[Entry]:
    own = {**registry.game(game).form.defaults, **ctx.campaign.scenes.get(game, {})}
    if not (values := {key: value for key, value in values.items() if value != own[key]}):
        return []
    state = ctx.get(RollState)
    draft = state.drafts.get(game, Draft())
    check, defence = (
        setup if setup.source else edits.without(setup, values)
        for setup in (draft.check, draft.defence)
    )
    ctx.put(state.with_draft(game, draft._replace(check=check, defence=defence)))
    commands = (partial(set_scene, game=game, key=key, value=values[key]) for key in values)
    return [entry for command in commands for entry in ctx.edit(command)]


def give_way_to_roll(page: Page) -> bool:
    """An offer may stand all evening, so each later roll has the bar for a moment."""
    times = (max(peer.seen.values(), default=0) for peer in page.get(RoomState).peers.values())
    latest = max(times, default=0)
    return latest > page.get(Offering).since and 0 <= page.now - latest < _MOMENT_MS


def still_passed(room: RoomState, notes: Container[str]) -> tuple[str, ...]:
    """Once the GM has changed something, its earlier value can be offered again."""
    kinds = _kinds(room.hosting).items()
    marks = {mark_of(kind, *item) for kind, by_game in kinds for item in by_game.items()}
    return tuple(
        mark
        for mark in room.seat.passed
        if (mark in notes if mark.startswith(NOTE) else mark in marks or not marks)
    )


def _kinds(hosting: Hosting) -> dict[Kind, Mapping[str, Mapping[str, Any]]]:
    return {"scene": hosting.scene, "rules": hosting.rules}


def mark_of(kind: Kind, game: str, values: Mapping[str, Any]) -> str:
    return f"{kind}-{game}-{crc32(ascii(sorted(values.items())).encode()):x}"


def values_words(text: Translator, game: str, values: Mapping[str, Any]) -> str:
    own, fields = text.within(game), registry.game(game).form.fields

    def words(key: str, value: Any) -> str:
        field = fields[key].slot.field
        if isinstance(field, Flag):
            return text("on" if value else "off")
        return own(f"{key}.{value}") if isinstance(field, Choice) else " ".join(map(number, value))

    return " · ".join(
        f"{own(f'field.{key}')}: {words(key, value)}" for key, value in values.items()
    )
