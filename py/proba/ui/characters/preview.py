"""What pasted text would do: its questions, and each item with its kind."""

from collections.abc import Iterator
from typing import NamedTuple, get_args

from proba import registry
from proba.campaign.characters.pasted import Applied, counter_for, namesake
from proba.core.character import Character
from proba.core.errors import InvalidCheck
from proba.core.fields import Choice, Slot, Text
from proba.markup import Translator, button, cached, dotted, icon, icon_button, number
from proba.markup import html as h
from proba.markup.inputs import Input, message, option_list, select_input
from proba.paste.alternatives import is_in_doubt, lacking, other_kind
from proba.paste.cells import has_digit
from proba.paste.items import Item, Question
from proba.paste.kinds import NEED_A_NUMBER
from proba.paste.vocabulary import Kind
from proba.ui.characters import line_actions as actions
from proba.ui.characters.saved_list import saved_words
from proba.ui.characters.skill_list import summary
from proba.ui.characters.state import Box

_ANSWER = Slot("answer", Text(0), "")


class _Kinds(NamedTuple):
    own: Kind
    other: Kind | None
    is_in_doubt: bool


def preview(text: Translator, key: str, character: Character, box: Box, box_id: str) -> h.Node:
    clear = icon_button(actions.clear_lines(key), "x", text("lines.clear"))
    try:
        reading, applied = actions.reading_of(character, box), actions.applied_to(character, box)
    except InvalidCheck as error:
        label = text("sheet.notes" if error.field == "notes" else "lines.text")
        return h.div(".list-row")[message(box_id, text.problem(error, label)), clear]
    items = [item for item in applied.items if item.name]
    kinds = list(_kinds(character, box, items))
    rows = (
        _row(text, key, character.game, at, kinds[at], item.text, *_told(text, applied, item))
        for at, item in enumerate(items)
    )
    return (
        bool(items)
        and h.section("#lines-preview", aria_label=text("lines.preview"))[
            bool(items[1:]) and h.div(".list-row")[h.strong[text("lines.preview")], clear],
            (_question(text, key, character, box, *each) for each in enumerate(reading.questions)),
            h.ul[rows],
            bool(reading.unused)
            and h.p(".hint")[text("lines.unused", columns=", ".join(reading.unused))],
        ]
    )


def _question(
    text: Translator, key: str, character: Character, box: Box, at: int, question: Question
) -> h.Element:
    def label(option: str) -> str:
        if question.about == "rank":
            return text.within(character.game)(f"{question.about}.{option}")
        if question.about == "attribute" and option in ("", question.subject):
            return text("lines.new_one" if option else "sheet.no_attribute")
        return option

    asked = text(f"lines.ask.{question.about}", subject=question.subject)
    chosen, call = box.choices.answer(question), actions.answer(key, question.key)
    given = Input(text, f"question-{at}", asked, _ANSWER, chosen, call)
    return select_input(given, [(option, label(option)) for option in question.options])


@cached
def _row(
    text: Translator,
    key: str,
    game: str,
    at: int,
    kinds: _Kinds,
    written: str,
    name: str,
    now: str,
    was: str,
) -> h.Node:
    sheet, (kind, other, is_doubted) = registry.game(game).sheet, kinds

    def label(kind: str) -> str:
        is_points = kind == "points"
        return (
            text.within(game)(f"pool.{sheet.points[0]}")
            if is_points
            else text(f"lines.kind.{kind}")
        )

    options = [
        (option, label(option))
        for option in get_args(Kind)
        if (has_digit(written) or option not in NEED_A_NUMBER)
        and (sheet.numbers or option != "defence")
    ]
    choice = h.select(
        id=f"kind-{at}",
        aria_label=text("lines.kind_of", name=name[:40]),
        **actions.choose_kind(key, written).on_edit,
    )
    swap = h.div(".kind")[label(kind)]
    if other:
        classes = "kind doubted" if is_doubted else "kind"
        swap = button(actions.choose_kind(key, written), classes, value=other)[
            label(kind), " ", h.small[text("lines.or_kind", kind=label(other))]
        ]
    return h.li(".pasted", data_kind=kind)[
        h.span(dir="auto")[
            h.strong[name] if kind != "note" else name,
            " ",
            now and h.small[now],
            " ",
            was and h.em[was],
        ],
        swap,
        h.label(".all-kinds")[icon("chevron-down"), choice[option_list(options, kind)]],
    ]


def _kinds(character: Character, box: Box, items: list[Item]) -> Iterator[_Kinds]:
    """Once the player has changed a kind, the same tap changes it back."""
    lacks, guessed = lacking(character, items), dict[str, Kind]()
    if box.choices.kinds:
        unchanged = box._replace(choices=box.choices._replace(kinds={}))
        guessed = {
            item.text: item.kind for item in actions.reading_of(character, unchanged).items[::-1]
        }
    for item in items:
        is_chosen = item.text in box.choices.kinds
        if is_chosen and (guess := guessed.get(item.text, item.kind)) != item.kind:
            yield _Kinds(item.kind, guess, False)
        else:
            is_settled = is_chosen or namesake(character.skills, item.name)
            yield _Kinds(item.kind, other_kind(item, lacks), is_in_doubt(item) and not is_settled)


def _told(text: Translator, applied: Applied, item: Item) -> tuple[str, str, str]:
    """Its name, what the sheet will say of it, and what that replaces."""
    now, was = (_on_sheet(text, sheet, item) for sheet in (applied.after, applied.before))
    is_new = not (applied.before.skills or applied.before.counters)
    if not was or is_new:
        return item.name, now or "", ""
    return (
        item.name,
        now or "",
        text("lines.same") if was == now else text("lines.updates", was=was),
    )


def _on_sheet(text: Translator, who: Character, item: Item) -> str | None:
    sheet = registry.game(who.game).sheet

    def amount(key: str) -> str:
        pool = sheet.pools(who)[key]
        return number(pool.amount) + f"/{pool.most}" * (pool.most is not None)

    match item.kind:
        case "attributes" | "skills":
            return _trait(text, who, item)
        case "health" | "counter" | "gear":
            return (counter := counter_for(who, item)) and amount(counter.id)
        case "saved":
            names = item.name, f"{item.name} ({item.values.get('level')})"
            saved = next(filter(None, (namesake(who.saved, name) for name in names)), None)
            return saved and saved_words(text, who, saved)
        case "points":
            return amount(sheet.points[0])
        case "protection":
            return None if who.protection is None else str(who.protection)
        case "defence":
            return dotted(*(str(who.values[key]) for key in sheet.numbers))
    return None


def _trait(text: Translator, who: Character, item: Item) -> str | None:
    if not (trait := namesake(who.traits(item.kind), item.name)):
        return None
    line, words, sheet = (
        summary(text, who, item.kind, trait),
        text.within(who.game),
        registry.game(who.game).sheet,
    )
    extras = (
        words(f"{name}.{value}") if isinstance(field, Choice) else words(f"sheet.{name}")
        for name, field, _ in sheet.traits[item.kind].values()
        if name not in ("attribute", sheet.main_slot(item.kind).name)
        and (value := trait.values[name])
    )
    return dotted(line.attribute, line.value, line.notes, *extras)
