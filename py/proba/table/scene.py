"""What a game's draft holds that outlasts a check, and how a new session ends it."""

from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from typing import Any

from proba import registry
from proba.core.character import OWN
from proba.core.errors import InvalidCheck
from proba.table.draft import Draft, Setup
from proba.table.entries import Entry, NewSession, Undo
from proba.table.journal import Journal
from proba.table.lookup import find_entry, find_thread


def scene_of(game: str, draft: Draft) -> list[tuple[str, Any]]:
    """The scene's fields and their values, where those are not a first visit's."""
    model, found = registry.game(game).form, list[tuple[str, Any]]()
    usual, keys = {**model.defaults, **model.typical}, model.keys(lasts="scene")
    setups = [one for one in (draft.check, draft.defence) if not _is_waiting(one)]
    for key in filter(keys.__contains__, model.fields):
        values = [draft.kept.get(key, usual[key])]
        for setup in (one for one in setups if key in one.typed):
            with suppress(InvalidCheck):
                values.append(model.fields[key].slot.read(setup.typed[key]))
        found += ((key, value) for value in dict.fromkeys(values) if value != usual[key])
    return found


def own_conditions(game: str, draft: Draft) -> list[str]:
    """Those of a player with no character."""
    return [name for name in registry.game(game).sheet.conditions if draft.kept.get(name)]


def is_half_made(game: str, draft: Draft) -> bool:
    """Whether its check has more than a skill and the scene."""
    plain = {OWN, *registry.game(game).form.keys(lasts="scene")}
    check = draft.check
    return not _is_waiting(check) and bool(check.saved or check.typed.keys() - plain)


def is_defence_open(draft: Draft) -> bool:
    return draft.defending and not _is_waiting(draft.defence)


def to_end(game: str, draft: Draft, conditions: Collection[str]) -> dict[str, str]:
    """The scene that it keeps, and those of its conditions, as a NewSession holds them."""
    model = registry.game(game).form
    ending = {key for key, _ in scene_of(game, Draft(kept=draft.kept))}.union(conditions)
    return {key: str(model.write(key, value)) for key, value in draft.kept.items() if key in ending}


def ended(game: str, draft: Draft, conditions: Collection[str]) -> Draft:
    """Who rolls stays, with their skill, and so does a link or a request that is not yet rolled."""
    gone = registry.game(game).form.keys(lasts="scene").union(conditions)
    kept = {key: value for key, value in draft.kept.items() if key not in gone}
    check, defence = draft.check, draft.defence
    if _is_waiting(check):
        typed = {k: text for k, text in check.typed.items() if k in check.linked or k not in gone}
        check = check._replace(typed=typed, recent=check.recent & typed.keys())
    else:
        check = Setup({key: text for key, text in check.typed.items() if key == OWN})
    defence = defence if _is_waiting(defence) else Setup()
    defending = draft.defending and _is_waiting(defence)
    return Draft(draft.character, draft.group, kept, check, defence, defending)


def after_undo(
    drafts: Mapping[str, Draft], journal: Journal, undos: Iterable[Entry]
) -> Mapping[str, Draft]:
    """Bring back the scene of a new session that these entries undid, or end it if they redid."""
    for undo in (one for one in undos if isinstance(one, Undo)):
        if isinstance(session := find_entry(journal, undo.root), NewSession):
            is_back = bool(find_thread(journal, session.id).undone)
            for game in session.scene.keys() & registry.PACKAGES.keys():
                draft = _switched(game, drafts.get(game, Draft()), session.scene[game], is_back)
                drafts = {**drafts, game: draft}
    return drafts


def _switched(game: str, draft: Draft, scene: Mapping[str, str], is_on: bool) -> Draft:
    """What the player has set since then stays."""
    model, kept = registry.game(game).form, dict(draft.kept)
    for key in scene.keys() & (model.keys(lasts="scene") | model.keys(lasts="character")):
        with suppress(InvalidCheck):
            value = model.fields[key].slot.read(scene[key])
            if is_on:
                kept.setdefault(key, value)
            elif key in kept and kept[key] == value:
                del kept[key]
    return draft._replace(kept=kept)


def _is_waiting(setup: Setup) -> bool:
    return bool(setup.source and setup.linked & setup.recent)
