"""The box that adds skills, with a preview of what its lines would do."""

from proba import registry
from proba.campaign.characters.pasted import Applied, TraitEdit
from proba.core.character import DAMAGE, NAME, Character
from proba.core.errors import InvalidCheck
from proba.core.fields import Choice
from proba.markup import Translator, button, cached, dotted, icon, icon_button, region
from proba.markup import html as h
from proba.markup.inputs import Input, message, text_area
from proba.paste.sheet import PastedLine
from proba.ui.characters import line_actions as actions
from proba.ui.characters.controls import slot_label
from proba.ui.characters.skill_list import SkillSummary, summary
from proba.ui.characters.state import Box

_LONGEST_QUOTE = 60
_MOST_NAMED = 3


@region("lines")
def line_box(text: Translator, character: Character, box: Box) -> h.Element:
    example = text.within(character.game)("sheet.line_example")
    call, label = actions.type_lines(character.id), text("lines.label")
    given = Input(text, "lines-box", label, NAME, box.text, call)
    add = button(actions.add_lines(character.id), "chip solid", id="add-skills")
    is_empty = not box.text.strip()
    return h.div("#lines.stack")[
        h.div(".with-button")[
            text_area(given, rows=(1, 5), enter="add-skills", example=example),
            add[text("lines.add")],
        ],
        h.div("#lines-said", role="status")[box.added and _added(text, box.added)],
        not is_empty and _preview(text, character, box),
        is_empty
        and not character.skills
        and h.p(".hint")[text.within(character.game)("sheet.line_hint")],
    ]


def _added(text: Translator, applied: Applied) -> h.Element:
    def names(edits: list[TraitEdit]) -> str:
        each = list(dict.fromkeys(edit.after.name for edit in edits))
        named = ", ".join(each[:_MOST_NAMED])
        more = len(each) - _MOST_NAMED
        return text("lines.and_more", names=named, more=more) if more > 0 else named

    new = [edit for edit in applied.edits if not (edit.before or edit.is_implied)]
    updated = [edit for edit in applied.edits if edit.before]
    implied = [edit for edit in applied.edits if edit.is_implied]
    # A misspelt attribute ends up in the name, which is easy to miss while typing on.
    loose = [edit for edit in new if edit.after.values.get("attribute") == ""]
    said = dotted(
        text("lines.added", names=names(new)) if new else None,
        text("lines.updated", names=names(updated)) if updated else None,
        text("lines.implied", names=names(implied)) if implied else None,
        text("lines.loose", names=names(loose)) if loose else None,
    )
    undo = button(actions.undo_lines(applied.after.id), "tool", id="undo-lines")
    return h.div(".list-row")[h.p(".hint")[said], undo[icon("undo-2"), text("undo")]]


def _preview(text: Translator, character: Character, box: Box) -> h.Node:
    clear = icon_button(actions.clear_lines(character.id), "x", text("lines.clear"))
    try:
        applied = actions.applied_to(character, box)
    except InvalidCheck as error:
        too_long = message("lines-box", text.problem(error, text("lines.text")))
        return h.div(".list-row")[too_long, clear]
    is_one = len(applied.lines) == 1
    if is_one and not (applied.edits or box.is_sent or "\n" in box.text):
        return None  # the rest of the line may be on its way
    # Faults come first, where a long list cannot hide them.
    faults = [
        message(f"line-{line.number}", _fault(text, character.game, line, is_one=is_one))
        for line in applied.refused
    ]
    rows = [
        [_edit(text, applied, edit) for edit in edits] or _heading(text, line)
        for line, edits in applied.lines
        if not line.problem
    ]
    understood = text("lines.understood", good=len(rows), all=len(applied.lines))
    return h.section("#lines-preview", aria_label=text("lines.preview"))[
        not is_one and h.div(".list-row")[h.strong[understood], clear],
        faults,
        bool(rows) and h.ul[rows],
    ]


def _quoted(line: str) -> str:
    words = " ".join(line.split())
    return words if len(words) <= _LONGEST_QUOTE else f"{words[:_LONGEST_QUOTE]}…"


def _fault(text: Translator, game: str, line: PastedLine, *, is_one: bool) -> str:
    assert line.problem
    sheet, words = registry.game(game).sheet, text.within(game)
    slots = {**sheet.traits["attributes"], **sheet.traits["skills"], "name": NAME, "damage": DAMAGE}
    slot = slots.get(line.problem.field)
    label = slot_label(text, game, slot) if slot else text("lines.line")
    details = {"example": words("sheet.line_example")}
    if slot and isinstance(slot.field, Choice):
        details["options"] = ", ".join(
            words(f"{slot.name}.{option}") for option in slot.field.options
        )
    why = text.problem(line.problem, label, **details)
    if is_one:
        return text("lines.fault", line=_quoted(line.text), why=why)
    return text("lines.fault_at", number=line.number, line=_quoted(line.text), why=why)


def _heading(text: Translator, line: PastedLine) -> h.Element:
    unused = text("lines.unused", columns=", ".join(line.unused)) if line.unused else None
    return h.li(".hint")[dotted(text("lines.heading", line=_quoted(line.text)), unused)]


def _edit(text: Translator, applied: Applied, edit: TraitEdit) -> h.Node:
    kind, before, after, _ = edit
    line, game = summary(text, applied.after, kind, after), applied.after.game
    if before is None:
        said = text("lines.new_attribute") if kind == "attributes" else None
    elif (old := summary(text, applied.before, kind, before)) == line and before == after:
        said = text("lines.same")
    else:
        was = dotted(old.attribute if old.attribute != line.attribute else None, old.value)
        said = text("lines.updates", was=dotted(was, before.damage))
    words, sheet = text.within(game), registry.game(game).sheet
    extras = (
        words(f"{name}.{value}") if isinstance(field, Choice) else words(f"sheet.{name}")
        for name, field, _ in sheet.traits[kind].values()
        if name not in ("attribute", sheet.main_slot(kind).name) and (value := after.values[name])
    )
    return _row(line._replace(notes=dotted(line.notes, *extras)), said)


@cached
def _row(line: SkillSummary, said: str | None) -> h.Node:
    return h.li(".skill-line")[line.draw(), " ", said and h.em[said]]
