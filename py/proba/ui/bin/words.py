"""What an item in the bin is, in the player's language."""

from proba.campaign.journal.chunks import count_rows
from proba.campaign.state import Binned
from proba.markup import Translator, dotted
from proba.ui.shared.words import state_words


def title(text: Translator, item: Binned) -> str:
    if item.kind == "rolls":
        rows = text("import.entries", count=count_rows(item.journal))
        return dotted(item.name, rows)
    if item.kind == "table":
        return dotted(
            text("screen.own_table"), *(text.within(setting)("name") for setting in item.settings)
        )
    if item.kind == "encounter":
        return item.encounters[0].name
    if item.kind == "import":
        return item.name or text("bin.import.title")
    if item.kind in ("character", "replaced"):
        return item.characters[0].name
    names = [saved.name for checks in item.saved.values() for saved in checks]
    for sheet in item.characters:
        names += (trait.name for trait in sheet.attributes + sheet.skills + sheet.counters)
        names += (saved.name for saved in sheet.saved)
    return names[0]


def details(text: Translator, item: Binned) -> str:
    is_part = item.kind in ("attributes", "skills", "counters", "check")
    owners = [sheet.name for sheet in item.characters if is_part]
    is_sheet = item.kind in ("character", "replaced")
    points = state_words(text, item.characters[0]) if is_sheet else []
    return dotted(text(f"bin.kind.{item.kind}"), *owners, *points, contents(text, item))


def contents(text: Translator, item: Binned) -> str:
    """What an import holds. Empty for anything else."""
    if item.kind != "import":
        return ""
    saved, rows = sum(map(len, item.saved.values())), count_rows(item.journal)
    parts = [
        *(sheet.name for sheet in item.characters),
        *(encounter.name for encounter in item.encounters),
        saved and text("import.saved", count=saved),
        rows and text("import.entries", count=rows),
        item.fights and text("import.fights", count=len(item.fights)),
        item.settings and text("import.settings"),
    ]
    return ", ".join(part for part in parts if isinstance(part, str))
