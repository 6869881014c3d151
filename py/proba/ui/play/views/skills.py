"""The player's skills, saved checks and attributes, each one tap."""

from proba.core.character import OWN, Pick, SavedCheck, Trait
from proba.form.resolved import has_lost_pick
from proba.markup import aria_bool, button, cached, icon
from proba.markup import html as h
from proba.markup.controls import cell
from proba.ui.play.actions import form as actions
from proba.ui.play.views.model import RollView


def skills(view: RollView) -> h.Node:
    """Empty with no character and no saved checks, which keeps a first visit simple."""
    form, character = view.form, view.player
    may_use_saved = not (view.form.defending or form.correcting)
    saved = [_saved(view, check) for check in view.saved_checks if may_use_saved]
    if not character:
        return bool(saved) and h.div("#picks")[h.div(".grid")[saved]]
    picked = form.picks.get(OWN, Pick()) if not view.saved else Pick()
    # A skill's own attribute is not highlighted.
    tested = None if character.attribute(Pick(skill=picked.skill)) else picked.attribute

    def trait(trait: Trait, pick: Pick, is_on: bool, **hook: str) -> h.Node:
        note = view.game.trait_note(form, character, trait)
        return _pick_cell(pick, trait.name, note, is_on, **hook)

    skill_cells = [
        trait(skill, Pick(skill=skill.id), skill.id == picked.skill, data_skill=skill.name)
        for skill in character.skills
    ]
    attribute_cells = [
        trait(attribute, Pick(attribute.id), attribute.id == tested, data_attribute=attribute.name)
        for attribute in character.attributes
    ]
    attributes = (
        bool(attribute_cells)
        and h.div(".grid.attributes", role="group", aria_label=view.text("picks.attributes"))[
            attribute_cells
        ]
    )
    lacks_attribute = view.question == "attribute"
    return h.div("#picks", role="group", aria_label=view.text("picks.label"))[
        view.question in ("skill", "attribute") and _question(view),
        lacks_attribute and attributes,
        bool(skill_cells or saved) and h.div(".grid")[skill_cells, saved],
        not lacks_attribute and attributes,
        view.game.under_traits(form),
    ]


def _question(view: RollView) -> h.Element:
    if view.question == "attribute":
        skill = view.form.sheets[OWN].label(view.form.picks[OWN])
        words = view.text("question.attribute.long", skill=skill)
    elif lost := next(
        (
            check
            for check in view.saved_checks
            if check.id == view.saved and has_lost_pick(check, view.player)
        ),
        None,
    ):
        key = "save.lost.type" if view.form.by_steppers else "save.lost.tap"
        words = view.text(key, name=lost.name)
    else:
        words = view.text("question.defending_skill" if view.form.defending else "question.skill")
    return h.p("#question", tabindex=-1)[words]


def _saved(view: RollView, saved: SavedCheck) -> h.Node:
    return button(
        actions.use_saved(saved.id),
        "cell saved",
        id=f"saved-{saved.id}",
        aria_pressed=aria_bool(saved.id == view.saved),
    )[
        icon("bookmark"),
        h.span(dir="auto")[saved.name],
        " ",
        _saved_note(view, saved),
    ]


def _saved_note(view: RollView, saved: SavedCheck) -> h.Node:
    if has_lost_pick(saved, view.player):
        key = "save.lost.skill" if saved.picks[OWN].skill else "save.lost.attribute"
        return h.small(".lost")[view.text(key)]
    own_numbers = view.form.model.own_numbers
    is_fixed = view.player and (OWN not in saved.picks or {*saved.by_hand} & {*own_numbers})
    return bool(is_fixed) and h.small[view.text("save.fixed")]


@cached
def _pick_cell(pick: Pick, name: str, note: str, is_on: bool, **hook: str) -> h.Node:
    """A tap changes only two of them."""
    return cell(actions.pick(str(pick)), name, note, is_on, id=f"pick-{pick}", **hook)
