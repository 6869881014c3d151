"""Works out what the form shows and what Roll would roll, from a draft and the campaign."""

from collections.abc import Iterable, Iterator, Mapping, Set
from typing import Any, NamedTuple

from proba import registry
from proba.campaign.journal.cast import participant, using_saved
from proba.campaign.journal.changes import Participant
from proba.campaign.journal.ledger import changes_for, pools_of
from proba.campaign.rolls.checks import Attempt
from proba.campaign.state import Campaign
from proba.core.cache import cache_recent
from proba.core.character import OWN, RIVAL, Character, Pick, SavedCheck
from proba.core.errors import InvalidCheck
from proba.core.fields import Typed, Whole, Wholes
from proba.core.form_model import FormModel, Values
from proba.form.draft import Draft, Setup

# Each is a row on screen and an entry in storage, all from one tap.
MOST_GROUP_ROLLS = 50


class ResolvedForm(NamedTuple):
    game: str
    campaign: Campaign  # without its history
    draft: Draft
    saved: SavedCheck | None
    base: Values  # from the defaults, settings, scene and sheets
    layered: Values  # the base, with the saved check and all valid text over it
    values: Values  # the same, completed by the game
    from_sheets: Values
    picks: Mapping[str, Pick]  # by role
    sheets: Mapping[str, Character]  # by role
    unused_fields: Set[str]
    invalid: Set[str]  # the keys whose text cannot be read
    errors: Mapping[str, InvalidCheck]  # those that stop the roll
    question: str = ""  # what the player must still choose
    attempts: tuple[Attempt, ...] = ()  # none while there is an error or a question
    members: tuple[
        "ResolvedForm", ...
    ] = ()  # of a group, or a member's copies if their conditions differ

    @property
    def model(self) -> FormModel:
        return registry.game(self.game).form

    @property
    def setup(self) -> Setup:
        return self.draft.setup

    @property
    def character(self) -> Character | None:
        """Whose roll this is. None for a link or a group."""
        return self.sheets.get(OWN)

    @property
    def player_id(self) -> str | None:
        """The chosen character's, unless they have been deleted."""
        return self.draft.character if self.campaign.find(self.draft.character) else None

    @property
    def saved_checks(self) -> tuple[SavedCheck, ...]:
        return self.campaign.saved_checks(self.game, self.draft.character)

    @property
    def by_hand(self) -> set[str]:
        """The fields that differ from what the picks give."""
        return {key for key, value in self.from_sheets.items() if value != self.values[key]}

    def shown(self, key: str) -> Typed:
        if key in self.setup.typed and (key in self.invalid or self.is_as_given(key)):
            return self.setup.typed[key]
        is_missing = key in self.errors and self.base[key] is None
        return self.model.write(key, None if is_missing else self.values[key])

    def with_item(self, key: str, index: int | None, text: str) -> Typed:
        """The field's text once `text` is typed in it, or in that item of its list."""
        if index is None:
            return text
        return [text if at == index else item for at, item in enumerate(self.shown(key))]

    def stepped(self, key: str, by: int, index: int | None) -> Typed:
        (_, field, default), shown = self.model.fields[key].slot, self.shown(key)
        if isinstance(field, Wholes) and index is not None:
            field, default, shown = field.item, default[index], shown[index]
        assert isinstance(field, Whole)
        return self.with_item(key, index, field.step(str(shown), by, default))

    def is_as_given(self, key: str) -> bool:
        """Whether no other field overrules this one, as "untrained" does the skill."""
        return bool(self.values[key] == self.layered[key])

    def with_draft(self, draft: Draft) -> "ResolvedForm":
        return read(self.game, self.campaign, draft)


def read(game: str, campaign: Campaign, draft: Draft) -> ResolvedForm:
    fights = campaign.fights if draft.group is not None else {}  # for who is down
    parts = campaign.settings, campaign.characters, campaign.saved
    return _read(game, Campaign(*parts, fights=fights, scenes=campaign.scenes), draft)


