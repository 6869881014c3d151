"""An action as a sentence, such as "Réka hits Guard 2 for 5", and the details that go under it."""

from collections.abc import Iterator

from proba.campaign.journal.actions import Action, Damage
from proba.campaign.journal.changes import Change
from proba.campaign.journal.entries import (
    REQUEST_ONLY,
    Adjustment,
    Aid,
    Edit,
    Entry,
    FollowUp,
    Roll,
    Undo,
    Wound,
)
from proba.campaign.journal.ledger import added_up
from proba.campaign.journal.thread import Thread, is_roll
from proba.campaign.requests.request import is_asking, is_void, lacks_verdict, state_of
from proba.campaign.state import Campaign
from proba.core.character import OWN, RIVAL, TARGET
from proba.core.offers import GIVE, HIT_DAMAGE, shared_kind
from proba.markup import Translator, dotted, number
from proba.markup.game_view import rank_of
from proba.ui.shared import words

# By the tone of the verdict. Any other tone passes.
_VERBS = {"dire": "fumbles", "poor": "fails", "neutral": "rolls"}


def summary(text: Translator, action: Action, owner: str = "") -> str:
    """Empty for a roll by nobody. `owner` is what to call a roller who has no character."""
    main = action.main
    entry = main.entry
    if is_roll(main):
        return _of_roll(text, action, main, entry.at(OWN).name or owner)
    if isinstance(entry, Wound) and not isinstance(entry, Aid):
        return _of_wound(text, Damage(main, entry))
    if isinstance(entry, Edit):
        return words.edit_headline(text, entry)
    if isinstance(entry, Adjustment):
        change = ", ".join(
            words.change_words(text, entry, change) for change in words.changes_of(main)
        )
        return text("change.of", name=entry.at(OWN).name, change=change)
    return words.title_words(text, entry)


def blow_words(text: Translator, action: Action, campaign: Campaign) -> str:
    """Its sentence, with what became of the damage that it sent and of whoever took it."""
    said, blow = summary(text, action), _blow(action)
    if not blow or is_void(*blow):
        return said
    if blow.taken is None:
        return dotted(said, _of_wound(text, blow))
    from proba.campaign.fight.turns import lineup

    who = blow.taker.individual or ""
    is_down = (
        who in lineup(campaign, blow.entry.game).down or campaign.remote.states.get(who) == "down"
    )
    return dotted(said, text("fight.is_down", name=blow.taker.name) if is_down else None)


def _of_roll(text: Translator, action: Action, main: Thread[Roll], name: str) -> str:
    roll, final = main.judged, main.final()
    (word, tone), rival = words.judgement(text, final)[0], roll.at(RIVAL).name
    if not name:
        return ""
    if rival:
        attacker, target = (rival, name) if roll.check.is_defence else (name, rival)
        return _of_two(text, action, main, attacker=attacker, target=target)
    label = roll.at(OWN).label
    if lacks_verdict(main):
        return (
            text("action.asked", name=name, what=label)
            if label
            else text("action.asked_any", name=name)
        )
    if said := words.sentence(text, final, name):
        return said
    if not label or final.result.total is None:
        return text("chip.of", name=name, label=word)
    return text(f"action.{_VERBS.get(tone, 'passes')}", name=name, what=label)


def _of_two(text: Translator, action: Action, main: Thread[Roll], **names: str) -> str:
    roll = main.entry
    is_blow = roll.check.is_combat or roll.has_remote or roll.at(roll.sides[0]).damage
    if words.judgement(text, main.final())[0].tone == "neutral":
        return text("action.attacks" if is_blow else "action.opposes", **names)
    if not _has_hit(text, main):
        return text("action.misses" if is_blow else "action.loses", **names)
    if (blow := _blow(action)) and blow.taken is not None:
        return text("action.hits_for", amount=blow.taken, **names)
    return text("action.hits" if is_blow or action.rolled_damage else "action.beats", **names)


def _has_hit(text: Translator, main: Thread[Roll]) -> bool:
    rank = rank_of(words.judgement(text, main.final())[0].tone) - rank_of("neutral")
    return rank < 0 if main.entry.check.is_defence else rank > 0


def _blow(action: Action) -> Damage | None:
    """The damage that a hit gave its own target."""
    main = action.main
    if not (is_roll(main) and RIVAL in main.entry.cast):
        return None
    target = main.entry.at(main.entry.sides[1]).character
    blows = (
        damage
        for damage in action.damage
        if isinstance(damage.entry, Wound) or shared_kind(damage.entry.name) == GIVE
    )
    return next((damage for damage in blows if damage.taker.character == target), None)


def _of_wound(text: Translator, damage: Damage) -> str:
    name, attacker = damage.taker.name, damage.entry.at(RIVAL).name
    if damage.taken is None:
        return text("live.sent", name=name, amount=damage.offered)
    if attacker and damage.entry.answers.partition("~")[0].endswith(f".{GIVE}"):
        return text("action.hits_for", attacker=attacker, target=name, amount=damage.taken)
    return text("damage.taken", name=name, amount=damage.taken)


