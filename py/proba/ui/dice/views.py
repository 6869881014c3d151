"""The dice tray: the latest roll and the formulas used before, above the keys and Roll."""

from collections import Counter
from itertools import islice, starmap

from proba.campaign.journal.entries import DiceRoll
from proba.campaign.journal.lookup import find_thread
from proba.campaign.rolls.tray import latest
from proba.campaign.state import OWN_TABLE, TABLE_PREFIX
from proba.core.errors import InvalidCheck
from proba.core.roll_table import USUAL_SIDES, RollTable
from proba.markup import Translator, aria_bool, button, cached, icon, icon_button, signed
from proba.markup import html as h
from proba.markup.dice import shape
from proba.markup.inputs import message
from proba.ui.context import Page
from proba.ui.dice import actions
from proba.ui.dice.result import result_card
from proba.ui.play.actions import dice
from proba.ui.play.pending import given_faces, pending_roll
from proba.ui.play.state import Tray
from proba.ui.play.tray import ResolvedTray, localised, own_tables, read_tray, written
from proba.ui.play.views.keys import ask_for_face
from proba.ui.play.views.pad import take_back
from proba.ui.shared.inputs import Inputs
from proba.ui.shared.notices import Notices
from proba.ui.shared.parts import Screen, icon_link, link, real_dice_button

_MOST_RECALLED = 6
_ROLLS_SEARCHED = 30
# More typing may mend these, so they wait until the formula is used.
_UNFINISHED = ("empty", "formula_end", "formula_sides", "no_dice")


def screen(page: Page) -> Screen:
    text, resolved, journal = page.text, read_tray(page), page.campaign.journal
    rolls = list(islice(latest(journal), _ROLLS_SEARCHED))
    thread = find_thread(journal, rolls[0].id) if rolls else None
    body: list[h.Node] = [
        h.div("#tray.scroller.stack", tabindex=0)[
            result_card(text, thread, page.get(Notices).just_rolled),
            _recent(text, rolls, resolved),
            _tables(page, resolved),
        ],
        _dock(page, resolved),
    ]
    return Screen(text("screen.dice"), body, back=page.get(Tray).came_from)


def _recent(text: Translator, rolls: list[DiceRoll], resolved: ResolvedTray) -> h.Node:
    """In order of size, so that rolling one again moves none of them."""
    used = dict.fromkeys(localised(text, roll.formula) for roll in rolls if not roll.words)
    formulas = sorted(islice(used, _MOST_RECALLED), key=lambda formula: (len(formula), formula))
    chosen = resolved.formula and not resolved.roll_table and written(text, resolved.formula)
    chips = [
        button(actions.recall(formula), "chip pick", aria_pressed=aria_bool(formula == chosen))[
            h.span[formula]
        ]
        for formula in formulas
    ]
    group = h.div("#recent.chips", role="group", aria_label=text("tray.recent"))
    return bool(chips) and group[chips]


def _tables(page: Page, resolved: ResolvedTray) -> h.Node:
    text, game = page.text, resolved.game
    tables = own_tables(page.campaign, game)

    def row(key: str, table: RollTable | None) -> h.Element:
        is_chosen = page.get(Tray).table == (game, key)
        choose = button(
            actions.choose_table(game, key),
            "chip pick",
            data_table=key,
            aria_pressed=aria_bool(is_chosen),
            disabled=not table,
        )
        unnamed = text("screen.own_table" if key == OWN_TABLE.name else "own_table.untitled")
        return h.div(".own-table")[
            choose[
                icon("table-2"),
                h.span(dir="auto")[(table and table.title) or unnamed],
                " ",
                table and h.small[localised(text, table.formula)],
            ],
            icon_link(f"own_table/{key}", "pencil", text("own_table.edit")),
        ]

    return [
        starmap(row, tables.items()),
        h.div(".chips")[
            link(f"own_table/{TABLE_PREFIX}", "plus", text("own_table.add"), "tool quiet"),
            OWN_TABLE.name not in tables
            and link("own_table", "table-2", text("fight.fumble_table"), "tool quiet"),
        ],
    ]


def _dock(page: Page, resolved: ResolvedTray) -> h.Element:
    text, tray, has_pad = page.text, page.get(Tray), page.phone.preferences.real_dice
    error = resolved.error
    if error and error.problem in _UNFINISHED and not tray.is_finished:
        error = None
    counts = Counter(() if tray.is_finished else resolved.dice)
    roll_table = resolved.roll_table and (resolved.roll_table.title or text("screen.own_table"))
    return h.div("#dock")[
        has_pad and _pad(page),
        error is not None and message("formula", _error_words(text, error)),
        _formula(text, resolved.typed, is_invalid=bool(error)),
        h.div("#tray-keys")[(_die_key(text, sides, counts[sides]) for sides in USUAL_SIDES)],
        h.div("#triggers")[
            real_dice_button(text, dice.toggle_pad(), is_on=has_pad),
            has_pad and bool(faces := tray.pad.faces_for(resolved.dice)) and take_back(text, faces),
            button(dice.roll(), "primary", id="roll")[
                text("roll"),
                roll_table and [" ", h.small(dir="auto")[roll_table]],
                page.campaign.remote.is_secret and [" ", h.small[text("live.in_secret")]],
            ],
        ],
    ]


def _error_words(text: Translator, error: InvalidCheck) -> str:
    is_empty = error.problem == "empty"
    return text("tray.empty") if is_empty else text.problem(error, text("tray.formula"))


def _formula(text: Translator, typed: str, *, is_invalid: bool) -> h.Element:
    less, more = (
        button(actions.add_number(by), None, id=name)[signed(by)]
        for by, name in ((-1, "one-less"), (+1, "one-more"))
    )
    box = h.input(
        "#formula",
        **actions.type_formula().on_edit,
        class_={"long": len(typed) > 11},
        name="formula",
        value=typed,
        placeholder=text("tray.example"),
        autocomplete="off",
        autocapitalize="off",
        autocorrect="off",
        spellcheck="false",
        enterkeyhint="go",
        data_enter="roll",
        aria_label=text("tray.formula"),
        aria_invalid=is_invalid and "true",
        aria_describedby=is_invalid and "formula-problem",
    )
    return h.div("#formula-row")[
        h.div(class_=["stepper", {"invalid": is_invalid}])[less, box, more],
        icon_button(actions.clear(), "x", text("tray.clear"), id="clear-formula"),
    ]


@cached
def _die_key(text: Translator, sides: int, count: int) -> h.Element:
    return button(actions.add_die(sides), "die-key", id=f"die-{sides}")[
        h.span(".die")[shape(sides, sides)],
        h.span[text("die.name", sides=sides)],
        bool(count) and [" ", h.b[f"×{count}"]],
    ]


def _pad(page: Page) -> h.Element:
    text, pending = page.text, pending_roll(page)
    frame = h.section("#pad", aria_label=text("pad.toggle"))
    if not (pending and pending.dice):
        return frame[h.div(".pad-head")[h.p[text("tray.no_dice")]]]
    return frame[ask_for_face(text, page.get(Inputs), pending, given_faces(page, pending))]