def saved_values(campaign: Campaign, game: str, owner: str | None, saved: SavedCheck) -> Values:
    """What a saved check sets on the form. If a helper or opponent has gone, its numbers stay."""

    def still_there(pick: Pick) -> bool:
        character = campaign.find(pick.character or owner)
        return bool(character and character.has(pick))

    model = registry.game(game).form
    picks = {
        role: pick
        for role, pick in saved.picks.items()
        if still_there(pick) or (role == OWN and owner)
    }
    values = model.from_stored(saved.values, picks, saved.by_hand)
    # One that was pasted or made on the sheet has no numbers, and says nothing of the scene.
    is_whole = not saved.values.keys().isdisjoint(model.own_numbers)
    unsaid = set() if is_whole else model.keys(lasts="scene") - saved.values.keys()
    return {
        key: value for key, value in values.items() if model.fields[key].saved and key not in unsaid
    }


def has_lost_pick(saved: SavedCheck, owner: Character | None) -> bool:
    """Whether the skill or attribute that it rolls has been removed from the sheet."""
    return bool(owner and OWN in saved.picks and not owner.has(saved.picks[OWN]))


def is_number_unset(resolved: ResolvedForm) -> bool:
    """Whether a one-tap defence would be rolled against a number that nobody has given."""
    draft, model = resolved.draft, resolved.model
    has_sheet = resolved.character or draft.group is not None
    given = {*draft.kept, *draft.defence.typed}
    return model.defends_at_once and not has_sheet and given.isdisjoint(model.typical)


def count_rolls(group: Iterable[Character]) -> int:
    return sum(character.copies or 1 for character in group)


@cache_recent  # one event asks several times
def _read(game: str, campaign: Campaign, draft: Draft) -> ResolvedForm:
    if draft.group is None:
        is_nobodys = draft.setup.source == "link"
        return _read_one(
            game, campaign, draft, None if is_nobodys else campaign.find(draft.character)
        )
    members = tuple(
        _member(game, campaign, draft, character)
        for character in campaign.characters
        if character.id in draft.group
    )
    whole = _read_one(game, campaign, draft, None)
    errors = {key: error for form in (whole, *members) for key, error in form.errors.items()}
    question = next(
        (form.question for form in members if form.question), "" if members else "group"
    )
    if count_rolls(form.sheets[OWN] for form in members) > MOST_GROUP_ROLLS:
        question = "fewer"
    attempts = () if errors or question else tuple(_standing(members))
    question = question or ("" if attempts or errors else "group")
    return whole._replace(errors=errors, question=question, attempts=attempts, members=members)


def _standing(members: tuple[ResolvedForm, ...]) -> Iterator[Attempt]:
    """One who is down in the fight does not roll."""
    campaign, game, down = members[0].campaign, members[0].game, frozenset[str]()
    if game in campaign.fights:
        from proba.campaign.fight.turns import lineup

        down = lineup(campaign, game).down
    attempts = (attempt for form in members for attempt in _copies(form))
    return (attempt for attempt in attempts if attempt.cast[OWN].individual not in down)


def _member(game: str, campaign: Campaign, draft: Draft, character: Character) -> ResolvedForm:
    copies = character.individuals
    are_alike = all(copy.conditions == character.conditions for copy in copies)
    apart = () if are_alike else tuple(_read_one(game, campaign, draft, copy) for copy in copies)
    return _read_one(game, campaign, draft, character)._replace(members=apart)


