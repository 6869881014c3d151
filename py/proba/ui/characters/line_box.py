"""The box on a sheet that takes a typed line, or a paste."""

from collections.abc import Iterable

from proba.campaign.characters.pasted import Applied
from proba.core.character import NAME, Character
from proba.core.names import plain
from proba.markup import Translator, button, dotted, icon, region
from proba.markup import html as h
from proba.markup.inputs import Input, text_area
from proba.paste.items import Item
from proba.ui.characters import line_actions as actions
from proba.ui.characters.preview import preview
from proba.ui.characters.state import Box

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
        h.div("#lines-said", role="status")[box.added and _added(text, box.added.applied)],
        not is_empty and preview(text, character.id, character, box, "lines-box"),
        is_empty
        and not character.skills
        and h.p(".hint")[text.within(character.game)("sheet.line_hint")],
    ]


def _added(text: Translator, applied: Applied) -> h.Element:
    def names(items: Iterable[Item]) -> str:
        each = [
            *dict.fromkeys(
                text("sheet.notes") if item.kind == "note" else item.name for item in items
            )
        ]
        named, more = ", ".join(each[:_MOST_NAMED]), len(each) - _MOST_NAMED
        return text("lines.and_more", names=named, more=more) if more > 0 else named

    # A misspelt attribute ends up in the name, which is easy to miss while typing on.
    skills = (skill for skill in applied.after.skills if skill not in applied.before.skills)
    loose = [Item("skills", skill.name) for skill in skills if not skill.values["attribute"]]
    named = {plain(item.name) for item in applied.items if item.kind == "attributes"}
    new = (one for one in applied.after.attributes if one not in applied.before.attributes)
    implied = [Item("attributes", one.name) for one in new if plain(one.name) not in named]
    said = dotted(
        text("lines.added", names=names(applied.items)),
        text("lines.implied", names=names(implied)) if implied else None,
        text("lines.loose", names=names(loose)) if loose else None,
    )
    undo = button(actions.undo_lines(applied.after.id), "tool", id="undo-lines")
    return h.div(".list-row")[h.p(".hint")[said], undo[icon("undo-2"), text("undo")]]
