"""What is open on the screens of the live table."""

from typing import Literal, NamedTuple

from proba.live.invitation import Invitation
from proba.markup import Call

PanelName = Literal["", "invite", "call", "fight", "give"]
ROWS_A_PAGE = 20
NOTE = "note"  # the kind of prompt that ui/live/notes.py makes


class Invited(NamedTuple):
    invitation: Invitation | None = None


class Taken(NamedTuple):
    """The damage that this tab took last. The bar tells of it, with Undo, until more happens."""

    entry: str = ""


class Opened(NamedTuple):
    """The requests that went on the form by themselves. One that is closed there stays closed."""

    requests: frozenset[str] = frozenset()


class Offering(NamedTuple):
    since: int = 0  # when the GM's scene or rules last changed, by this phone's clock


class LiveState(NamedTuple):
    panel: PanelName = ""
    unfolded: str = ""  # the phone whose row is
    rows: int = ROWS_A_PAGE  # of the log
    left_out: frozenset[str] = frozenset()  # of the call that is being made
    is_ending: bool = False  # the GM is being asked whether to end the table


class Prompt(NamedTuple):
    kind: str
    title: str
    detail: str
    call: Call | None
    label: str
    decline: Call | None
    amount: tuple[str, int] | None = None  # damage's: the id of its input, and its value
