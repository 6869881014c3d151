"""The Import screen: where a file or text is given, and the preview of it."""

from proba import registry
from proba.campaign.characters.sheets import free_name
from proba.campaign.fight.state import fight_key
from proba.campaign.imports.differences import BOTH, MINE, SETTINGS, THEIRS, SettingChange, compare
from proba.campaign.journal.chunks import Chunk, affects_rows, count_rows
from proba.campaign.state import STAYS_UP, Binned, Campaign, LastImport, is_table
from proba.core.character import Character
from proba.markup import Translator, button, dotted, icon, number
from proba.markup import html as h
from proba.markup.inputs import radio
from proba.storage.backup import LARGEST, Part
from proba.storage.phone import APP, PREFERENCES
from proba.ui.bin.bars import RECENT_MS, undo_bar
from proba.ui.bin.words import contents
from proba.ui.context import Page
from proba.ui.shared.fight_summary import fight_words
from proba.ui.shared.parts import Screen, bin_link, column, details, link
from proba.ui.shared.words import state_words
from proba.ui.sharing import imports
from proba.ui.sharing.differences import differences
from proba.ui.sharing.state import Imported, PendingImport


def screen(page: Page) -> Screen:
    text, incoming = page.text, page.get(PendingImport).campaign
    last = page.campaign.last_import
    time = page.get(Imported).time
    is_fresh = time is not None and abs(page.now - time) < RECENT_MS
    sources = [
        _last_import(page, last) if last and is_fresh else undo_bar(page, "import"),
        _sources(text),
        last and not is_fresh and details(text("import.last"), _last_import(page, last), "last"),
    ]
    body = column(_preview(page, incoming) if incoming else sources)
    return Screen(text("screen.arrivals"), body, back="characters")


def _sources(text: Translator) -> h.Element:
    return h.div(".stack")[
        h.p(".hint")[text("import.hint")],
        # No `accept`: the iOS picker greys out whatever it does not recognise.
        h.label(".chip")[
            h.input("#file", type="file", data_limit=LARGEST, **imports.open_file().on_edit),
            icon("upload"),
            text("import.file"),
        ],
        h.div[
            h.label(".caption", for_="pasted")[text("import.paste")],
            # Its text can be megabytes, so it stays in the page until the button is pressed.
            h.textarea("#pasted.box", rows=4, spellcheck="false", autocapitalize="off"),
        ],
        button(imports.open_pasted(), "primary", id="open-pasted", data_from="pasted")[
            text("import.open")
        ],
    ]


def _last_import(page: Page, last: LastImport) -> h.Node:
    """It says which import that was, since it may be long ago."""
    text, campaign = page.text, page.campaign
    rows = tuple(
        entry for entry in campaign.journal if isinstance(entry, Chunk) and entry.origin == last.id
    )
    sheets = tuple(character for character in campaign.characters if character.id in last.taken)
    saved = {
        game: tuple(c for c in own if c.id in last.saved) for game, own in campaign.saved.items()
    }
    item = Binned(
        "", "import", characters=sheets, saved=saved, settings=last.settings, journal=rows
    )._replace(fights=last.fights)
    when = None if last.time is None else text.formats.day(last.time)
    return h.div("#imported.card.offer-bar", role="status")[
        h.p[h.b[text("import.done")], " ", dotted(last.name, contents(text, item), when)],
        link("characters", "users", text("screen.characters"), "tool"),
        button(imports.bin_import(last.id), "tool")[icon("undo-2"), text("undo")],
        button(imports.keep_import(last.id), "tool quiet")[text("import.keep")],
    ]


def _preview(page: Page, incoming: Campaign) -> h.Element:
    text, pending, new = page.text, page.get(PendingImport), compare(page.phone.to_file(), incoming)
    answers = new.usual_answers | dict(pending.answers)
    rows, has_history = count_rows(pending.history), affects_rows(pending.history)
    history = text("import.entries", count=rows) if rows else text("import.changes")
    additions = [
        *(_summary(text, character) for character in new.characters),
        *([text("import.saved", count=len(new.saved))] if new.saved else []),
        *(
            dotted(_fight_title(text, game), fight_words(text, incoming, game))
            for game in new.fights
        ),
        *(text("scene.named", name=encounter.name) for encounter in new.encounters),
        *([history] if has_history else []),
    ]
    label = text("import.confirm" if pending.fitting is None else "import.confirm_part")
    has_news = bool(any(new) or has_history or pending.others)
    confirm = has_news and button(imports.confirm_import(), "primary", id="take-in")[label]
    return h.div("#preview.stack")[
        bool((page.shelf.others or pending.others) and (any(new) or has_history))
        and h.h2(dir="auto")[
            text("campaign.named", name=page.shelf.in_play.name or pending.label.name)
        ],
        pending.fitting is not None and _no_room(page, pending.rows_left_out, confirm),
        bool(additions)
        and h.div(".card")[
            h.h2[text("import.adds")], h.ul(".facts")[(h.li[line] for line in additions)]
        ],
        (
            _conflict(page, theirs, answers[theirs.id], theirs.id in new.older)
            for theirs in new.conflicts
        ),
        (_other_fight(page, incoming, game, answers[fight_key(game)]) for game in new.other_fights),
        bool(new.settings)
        and h.div(".card.stack")[
            h.h2[text("import.settings")],
            h.ul(".facts")[(h.li[_setting(text, change)] for change in new.settings)],
            _question(text, SETTINGS, text("import.settings"), (MINE, THEIRS), answers[SETTINGS]),
        ],
        (_other_campaign(text, part) for part in pending.others),
        pending.fitting is None
        and (confirm or h.p(".card", role="status")[text("import.nothing")]),
        button(imports.cancel_import())[icon("x"), text("cancel")],
    ]