def _read_one(
    game: str, campaign: Campaign, draft: Draft, character: Character | None
) -> ResolvedForm:
    model, setup = registry.game(game).form, draft.setup
    checks = campaign.saved_checks(game, draft.character)
    saved = next((check for check in checks if check.id == setup.saved), None)
    brought = saved_values(campaign, game, draft.character, saved) if saved else {}
    given = {key: value for key, value in brought.items() if key not in setup.off | setup.chosen}
    errors = {}
    for key, text in setup.typed.items():
        try:
            given[key] = model.fields[key].slot.read(text)
        except InvalidCheck as error:
            errors[key] = error
    if draft.defending:
        given |= model.defence

    picks, sheets = _roles(model, campaign, draft, character, given)
    defends = model.is_defence(model.defaults | given)
    from_sheets: dict[str, Any] = {}
    for role, other in sheets.items():
        from_sheets |= registry.game(game).sheet.fields(
            role, other, picks.get(role, Pick()), defends
        )
    base = _base(game, campaign, draft, sheets) | from_sheets
    layered = base | given
    # A skill with no attribute gives None, where the field needs a number.
    missing = [key for key in from_sheets if layered[key] is None is not model.defaults[key]]
    overruled = (
        model.against_standing(layered, setup.rival.standing, setup.rival.rolls_defence)
        if setup.rival and not defends
        else {}
    )
    values = model.complete(
        {**layered, **{key: model.defaults[key] for key in missing}, **overruled}
    )
    unused_fields, invalid = model.unused_fields(values), frozenset(errors)
    errors = {key: error for key, error in errors.items() if key not in unused_fields}
    layers = base, layered, values, from_sheets
    resolved = ResolvedForm(
        game, campaign, draft, saved, *layers, picks, sheets, unused_fields, invalid, errors
    )
    return _with_attempt(resolved, [key for key in missing if key not in unused_fields])


def _roles(
    model: FormModel, campaign: Campaign, draft: Draft, character: Character | None, given: Values
) -> tuple[dict[str, Pick], dict[str, Character]]:
    """The picks that can be followed, and the sheets of those who have a role."""
    picks, sheets = {}, {OWN: character} if character else {}
    own = _own_pick(draft, character, given) if character else None
    if character and own is not None and (character.has(own) or own == Pick()):
        picks[OWN] = own
    rollers = {character.id if character else None, *(draft.group or ())}
    for role in model.roles.keys() - {OWN}:
        pick = Pick.read(given.get(role, ""))
        sheet = campaign.find(pick.character) if pick and role == RIVAL else character
        if pick and sheet and sheet.has(pick):
            is_self = (
                bool({sheet.id, sheet.sheet_id} & rollers)
                if role == RIVAL
                else pick.skill == (own and own.skill)
            )
            if not is_self:
                picks[role], sheets[role] = pick, sheet
    return picks, sheets


def _own_pick(draft: Draft, character: Character, given: Values) -> Pick | None:
    setup = draft.setup
    if draft.group is not None:
        has_choice = draft.defending and len(character.skills) > 1
        return character.defends_with if has_choice else draft.group[character.sheet_id]
    if not (character.skills or character.attributes):
        return Pick()
    if given.get(OWN):
        return Pick.read(given[OWN])
    if draft.defending:
        return character.defends_with
    return None if setup.source or setup.saved else character.first_pick()


def _base(
    game: str, campaign: Campaign, draft: Draft, sheets: Mapping[str, Character]
) -> dict[str, Any]:
    """A link and a correction bring their own scene, and set this one aside."""
    model = registry.game(game).form
    stands_alone = draft.setup.source in ("link", "correction")
    has_sheets = OWN in sheets or draft.group is not None
    base = {**model.defaults, **model.typical, **campaign.settings.get(game, {})}
    for key, value in {**campaign.scenes.get(game, {}), **draft.kept}.items():
        field = model.fields[key]
        is_scene, is_difficulty = field.owner == "scene", field.owner == "scene" and field.saved
        if is_difficulty or (not stands_alone and (is_scene or not has_sheets)):
            base[key] = value
    for role, owner in ((OWN, "mine"), (RIVAL, "theirs")):
        if role in sheets and sheets[role].conditions:
            for key, field in model.fields.items():
                if field.owner == owner and field.option in sheets[role].conditions:
                    base[key] = True
    return base


