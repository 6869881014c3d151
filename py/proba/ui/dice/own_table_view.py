"""One of the GM's tables: the box to paste it in, its preview, and the table once it is saved."""

from proba import registry
from proba.campaign.state import OWN_TABLE, is_table
from proba.core.character import NAME
from proba.core.errors import InvalidCheck
from proba.core.formula import read_formula
from proba.core.roll_table import USUAL_SIDES, RollTable
from proba.markup import Translator, button, dotted, icon
from proba.markup import html as h
from proba.markup.inputs import Input, message, text_input
from proba.ui.context import Page, Route
from proba.ui.dice import own_table_actions as actions
from proba.ui.dice.state import TableDraft, TableEditor
from proba.ui.play.state import RollState
from proba.ui.play.tray import localised, own_text, table_or_error
from proba.ui.shared.parts import Screen, column

_LONGEST_QUOTE = 80


def screen(page: Page) -> Screen:
    """A fumble's link names the game, and the tray's names a table, or none for the fumbles."""
    text, subject = page.text, page.get(Route).subject
    game = subject if subject in registry.PACKAGES else page.get(RollState).game
    key = subject if is_table(subject) else OWN_TABLE.name
    saved, draft = own_text(page.campaign, game, key), page.get(TableEditor).drafts.get((game, key))
    roll_table = table_or_error(draft.typed if draft else saved)
    if isinstance(roll_table, RollTable) and (draft is None or draft.is_previewed):
        content = _shown(text, game, key, roll_table, draft)
    else:
        draft = draft or TableDraft(saved, failed=saved or None)
        content = _editor(text, game, key, draft, has_saved=bool(saved))
    body = column(h.div(".stack")[content])
    back = "dice" if subject != game else "table" if game in page.campaign.fights else "roll"
    title = text("fight.fumble_table" if key == OWN_TABLE.name else "screen.own_table")
    return Screen(title, body, back=back)


def _editor(text: Translator, game: str, key: str, draft: TableDraft, *, has_saved: bool) -> h.Node:
    error = None if draft.failed is None else table_or_error(draft.failed)
    box = h.textarea(
        "#table-text.box",
        **actions.type_table(game, key).on_edit,
        rows=8,
        placeholder=text("own_table.example"),
        spellcheck="false",
        autocapitalize="off",
        aria_invalid=bool(error) and "true",
        aria_describedby=bool(error) and "table-text-problem",
    )
    preview = button(
        actions.preview_table(game, key), "primary", id="preview-table", data_from="table-text"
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
            button(actions.cancel_table(game, key), id="cancel-table")[text("cancel")],
            _remove(text, game, key),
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


def _shown(
    text: Translator, game: str, key: str, roll_table: RollTable, draft: TableDraft | None
) -> h.Node:
    dice, is_saved = localised(text, roll_table.formula), draft is None
    edit = button(actions.edit_table(game, key), id="edit-table")[
        icon("pencil"), text("own_table.change")
    ]
    save = button(actions.save_table(game, key), "chip solid", id="save-table")
    return [
        draft is not None
        and not roll_table.title
        and text_input(
            Input(
                text,
                "table-name",
                text("sheet.name"),
                NAME,
                draft.name,
                actions.name_table(game, key),
            ),
            enter="save-table",
        ),
        h.div(".chips")[
            not is_saved and save[icon("check"), text("own_table.save")],
            edit,
            is_saved and _remove(text, game, key),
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
            bool(roll_table.left_out)
            and h.p(".hint")[
                text("own_table.left_out", lines=", ".join(map(str, roll_table.left_out)))
            ],
            bool(roll_table.joined)
            and h.p(".warning")[
                text("own_table.joined", lines=", ".join(map(str, roll_table.joined)))
            ],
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


def _remove(text: Translator, game: str, key: str) -> h.Element:
    remove = button(actions.remove_table(game, key), id="remove-table")
    return remove[icon("trash-2"), text("own_table.remove")]
