"""The part of the form that scrolls: the open panel, and the skills or the steppers."""

from proba.core.character import DAMAGE, NAME, OWN
from proba.markup import aria_bool, button, icon, icon_button, region
from proba.markup import html as h
from proba.markup.inputs import text_input
from proba.markup.panels import AGAINST, Panel, panel_button
from proba.ui.play.actions import form as actions
from proba.ui.play.views.model import SKILLS, TOOLS, RollView, open_panel
from proba.ui.play.views.skills import skills
from proba.ui.shared.inputs import Inputs
from proba.ui.shared.parts import link


def panels_of(view: RollView, inputs: Inputs) -> list[Panel]:
    has_tools = not (view.form.correcting or view.form.defending or view.form.in_fight)
    tools = [Panel(TOOLS, lambda form: _tools(view, inputs))] if has_tools else []
    own = [
        panel
        for panel in view.game.panels(view.form)
        if not (view.rival and panel.group == AGAINST)
    ]
    return [*own, *tools]


def _targets(view: RollView) -> h.Node:
    """The pad has taken their row in the dock."""
    from proba.ui.play.views.targets import targets_row

    return targets_row(view)


@region("check")
def check_pane(view: RollView, inputs: Inputs) -> h.Element:
    form, panels = view.form, panels_of(view, inputs)
    shown = open_panel(view, panels)
    panel = shown and panel_box(view, shown, panels)
    # Lets the page tell whether a tap made before Python started would roll this check.
    fingerprint = [(check.to_dict(), cast.get(OWN)) for check, cast, _ in view.attempts]
    is_own_roll = not (form.correcting or view.has_follow_up)
    own: list[h.Node] = [
        view.has_pad and bool(view.targets) and _targets(view),
        form.by_steppers and view.game.form(form),
        view.has_options and not shown and view.game.options(form),
        view.source == "link" and _link_note(view),
        _picks(view),
    ]
    return h.form(
        "#check",
        class_=["stack", {"defending": form.defending}],
        data_game=form.model.check_class.game,
        data_check=ascii(fingerprint) if fingerprint and is_own_roll else None,
        autocomplete="off",
        novalidate=True,
    )[[not view.source and _defence_head(view), own, panel] if form.defending else [panel, own]]


def _picks(view: RollView) -> h.Node:
    if view.form.in_group:
        from proba.ui.play.views.group import group_picker

        return group_picker(view)
    return (not view.form.defending or _shows_defending_skills(view)) and skills(view)


def _shows_defending_skills(view: RollView) -> bool:
    is_asked = view.question in ("skill", "attribute") or bool(view.source)
    return _has_defending_skill(view) and (is_asked or view.panel == SKILLS)


def _has_defending_skill(view: RollView) -> bool:
    return bool(view.player) and OWN not in view.form.unused_fields and not view.form.by_steppers


def _defence_head(view: RollView) -> h.Element:
    text, form = view.text, view.form
    title = text("defend.title", name=view.player.name) if view.player else text("defend.button")
    is_known = not form.in_group and view.question not in ("skill", "attribute")
    saved = [check.name for check in view.saved_checks if check.id == view.saved]
    sum_words = is_known and view.game.defence_words(form)
    words: list[h.Node] = [h.small[" · ".join((title, *saved))], " ", sum_words]
    return h.div("#defence.summary-bar")[
        panel_button(form.actions, SKILLS, "", view.panel == SKILLS, id=f"open-{SKILLS}")[
            h.span[words], icon("chevron-down")
        ]
        if _has_defending_skill(view) and is_known
        else h.p[words],
        icon_button(actions.close_defence(), "x", text("defend.close")),
    ]


def _link_note(view: RollView) -> h.Element:
    words = view.text("link.note.skill" if view.player else "link.note")
    return h.div("#link-note.note")[
        icon("link"), h.p[words], icon_button(actions.leave_link(), "x", view.text("link.leave"))
    ]


def panel_box(view: RollView, panel: Panel, panels: list[Panel]) -> h.Element:
    form, text = view.form, view.text

    def title(name: str) -> str:
        return text("panel.tools") if name == TOOLS else form.text(f"panel.{name}")

    tabs = (
        button(
            actions.toggle_panel(tab.name, False),
            "segment",
            id=f"tab-panel-{tab.name}",
            aria_pressed=aria_bool(tab.name == panel.name),
        )[title(tab.name)]
        for tab in panels
        if tab.group == panel.group
    )
    stays_open = view.shows_attacker and panel.group == AGAINST
    rule = f"#/rules/{form.model.check_class.game}-{panel.topic}"
    return h.section(
        id=f"panel-{panel.name}",
        class_=["panel", {"opened": panel.name == view.panel and not stays_open}],
        aria_label=title(panel.name),
    )[
        h.div(".panel-head")[
            h.div(".segments.tabs")[tabs],
            not stays_open
            and icon_button(actions.close_panel(), "x", text("close"), id="close-panel"),
        ],
        panel.draw(form),
        panel.topic and h.a(".tool.quiet", href=rule)[icon("book-open"), text("result.rule")],
    ]


def _tools(view: RollView, inputs: Inputs) -> h.Node:
    text = view.text
    share = button(actions.share_call())[icon("share-2"), text("share.check")]
    call = h.div(".chips")[share, link("odds", "chart-column", text("odds.chart"))]
    if view.form.in_group:
        return call
    damage = inputs.input(text, "save-damage", text("sheet.damage"), DAMAGE)
    return [
        h.div(".with-button.saving")[
            text_input(inputs.input(text, "save-name", text("save.name"), NAME), enter="save"),
            text_input(damage, enter="save", example=text("sheet.damage.optional")),
            button(actions.save_check(), "chip solid", id="save")[text("save.button")],
        ],
        call,
        (
            h.div(".list-row")[
                h.span(dir="auto")[name],
                icon_button(
                    actions.remove_check(saved), "trash-2", text("chip.remove", label=name)
                ),
            ]
            for saved, name, *_ in view.saved_checks
        ),
    ]
