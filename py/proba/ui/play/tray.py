"""What the tray will roll. The screen and the actions both ask here, so they cannot differ."""

from functools import lru_cache
from typing import NamedTuple

from proba.campaign.journal.entries import FORMULA
from proba.campaign.state import Campaign, is_table
from proba.core.errors import InvalidCheck
from proba.core.formula import Formula, read_formula
from proba.core.roll_table import RollTable
from proba.markup import Translator
from proba.paste.roll_table import read_table
from proba.ui.context import Page
from proba.ui.play.state import RollState, Tray


class ResolvedTray(NamedTuple):
    game: str
    typed: str
    formula: Formula | None
    error: InvalidCheck | None = None
    roll_table: RollTable | None = None  # the one that it rolls on

    @property
    def dice(self) -> tuple[int, ...]:
        return self.formula.dice if self.formula else ()


def read_tray(page: Page) -> ResolvedTray:
    tray, game = page.get(Tray), page.get(RollState).game
    roll_table = (
        own_tables(page.campaign, game).get(tray.table[1]) if tray.table[0] == game else None
    )
    typed = localised(page.text, roll_table.formula) if roll_table else tray.typed or ""
    try:
        FORMULA.field.accept(FORMULA.name, typed)
    except InvalidCheck as error:
        return ResolvedTray(game, typed, None, error)
    if not (formula := read_formula(typed)).terms:
        return ResolvedTray(game, typed, None, InvalidCheck("formula", "no_dice", "has no dice"))
    return ResolvedTray(game, typed, formula, None, roll_table)


def written(text: Translator, formula: Formula) -> str:
    """With the reader's letter for a die, and a true minus sign."""
    return formula.written(text("die.letter")).replace("-", "−")


def localised(text: Translator, formula: str) -> str:
    return written(text, read_formula(formula))


def own_text(campaign: Campaign, game: str, key: str) -> str:
    return str(campaign.settings.get(game, {}).get(key) or "")


def own_tables(campaign: Campaign, game: str) -> dict[str, RollTable | None]:
    """By key. None for one that cannot be read, as from a backup that was edited."""
    texts = campaign.settings.get(game, {})
    found = {key: table_or_error(text) for key, text in texts.items() if is_table(key)}
    return {key: table if isinstance(table, RollTable) else None for key, table in found.items()}


@lru_cache(maxsize=128)
def table_or_error(text: str) -> RollTable | InvalidCheck:
    try:
        return read_table(text)
    except InvalidCheck as error:
        return error