def details(text: Translator, action: Action, said: str, mark: str) -> str:
    """All that the sentence `said` leaves out. `mark` is of this phone's live table, if any."""
    main = action.main
    entry, state = main.judged, ""
    if main.undone:
        state = text("entry.undone")
    elif main is not action.versions[0]:
        state = text("entry.corrected")
    parts = _of_a_roll(text, action, main, said) if is_roll(main) else _of_other(text, main, said)
    return dotted(
        state,
        *parts,
        words.secret_words(text, entry),
        *(
            request_words(text, main, later, mark).removesuffix(".")
            for later in (main.entry, *main.follow_ups)
            if not (main.undone or is_void(main, later))
        ),
    )


def _of_a_roll(text: Translator, action: Action, main: Thread[Roll], said: str) -> Iterator[str]:
    roll, final, blow = main.judged, main.final(), _blow(action)
    (word, _), (score, caption) = words.judgement(text, final)
    if said and not lacks_verdict(main):
        numbers = " ".join(filter(None, (None if score is None else number(score), caption)))
        is_said = word.casefold() in said.casefold()
        verdict = numbers if is_said else ", ".join(filter(None, (word, numbers)))
        # The sentence is the attacker's, and these numbers are not.
        is_targets = roll.check.is_defence and roll.at(RIVAL).name and roll.at(OWN).name
        yield text("chip.of", name=roll.at(OWN).name, label=verdict) if is_targets else verdict
    if said:
        labels = (roll.at(role).label for role in roll.sides)
        yield " / ".join(label for label in labels if label and label not in said)
    else:
        yield words.who_words(text, roll) or text.within(roll.game)("name")
    if final is not roll and any(step.stands for step in main.follow_ups):
        yield text("entry.at_first", verdict=words.judgement(text, roll)[0].word)
    yield words.dice_words(text, roll)
    for step in (follow_up for follow_up in main.follow_ups if TARGET not in follow_up.cast):
        yield _of_step(text, step, is_given=bool(action.damage))
    for damage in action.damage:
        is_blow = said and blow and damage.entry is blow.entry and damage.taken is not None
        is_stopped = damage.taken is None and is_void(*damage)
        if not (is_stopped or (is_blow and _has_hit(text, main))):
            yield _of_wound(text, damage)
    for entry, change in changes_in(action):
        yield words.change_words(text, entry, change)
    yield from words.edit_words(text, roll)


def _of_step(text: Translator, step: FollowUp, *, is_given: bool) -> str:
    if shared_kind(step.name) == HIT_DAMAGE:
        return "" if is_given else text("live.damage", amount=step.result.total or 0)
    if shared_kind(step.name):
        return step.words
    title, total = words.title_words(text, step), step.result.total
    if not (step.stands or words.has_verdict(step) or total is None):
        title = f"{title} {number(total)}"
    outcome = None if step.stands else words.verdict_words(text, step)
    return dotted(title, outcome, words.dice_words(text, step))


def _of_other(text: Translator, main: Thread[Entry], said: str) -> Iterator[str]:
    entry = main.entry
    if isinstance(entry, Adjustment):
        yield words.title_words(text, entry)
        return
    if not (isinstance(entry, Wound) and entry.at(RIVAL).name in said):
        yield words.who_words(text, entry)
    yield entry.words if words.is_shared(entry) else ""
    yield words.dice_words(text, entry)
    yield from (word for word in words.edit_words(text, entry) if word != said)
    yield from (words.change_words(text, entry, change) for change in words.changes_of(main))


def changes_in(action: Action) -> Iterator[tuple[Entry, Change]]:
    """What it did to the sheets, as it stands or as it stood before it was undone."""
    main = action.main
    gone = main.undone.about if main.undone else ()
    steps = (later for later in main.later if isinstance(later, FollowUp) and later.id in gone)
    wounds = (damage.entry for damage in action.damage if damage.thread is not main)
    yield from ((main.entry, change) for change in words.changes_of(main))
    for entry in (*main.follow_ups, *steps, *wounds):
        yield from ((entry, change) for change in entry.changes)


def net_words(text: Translator, action: Action, entry: Entry) -> list[str]:
    """What the whole step that wrote that entry came to on the sheets."""
    step = [other for other in action.entries if other.step == entry.step]
    undos = sorted((other for other in step if isinstance(other, Undo)), key=lambda undo: undo.id)
    in_order = (*undos, *(other for other in step if not isinstance(other, Undo)))
    net = added_up(change for other in in_order for change in other.changes)
    told = (change for change in net if change.by and not change.is_shared)
    return [words.change_words(text, entry, change, is_net=True) for change in told]


def request_words(text: Translator, thread: Thread[Entry], entry: Entry, mark: str) -> str:
    """How it stands with what that entry asks of another phone. Empty once it is answered."""
    if not (entry.has_remote and is_asking(entry)):
        return ""
    role = TARGET if TARGET in entry.cast else OWN if entry.at(OWN).is_remote else RIVAL
    name, state = entry.at(role).name, state_of(thread, entry)
    if state in ("answered", "kept"):
        is_lost = is_roll(thread) and entry is thread.entry and lacks_verdict(thread)
        return text("live.reply.rolled", name=name) if is_lost else ""
    if is_void(thread, entry) or state == "declined":
        return text("live.reply.declined" if state == "declined" else "live.reply.void", name=name)
    is_open = bool(mark) and entry.audience.removesuffix(REQUEST_ONLY) in (mark, "")
    if isinstance(entry, Roll):
        return text("live.reply.roll" if is_open else "live.reply.never_rolled", name=name)
    return text("live.reply.waiting" if is_open else "live.reply.never_taken", name=name)
