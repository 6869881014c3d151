"""A player's sheet as their phone shows it. The GM can read it, and wound, heal or rest them."""

from typing import get_args

from proba import registry
from proba.campaign.journal.entries import AidKind
from proba.campaign.journal.ledger import pools_of
from proba.core.character import Character, Trait
from proba.core.fields import Choice
from proba.markup import Translator, button, dotted, icon, number
from proba.markup import html as h
from proba.markup.inputs import number_input
from proba.ui.context import Page
from proba.ui.fight import actions
from proba.ui.shared.inputs import Inputs


def remote_sheet(page: Page, who: Character, place: str) -> h.Node:
    text, input_id = page.text, f"wound-{place}-{who.id}"
    amount = page.get(Inputs).input(text, input_id, text("damage.amount"), actions.WOUND)
    return [
        (
            h.p(".traits", dir="auto")[
                dotted(*(_trait(text, who, kind, trait) for trait in traits))
            ]
            for kind in ("attributes", "skills")
            if (traits := who.traits(kind))
        ),
        h.div(".with-button")[
            number_input(amount, enter=f"send-{input_id}"),
            button(
                actions.send_damage(who.id, input_id),
                "chip solid",
                id=f"send-{input_id}",
                data_send=who.name,
            )[icon("swords"), text("live.send_damage")],
        ],
        h.div(".chips")[
            (
                button(actions.send_damage(who.id, input_id, aid), data_aid=aid)[
                    text(f"aid.button.{aid}")
                ]
                for aid in get_args(AidKind)
                if aid != "gift"
            )
        ],
    ]


def _trait(text: Translator, who: Character, kind: str, trait: Trait) -> str:
    slot = registry.game(who.game).sheet.main_slot(kind)
    value, pool = trait.values[slot.name], pools_of(who).get(trait.id)
    if isinstance(slot.field, Choice):
        shown = text.within(who.game)(f"{slot.name}.{value}")
    else:
        shown = number(pool.amount if pool and kind == "attributes" and pool.attribute else value)
    return f"{trait.name}\N{NO-BREAK SPACE}{shown}"
