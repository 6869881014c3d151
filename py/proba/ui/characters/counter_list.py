"""A sheet's counters and gear, its points and its few other numbers."""

from proba import registry
from proba.campaign.journal.ledger import damage_pool, pools_of
from proba.core.character import COPIES, PROTECTION, Character, Trait
from proba.core.sheet import COUNTER
from proba.markup import Translator, aria_bool, button, icon
from proba.markup import html as h
from proba.markup.inputs import number_input
from proba.ui.characters import sheet_actions as actions
from proba.ui.characters.controls import TraitEditor, on_off, sheet_input
from proba.ui.context import Page
from proba.ui.shared.inputs import Inputs
from proba.ui.shared.pools import pool_input, pool_rows, rows_of_pool


def counter_list(page: Page, character: Character, *, of_gear: bool = False) -> h.Node:
    counters = [counter for counter in character.counters if counter.is_gear == of_gear]
    label = page.text("sheet.gear" if of_gear else "sheet.counters")
    return (
        bool(counters)
        and h.ul(".sheet-list", id="gear" if of_gear else "counters", aria_label=label)[
            (_counter(page, character, counter) for counter in counters)
        ]
    )


def adders(text: Translator, character: Character) -> h.Element:
    return h.div(".chips")[
        not damage_pool(character)
        and button(actions.add_counter(character.id, True), id="add-health")[
            icon("heart"), text("sheet.add_health")
        ],
        button(actions.add_counter(character.id, False), id="add-counters")[
            icon("plus"), text("sheet.add_counter")
        ],
        button(actions.add_gear(character.id), id="add-gear")[icon("plus"), text("sheet.add_gear")],
        button(actions.add_spell(character.id), id="add-spell")[
            icon("plus"), text("sheet.add_spell")
        ],
    ]


def _counter(page: Page, character: Character, counter: Trait) -> h.Element:
    """A line with its stepper. Its name opens it, with longer steps and each copy's amount."""
    text, inputs, editor = (
        page.text,
        page.get(Inputs),
        TraitEditor(page, character, "counters", counter),
    )
    takes_damage, pool = character.damage_counter == counter.id, pools_of(character)[counter.id]
    most = "" if pool.most is None else text("sheet.of_most", most=pool.most)
    name = button(
        editor.toggle,
        "counter-name",
        id=f"open-counters-{counter.id}",
        aria_label=text("sheet.edit", name=f"{counter.name} {most}".strip()),
        aria_expanded=aria_bool(editor.is_open),
        data_closes=editor.is_open,
    )[
        takes_damage and icon("heart"),
        h.strong(dir="auto")[counter.name],
        most and [" ", h.small[most]],
    ]
    if editor.is_open or character.copies > 1:
        head: h.Node = [name, rows_of_pool(text, inputs, character, pool)]
    else:
        given = pool_input(text, inputs, character, pool, counter.name)
        head = h.div(".counter-line")[name, number_input(given, inline=True, by_steps=True)]
    return h.li(".skill", id=f"counter-{counter.id}")[
        head,
        editor.is_open
        and editor.frame(
            map(editor.control, COUNTER.values()),
            not counter.is_gear
            and on_off(
                text,
                editor.id_of("takes_damage"),
                text("sheet.takes_damage"),
                takes_damage,
                actions.set_takes_damage(character.id, counter.id),
            ),
            not takes_damage
            and on_off(
                text,
                editor.id_of("is_gear"),
                text("sheet.is_gear"),
                counter.is_gear,
                actions.set_gear(character.id, counter.id),
            ),
            stand_in=text("sheet.new_gear" if counter.is_gear else "sheet.new_counter"),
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
