"""One character's sheet. Each value is saved as soon as the player leaves it."""

from typing import cast

import htpy as h

from proba import registry
from proba.core.character import COPIES, NAME, Character, Pick, Trait
from proba.core.fields import Choice, Flag, Slot, Whole
from proba.core.sheet import SKILLS_ATTRIBUTE
from proba.markup import Translator, aria_bool, button, dotted, icon, icon_button
from proba.markup.inputs import Input, flag_input, number_input, select_input, text_input
from proba.table.sheets import TraitKind
from proba.ui.characters import actions
from proba.ui.context import Page, Route
from proba.ui.shared.folding import Unfolded, unfold
from proba.ui.shared.inputs import Inputs
from proba.ui.shared.parts import Screen, column, empty_state, link
from proba.ui.shared.pools import pool_rows
from proba.ui.sharing.actions import export_character, share_character


def screen(page: Page) -> Screen:
    text, character = page.text, page.table.find(page.get(Route).subject)
    if character is None:
        way_back = link("characters", "users", text("screen.characters"))
        body = column(empty_state(text, icon("users"), "sheet.gone", way_back))
        return Screen(text("screen.sheet"), body, back="characters")
    sheet = registry.game(character.game).sheet
    numbers = [*([COPIES] if character.copies else []), *sheet.sheet_slots().values()]
    values = {**character.values, "copies": character.copies}
    body = column(
        text_input(
            _input(page, character, NAME, character.name), stand_in=text("characters.unnamed")
        ),
        h.div(".card.stack.section")[
            pool_rows(text, page.get(Inputs), character),
            (
                number_input(_input(page, character, slot, values[slot.name]), inline=True)
                for slot in numbers
            ),
        ],
        (_traits(page, character, kind) for kind, slots in sheet.traits.items() if slots),
        h.div(".chips.section")[_tools(text, character.id)],
    )
    play = button(actions.play(character.id), "tool")[icon("dices"), text("roll")]
    return Screen(character.name, body, play, "characters")


def slot_label(text: Translator, game: str, slot: Slot) -> str:
    return (text if slot in (NAME, COPIES) else text.within(game))(f"sheet.{slot.name}")


def control(given: Input, game: str) -> h.Element:
    """The input that suits a slot."""
    _, field, default = given.slot
    if isinstance(field, Whole):
        return number_input(given, inline=True)
    if isinstance(field, Flag):
        return flag_input(given)
    if isinstance(field, Choice):
        words, options = given.text.within(game), field.written_options(default)
        return select_input(
            given, [(value, words(f"{given.slot.name}.{value or 'unset'}")) for value in options]
        )
    return text_input(given)


def _input(page: Page, character: Character, slot: Slot, value: object, *trait: str) -> Input:
    """`trait` is the kind and id of the attribute or skill that the slot is of, if any."""
    input_id = "-".join(("sheet", *trait, slot.name))
    label = slot_label(page.text, character.game, slot)
    call = (
        actions.edit_trait(character.id, trait[0], trait[1], slot.name)
        if trait
        else actions.edit(character.id, slot.name)
    )
    return page.get(Inputs).input(page.text, input_id, label, slot, value, call)


def _traits(page: Page, character: Character, kind: str) -> h.Element:
    rows = (_trait(page, character, kind, trait) for trait in character.traits(kind))
    add = button(actions.add_trait(character.id, kind), id=f"add-{kind}")
    return h.section(".section.stack")[
        h.h2[page.text(f"sheet.{kind}")],
        h.ul(".entries")[rows],
        add[icon("plus"), page.text(f"sheet.add_{kind}")],
    ]


def _trait(page: Page, character: Character, kind: str, trait: Trait) -> h.Element:
    """A row with a stepper for its level. Its other values unfold."""
    text, slots = page.text, registry.game(character.game).sheet.traits[kind]
    key = f"trait-{character.id}-{trait.id}"
    is_open = key in page.get(Unfolded).ids

    def given(slot: Slot) -> Input:
        value = trait.name if slot is NAME else trait.values[slot.name]
        return _input(page, character, slot, value, kind, trait.id)

    main, *others = (slot for slot in slots.values() if slot is not SKILLS_ATTRIBUTE)
    label = text("sheet.value_of", trait=trait.name, value=given(main).label)
    attributes = {one.id: one.name for one in character.attributes}
    attribute = attributes.get(trait.values.get("attribute", ""))
    if kind == "skills" and attribute is None:
        attribute = text("sheet.lacks_attribute")
    defends = kind == "skills" and (character.defends_with or Pick()).skill == trait.id
    return h.li(".trait", id=key)[
        h.div(".trait-head")[
            button(unfold(key), "", aria_expanded=aria_bool(is_open))[
                icon("chevron-down"),
                h.span[
                    h.strong(dir="auto")[trait.name],
                    " ",
                    h.small[dotted(attribute, text("sheet.defends") if defends else None)],
                ],
            ],
            control(given(main)._replace(label=label), character.game),
        ],
        is_open
        and h.div(".stack")[
            h.div(".with-button")[
                text_input(given(NAME), stand_in=text(f"sheet.new_{kind}")),
                icon_button(
                    actions.remove_trait(character.id, cast("TraitKind", kind), trait.id),
                    "trash-2",
                    text("chip.remove", label=trait.name),
                ),
            ],
            SKILLS_ATTRIBUTE in slots.values()
            and select_input(
                given(SKILLS_ATTRIBUTE), [("", text("sheet.no_attribute")), *attributes.items()]
            ),
            (control(given(slot), character.game) for slot in others),
        ],
    ]


def _tools(text: Translator, character: str) -> h.Node:
    return [
        button(actions.duplicate(character))[icon("copy"), text("sheet.duplicate")],
        button(share_character(character))[icon("share-2"), text("sheet.share")],
        button(export_character(character))[icon("download"), text("sheet.export")],
        button(actions.delete(character))[icon("trash-2"), text("sheet.delete")],
    ]
