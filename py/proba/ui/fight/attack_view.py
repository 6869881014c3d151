"""The next attack: who strikes whom with what, its panels, its odds, and the buttons."""

from proba import registry
from proba.campaign.characters.opponent import Opponent
from proba.campaign.fight import turns
from proba.core.character import OWN, RIVAL, Character
from proba.form.draft import Draft
from proba.form.resolved import read
from proba.markup import button, dotted, icon, icon_button, signed
from proba.markup import html as h
from proba.ui.context import Page
from proba.ui.fight import actions, choices
from proba.ui.fight.attack import draft_for, is_defence_test
from proba.ui.play.state import Attack, RollState
from proba.ui.play.views.check import panel_box, panels_of
from proba.ui.play.views.dock import dock_of
from proba.ui.play.views.in_force import in_force
from proba.ui.play.views.model import RollView, form_of, open_panel
from proba.ui.play.views.odds_bar import odds_of
from proba.ui.play.views.pad import PadView
from proba.ui.shared.inputs import Inputs
from proba.ui.shared.parts import link


def _attack(page: Page) -> Attack:
    return page.get(RollState).attack or Attack()


def attack_form(page: Page, view: RollView, attacker: Character) -> h.Element:
    frame = h.form("#check.stack", data_game=attacker.game, autocomplete="off", novalidate=True)
    if _attack(page).is_together:
        return frame[_squad(page, attacker)]
    if view.question == "elsewhere" or any(attempt.is_asked for attempt in view.attempts):
        return frame
    panels = panels_of(view, page.get(Inputs))
    shown = open_panel(view, panels)
    is_sheetless = view.form.by_steppers and not view.form.defending
    return frame[
        is_sheetless and view.game.form(view.form), shown and panel_box(view, shown, panels)
    ]


def _squad(page: Page, attacker: Character) -> h.Element:
    """Each rolls with their own conditions and the scene, and nothing else."""
    text, campaign, game = page.text, page.campaign, registry.view(attacker.game)
    now = turns.lineup(campaign, attacker.game)

    def member(who: Character) -> h.Node:
        draft, question = draft_for(campaign, who, Draft())
        resolved = read(who.game, campaign.with_remote_sheets(), draft)
        chips = (chip for chip in game.chips(form_of(page, resolved)) if not chip.unseen)
        checks = () if question else (attempt.check for attempt in resolved.attempts)
        odds = (
            game.odds_summary(text.within(who.game), check, odds_of(check))[0] for check in checks
        )
        pick, saved = turns.attack_of(campaign.fight(who.game), who)
        about = dotted(who.name, saved.name if saved else who.label(pick))
        return h.div[
            choices.target(text, campaign, who, f"target-{who.id}", about),
            h.p(".hint")[dotted(*odds, *(f"{chip.label} {signed(chip.value)}" for chip in chips))],
        ]

    return h.section("#squad.panel", aria_label=text("group.title"))[
        map(member, turns.squad_of(now, attacker))
    ]


def attack_dock(page: Page, view: RollView, attacker: Character, pad: PadView | None) -> h.Element:
    text, is_together = page.text, _attack(page).is_together
    question = _question(page, view, attacker)
    if is_together:
        squad = turns.squad_of(turns.lineup(page.campaign, attacker.game), attacker)
        words = text("fight.together", count=len(squad))
        alone = icon_button(
            actions.choose_attacker(attacker.id), "x", text("fight.alone"), id="alone"
        )
        aim = h.div("#in-force")[h.div(".summary-bar")[h.p[words], alone], question]
    elif view.question == "elsewhere":
        is_away = attacker.id in page.campaign.remote.absent
        words = text("live.rolls_away" if is_away else "live.rolls_there", name=attacker.name)
        aim = h.div("#in-force")[h.div("#question.summary-bar", tabindex=-1)[h.p[words]]]
    elif any(attempt.is_asked for attempt in view.attempts):
        aim = h.div("#in-force")[_aim(page, view, attacker)]
    else:
        aim = in_force(view, [_aim(page, view, attacker), question])
    next_turn = button(actions.next_turn(), "captioned", id="next-turn")[
        icon("skip-forward"), h.span[text("fight.next_turn")]
    ]
    return dock_of(view, pad, aim, next_turn)


def _aim(page: Page, view: RollView, attacker: Character) -> h.Element:
    text, campaign, form = page.text, page.campaign, view.form
    if view.request:
        from proba.ui.play.views.remote import attacker_row

        defender = text("defend.title", name=form.sheets[OWN].name)
        numbers = None if view.question else view.game.defence_words(form)
        return attacker_row(form, view.request.attacker, dotted(defender, numbers))
    if form.defending and is_defence_test(attacker):
        about = text("fight.defence_test", defence=form.values["defence"])
    else:
        is_here = RIVAL in form.sheets and not (view.question or view.rival)
        about = view.game.rival_words(form) if is_here else ""
    return h.div("#aim")[
        choices.attack(text, campaign, attacker, attacker.name),
        icon("chevron-right"),
        choices.target(text, campaign, attacker, "target", about or text("fight.target")),
    ]


def _question(page: Page, view: RollView, attacker: Character) -> h.Node:
    """What stands between the GM and the roll, where the row above cannot answer it."""
    text, campaign = page.text, page.campaign
    if view.question == "defence":
        now = turns.lineup(campaign, attacker.game)
        squad = turns.squad_of(now, attacker) if _attack(page).is_together else [attacker]
        targets = filter(None, (turns.target_of(now, character) for character in squad))
        unknown = (
            view.form.sheets[OWN]
            if view.request
            else next(
                opponent.sheet
                for opponent in map(Opponent, targets)
                if opponent.needs_defence and not opponent.defence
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
