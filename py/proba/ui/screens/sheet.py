"""One character's sheet. Each value is saved as soon as the player leaves it."""

from collections.abc import Iterator

import htpy as h

from proba import registry
from proba.core.character import COPIES, NAME, Character, Pick, Trait
from proba.core.fields import Choice, Flag, Slot, Whole
from proba.core.sheet import SKILLS_ATTRIBUTE
from proba.markup.buttons import button, icon_button, truth
from proba.markup.icons import IconName, icon
from proba.markup.inputs import Input, flag_input, number_input, select_input, text_input
from proba.markup.text import Translator, dotted
from proba.ui.screens.parts import Screen, empty_state, link, page
from proba.ui.screens.pools import pool_rows
from proba.ui.session import Session


def screen(session: Session) -> Screen:
    text, character = session.text, session.table.find(session.subject)
    if character is None:
        way_back = link("characters", "users", text("screen.characters"))
        body = page(empty_state(text, icon("users"), "sheet.gone", way_back))
        return Screen(text("screen.sheet"), body, back="characters")
    sheet = registry.game(character.game).sheet
    numbers = [*([COPIES] if character.copies else []), *sheet.sheet_slots().values()]
    values = {**character.values, "copies": character.copies}
    body = page(
        text_input(_input(session, character, NAME, character.name)),
        h.div(".card.stack.section")[
            pool_rows(text, session.inputs.held, character),
            (
                number_input(_input(session, character, slot, values[slot.name]), inline=True)
                for slot in numbers
            ),
        ],
        (_traits(session, character, kind) for kind, slots in sheet.traits.items() if slots),
        h.div(".chips.section")[_tools(text, character)],
    )
    play = button("characters.play", "tool", data_character=character.id)[
        icon("dices"), text("roll")
    ]
    return Screen(character.name, body, play, "characters")


def slot_label(text: Translator, game: str, slot: Slot) -> str:
    return (
        text(f"sheet.{slot.name}")
        if slot in (NAME, COPIES)
        else text.within(game)(f"sheet.{slot.name}")
    )


def control(given: Input, game: str) -> h.Element:
    """The input that suits a slot."""
    _, field, default = given.slot
    if isinstance(field, Whole):
        return number_input(given, inline=True)
    if isinstance(field, Flag):
        return flag_input(given)
    if isinstance(field, Choice):
        options = [*([""] if default is None else []), *map(str, field.options)]
        words = given.text.within(game)
        return select_input(
            given, [(value, words(f"{given.slot.name}.{value or 'unset'}")) for value in options]
        )
    return text_input(given)


def _input(
    session: Session, character: Character, slot: Slot, value: object, **trait: str
) -> Input:
    input_id = "-".join(("sheet", *trait.values(), slot.name))
    label = slot_label(session.text, character.game, slot)
    return session.inputs.held.input(
        session.text,
        input_id,
        label,
        slot,
        value,
        "characters.edit",
        character=character.id,
        slot=slot.name,
        **trait,
    )


def _traits(session: Session, character: Character, kind: str) -> h.Element:
    text = session.text
    return h.section(".section.stack")[
        h.h2[text(f"sheet.{kind}")],
        h.ul(".entries")[
            (_trait(session, character, kind, trait) for trait in character.traits(kind))
        ],
        button(
            "characters.add_trait", id=f"add-{kind}", data_character=character.id, data_kind=kind
        )[icon("plus"), text(f"sheet.add_{kind}")],
    ]


def _trait(session: Session, character: Character, kind: str, trait: Trait) -> h.Element:
    """Its level can be stepped where it stands, and the rest unfolds."""
    text, slots = session.text, registry.game(character.game).sheet.traits[kind]
    key = f"trait-{character.id}-{trait.id}"
    is_open = key in session.unfolded

    def given(slot: Slot) -> Input:
        value = trait.name if slot is NAME else trait.values[slot.name]
        return _input(session, character, slot, value, kind=kind, trait=trait.id)

    main, *others = (slot for slot in slots.values() if slot is not SKILLS_ATTRIBUTE)
    headline = given(main)._replace(
        label=text("sheet.value_of", trait=trait.name, value=given(main).label)
    )
    attributes = [
        ("", text("sheet.no_attribute")),
        *((one.id, one.name) for one in character.attributes),
    ]
    attribute = dict(attributes[1:]).get(trait.values.get("attribute", ""))
    if kind == "skills" and attribute is None:
        attribute = text("sheet.lacks_attribute")
    defends = kind == "skills" and (character.defends_with or Pick()).skill == trait.id
    return h.li(".trait", id=key)[
        h.div(".trait-head")[
            button("unfold", "", data_id=key, aria_expanded=truth(is_open))[
                icon("chevron-down"),
                h.span[
                    h.strong(dir="auto")[trait.name],
                    " ",
                    h.small[dotted(attribute, text("sheet.defends") if defends else None)],
                ],
            ],
            control(headline, character.game),
        ],
        is_open
        and h.div(".stack")[
            h.div(".with-button")[
                text_input(given(NAME)),
                icon_button(
                    "characters.remove_trait",
                    "trash-2",
                    text("chip.remove", label=trait.name),
                    data_character=character.id,
                    data_kind=kind,
                    data_trait=trait.id,
                ),
            ],
            SKILLS_ATTRIBUTE in slots.values()
            and select_input(given(SKILLS_ATTRIBUTE), attributes),
            (control(given(slot), character.game) for slot in others),
        ],
    ]


def _tools(text: Translator, character: Character) -> Iterator[h.Element]:
    tools: tuple[tuple[str, IconName, str], ...] = (
        ("characters.duplicate", "copy", "sheet.duplicate"),
        ("sharing.character", "share-2", "sheet.share"),
        ("transfer.export_character", "download", "sheet.export"),
        ("characters.delete", "trash-2", "sheet.delete"),
    )
    for action, symbol, key in tools:
        yield button(action, data_character=character.id)[icon(symbol), text(key)]
