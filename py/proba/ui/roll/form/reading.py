"""Works out what the form shows and what Roll would roll, from a draft and the table."""

from collections.abc import Iterable, Mapping, Set
from typing import Any, NamedTuple

from proba import registry
from proba.core.character import OWN, RIVAL, Character, Pick, SavedCheck
from proba.core.errors import InvalidCheck
from proba.core.fields import Typed, Whole, Wholes
from proba.core.form_model import FormModel, Values
from proba.markup.cache import cache_recent
from proba.table import Table
from proba.table.cast import participant, using_saved
from proba.table.draft import Draft, Setup
from proba.table.entries import Participant
from proba.table.ledger import changes_for, pools_of
from proba.table.rolling import Attempt

# Each is a row on screen and an entry in storage, all from one tap.
MOST_GROUP_ROLLS = 50


class Reading(NamedTuple):
    game: str
    table: Table  # without its history
    draft: Draft
    saved: SavedCheck | None
    base: Values  # from the defaults, settings, scene and sheets
    layered: Values  # the base, with the saved check and all valid text over it
    values: Values  # the same, completed by the game
    from_sheets: Values
    picks: Mapping[str, Pick]  # by seat
    sheets: Mapping[str, Character]  # by seat
    idle: Set[str]
    invalid: Set[str]  # the keys whose text cannot be read
    errors: Mapping[str, InvalidCheck]  # those that stop the roll
    question: str = ""  # what the player must still choose
    attempts: tuple[Attempt, ...] = ()  # none while there is an error or a question
    members: tuple[
        "Reading", ...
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
        return self.draft.character if self.table.find(self.draft.character) else None

    @property
    def saved_checks(self) -> tuple[SavedCheck, ...]:
        return self.table.saved_checks(self.game, self.draft.character)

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

    def with_draft(self, draft: Draft) -> "Reading":
        return read(self.game, self.table, draft)


def read(game: str, table: Table, draft: Draft) -> Reading:
    return _read(
        game, Table(table.settings, table.characters, table.saved, scenes=table.scenes), draft
    )


def saved_values(table: Table, game: str, owner: str | None, saved: SavedCheck) -> Values:
    """What a saved check sets on the form. If a helper or opponent has gone, its numbers stay."""

    def still_there(pick: Pick) -> bool:
        character = table.find(pick.character or owner)
        return bool(character and character.has(pick))

    model = registry.game(game).form
    picks = {
        seat: pick
        for seat, pick in saved.picks.items()
        if still_there(pick) or (seat == OWN and owner)
    }
    values = model.from_stored(saved.values, picks, saved.by_hand)
    return {key: value for key, value in values.items() if model.fields[key].saved}


def has_lost_pick(saved: SavedCheck, owner: Character | None) -> bool:
    """Whether the skill or attribute that it rolls has been removed from the sheet."""
    return bool(owner and OWN in saved.picks and not owner.has(saved.picks[OWN]))


def count_rolls(group: Iterable[Character]) -> int:
    return sum(one.copies or 1 for one in group)


@cache_recent  # one event asks several times
def _read(game: str, table: Table, draft: Draft) -> Reading:
    if draft.group is None:
        is_nobodys = draft.setup.source == "link"
        return _read_one(game, table, draft, None if is_nobodys else table.find(draft.character))
    members = tuple(
        _member(game, table, draft, one) for one in table.characters if one.id in draft.group
    )
    whole = _read_one(game, table, draft, None)
    errors = {key: error for one in (whole, *members) for key, error in one.errors.items()}
    question = next((one.question for one in members if one.question), "" if members else "group")
    if count_rolls(one.sheets[OWN] for one in members) > MOST_GROUP_ROLLS:
        question = "fewer"
    attempts = () if errors or question else tuple(a for one in members for a in _copies(one))
    return whole._replace(errors=errors, question=question, attempts=attempts, members=members)


def _member(game: str, table: Table, draft: Draft, character: Character) -> Reading:
    copies = character.individuals
    are_alike = all(one.conditions == character.conditions for one in copies)
    apart = () if are_alike else tuple(_read_one(game, table, draft, one) for one in copies)
    return _read_one(game, table, draft, character)._replace(members=apart)


def _read_one(game: str, table: Table, draft: Draft, character: Character | None) -> Reading:
    model, setup = registry.game(game).form, draft.setup
    checks = table.saved_checks(game, draft.character)
    saved = next((one for one in checks if one.id == setup.saved), None)
    brought = saved_values(table, game, draft.character, saved) if saved else {}
    given = {key: value for key, value in brought.items() if key not in setup.off | setup.chosen}
    errors = {}
    for key, text in setup.typed.items():
        try:
            given[key] = model.fields[key].slot.read(text)
        except InvalidCheck as error:
            errors[key] = error
    if draft.defending:
        given |= model.defence

    picks, sheets = _seats(model, table, draft, character, given)
    defends = model.is_defence(model.defaults | given)
    from_sheets: dict[str, Any] = {}
    for seat, one in sheets.items():
        from_sheets |= registry.game(game).sheet.fields(seat, one, picks.get(seat, Pick()), defends)
    base = _base(game, table, draft, sheets) | from_sheets
    layered = base | given
    # A skill with no attribute gives None, where the field needs a number.
    missing = [key for key in from_sheets if layered[key] is None is not model.defaults[key]]
    overruled = model.against_remote if setup.rival and not defends else {}
    values = model.complete(
        {**layered, **{key: model.defaults[key] for key in missing}, **overruled}
    )
    idle, invalid = model.idle(values), frozenset(errors)
    errors = {key: error for key, error in errors.items() if key not in idle}
    layers = base, layered, values, from_sheets
    reading = Reading(game, table, draft, saved, *layers, picks, sheets, idle, invalid, errors)
    return _with_attempt(reading, [key for key in missing if key not in idle])


def _seats(
    model: FormModel, table: Table, draft: Draft, character: Character | None, given: Values
) -> tuple[dict[str, Pick], dict[str, Character]]:
    """The picks that can be followed, and the sheets of those who have a seat."""
    picks, sheets = {}, {OWN: character} if character else {}
    own = _own_pick(draft, character, given) if character else None
    if character and own is not None and (character.has(own) or own == Pick()):
        picks[OWN] = own
    rollers = {character.id if character else None, *(draft.group or ())}
    for seat in model.seats.keys() - {OWN}:
        pick = Pick.read(given.get(seat, ""))
        sheet = table.find(pick.character) if pick and seat == RIVAL else character
        if pick and sheet and sheet.has(pick):
            is_self = (
                bool({sheet.id, sheet.sheet_id} & rollers)
                if seat == RIVAL
                else pick.skill == (own and own.skill)
            )
            if not is_self:
                picks[seat], sheets[seat] = pick, sheet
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


def _base(game: str, table: Table, draft: Draft, sheets: Mapping[str, Character]) -> dict[str, Any]:
    """A link and a correction bring their own scene, and set this one aside."""
    model = registry.game(game).form
    stands_alone = draft.setup.source in ("link", "correction")
    has_sheets = OWN in sheets or draft.group is not None
    base = {**model.defaults, **model.typical, **table.settings.get(game, {})}
    for key, value in {**table.scenes.get(game, {}), **draft.kept}.items():
        field = model.fields[key]
        is_scene, is_difficulty = field.owner == "scene", field.owner == "scene" and field.saved
        if is_difficulty or (not stands_alone and (is_scene or not has_sheets)):
            base[key] = value
    for seat, owner in ((OWN, "mine"), (RIVAL, "theirs")):
        if seat in sheets and sheets[seat].conditions:
            for key, field in model.fields.items():
                if field.owner == owner and field.option in sheets[seat].conditions:
                    base[key] = True
    return base


def _with_attempt(reading: Reading, missing: list[str]) -> Reading:
    """Add the attempt, or else the error or question that stands in its way."""
    model, errors = reading.model, dict(reading.errors)
    question = model.question(reading.values)
    for seat, keys in model.seats.items():
        for key in set(missing).intersection(keys):
            if seat == OWN and reading.draft.group is None:
                question = "attribute"
            else:
                sheet = reading.sheets[seat]
                details = {"name": sheet.name, "skill": sheet.label(reading.picks[seat])}
                errors[key] = InvalidCheck(key, "no_attribute", "has no attribute", details)
    if _needs_pick(reading):
        question = "skill"
    if errors or question:
        return reading._replace(errors=errors, question=question)
    try:
        attempt = Attempt(model.build(reading.values), _cast(reading), reading.setup.answers)
        # A correction gets back what the roll spent before it spends anything.
        if reading.setup.source != "correction":
            _refuse_overspending(reading.table, attempt)
    except InvalidCheck as error:
        keys_by_name = {name: key for key, name in model.names(reading.values).items()}
        return reading._replace(errors={keys_by_name[error.field]: error})
    return reading._replace(attempts=(attempt,))


def _needs_pick(reading: Reading) -> bool:
    """A saved check or an old roll with no pick has numbers of its own."""
    has_numbers = reading.setup.source == "correction" or (
        reading.saved and OWN not in reading.saved.picks
    )
    is_picked = OWN in reading.picks
    if (
        reading.picks.get(OWN) == Pick()
        and reading.saved
        and has_lost_pick(reading.saved, reading.character)
    ):
        # An emptied sheet has no other skill to tap, so a typed number is the answer.
        is_picked = not reading.setup.typed.keys().isdisjoint(reading.model.own_numbers)
    return bool(reading.character) and not (is_picked or has_numbers or OWN in reading.idle)


def _cast(reading: Reading) -> dict[str, Participant]:
    rival = reading.setup.rival
    cast = {RIVAL: rival} if rival else {}
    for seat, sheet in reading.sheets.items():
        by_hand = tuple(key for key in reading.model.seats[seat] if key in reading.by_hand)
        is_picked = seat not in reading.idle and seat in reading.picks
        if is_picked or seat == OWN:
            cast[seat] = participant(sheet, reading.picks[seat] if is_picked else Pick(), by_hand)
    if reading.saved:
        cast[OWN] = using_saved(cast.get(OWN, Participant()), reading.saved)
    return cast


def _copies(member: Reading) -> list[Attempt]:
    """One attempt for each copy of a quick opponent."""
    (attempt,), copies = member.attempts, member.sheets[OWN].individuals
    if not copies[1:]:
        return [attempt]
    if member.members or any(one.points != member.sheets[OWN].points for one in copies):
        read_apart = (_read_one(member.game, member.table, member.draft, one) for one in copies)
        return [each for one in member.members or read_apart for each in one.attempts]
    named = (attempt.cast[OWN]._replace(name=one.name, copy=one.number) for one in copies)
    return [attempt._replace(cast={**attempt.cast, OWN: who}) for who in named]


def _refuse_overspending(table: Table, attempt: Attempt) -> None:
    """Raises InvalidCheck at the field that declares more than its character has."""
    costs = registry.game(attempt.check.game).sheet.declared(attempt.check)
    for cost, change in zip(costs, changes_for(costs, attempt.cast), strict=True):
        character = table.find(change.individual)
        pool = pools_of(character).get(change.pool) if character else None
        if pool and pool.attribute is None and pool.amount + cost.by < 0:
            details: dict[str, int | str] = {"name": change.name, "pool": pool.key}
            details |= {"amount": pool.amount, "needed": -cost.by}
            raise InvalidCheck(cost.field, "not_enough", "is more than there is", details)
