"""The Settings screen: language, this device, and keeping the data safe."""

import htpy as h

from proba.markup.buttons import button
from proba.markup.icons import icon
from proba.markup.inputs import Input, flag_input, select_input
from proba.table.preferences import PREFERENCES
from proba.ui.languages import LANGUAGES
from proba.ui.screens.parts import Screen, link, page
from proba.ui.screens.reminder import last_backup
from proba.ui.session import Session


def screen(session: Session) -> Screen:
    text = session.text
    languages = [
        ("", text("language.auto")),
        *((code, text(f"language.{code}")) for code in LANGUAGES),
    ]
    body = page(
        h.div(".card.stack")[
            select_input(_preference(session, "language"), languages),
            (
                flag_input(_preference(session, name), text(f"preference.{name}.hint"))
                for name in ("vibrate", "keep_awake")
                if name in session.device.can
            ),
        ],
        _backup(session),
        _spreadsheet(session),
        bool(session.store.damaged.names) and _damage(session),
        h.p(".section")[h.a(".tool.quiet", href="./licences.txt")[text("licences")]],
    )
    return Screen(text("screen.settings"), body)


def _preference(session: Session, name: str) -> Input:
    label, value = session.text(f"preference.{name}"), session.preference(name)
    return session.inputs.held.input(
        session.text, name, label, PREFERENCES[name], value, "prefer", preference=name
    )


def _section(title: str, hints: list[str], *tools: h.Node) -> h.Element:
    return h.section(".section.stack")[
        h.h2[title], (h.p(".hint")[hint] for hint in hints), h.div(".chips")[tools]
    ]


def _backup(session: Session) -> h.Element:
    text = session.text
    hints = [f"{text('backup.hint')} {last_backup(session)}"]
    if session.device.evicts:
        hints.append(f"{text('backup.seven_days')} {text('backup.home_screen')}")
    return _section(
        text("backup.title"),
        hints,
        button("transfer.export", "chip solid", id="export")[
            icon("download"), text("backup.export")
        ],
        "share_files" in session.device.can
        and button("transfer.export", data_share="1")[icon("share-2"), text("backup.share")],
        link("arrivals", "upload", text("characters.receive")),
    )


def _spreadsheet(session: Session) -> h.Element:
    """Where decimals take a comma, Excel expects semicolons between the cells."""
    text = session.text
    kinds = [("comma", ","), ("semicolon", ";")][:: -1 if session.device.decimal_comma else 1]
    return _section(
        text("csv.title"),
        [text("csv.hint")],
        (
            button("transfer.export_csv", id=f"csv-{name}", data_separator=separator)[
                icon("download"), text(f"csv.{name}")
            ]
            for name, separator in kinds
        ),
    )


def _damage(session: Session) -> h.Element:
    text = session.text
    return _section(
        text("damage.title"),
        [text("damage.hint")],
        button("transfer.export_damaged")[icon("download"), text("damage.download")],
        button("transfer.delete_damaged")[icon("trash-2"), text("delete_for_good")],
    )
