"""Putting a check from elsewhere on the form: a link, a request, or a roll from the history."""

from collections.abc import Iterator

from proba import registry
from proba.campaign.journal.changes import FieldChange, Participant
from proba.campaign.journal.entries import Roll
from proba.campaign.journal.fields import condition_change, scene_change
from proba.campaign.requests.request import Request
from proba.campaign.state import Campaign
from proba.core.character import OWN, RIVAL, Character, Pick, SavedCheck
from proba.core.check import Check
from proba.core.form_model import FormModel, Values
from proba.form import edits
from proba.form.draft import Draft, Setup
from proba.form.resolved import ResolvedForm, read, saved_values


def open_link(
    game: str, campaign: Campaign, draft: Draft, given: Values, *, is_call: bool
) -> Draft:
    """`given` holds the check's fields that the link has."""
    if is_call or registry.game(game).form.is_hand_over(given):
        return open_request(campaign, draft, Request.in_link(game, given))
    setup = _given(game, campaign, given, is_request=False)
    return _in_place_of_check(_without_request(game, draft), setup._replace(source="link"))


def _given(game: str, campaign: Campaign, given: Values, *, is_request: bool) -> Setup:
    model = registry.game(game).form
    settings = {name: given[name] for name in model.check_class.settings if name in given}
    settings |= model.switches(given)
    values = model.from_check({**campaign.settings.get(game, {}), **given, **settings})
    keys = _keys_to_set(model, values) - model.keys(lasts="setting") | settings.keys()
    if is_request:
        keys = {key for key in keys if not model.fields[key].personal}
    # An opposed link has no difficulty. Keep the form's, as a blank one would mean "secret".
    keys -= {key for key in model.unused_fields(model.complete(values)) if values[key] is None}
    return Setup(
        {key: model.write(key, values[key]) for key in keys}, frozenset(keys), frozenset(keys)
    )


def _without_request(game: str, draft: Draft) -> Draft:
    """A new link takes the place of any that is still unanswered."""
    return edits.close_defence(registry.game(game).form, draft)._replace(group=None)


def _in_place_of_check(draft: Draft, setup: Setup) -> Draft:
    return draft._replace(
        check=setup, set_aside=draft.set_aside if draft.check.source else draft.check
    )


def open_request(campaign: Campaign, draft: Draft, request: Request) -> Draft:
    """A call or an attack, from a link or another phone, for the character who is on the draft."""
    game, model = request.game, registry.game(request.game).form
    setup = _given(game, campaign, request.fields, is_request=True)
    attacker = request.attacker if request.id and request.kind == "attack" else None
    setup = setup._replace(source="request", request=request, rival=attacker)
    draft = _without_request(game, draft)
    players = [
        character.id
        for character in campaign.characters
        if character.game == game and not character.copies
    ]
    if draft == Draft() and len(players) == 1:
        draft = draft._replace(character=players[0])
    if model.is_defence(model.from_check(request.fields)):
        mine = edits.without(draft.defence, model.keys(owner="theirs"))
        setup = setup._replace(
            typed={**mine.typed, **setup.typed}, recent=mine.recent | setup.recent
        )
        return draft._replace(
            defence=setup._replace(saved=mine.saved, off=mine.off), defending=True
        )
    sheet = campaign.find(draft.character)
    if pick := sheet and sheet.pick_named(request.skill, request.attribute):
        setup = setup._replace(typed={**setup.typed, OWN: str(pick)})
    return _in_place_of_check(draft, setup)


def open_defence(campaign: Campaign, draft: Draft) -> Draft:
    """Defend answers the attack that waits for this character, if there is one."""
    for request in campaign.remote.requests if draft.group is None else ():
        if (request.kind, request.to) == ("attack", draft.character):
            return open_request(campaign, draft, request)
    return edits.open_defence(draft)


def _keys_to_set(model: FormModel, values: Values) -> set[str]:
    """The fields that the form would otherwise fill differently."""
    changed = {key for key, value in values.items() if value != model.defaults[key]}
    return changed | {*model.typical, *model.own_numbers}


def as_call(resolved: ResolvedForm) -> Request:
    """The form's check for others to roll: all that is not the caller's own."""
    model = resolved.model
    values = {**resolved.values}
    if not model.defends_at_once:
        values |= {key: model.defaults[key] for key in model.defence}
    shared = {key for key, field in model.fields.items() if not field.personal}
    settings = {name: values[name] for name in model.check_class.settings}
    return Request.in_link(
        resolved.game, model.as_check(values, shared - model.unused_fields(values)) | settings
    )