def _other_campaign(text: Translator, part: Part) -> h.Node:
    label, campaign, _ = part
    names = ", ".join(character.name for character in campaign.characters)
    return [
        h.h2(dir="auto")[text("campaign.named", name=label.name)],
        h.p(".card")[dotted(names, text("import.entries", count=count_rows(campaign.journal)))],
    ]


def _no_room(page: Page, left_out: int, confirm: h.Node) -> h.Element:
    text = page.text
    return h.div("#no-room.card.stack", role="alert")[
        h.h2[text("import.no_room")],
        h.p[text("import.would_leave_out", count=left_out)],
        confirm,
        bool(page.campaign.bin) and h.div(".chips")[bin_link(page)],
    ]


def _summary(text: Translator, character: Character) -> str:
    def traits(kind: str) -> str:
        return ", ".join(
            f"{trait.name} {trait.values.get('level', '')}".strip()
            for trait in character.traits(kind)
        )

    points = state_words(text, character)
    game = text.within(character.game)("name")
    defence = character.defends_with and character.label(character.defends_with)
    defends = defence and f"{defence} ({text('sheet.defends')})"
    return dotted(character.name, game, *points, traits("attributes"), traits("skills"), defends)


def _conflict(page: Page, theirs: Character, chosen: str, is_older: bool) -> h.Element:
    text, mine = page.text, page.campaign.character(theirs.id)
    title = text("import.conflict", name=mine.name)
    twin = free_name(theirs.name, page.campaign.characters)
    return h.div(".card.stack")[
        h.h2[title],
        h.ul(".facts")[(h.li[line] for line in differences(text, mine, theirs))],
        is_older and h.p[text("import.newer_here")],
        _question(text, theirs.id, title, (THEIRS, MINE, BOTH), chosen),
        h.p(".hint")[text(f"import.outcome.{chosen}", name=twin)],
    ]


def _fight_title(text: Translator, game: str) -> str:
    return text("import.fight", game=text.within(game)("name"))


def _other_fight(page: Page, incoming: Campaign, game: str, chosen: str) -> h.Element:
    text, title = page.text, _fight_title(page.text, game)
    return h.div(".card.stack")[
        h.h2[title],
        h.ul(".facts")[
            h.li[text("import.fight.mine", fight=fight_words(text, page.campaign, game))],
            h.li[text("import.fight.theirs", fight=fight_words(text, incoming, game))],
        ],
        _question(text, fight_key(game), title, (MINE, THEIRS), chosen),
        chosen == THEIRS and h.p(".hint")[text("import.fight.replaces")],
    ]


def _question(
    text: Translator, about: str, title: str, answers: tuple[str, ...], chosen: str
) -> h.Element:
    name = f"answer-{about}"
    box = {"name": name, **imports.answer(about).on_edit}
    options = (
        radio(
            "chip",
            text(f"import.answer.{answer}"),
            answer,
            chosen,
            "",
            id=f"{name}-{answer}",
            **box,
        )
        for answer in answers
    )
    return h.div(".chips", role="radiogroup", aria_label=title)[options]


def _setting(text: Translator, change: SettingChange) -> str:
    game, name, mine, theirs = change
    if is_table(name):
        key = "import.table_differs" if mine else "import.table"
        return text(key, game=text.within(game)("name"))
    if game == APP:
        label, default = text(f"preference.{name}"), PREFERENCES[name].default
    elif name == STAYS_UP.name:
        label, default = text("fight.stays_up"), STAYS_UP.default
    else:
        label = text.within(game)(f"field.{name}")
        default = registry.game(game).check_class.slot(name).default

    def shown(value: object) -> str:
        if isinstance(value, bool):
            return text("on" if value else "off")
        return ", ".join(map(number, value)) if isinstance(value, tuple) else str(value or "–")

    before = default if mine is None else mine
    if before == theirs:
        return text("import.setting_same", setting=label, value=shown(theirs))
    return text("import.setting", setting=label, mine=shown(before), theirs=shown(theirs))
