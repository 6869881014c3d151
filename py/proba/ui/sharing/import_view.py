"""The Import screen: where a file or text is given, and the preview of it."""

import htpy as h

from proba import registry
from proba.core.character import Character
from proba.markup import Translator, button, dotted, icon, number
from proba.markup.inputs import radio
from proba.storage.backup import LARGEST
from proba.storage.phone import APP, PREFERENCES
from proba.table import Table, merging
from proba.table.journal import count_rows
from proba.ui.context import Page
from proba.ui.shared.parts import Screen, column, link
from proba.ui.shared.words import state_words
from proba.ui.sharing import imports
from proba.ui.sharing.state import PendingImport


def screen(page: Page) -> Screen:
    text, incoming = page.text, page.get(PendingImport).table
    sources = [page.table.last_import and _last_import(text), _sources(text)]
    body = column(_preview(page, incoming) if incoming else sources)
    return Screen(text("screen.arrivals"), body, back="characters")


def _sources(text: Translator) -> h.Element:
    return h.div(".stack")[
        h.p(".hint")[text("import.hint")],
        # No `accept`: the iOS picker greys out whatever it does not recognise.
        h.label(".chip")[
            h.input("#file", type="file", data_limit=LARGEST, **imports.open_file().on_edit),
            icon("upload"),
            text("import.file"),
        ],
        h.div[
            h.label(".caption", for_="pasted")[text("import.paste")],
            # Its text can be megabytes, so it stays in the page until the button is pressed.
            h.textarea("#pasted.box", rows=4, spellcheck="false", autocapitalize="off"),
        ],
        button(imports.open_pasted(), "primary", id="open-pasted", data_from="pasted")[
            text("import.open")
        ],
    ]


def _last_import(text: Translator) -> h.Node:
    return h.div("#imported.card.offer-bar", role="status")[
        h.p[text("import.done")],
        link("characters", "users", text("screen.characters"), "tool"),
        button(imports.undo_import(), "tool")[icon("undo-2"), text("undo")],
        button(imports.keep_import(), "tool quiet")[text("import.keep")],
    ]


def _preview(page: Page, incoming: Table) -> h.Element:
    text, new = page.text, merging.compare(page.phone.to_file(), incoming)
    additions = [
        *(_summary(text, character) for character in new.characters),
        *([text("import.saved", count=len(new.saved))] if new.saved else []),
        *([text("import.entries", count=count_rows(new.entries))] if new.entries else []),
    ]
    return h.div("#preview.stack")[
        bool(additions)
        and h.div(".card")[
            h.h2[text("import.adds")], h.ul(".facts")[(h.li[line] for line in additions)]
        ],
        (_conflict(page, theirs) for theirs in new.conflicts),
        bool(new.settings)
        and h.div(".card.stack")[
            h.h2[text("import.settings")],
            h.ul(".facts")[(h.li[_setting(text, change)] for change in new.settings)],
            new.settings_conflict
            and _question(
                page, merging.SETTINGS, text("import.settings"), (merging.MINE, merging.THEIRS)
            ),
        ],
        button(imports.confirm_import(), "primary", id="take-in")[text("import.confirm")]
        if any(new)
        else h.p(".card", role="status")[text("import.nothing")],
        button(imports.cancel_import())[icon("x"), text("cancel")],
    ]


def _summary(text: Translator, character: Character) -> str:
    def traits(kind: str) -> str:
        return ", ".join(
            f"{trait.name} {trait.values.get('level', '')}".strip()
            for trait in character.traits(kind)
        )

    points = state_words(text, character)
    game = text.within(character.game)("name")
    defence = character.defends_with and character.label(character.defends_with)
    defends = defence and f"{defence} ({text('sheet.defends')})"
    return dotted(character.name, game, *points, traits("attributes"), traits("skills"), defends)


def _conflict(page: Page, theirs: Character) -> h.Element:
    text, mine = page.text, page.table.character(theirs.id)
    title = text("import.conflict", name=mine.name)
    return h.div(".card.stack")[
        h.h2[title],
        h.ul(".facts")[
            h.li[text("import.here", sheet=_summary(text, mine))],
            h.li[text("import.arriving", sheet=_summary(text, theirs))],
        ],
        _question(page, theirs.id, title, (merging.BOTH, merging.MINE, merging.THEIRS)),
    ]


def _question(page: Page, about: str, title: str, answers: tuple[str, ...]) -> h.Element:
    """The first answer holds until another is given."""
    chosen = page.get(PendingImport).answers.get(about, answers[0])
    name, text = f"answer-{about}", page.text
    box = {"name": name, **imports.answer(about).on_edit}
    options = (
        radio("chip", text(f"import.answer.{one}"), one, chosen, "", id=f"{name}-{one}", **box)
        for one in answers
    )
    return h.div(".chips", role="radiogroup", aria_label=title)[options]


def _setting(text: Translator, change: merging.SettingChange) -> str:
    game, name, mine, theirs = change
    if game == APP:
        label, default = text(f"preference.{name}"), PREFERENCES[name].default
    else:
        label = text.within(game)(f"field.{name}")
        default = registry.game(game).check_class.slot(name).default

    def shown(value: object) -> str:
        if isinstance(value, bool):
            return text("on" if value else "off")
        return ", ".join(map(number, value)) if isinstance(value, tuple) else str(value or "–")

    before = default if mine is None else mine
    if before == theirs:
        return text("import.setting_same", setting=label, value=shown(theirs))
    return text("import.setting", setting=label, mine=shown(before), theirs=shown(theirs))
