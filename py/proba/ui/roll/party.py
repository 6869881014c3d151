"""On a tablet: the party beside the dice, each one tap from rolling."""

from proba.campaign.state import Campaign
from proba.core.character import Character
from proba.markup import aria_bool, button
from proba.markup import html as h
from proba.ui.play.actions.form import play
from proba.ui.play.views.model import RollView
from proba.ui.shared.colours import colour_of
from proba.ui.shared.words import state_words


def party(view: RollView, campaign: Campaign) -> h.Node:
    game, chosen = view.form.model.check_class.game, view.player and view.player.id
    players = [sheet for sheet in campaign.characters if sheet.game == game and not sheet.copies]
    if view.form.correcting or not players or [sheet.id for sheet in players] == [chosen]:
        return None
    return h.div("#party", role="group", aria_label=view.text("player.label"))[
        (
            button(
                play(sheet.id),
                None,
                id=f"play-{sheet.id}",
                data_colour=colour_of(campaign, sheet.id),
                aria_pressed=aria_bool(sheet.id == chosen),
            )[h.b(dir="auto")[sheet.name], " ", _state(view, sheet)]
            for sheet in players
        )
    ]


def _state(view: RollView, sheet: Character) -> h.Element:
    return h.small[([h.span[words], " "] for words in state_words(view.text, sheet) if words)]