def _with_attempt(resolved: ResolvedForm, missing: list[str]) -> ResolvedForm:
    """Add the attempt, or else the error or question that stands in its way."""
    model, errors = resolved.model, dict(resolved.errors)
    question = model.question(resolved.values)
    for role, keys in model.roles.items():
        for key in set(missing).intersection(keys):
            if role == OWN and resolved.draft.group is None:
                question = "attribute"
            else:
                sheet = resolved.sheets[role]
                details = {"name": sheet.name, "skill": sheet.label(resolved.picks[role])}
                errors[key] = InvalidCheck(key, "no_attribute", "has no attribute", details)
    if _needs_pick(resolved):
        question = "skill"
    if errors or question:
        return resolved._replace(errors=errors, question=question)
    try:
        attempt = Attempt(model.build(resolved.values), _cast(resolved), resolved.setup.answers)
        # A correction gets back what the roll spent before it spends anything.
        if resolved.setup.source != "correction":
            _refuse_overspending(resolved.campaign, attempt)
    except InvalidCheck as error:
        keys_by_name = {name: key for key, name in model.names(resolved.values).items()}
        return resolved._replace(errors={keys_by_name[error.field]: error})
    return resolved._replace(attempts=(attempt,))


def _needs_pick(resolved: ResolvedForm) -> bool:
    """A saved check or an old roll with no pick has numbers of its own."""
    has_numbers = resolved.setup.source == "correction" or (
        resolved.saved and OWN not in resolved.saved.picks
    )
    is_picked = OWN in resolved.picks
    if (
        resolved.picks.get(OWN) == Pick()
        and resolved.saved
        and has_lost_pick(resolved.saved, resolved.character)
    ):
        # An emptied sheet has no other skill to tap, so a typed number is the answer.
        is_picked = not resolved.setup.typed.keys().isdisjoint(resolved.model.own_numbers)
    return bool(resolved.character) and not (
        is_picked or has_numbers or OWN in resolved.unused_fields
    )


def _cast(resolved: ResolvedForm) -> dict[str, Participant]:
    rival = resolved.setup.rival
    cast = {RIVAL: rival} if rival else {}
    for role, sheet in resolved.sheets.items():
        by_hand = tuple(key for key in resolved.model.roles[role] if key in resolved.by_hand)
        is_picked = role not in resolved.unused_fields and role in resolved.picks
        if is_picked or role == OWN:
            cast[role] = participant(sheet, resolved.picks[role] if is_picked else Pick(), by_hand)
    if resolved.saved:
        saved, own = resolved.saved, resolved.sheets.get(OWN)
        if not (own and any(counter.id == saved.paid_from for counter in own.counters)):
            saved = saved._replace(cost=0)  # the counter has been removed
        cast[OWN] = using_saved(cast.get(OWN, Participant()), saved)
    return cast


def _copies(member: ResolvedForm) -> list[Attempt]:
    """One attempt for each copy of a quick opponent."""
    (attempt,), copies = member.attempts, member.sheets[OWN].individuals
    if not copies[1:]:
        return [attempt]
    if member.members or any(copy.points != member.sheets[OWN].points for copy in copies):
        read_apart = (
            _read_one(member.game, member.campaign, member.draft, copy) for copy in copies
        )
        return [own for form in member.members or read_apart for own in form.attempts]
    named = (attempt.cast[OWN]._replace(name=copy.name, copy=copy.number) for copy in copies)
    return [attempt._replace(cast={**attempt.cast, OWN: who}) for who in named]


def _refuse_overspending(campaign: Campaign, attempt: Attempt) -> None:
    """Raises InvalidCheck at the field that declares more than its character has."""
    costs = registry.game(attempt.check.game).sheet.declared(attempt.check)
    for cost, change in zip(costs, changes_for(costs, attempt.cast), strict=True):
        character = campaign.find(change.individual)
        pool = pools_of(character).get(change.pool) if character else None
        if pool and pool.attribute is None and pool.amount + cost.by < 0:
            details: dict[str, int | str] = {"name": change.name, "pool": pool.key}
            details |= {"amount": pool.amount, "needed": -cost.by}
            raise InvalidCheck(cost.field, "not_enough", "is more than there is", details)