def set_up_again(campaign: Campaign, draft: Draft, roll: Roll, check: Check) -> Draft:
    """That check, for the character who made the roll, with today's scene and conditions."""
    model, roller = (registry.game(roll.game).form, campaign.find(roll.at(OWN).individual))
    values = _form_of(model, campaign, roll, check)
    todays = {
        key
        for key, field in model.fields.items()
        if field.lasts == "setting"
        or (field.lasts == "scene" and not field.saved)
        or (field.lasts == "character" and (field.owner == "mine" or values[RIVAL]))
    }
    if not roller and campaign.find(draft.character):  # no sheet made it, so open it as a link
        draft = open_link(roll.game, campaign, draft, _fields(check), is_call=False)
        return draft.with_setup(edits.without(draft.setup, todays))
    keys, unused_fields = _keys_to_set(model, values), model.unused_fields(model.complete(values))
    for role, who in roll.cast.items():
        if values.get(role) or (role == OWN and roller and OWN in unused_fields):
            keys = keys.difference(model.roles[role]).union(model.fields.keys() & who.by_hand)
    target = roll.at(RIVAL) if roll.at(RIVAL).is_remote and not check.is_defence else None
    keys -= todays | unused_fields | (model.against_remote.keys() if target else set())
    if (roller and roller.id) != draft.character or draft.group is not None:
        draft = Draft(roller and roller.id, kept=draft.kept)
    draft = edits.close_defence(model, draft)._replace(defending=model.is_defence(values))
    # Nothing in it is recent, so another skill ends it, as it would after the roll itself.
    setup = Setup({key: model.write(key, values[key]) for key in keys}, rival=target)
    if roller and (saved := _saved_weapon(roller, roll.at(OWN))):
        brought = saved_values(campaign, roll.game, roller.id, saved)
        setup = setup._replace(saved=saved.id, off=frozenset(brought.keys() - keys))
    return draft.with_setup(setup)


def set_up_follow_up(campaign: Campaign, draft: Draft, roll: Roll, check: Check) -> Draft:
    """What that check has and the roll had not, such as a struggle's Resisted, is for one roll."""
    draft = set_up_again(campaign, draft, roll, check)
    added = (
        key for key, value in vars(check).items() if value is True and not vars(roll.check)[key]
    )
    return draft.with_setup(draft.setup._replace(once=frozenset(added)))


def _saved_weapon(roller: Character, who: Participant) -> SavedCheck | None:
    """The saved check that gave the roll its name, and any damage."""
    named = (check for check in roller.saved if check.name == who.label)
    if who.label == roller.label(who.pick):  # so it may have been the plain skill
        named = (check for check in named if check.damage and check.damage == who.damage)
    return next(named, None)


def correction_of(campaign: Campaign, roll: Roll) -> Draft:
    """The roll as it was made, with the rules, scene and conditions of its time."""
    model, own = registry.game(roll.game).form, roll.cast.get(OWN)
    values = _form_of(model, campaign, roll, roll.check)
    typed = {key: model.write(key, value) for key, value in values.items()}
    is_picked = RIVAL in model.roles and not roll.at(RIVAL).is_remote
    setup = Setup(typed, source="correction", rival=None if is_picked else roll.cast.get(RIVAL))
    return Draft(own.individual if own else None, check=setup)


def lasting_of(roll: Roll, corrected: ResolvedForm) -> Iterator[FieldChange]:
    """What a correction changes of the scene and of the roller's conditions."""
    campaign, model = corrected.campaign, corrected.model
    for key, value in _differences(campaign, roll, corrected).items():
        is_condition = (model.fields[key].lasts, model.fields[key].owner) == ("character", "mine")
        if is_condition and corrected.character:
            yield condition_change(corrected.character, model.fields[key].option, value)
        elif is_condition or model.fields[key].lasts == "scene":
            yield scene_change(campaign, roll.game, key, value)


def after_correction(form: ResolvedForm, roll: Roll, corrected: ResolvedForm) -> Draft:
    """If that check is still on the form, it is corrected too, for the next try."""
    model, changed = form.model, _differences(form.campaign, roll, corrected)
    sheets_own = {key for role, keys in model.roles.items() for key in (role, *keys)}
    is_same_check = form.draft.character == corrected.draft.character and not form.setup.source
    skills = (
        resolved.character and resolved.character.label(resolved.picks.get(OWN, Pick()))
        for resolved in (form, corrected)
    )
    if not is_same_check or len({*skills}) > 1 or form.draft.defending != roll.check.is_defence:
        return form.draft
    recent = form.setup.recent
    for key in changed.keys() & model.own_numbers if form.character is None else ():
        form = form.with_draft(edits.set_field(form, key, corrected.shown(key)))
    for key in changed.keys() - sheets_own:
        if model.fields[key].lasts == "check" or (
            model.fields[key].lasts == "scene" and form.saved
        ):
            form = form.with_draft(edits.set_field(form, key, corrected.shown(key)))
    return form.draft.with_setup(form.setup._replace(recent=form.setup.recent & recent))


def _differences(campaign: Campaign, roll: Roll, corrected: ResolvedForm) -> Values:
    before = read(roll.game, campaign, correction_of(campaign, roll)).layered
    return {key: value for key, value in corrected.layered.items() if value != before[key]}


def _fields(check: Check) -> Values:
    given = {name: value for name, value in vars(check).items() if value is not None}
    return given | registry.game(check.game).form.switches(given)


def _form_of(model: FormModel, campaign: Campaign, roll: Roll, check: Check) -> Values:
    values = model.from_check(_fields(check))
    for role, who in roll.cast.items():
        if role in model.roles and (who.attribute or who.skill) and campaign.find(who.individual):
            values[role] = str(who.pick if role == RIVAL else Pick(who.attribute, who.skill))
    return values
