"""The Table screen: the GM's fight, with or without a live table, or a player's view of one."""

from proba.ui.context import Page
from proba.ui.fight import screen as fight
from proba.ui.live.join_view import host_card
from proba.ui.shared.parts import Screen


def screen(page: Page) -> Screen:
    if not page.campaign.remote.mark:
        return fight.screen(page, below=host_card(page))
    from proba.ui.live.views import seated_screen

    return seated_screen(page)
