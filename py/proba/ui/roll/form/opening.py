"""Putting a check from elsewhere on the form: a link, a request, or a roll from the history."""

from proba import registry
from proba.core.character import OWN, RIVAL, Character, Pick, SavedCheck
from proba.core.check import Check
from proba.core.form_model import FormModel, Values
from proba.table import Roll, Table
from proba.table.draft import Draft, Setup, Source
from proba.table.entries import Participant
from proba.table.remote import Request
from proba.ui.roll.form import edits
from proba.ui.roll.form.reading import Reading, read, saved_values


def open_link(game: str, table: Table, draft: Draft, given: Values, *, is_call: bool) -> Draft:
    """`given` holds the check's fields that the link has."""
    model = registry.game(game).form
    settings = {name: given[name] for name in model.check_class.settings if name in given}
    settings |= model.switches(given)
    values = model.from_check({**table.settings.get(game, {}), **given, **settings})
    source: Source = "hand_over" if model.is_hand_over(given) else "call" if is_call else "link"
    keys = _keys_to_set(model, values) - model.keys(lasts="setting") | settings.keys()
    if source != "link":
        keys = {key for key in keys if not model.fields[key].personal}
    # An opposed link has no difficulty. Keep the form's, as a blank one would mean "secret".
    keys -= {key for key in model.idle(model.complete(values)) if values[key] is None}
    typed = {key: model.write(key, values[key]) for key in keys}
    setup = Setup(typed, frozenset(keys), frozenset(keys), source=source)
    # A new link takes the place of any that is still unanswered.
    draft = edits.close_defence(model, draft)._replace(group=None)
    players = [one.id for one in table.characters if one.game == game and not one.copies]
    if source != "link" and draft == Draft() and len(players) == 1:
        draft = draft._replace(character=players[0])
    if source != "link" and model.is_defence(values):
        mine = edits.without(draft.defence, model.keys(owner="theirs"))
        setup = setup._replace(
            typed={**mine.typed, **typed}, recent=mine.recent | keys, saved=mine.saved, off=mine.off
        )
        return draft._replace(defence=setup, defending=True)
    return draft._replace(
        check=setup, set_aside=draft.set_aside if draft.check.source else draft.check
    )


def open_request(table: Table, draft: Draft, request: Request) -> Draft:
    """Another phone's call or attack, for the character who is on the draft."""
    draft = open_link(request.game, table, draft, request.fields, is_call=True)
    setup = draft.setup._replace(request=request.id)
    sheet = table.find(draft.character)
    if request.kind == "attack":
        setup = setup._replace(source="hand_over", rival=request.attacker)
    elif pick := sheet and sheet.pick_named(request.skill, request.attribute):
        setup = setup._replace(typed={**setup.typed, OWN: str(pick)})
    return draft.with_setup(setup)


def open_defence(table: Table, draft: Draft) -> Draft:
    """Defend answers the attack that waits for this character, if there is one."""
    for request in table.remote.requests if draft.group is None else ():
        if (request.kind, request.to) == ("attack", draft.character):
            return open_request(table, draft, request)
    return edits.open_defence(draft)


def _keys_to_set(model: FormModel, values: Values) -> set[str]:
    """The fields that the form would otherwise fill differently."""
    changed = {key for key, value in values.items() if value != model.defaults[key]}
    return changed | {*model.typical, *model.own_numbers}


def call_fields(reading: Reading) -> Values:
    """The form's check for others to roll: all that is not the caller's own."""
    model = reading.model
    values = {**reading.values}
    if not model.defends_at_once:
        values |= {key: model.defaults[key] for key in model.defence}
    shared = {key for key, field in model.fields.items() if not field.personal}
    settings = {name: values[name] for name in model.check_class.settings}
    return model.as_check(values, shared - model.idle(values)) | settings


