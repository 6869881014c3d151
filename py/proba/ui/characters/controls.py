"""The inputs of a sheet and of the quick opponent's form."""

from typing import NamedTuple

from proba.campaign.characters.traits import TraitKind
from proba.core.character import COPIES, DAMAGE, NAME, NOTES, PROTECTION, Character, Trait
from proba.core.fields import Choice, Flag, Slot, Whole
from proba.core.sheet import ATTACK, HEALTH
from proba.markup import Call, Translator, icon_button
from proba.markup import html as h
from proba.markup.inputs import Input, flag_input, number_input, select_input, text_input
from proba.ui.characters import sheet_actions as actions
from proba.ui.characters.state import Opened
from proba.ui.context import Page
from proba.ui.shared.inputs import Inputs


def slot_label(text: Translator, game: str, slot: Slot) -> str:
    shared = {
        NAME: text("sheet.name"),
        COPIES: text("sheet.copies"),
        DAMAGE: text("sheet.damage"),
        PROTECTION: text("sheet.protection"),
        NOTES: text("sheet.notes"),
        ATTACK: text("opponent.attack"),
        HEALTH: text("sheet.health"),
    }
    return shared.get(slot) or text.within(game)(f"sheet.{slot.name}")


def control(given: Input, game: str, *, enter: str | None = None) -> h.Element:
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
    example = given.text("sheet.damage.example") if given.slot is DAMAGE else None
    return text_input(given, enter=enter, example=example)


def on_off(text: Translator, input_id: str, label: str, is_on: bool, call: Call) -> h.Element:
    slot = Slot(input_id, Flag(), False)
    return flag_input(Input(text, input_id, label, slot, str(int(is_on)), call))


def sheet_input(page: Page, character: Character, slot: Slot, value: object) -> Input:
    label, call = slot_label(page.text, character.game, slot), actions.edit(character.id, slot.name)
    return page.get(Inputs).input(page.text, f"sheet-{slot.name}", label, slot, value, call)


class TraitEditor(NamedTuple):
    """The parts that the editors of an attribute, a skill and a counter have in common."""

    page: Page
    character: Character
    kind: TraitKind
    trait: Trait

    @property
    def is_open(self) -> bool:
        return self.page.get(Opened) == (self.character.id, self.kind, self.trait.id)

    @property
    def toggle(self) -> Call:
        return actions.open_trait(self.character.id, self.kind, self.trait.id)

    def id_of(self, part: str) -> str:
        return f"sheet-{self.kind}-{self.trait.id}-{part}"

    def input(self, slot: Slot) -> Input:
        page, character, kind, trait = self
        value = {**trait.values, NAME.name: trait.name, DAMAGE.name: trait.damage}[slot.name]
        label = slot_label(page.text, character.game, slot)
        call = actions.edit_trait(character.id, kind, trait.id, slot.name)
        return page.get(Inputs).input(page.text, self.id_of(slot.name), label, slot, value, call)

    def control(self, slot: Slot) -> h.Element:
        return control(self.input(slot), self.character.game)

    def frame(self, *content: h.Node, stand_in: str | None = None, top: h.Node = None) -> h.Element:
        page, character, kind, trait = self
        remove = actions.remove_trait(character.id, kind, trait.id)
        return h.div(".editor.stack", id=self.id_of("editor"), role="group", aria_label=trait.name)[
            top,
            h.div(".with-button")[
                text_input(self.input(NAME), stand_in=stand_in),
                icon_button(remove, "trash-2", page.text("chip.remove", label=trait.name)),
            ],
            content,
        ]
