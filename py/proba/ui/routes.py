"""The screens. Each is at `#/NAME`."""

from proba.markup import IconName

TABS: dict[str, IconName] = {
    "roll": "dices",
    "table": "swords",  # only for someone who runs a game, or is at a live table
    "history": "scroll-text",
    "characters": "users",
    "rules": "book-open",
}

# The module whose `screen(page)` draws it, imported on first use, and the tab that it is under.
SCREENS: dict[str, tuple[str, str | None]] = {
    "roll": ("roll.screen", "roll"),
    "odds": ("roll.odds_chart", "roll"),
    "dice": ("dice.views", "roll"),
    "own_table": ("dice.own_table_view", "roll"),
    "table": ("live.screen", "table"),
    "scene": ("fight.encounter_view", "table"),
    "join": ("live.join_view", "table"),
    "history": ("history.views", "history"),
    "statistics": ("history.statistics_view", "history"),
    "characters": ("characters.views", "characters"),
    "sheet": ("characters.sheet_view", "characters"),
    "paste": ("characters.paste_view", "characters"),
    "opponent": ("characters.opponent_view", "characters"),
    "rest": ("session.rest_view", "characters"),
    "session": ("session.views", "characters"),
    "rules": ("rules.views", "rules"),
    "settings": ("settings.views", None),
    "campaigns": ("campaigns.views", None),
    "move": ("sharing.move_view", None),
    "bin": ("bin.views", None),
    "arrivals": ("sharing.import_view", None),
    "share": ("sharing.views", None),
}
