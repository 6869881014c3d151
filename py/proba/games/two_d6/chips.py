"""What shapes a 2d6 check, besides the skill and what it is up against."""

from collections.abc import Iterator

from proba.core.character import OWN, RIVAL, Pick
from proba.games.two_d6 import rules, tables
from proba.games.two_d6.form_fields import MINE, SUPPORT, THEIRS, rolls
from proba.markup.chips import Chip, by_hand_chips, chip_of, hooks
from proba.markup.form import Form


def chips(form: Form) -> Iterator[Chip]:
    """The opponent's come first, right under the opponent."""
    if form.values["opponent_skill"] is not None:
        rival = form.sheets.get(RIVAL)
        name = rival.name if rival else form.text("against.nameless")
        for chip in _side(form, THEIRS):
            yield chip._replace(label=form.text.shared("chip.of", name=name, label=chip.label))
    yield from _light(form)
    yield from by_hand_chips(form)
    yield from _side(form, MINE)


def _light(form: Form) -> Iterator[Chip]:
    light = form.values["light"]
    keys = ["light", "opponent_light"] if form.values["opponent_light"] == light else ["light"]
    if shown := hooks(form, *keys):
        is_only_theirs = "light" in form.unused_fields
        yield Chip(
            form.text(f"line.{light}"), ("light",), shown, tables.LIGHT[light], is_only_theirs
        )


def _side(form: Form, side: str) -> Iterator[Chip]:
    text, is_theirs = form.text, side == THEIRS

    def value(name: str) -> int:
        return int(form.in_force(side + name) or 0)

    if is_theirs and (light := form.in_force("opponent_light")) not in (None, form.values["light"]):
        yield chip_of(form, "opponent_light", text(f"line.{light}"), tables.LIGHT[light])
    conditions = [name for name in tables.CONDITIONS if value(name)]
    numbers = map(value, ("acrobatics", "extra_actions", "modifier"))
    for name, penalty in rules.modifiers(conditions, "normal", *numbers):
        yield chip_of(form, side + name, text(f"line.{name}"), penalty)
    if value("support_skill"):
        yield _support(form, side)
    if value("untrained"):
        is_refused = value("needs_training")
        label = text("chip.forbidden" if is_refused else "line.untrained")
        keys = (side + "untrained", side + "needs_training", "untrained_fumble_by_sum")
        own = keys[1:2] if is_refused else keys[:1]
        yield Chip(label, own, hooks(form, *keys), theirs=is_theirs, turns_off=True)
    elif rolls(form.values, side) and form.values[side + "skill"] == 0:
        yield Chip(text("chip.no_penalty"), (side + "untrained",), theirs=is_theirs)
    if luck := value("luck"):
        key = "chip.luck_on_each_die" if form.values["luck_on_each_die"] else "chip.luck"
        shown = hooks(form, side + "luck", "luck_on_each_die")
        yield Chip(
            text(key, luck=luck), (side + "luck",), shown, theirs=is_theirs, is_pinned=not is_theirs
        )
    yield from _activity(form, side)


def _support(form: Form, side: str) -> Chip:
    keys = (side + "support_skill", side + "support_attribute")
    level, sheet = form.values[keys[0]], form.sheets.get(OWN)
    skill = sheet.skill(form.picks.get(SUPPORT, Pick())) if sheet and side == MINE else None
    label = (
        form.text("chip.helps", skill=skill.name)
        if skill and form.by_hand.isdisjoint(keys)
        else form.text("chip.support", level=level)
    )
    support = rules.Support(0, level, form.values["double_roll"])
    return Chip(
        label,
        (*keys, SUPPORT) if side == MINE else keys,
        hooks(form, *keys, "double_roll"),
        0 if support.dice else support.reader()(()),
        side == THEIRS,
    )


def _activity(form: Form, side: str) -> Iterator[Chip]:
    key = side + "activity"
    if activity := form.in_force(key):
        chip = chip_of(form, key, form.text(f"activity.{activity}"))
        yield chip._replace(unseen=form.from_sheets.get(key) == activity)
    if level := form.in_force(side + "spell_level"):
        chip = chip_of(form, side + "spell_level", form.text("chip.spell_level", level=level))
        yield chip._replace(opens="numbers" if side == MINE else "opponent")
