"""A sheet's counters, its points and its few other numbers."""

from proba import registry
from proba.campaign.journal.ledger import damage_pool, pools_of
from proba.core.character import COPIES, PROTECTION, Character, Trait
from proba.core.sheet import COUNTER
from proba.markup import aria_bool, button, icon, icon_button
from proba.markup import html as h
from proba.markup.inputs import number_input
from proba.ui.characters import sheet_actions as actions
from proba.ui.characters.controls import TraitEditor, on_off, sheet_input
from proba.ui.context import Page
from proba.ui.shared.inputs import Inputs
from proba.ui.shared.pools import pool_rows, rows_of_pool


def counter_list(page: Page, character: Character) -> h.Element:
    text = page.text
    return h.section("#counters.section.stack")[
        h.h2[text("sheet.counters")],
        (_counter(page, character, counter) for counter in character.counters),
        h.div(".chips")[
            not damage_pool(character)
            and button(actions.add_counter(character.id, True), id="add-health")[
                icon("heart"), text("sheet.add_health")
            ],
            button(actions.add_counter(character.id, False), id="add-counters")[
                icon("plus"), text("sheet.add_counter")
            ],
        ],
    ]


def _counter(page: Page, character: Character, counter: Trait) -> h.Element:
    text, editor = page.text, TraitEditor(page, character, "counters", counter)
    takes_damage = character.damage_counter == counter.id
    pencil = icon_button(
        editor.toggle,
        "pencil",
        text("sheet.edit", name=counter.name),
        id=f"open-counters-{counter.id}",
        aria_expanded=aria_bool(editor.is_open),
        data_closes=editor.is_open,
    )
    pool = pools_of(character)[counter.id]
    return h.div(".card.stack.counter-card", id=f"counter-{counter.id}")[
        takes_damage and h.p(".takes-damage")[icon("heart"), text("sheet.takes_damage")],
        rows_of_pool(text, page.get(Inputs), character, pool, tool=pencil),
        editor.is_open
        and editor.frame(
            map(editor.control, COUNTER.values()),
            on_off(
                text,
                editor.id_of("takes_damage"),
                text("sheet.takes_damage"),
                takes_damage,
                actions.set_takes_damage(character.id, counter.id),
            ),
            stand_in=text("sheet.new_counter"),
        ),
    ]


def numbers(page: Page, character: Character) -> h.Element:
    text, sheet = page.text, registry.game(character.game).sheet
    has_points = any(map(sheet.has_points, (character, *character.individuals)))
    maximums = [slot for name, slot in sheet.sheet_slots().items() if name not in sheet.numbers]
    shown = [
        *(maximums if has_points else ()),
        *sheet.numbers.values(),
        PROTECTION,
        *([COPIES] if character.copies else ()),
    ]
    values = {**character.values, "copies": character.copies, "protection": character.protection}
    return h.div("#numbers.card.stack.section")[
        bool(character.copies and sheet.points)
        and on_off(
            text,
            "sheet-has_points",
            text.within(character.game)("sheet.has_points"),
            has_points,
            actions.give_points(character.id),
        ),
        pool_rows(text, page.get(Inputs), character, only=sheet.points),
        (
            number_input(sheet_input(page, character, slot, values[slot.name]), inline=True)
            for slot in shown
        ),
    ]
