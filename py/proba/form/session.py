"""What a new session ends of the form."""

from proba import registry
from proba.core.character import OWN
from proba.form.draft import Draft, Setup


def is_half_made(game: str, draft: Draft) -> bool:
    """Whether its check has more than a skill and the scene."""
    plain = {OWN, *registry.game(game).form.keys(lasts="scene")}
    check = draft.check
    return not _is_waiting(check) and bool(check.saved or check.typed.keys() - plain)


def is_defence_open(draft: Draft) -> bool:
    return draft.defending and not _is_waiting(draft.defence)


def ended(game: str, draft: Draft) -> Draft:
    """Who rolls stays, with their skill, and so does a link or a request that is not yet rolled."""
    gone = registry.game(game).form.keys(lasts="scene")
    check, defence = draft.check, draft.defence
    if _is_waiting(check):
        typed = {k: text for k, text in check.typed.items() if k in check.linked or k not in gone}
        check = check._replace(typed=typed, recent=check.recent & typed.keys(), chosen=frozenset())
    else:
        check = Setup({key: text for key, text in check.typed.items() if key == OWN})
    defence = defence if _is_waiting(defence) else Setup()
    defending = draft.defending and _is_waiting(defence)
    return Draft(draft.character, draft.group, draft.kept, check, defence, defending)


def _is_waiting(setup: Setup) -> bool:
    return bool(setup.source and setup.linked & setup.recent)
