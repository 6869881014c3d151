"""What surrounds every screen: its heading, the alerts and the navigation."""

from importlib import import_module

from proba.campaign.sessions.breaks import is_put_off, recent_break
from proba.campaign.state import Campaign
from proba.markup import Translator, icon, region
from proba.markup import html as h
from proba.ui.context import Page, Route
from proba.ui.routes import SCREENS, TABS
from proba.ui.shared.jobs import progress
from proba.ui.shared.notices import Notices, alerts
from proba.ui.shared.parts import Screen, icon_link


def draw_screen(page: Page) -> Screen:
    module, _ = SCREENS[page.get(Route).screen]
    screen: Screen = import_module(f"proba.ui.{module}").screen(page)
    return screen._replace(body=h.render(screen.body))


def frame(page: Page, screen: Screen) -> str:
    text, name = page.text, page.get(Route).screen
    said_id, said = page.get(Notices).announcement
    content: list[h.Node] = [
        _header(text, screen.back, screen.heading, screen.switcher, h.render(screen.tools)),
        _live_bar(page),
        h.section("#alerts", aria_label=text("alerts"))[
            progress(page),
            _storage_alerts(page),
            alerts(page),
            _session_offer(page) or _move_offer(page),
        ],
        h.main(id=f"screen-{name}")[screen.body],
        _navigation(text, SCREENS[name][1], _runs_games(page.campaign)),
        # A new element each time, so that the same result twice is said twice.
        h.div("#announcer.unseen", aria_live="polite")[said and h.p(id=f"said-{said_id}")[said]],
    ]
    return str(h.render(content))


@region("header")
def _header(
    text: Translator, back: str | None, heading: str, switcher: h.Node, tools: h.Node
) -> h.Node:
    return h.header("#header")[
        back and icon_link(back, "arrow-left", text("back"), id="back"),
        h.div(".heading")[h.h1(dir="auto")[heading], switcher],
        tools,
    ]


def _live_bar(page: Page) -> h.Node:
    if not page.campaign.remote.mark:
        return None
    from proba.ui.live.bar import bar

    return bar(page)


def _storage_alerts(page: Page) -> h.Node:
    if not (page.trouble or page.damaged or page.is_low_on_space):
        return None
    from proba.ui.settings.alerts import storage_alerts

    return storage_alerts(page)


def _session_offer(page: Page) -> h.Node:
    if (
        page.get(Route).screen not in ("roll", "table")
        or is_put_off(page.phone.session_declined, page.now)
        or not recent_break(page.campaign.journal, page.now)
    ):
        return None
    from proba.ui.session.offer import session_offer

    return session_offer(page)


def _move_offer(page: Page) -> h.Node:
    can, campaign = page.event.device.can, page.campaign
    is_due = "move_out" in can if campaign.characters else "move_in" in can and campaign.is_blank
    if not is_due or page.phone.move_declined or page.get(Route).screen != "roll":
        return None
    from proba.ui.sharing.move_view import move_offer

    return move_offer(page)


def _runs_games(campaign: Campaign) -> bool:
    has_opponents = any(character.copies for character in campaign.characters)
    return bool(campaign.fights or campaign.remote.mark or campaign.encounters or has_opponents)


@region("navigation")
def _navigation(text: Translator, current: str | None, has_table: bool) -> h.Node:
    tabs = (
        h.a(id=f"tab-{name}", href=f"#/{name}", aria_current=name == current and "page")[
            icon(symbol), h.span[text(f"screen.{name}")]
        ]
        for name, symbol in TABS.items()
        if name != "table" or has_table or name == current
    )
    return h.nav("#navigation", aria_label=text("navigation"))[tabs]
