"""Long work on the history, a chunk at a time: finding what is new, and taking rolls out."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Set
from functools import partial
from itertools import groupby

from proba.campaign import bin
from proba.campaign.fight.state import fight_key
from proba.campaign.imports.differences import successors
from proba.campaign.imports.twins import renamed_entry, renamed_fight
from proba.campaign.journal.chunks import REMOTE_END, Chunk, Journal, NewHistory, count_rows, run_of
from proba.campaign.journal.entries import Entry
from proba.campaign.journal.lookup import rows
from proba.campaign.state import Binned, Campaign, Command
from proba.campaign.undo.versions import Divergence, games_of
from proba.storage.chunk_text import EntryLine, entries_of, lines_of, newest_lines, pack
from proba.storage.runs import Run
from proba.storage.steps import Steps, part, shares
from proba.storage.store import Store


def new_history(
    journal: Journal, incoming: Journal, twins: Mapping[str, str] = {}
) -> Steps[NewHistory]:
    """A chunk that is all new is kept as it is. `twins` has the new ids of incoming characters."""
    known, chunks = set[str](), list[Chunk]()
    for share, item in shares(journal):
        known.update(line.id for line in lines_of(item))
        yield share / 2
    for name, items in groupby(shares(incoming), lambda found: run_of(found[1])):
        run = Run(name, is_merged=bool(journal))
        for share, item in items:
            lines = lines_of(item)
            new = [_renamed(line, twins) for line in lines if line.id not in known]
            # One that cannot be read counts as all new.
            chunks += run.chunks(new, item if isinstance(item, Chunk) and new == lines else None)
            yield 0.5 + share / 2
    return NewHistory(tuple(chunks), frozenset(map(run_of, journal)))


def aligned(campaign: Campaign, incoming: Campaign) -> Steps[Campaign]:
    """The incoming campaign, with each character under the id that they have here."""
    if not (ids := successors(campaign, incoming)):
        return incoming
    history = yield from new_history((), incoming.journal, ids)
    return incoming._replace(
        characters=tuple(who._replace(id=ids.get(who.id, who.id)) for who in incoming.characters),
        fights={game: renamed_fight(fight, ids) for game, fight in incoming.fights.items()},
        journal=history.chunks,
    )


def _renamed(line: EntryLine, twins: Mapping[str, str]) -> EntryLine:
    entry = line.entry() if any(map(line.text.__contains__, twins)) else None
    return line if entry is None else EntryLine.of(renamed_entry(entry, twins))


def divergence(
    campaign: Campaign, incoming: Campaign, new: NewHistory, twins: Mapping[str, str]
) -> Steps[Divergence]:
    """What waits in the bin is still this phone's."""
    games = games_of(campaign) | {
        twins.get(sheet.id, sheet.id): sheet.game for sheet in incoming.characters
    }
    here, arriving = defaultdict[str, set[str]](set), defaultdict[str, set[str]](set)
    known, theirs = set[str](), set[str]()
    for share, item in shares(incoming.journal):
        theirs.update(line.id for line in lines_of(item))
        yield share / 3
    for share, item in shares([item for journal in campaign.journals for item in journal]):
        for line in lines_of(item):
            known.add(line.id)
            for subject in () if line.id in theirs else _changed_by(line.text, games):
                here[subject].add(line.id)
        yield (1 + share) / 3
    for share, item in shares(new.chunks):
        for line in lines_of(item):
            for subject in () if line.id in known else _changed_by(line.text, games):
                arriving[subject].add(line.id)
        yield (2 + share) / 3
    return Divergence(here, arriving)


def _changed_by(text: str, games: Mapping[str, str]) -> Iterator[str]:
    """Decoding every entry would be slow, and it does no harm to name a sheet too many."""
    if text.endswith(REMOTE_END):
        return
    if '"changes":' in text or '"edits":' in text or '"of":' in text:
        yield from (subject for subject in games if f'"{subject}"' in text)
    if '"fight":' in text:
        yield from (fight_key(game) for game in {*games.values()} if f'"game":"{game}"' in text)


def clear_character(store: Store, into: Binned, character: str) -> Steps[None]:
    """Put a character's own actions in the bin. Those that were only against them stay."""
    ids, total = set[str](), count_rows(store.campaign.journal)
    for number, action in enumerate(rows(store.campaign.journal, character)):
        ids.update(entry.id for entry in action.entries if action.is_own(character))
        yield min(number / (total or 1), 1) / 2
    yield from part(_move(store, into, ids), 0.5, 1)


def _move(store: Store, into: Binned, ids: Set[str]) -> Steps[None]:
    """Each chunk is one write, so it needs little room, and loses nothing if it is cut short."""
    done: set[Chunk] = set()
    # The store may seal loose entries meanwhile, so the journal is looked at anew each time.
    while waiting := [c for c in store.campaign.journal if isinstance(c, Chunk) and c not in done]:
        chunk, lines = waiting[0], lines_of(waiting[0])
        moved = [line for line in lines if line.id in ids]
        kept = [line for line in lines if line.id not in ids]
        done.add(chunk)
        if moved:
            parts = (
                [(pack(kept, chunk.run),), (pack(moved, chunk.run),)] if kept else [(), (chunk,)]
            )
            done.update(parts[0])
            command = partial(bin.move_chunk, into=into, chunk=chunk)
            _apply_whole(store, partial(command, kept=parts[0], moved=parts[1]))
        yield len(done) / (len(done) + len(waiting))
    _apply_whole(store, partial(bin.move_loose, into=into, ids=ids))


def _apply_whole(store: Store, command: Command) -> None:
    store.update_whole(lambda phone: phone._replace(campaign=command(phone.campaign)))


def backed_up_chunks(journal: Journal, backed_up: Set[str], keep: int) -> Steps[list[Chunk]]:
    """The chunks that hold only entries which are in that backup, and none of the newest rows."""
    newest = set()
    for line in newest_lines(journal):
        if keep <= 0:
            break
        newest.add(line.id)
        keep -= count_rows(entries_of([line]))
        yield 0
    old: dict[Chunk, set[str]] = {}
    staying, wanted = set[str](), set[str]()  # the ids that stay, and those that they refer to
    for share, item in shares(journal):
        ids = {line.id for line in lines_of(item)}
        if isinstance(item, Chunk) and ids and ids <= backed_up and ids.isdisjoint(newest):
            old[item] = ids
        else:
            staying |= ids
            wanted |= _about(item)
        yield share
    # An action goes whole or not at all: a roll that lost its Undo would stand again.
    while tied := [chunk for chunk, ids in old.items() if ids & wanted or _about(chunk) & staying]:
        staying.update(*map(old.pop, tied))
        wanted.update(*map(_about, tied))
    return list(old)


def _about(item: Entry | Chunk) -> set[str]:
    return set(item.contents.summary().about) if isinstance(item, Chunk) else {item.continues}
