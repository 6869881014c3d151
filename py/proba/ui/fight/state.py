"""What is open on the fight screen."""

from typing import Literal, NamedTuple

PanelName = Literal["", "torch", "join", "order", "more", "end"]


class FightScreen(NamedTuple):
    panel: PanelName = ""
    row: str | None = None  # the combatant whose row is unfolded
    placed: tuple[str, ...] = ()  # those who have been given a place since Order was opened
    recalled: str = ""  # an earlier roll that is on the card again, until the next one
    # What ending the fight does besides.
    restores: bool = True
    puts_out: bool = False
