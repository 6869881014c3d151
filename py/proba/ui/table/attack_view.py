"""The next attack: who strikes whom with what, its panels, its odds, and the buttons."""

from proba import registry
from proba.core.character import OWN, RIVAL, Character
from proba.markup import button, dotted, icon, icon_button, signed
from proba.markup import html as h
from proba.table import turns
from proba.table.draft import Draft
from proba.table.opponents import Opponent
from proba.ui.context import Page
from proba.ui.roll.form.reading import read
from proba.ui.roll.state import Attack, RollState
from proba.ui.roll.views.check import panel_box, panels_of
from proba.ui.roll.views.dock import dock_of
from proba.ui.roll.views.in_force import in_force
from proba.ui.roll.views.model import RollView, form_of, open_panel
from proba.ui.roll.views.odds_bar import odds_of
from proba.ui.roll.views.pad import PadView
from proba.ui.shared.inputs import Inputs
from proba.ui.shared.parts import link
from proba.ui.table import actions, choices
from proba.ui.table.attack import draft_for, is_defence_test


def _attack(page: Page) -> Attack:
    return page.get(RollState).attack or Attack()


def attack_form(page: Page, view: RollView, attacker: Character) -> h.Element:
    frame = h.form("#check.stack", data_game=attacker.game, autocomplete="off", novalidate=True)
    if _attack(page).is_together:
        return frame[_squad(page, attacker)]
    if view.question == "elsewhere" or any(one.is_asked for one in view.attempts):
        return frame
    panels = panels_of(view, page.get(Inputs))
    shown = open_panel(view, panels)
    is_sheetless = view.form.by_steppers and not view.form.defending
    return frame[
        is_sheetless and view.game.form(view.form), shown and panel_box(view, shown, panels)
    ]


def _squad(page: Page, attacker: Character) -> h.Element:
    """Each rolls with their own conditions and the scene, and nothing else."""
    text, table, game = page.text, page.table, registry.view(attacker.game)

    def member(who: Character) -> h.Node:
        draft, question = draft_for(table, who, Draft())
        reading = read(who.game, table.with_remote_sheets(), draft)
        chips = (chip for chip in game.chips(form_of(page, reading)) if not chip.unseen)
        checks = () if question else (one.check for one in reading.attempts)
        odds = (game.odds_summary(text.within(who.game), one, odds_of(one))[0] for one in checks)
        pick, saved = turns.attack_of(table.fight(who.game), who)
        about = dotted(who.name, saved.name if saved else who.label(pick))
        return h.div[
            choices.target(text, table, who, f"target-{who.id}", about),
            h.p(".hint")[dotted(*odds, *(f"{one.label} {signed(one.value)}" for one in chips))],
        ]

    return h.section("#squad.panel", aria_label=text("group.title"))[
        map(member, turns.squad_of(table, attacker))
    ]


def attack_dock(page: Page, view: RollView, attacker: Character, pad: PadView | None) -> h.Element:
    text, is_together = page.text, _attack(page).is_together
    question = _question(page, view, attacker)
    if is_together:
        words = text("fight.together", count=len(turns.squad_of(page.table, attacker)))
        alone = icon_button(
            actions.choose_attacker(attacker.id), "x", text("fight.alone"), id="alone"
        )
        aim = h.div("#in-force")[h.div(".summary-bar")[h.p[words], alone], question]
    elif view.question == "elsewhere":
        is_away = attacker.id in page.table.remote.absent
        words = text("live.rolls_away" if is_away else "live.rolls_there", name=attacker.name)
        aim = h.div("#in-force")[h.div("#question.summary-bar", tabindex=-1)[h.p[words]]]
    elif any(one.is_asked for one in view.attempts):
        aim = h.div("#in-force")[_aim(page, view, attacker)]
    else:
        aim = in_force(view, [_aim(page, view, attacker), question])
    next_turn = button(actions.next_turn(), "captioned", id="next-turn")[
        icon("skip-forward"), h.span[text("fight.next_turn")]
    ]
    return dock_of(view, pad, aim, next_turn)


def _aim(page: Page, view: RollView, attacker: Character) -> h.Element:
    text, table, form = page.text, page.table, view.form
    if view.request:
        from proba.ui.roll.views.remote import attacker_row

        defender = text("defend.title", name=form.sheets[OWN].name)
        numbers = None if view.question else view.game.defence_words(form)
        return attacker_row(form, view.request.attacker, dotted(defender, numbers))
    if form.defending and is_defence_test(attacker):
        about = text("fight.defence_test", defence=form.values["defence"])
    else:
        is_here = RIVAL in form.sheets and not (view.question or view.rival)
        about = view.game.rival_words(form) if is_here else ""
    return h.div("#aim")[
        choices.attack(text, table, attacker, attacker.name),
        icon("chevron-right"),
        choices.target(text, table, attacker, "target", about or text("fight.target")),
    ]


def _question(page: Page, view: RollView, attacker: Character) -> h.Node:
    """What stands between the GM and the roll, where the row above cannot answer it."""
    text, table = page.text, page.table
    if view.question == "defence":
        squad = turns.squad_of(table, attacker) if _attack(page).is_together else [attacker]
        targets = filter(None, (turns.target_of(table, one) for one in squad))
        unknown = (
            view.form.sheets[OWN]
            if view.request
            else next(
                one.sheet for one in map(Opponent, targets) if one.needs_defence and not one.defence
            )
        )
        return h.div("#question", tabindex=-1)[choices.defence(text, unknown, "defence")]
    if view.question in ("attribute", "skill"):
        roller = view.form.sheets.get(OWN, attacker)
        words = text("fight.mend_sheet", name=roller.name)
        return h.div("#question", tabindex=-1)[
            link(f"sheet/{roller.sheet_id}", "pencil", words, "tool")
        ]
    return (
        view.question == "target" and h.p("#question.unseen", tabindex=-1)[text("question.target")]
    )