def set_up_again(table: Table, draft: Draft, roll: Roll, check: Check) -> Draft:
    """That check, for the character who made the roll, with today's scene and conditions."""
    model, roller = (registry.game(roll.game).form, table.find(roll.at(OWN).individual))
    values = _form_of(model, table, roll, check)
    todays = {
        key
        for key, field in model.fields.items()
        if field.lasts == "setting"
        or (field.lasts == "scene" and not field.saved)
        or (field.lasts == "character" and (field.owner == "mine" or values[RIVAL]))
    }
    if not roller and table.find(draft.character):  # no sheet made it, so open it as a link
        draft = open_link(roll.game, table, draft, _fields(check), is_call=False)
        return draft.with_setup(edits.without(draft.setup, todays))
    keys, idle = _keys_to_set(model, values), model.idle(model.complete(values))
    for seat, who in roll.cast.items():
        if values.get(seat) or (seat == OWN and roller and OWN in idle):
            keys = keys.difference(model.seats[seat]).union(model.fields.keys() & who.by_hand)
    target = roll.at(RIVAL) if roll.at(RIVAL).is_remote and not check.is_defence else None
    keys -= todays | idle | (model.against_remote.keys() if target else set())
    if (roller and roller.id) != draft.character or draft.group is not None:
        draft = Draft(roller and roller.id, kept=draft.kept)
    draft = edits.close_defence(model, draft)._replace(defending=model.is_defence(values))
    # Nothing in it is recent, so another skill ends it, as it would after the roll itself.
    setup = Setup({key: model.write(key, values[key]) for key in keys}, rival=target)
    if roller and (saved := _saved_weapon(roller, roll.at(OWN))):
        brought = saved_values(table, roll.game, roller.id, saved)
        setup = setup._replace(saved=saved.id, off=frozenset(brought.keys() - keys))
    return draft.with_setup(setup)


def _saved_weapon(roller: Character, who: Participant) -> SavedCheck | None:
    """The saved check that gave the roll its name, and any damage."""
    named = (one for one in roller.saved if one.name == who.label)
    if who.label == roller.label(who.pick):  # so it may have been the plain skill
        named = (one for one in named if one.damage and one.damage == who.damage)
    return next(named, None)


def correction_of(table: Table, roll: Roll) -> Draft:
    """The roll as it was made, with the rules, scene and conditions of its time."""
    model, own = registry.game(roll.game).form, roll.cast.get(OWN)
    values = _form_of(model, table, roll, roll.check)
    typed = {key: model.write(key, value) for key, value in values.items()}
    remote = roll.at(RIVAL) if roll.at(RIVAL).is_remote else None
    rival = None if RIVAL in model.seats or remote else roll.cast.get(RIVAL)
    setup = Setup(typed, source="correction", rival=remote)
    return Draft(own.individual if own else None, check=setup, rival=rival)


def after_correction(form: Reading, roll: Roll, corrected: Reading) -> Draft:
    """The form, with what the correction changed of the scene and the character's conditions."""
    before = read(roll.game, corrected.table, correction_of(corrected.table, roll))
    is_same_player = corrected.draft.character == form.draft.character
    for key, field in form.model.fields.items():
        is_own_condition = is_same_player and (field.lasts, field.owner) == ("character", "mine")
        is_changed = corrected.values[key] != before.values[key]
        if is_changed and (field.lasts == "scene" or is_own_condition):
            form = form.with_draft(edits.set_field(form, key, corrected.shown(key)))
    return form.draft


def _fields(check: Check) -> Values:
    given = {name: value for name, value in vars(check).items() if value is not None}
    return given | registry.game(check.game).form.switches(given)


def _form_of(model: FormModel, table: Table, roll: Roll, check: Check) -> Values:
    values = model.from_check(_fields(check))
    for seat, who in roll.cast.items():
        if seat in model.seats and (who.attribute or who.skill) and table.find(who.individual):
            values[seat] = str(who.pick if seat == RIVAL else Pick(who.attribute, who.skill))
    return values
