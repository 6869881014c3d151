"""The GM's own table: the box to paste it in, its preview, and the table once it is saved."""

from proba import registry
from proba.core.errors import InvalidCheck
from proba.core.formula import read_formula
from proba.core.roll_table import USUAL_SIDES, RollTable
from proba.markup import Translator, button, dotted, icon
from proba.markup import html as h
from proba.markup.inputs import message
from proba.ui.context import Page, Route
from proba.ui.dice import own_table_actions as actions
from proba.ui.dice.state import TableDraft, TableEditor
from proba.ui.play.state import RollState
from proba.ui.play.tray import localised, own_text, table_or_error
from proba.ui.shared.parts import Screen, column

_LONGEST_QUOTE = 80


def screen(page: Page) -> Screen:
    """A fumble's link names the game. The tray's does not, and so Back leads to the tray."""
    text, subject = page.text, page.get(Route).subject
    game = subject if subject in registry.PACKAGES else page.get(RollState).game
    saved, draft = own_text(page.campaign, game), page.get(TableEditor).drafts.get(game)
    roll_table = table_or_error(draft.typed if draft else saved)
    if isinstance(roll_table, RollTable) and (draft is None or draft.is_previewed):
        content = _shown(text, game, roll_table, is_saved=draft is None)
    else:
        draft = draft or TableDraft(saved, failed=saved or None)
        content = _editor(text, game, draft, has_saved=bool(saved))
    body = column(h.div(".stack")[content])
    back = "dice" if not subject else "table" if game in page.campaign.fights else "roll"
    return Screen(text("screen.own_table"), body, back=back)


def _editor(text: Translator, game: str, draft: TableDraft, *, has_saved: bool) -> h.Node:
    error = None if draft.failed is None else table_or_error(draft.failed)
    box = h.textarea(
        "#table-text.box",
        **actions.type_table(game).on_edit,
        rows=8,
        placeholder=text("own_table.example"),
        spellcheck="false",
        autocapitalize="off",
        aria_invalid=bool(error) and "true",
        aria_describedby=bool(error) and "table-text-problem",
    )
    preview = button(
        actions.preview_table(game), "primary", id="preview-table", data_from="table-text"
    )
    return [
        h.p[text("own_table.hint")],
        h.div[
            h.label(".caption", for_="table-text")[
                text("own_table.label", game=text.within(game)("name"))
            ],
            # HTML drops a first line break, which would change the lines' numbers.
            box["\n" * draft.typed.startswith("\n"), draft.typed],
            isinstance(error, InvalidCheck) and _fault(text, error, draft.failed or ""),
        ],
        preview[text("own_table.preview")],
        has_saved
        and h.div(".chips")[
            button(actions.cancel_table(game), id="cancel-table")[text("cancel")],
            _remove(text, game),
        ],
    ]


def _fault(text: Translator, error: InvalidCheck, typed: str) -> h.Element:
    """With the lines that it names, since a text box does not number them."""
    lines = typed.splitlines()
    named = [int(error.details[key]) for key in ("first", "line") if key in error.details]
    return h.div("#table-fault")[
        message("table-text", text.problem(error, text("screen.own_table"))),
        [
            h.p(".quoted")[h.b[at], " ", h.span(dir="auto")[lines[at - 1][:_LONGEST_QUOTE]]]
            for at in named
        ],
    ]


def _shown(text: Translator, game: str, roll_table: RollTable, *, is_saved: bool) -> h.Node:
    dice = localised(text, roll_table.formula)
    edit = button(actions.edit_table(game), id="edit-table")[
        icon("pencil"), text("own_table.change")
    ]
    save = button(actions.save_table(game), "chip solid", id="save-table")
    return [
        h.div(".chips")[
            not is_saved and save[icon("check"), text("own_table.save")],
            edit,
            is_saved and _remove(text, game),
        ],
        h.section("#table-rows.card.stack")[
            h.div[
                h.h2(dir="auto")[roll_table.title or text("own_table.untitled")],
                h.p(".hint")[
                    dotted(
                        None if is_saved else text("own_table.unsaved"),
                        text("own_table.game", game=text.within(game)("name")),
                    )
                ],
            ],
            h.p(".changes")[text("own_table.dice", dice=dice), " ", _doubt(text, roll_table)],
            h.table[
                (
                    h.tr[h.th(scope="row")[row.span], h.td(dir="auto")[row.text]]
                    for row in roll_table.rows
                )
            ],
        ],
    ]


def _doubt(text: Translator, roll_table: RollTable) -> str:
    """Where the dice may not be those that the GM meant."""
    formula = read_formula(roll_table.formula)
    least, most = formula.reach
    if roll_table.rows[0].high < least or roll_table.rows[-1].low > most:
        return text("own_table.out_of_reach", low=least, high=most)
    is_plain = formula.dice in [(6, 6), *((sides,) for sides in USUAL_SIDES)]
    return "" if is_plain else text("own_table.other_dice")


def _remove(text: Translator, game: str) -> h.Element:
    remove = button(actions.remove_table(game), id="remove-table")
    return remove[icon("trash-2"), text("own_table.remove")]
