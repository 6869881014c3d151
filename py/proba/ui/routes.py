"""The screens. Each is `#/NAME`, and is drawn by `screen` in its module (see `frame`)."""

from proba.markup.icons import IconName

TABS: dict[str, IconName] = {
    "roll": "dices",
    "history": "scroll-text",
    "characters": "users",
    "rules": "book-open",
}

# With the tab that each belongs to.
SCREENS: dict[str, str | None] = {
    **{tab: tab for tab in TABS},
    "odds": "roll",
    "statistics": "history",
    "sheet": "characters",
    "opponent": "characters",
    "settings": None,
    "arrivals": None,
    "share": None,
}
