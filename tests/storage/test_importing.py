"""Imports, and undoing and redoing them."""

from dataclasses import replace

import pytest

from proba.campaign import bin
from proba.campaign.characters import saved_checks, sheets
from proba.campaign.imports import merge
from proba.campaign.imports.differences import BOTH, MINE, SETTINGS, THEIRS, compare
from proba.campaign.journal.chunks import count_rows, oldest_first
from proba.campaign.journal.ledger import pools_of
from proba.campaign.refusal import Refusal
from proba.campaign.state import Campaign
from proba.campaign.undo import commands
from proba.core.character import SavedCheck
from proba.storage.backup import read_backup, write_backup
from proba.storage.history_jobs import new_history
from proba.storage.steps import finish
from proba.storage.store import Store
from tests.campaign.play import Play, refusal
from tests.fakes import TYPICAL, MemoryBackend, entry, example, stamp
from tests.storage.stores import (
    chunk_keys,
    clear,
    empty_bin,
    history,
    packed,
    play,
    played,
    put_back,
    take_in,
    undo_import,
)

REKA = example("2d6")
POORER = REKA._replace(points={"luck": 1})
HERE = Campaign({"2d6": {"double_roll": False}}, (REKA,), journal=(entry(1), entry(3)))
THERE = Campaign(
    {"2d6": {"double_roll": True, "defender_rolls": True}},
    (POORER, example("d20")),
    {"d20": (SavedCheck("aim", "Aim", {}),)},
    (entry(0), entry(1), entry(2)),
)


def holding(campaign):
    store = Store(MemoryBackend())
    store.apply(lambda _: campaign)
    return store


def take(campaign, answer=BOTH, incoming=THERE):
    store = campaign if isinstance(campaign, Store) else holding(campaign)
    questions = (SETTINGS, *(character.id for character in incoming.characters))
    assert (
        take_in(store, read_backup(write_backup(incoming)), dict.fromkeys(questions, answer))
        is None
    )
    return store


def edit(store, command, *arguments):
    store.apply(lambda campaign: command(campaign, *arguments))
    return store


def undo(store, entry_id):
    store.record(lambda campaign: commands.undo(campaign, stamp(), entry_id))
    return store


def test_entries_are_merged_by_time_with_no_duplicates_and_later_rolls_come_last():
    ahead = replace(entry(9), time=entry(0).time + 10**12)
    store = play(take(HERE, incoming=THERE._replace(journal=(*THERE.journal, ahead))), [5])
    assert history(store) == [0, 1, 2, 3, 9, 5]


def test_entries_go_by_their_time_and_not_their_id():
    early = replace(entry(9), time=entry(2).time)
    assert history(take(HERE, incoming=Campaign(journal=(early,)))) == [1, 9, 3]


@pytest.mark.parametrize(
    ("answer", "luck", "settings"),
    [(MINE, [5], HERE.settings), (THEIRS, [1], THERE.settings), (BOTH, [5, 1], HERE.settings)],
)
def test_a_conflict_goes_as_answered_twice_is_once_and_undo_can_be_undone(answer, luck, settings):
    store = take(HERE, answer)
    once = store.campaign
    assert [
        character.points["luck"] for character in once.characters if character.game == "2d6"
    ] == luck
    assert (once.settings, once.saved, once.find("d20")) == (settings, THERE.saved, example("d20"))
    assert take(store, answer).campaign == once
    undo_import(store)
    assert played(store.campaign) == write_backup(HERE)
    assert [item.kind for item in store.campaign.bin] == ["import"]
    put_back(store)
    assert played(store.campaign) == played(once)


def test_settings_are_taken_unasked_only_where_the_player_has_set_none_of_them():
    assert compare(HERE, THERE).usual_answers == {SETTINGS: MINE, "2d6": THEIRS}
    assert compare(Campaign(), THERE).usual_answers == {SETTINGS: THEIRS}


def test_a_replaced_sheet_waits_in_the_bin_and_changes_places_with_the_other():
    store = take(HERE, THEIRS)
    put_back(store)
    assert (store.campaign.find("2d6"), store.campaign.bin[0].characters) == (REKA, (POORER,))
    undo_import(store)
    assert store.campaign.characters == (REKA,)


def test_undo_leaves_a_sheet_whose_former_version_is_gone_for_good():
    store = take(HERE, THEIRS)
    empty_bin(store)
    undo_import(store)
    assert store.campaign.characters == (POORER,)


def test_undo_keeps_later_rolls_and_puts_the_sheets_in_the_bin_as_they_are_now():
    store = play(take(HERE, THEIRS), [9])
    undo_import(edit(store, sheets.edit_character, "2d6", "name", "Played"))
    assert (store.campaign.characters, history(store)) == ((REKA,), [1, 3, 9])
    assert [character.name for character in store.campaign.bin[-1].characters] == [
        "Played",
        "Sigrid",
    ]


def test_undo_names_its_import_so_that_a_stale_tab_cannot_undo_another():
    store = take(HERE)
    first = store.campaign.last_import.id
    take(store, incoming=Campaign(journal=(entry(7),)))
    assert refusal(bin.bin_import, store.campaign, stamp(), first) == ("already_undone", {})
    assert merge.keep_import(store.campaign, first) == store.campaign


def test_an_import_rewrites_no_chunk_and_takes_room_only_for_what_it_adds():
    backend = MemoryBackend()
    store = play(Store(backend), range(0, 1200, 2))
    before, incoming = dict(backend.data), Campaign(journal=packed(map(entry, range(1, 1200, 6))))
    backend.quota = backend.used + sum(len(item.contents.text) for item in incoming.journal) + 500
    assert take_in(store, incoming) is None
    assert history(Store(backend)) == sorted([*range(0, 1200, 2), *range(1, 1200, 6)])
    assert all(backend.data[key] == text for key, text in before.items() if "chunk" in key)


def test_a_large_import_can_be_undone_in_full_storage_and_emptying_the_bin_frees_it():
    backend = MemoryBackend()
    store = play(Store(backend), range(0, 200, 2))
    take_in(store, Campaign(journal=packed(map(entry, range(1, 2000, 2)))))
    backend.quota = backend.used
    undo_import(store)
    assert history(store) == list(range(0, 200, 2))
    empty_bin(store)
    assert (store.trouble, history(Store(backend))) == (None, list(range(0, 200, 2)))
    assert len(chunk_keys(backend)) == 2


def test_with_no_room_for_all_the_characters_and_the_newest_rolls_are_offered():
    backend = MemoryBackend()
    backend.quota = 12_000
    store, incoming = Store(backend), THERE._replace(journal=packed(map(entry, range(1500))))
    fitting = take_in(store, incoming)
    assert (store.campaign, chunk_keys(backend), 0 < count_rows(fitting) < 1500) == (
        Campaign(),
        [],
        True,
    )
    assert take_in(store, incoming, only=fitting) is None
    assert history(Store(backend)) == list(range(1500 - count_rows(fitting), 1500))
    assert (store.campaign.characters, play(store, [2000]).trouble) == (THERE.characters, None)


def test_with_no_room_even_for_the_characters_nothing_changes():
    backend = MemoryBackend()
    backend.quota = 500
    incoming = read_backup(write_backup(THERE))
    assert refusal(take_in, Store(backend), incoming) == ("no_room", {})
    assert Store(backend).campaign == Campaign()


def test_rolls_that_are_back_already_do_not_come_back_from_the_bin_a_second_time():
    store = play(Store(MemoryBackend()), range(0, 120))
    clear(store)
    put_back(take(store, incoming=Campaign(journal=tuple(map(entry, range(50, 130))))), 0)
    assert (history(store), count_rows(store.campaign.journal)) == (list(range(130)), 130)


def test_two_tabs_that_import_the_same_rolls_at_once_add_them_once():
    incoming = read_backup(write_backup(THERE))
    store = holding(HERE)
    prepared = finish(new_history(store.campaign.journal, incoming.journal))
    arriving = merge.Import(incoming, prepared)
    assert (
        refusal(merge.import_campaign, take(store).campaign, stamp(), arriving)[0]
        == "changed_meanwhile"
    )


def test_when_both_are_kept_the_incoming_history_belongs_to_the_incoming_sheet():
    there = Play(REKA).roll({**TYPICAL, "luck": 2}, 3, 4)
    store = undo(take(Campaign(characters=(POORER,)), incoming=there.campaign), there.roll_id)
    assert [
        (character.name, character.points["luck"]) for character in store.campaign.characters
    ] == [
        ("Réka", 1),
        ("Réka (2)", 5),
    ]


def test_a_twin_that_equals_its_original_does_not_take_her_history_in_a_restore():
    here = Play(REKA).roll(TYPICAL, 3, 4)
    exported = here.campaign
    store = take(here.set("luck", 3).campaign, incoming=exported)
    store.apply(lambda campaign: campaign.with_character(REKA))
    restored = take(Campaign(), incoming=store.campaign)
    assert write_backup(restored.campaign) == write_backup(store.campaign)
    assert all(later.involves("2d6") for later in oldest_first(restored.campaign.journal))


def test_each_different_version_is_kept_under_an_id_and_a_name_of_its_own():
    skill = REKA.skills[0]
    versions = [
        REKA._replace(points={"luck": 1}),
        REKA._replace(points={"luck": 2}),
        REKA._replace(skills=(skill._replace(values={**skill.values, "level": 9}),)),
        REKA._replace(
            skills=(skill._replace(values=dict(reversed({**skill.values, "level": 9}.items()))),)
        ),
    ]
    store = holding(HERE)
    for version in versions:
        take(store, incoming=Campaign(characters=(version,)))
    assert [character.name for character in store.campaign.characters] == [
        "Réka",
        *(f"Réka ({number})" for number in (2, 3, 4)),
    ]


@pytest.mark.parametrize(
    "incoming",
    [
        Campaign(characters=(example("d20"),)),
        Campaign(characters=(POORER,)),
        Campaign(saved=THERE.saved),
        Campaign(THERE.settings),
        Campaign(journal=(entry(0),)),
    ],
)
def test_an_import_of_any_one_kind_of_thing_can_be_undone_and_redone(incoming):
    store = take(HERE, THEIRS, incoming)
    imported = played(store.campaign)
    undo_import(store)
    assert played(store.campaign) == write_backup(HERE) != imported
    put_back(store)
    assert played(store.campaign) == imported


def test_saved_checks_join_those_that_are_here_up_to_the_limit():
    checks = tuple(SavedCheck(str(number), str(number), {}) for number in range(200))
    assert len(take(Campaign(saved={"d20": checks[1:]})).campaign.saved["d20"]) == 200
    assert refusal(take, Campaign(saved={"d20": checks})) == ("too_many", {"limit": 200})


def test_a_namesake_among_the_saved_checks_is_told_apart_and_survives_the_next_save():
    store = take(Campaign(saved={"d20": (SavedCheck("mine", "aim", {}),)}))
    edit(store, saved_checks.save_check, stamp(), "d20", None, SavedCheck("new", "Climb", {}))
    assert [check.name for check in store.campaign.saved["d20"]] == ["aim", "Aim (2)", "Climb"]


def test_a_character_who_is_changed_deleted_and_imported_again_and_again_is_no_damage():
    store = holding(HERE)
    for _ in range(3):
        edit(store, sheets.edit_character, "2d6", "name", "Changed")
        take(edit(store, sheets.delete_character, stamp(), "2d6"), incoming=HERE)
    reloaded = Store(MemoryBackend(store._backend.data))
    assert (reloaded.damaged.names, len(reloaded.campaign.bin)) == ((), 3)
    campaign = bin.put_back(reloaded.campaign, stamp(), reloaded.campaign.bin[0].id)
    assert [character.name for character in campaign.characters] == ["Changed"]


def grit(store):
    return pools_of(store.campaign.character("d20"))["grit"].amount


def paying():
    """Sigrid, who has paid 3 of her 5 Grit."""
    return Play(example("d20")).roll({"game": "d20", "level": 14}, 10).take("pay")


@pytest.mark.parametrize(("answer", "before"), [(MINE, 5), (THEIRS, 2)])
def test_undo_gives_back_only_what_the_sheet_on_this_phone_has_paid(answer, before):
    other = paying()
    store = take(Campaign(characters=(example("d20"),)), answer, other.campaign)
    moved = take(Campaign(), incoming=store.campaign)
    for phone in (store, moved):
        assert (grit(phone), grit(undo(phone, other.last.id))) == (before, 5)
        assert grit(undo(phone, phone.campaign.journal[-1].id)) == before


def test_a_sheet_that_is_taken_in_has_not_paid_for_the_rolls_that_were_here():
    here = paying()
    store = take(here.campaign, THEIRS, Campaign(characters=(example("d20"),)))
    assert grit(undo(store, here.last.id)) == 5


def test_the_sheet_that_an_undone_import_brings_back_has_not_paid_for_rolls_since():
    richer = example("d20")._replace(points={"grit": 9})
    store = take(Campaign(characters=(example("d20"),)), THEIRS, Campaign(characters=(richer,)))
    since = Play()
    since.campaign = store.campaign
    store.apply(lambda _: since.roll({"game": "d20", "level": 14}, 10).take("pay").campaign)
    undo_import(store)
    assert (grit(store), grit(undo(store, since.last.id))) == (5, 5)


@pytest.mark.parametrize("is_deleted", [False, True])
def test_a_sheet_that_comes_back_from_the_bin_has_paid_for_its_own_rolls_only(is_deleted):
    here, other = paying(), paying()
    other.campaign = other.set("grit", 9).campaign
    store = holding(here.campaign)
    if is_deleted:
        edit(store, sheets.delete_character, stamp(), "d20")
    put_back(take(store, THEIRS, other.campaign), 0)
    theirs, mine = other.campaign.journal[1].id, here.last.id
    assert (grit(store), grit(undo(store, theirs)), grit(undo(store, mine))) == (2, 2, 5)


def test_the_same_payment_on_two_versions_of_a_sheet_comes_back_for_this_ones_alone():
    here, other = paying(), paying()
    store = take(here.campaign, MINE, other.campaign)
    assert [grit(undo(store, tab.last.id)) for tab in (other, here)] == [2, 5]


@pytest.mark.parametrize(("answer", "is_in_file", "before"), [(THEIRS, False, 5), (MINE, True, 1)])
def test_rolls_that_wait_in_the_bin_during_an_import_are_still_this_phones(
    answer, is_in_file, before
):
    here = paying()
    paid, incoming = (
        here.last.id,
        here.campaign if is_in_file else Campaign(characters=(example("d20"),)),
    )
    store = holding(here.step("grit", -1).campaign)
    clear(store)
    put_back(take(store, answer, incoming), 0)
    assert (grit(store), grit(undo(store, paid))) == (before, 4 if is_in_file else 5)


def test_correcting_a_roll_from_another_phone_leaves_this_phones_sheet_alone():
    other, here = paying(), Play()
    here.campaign = take(Campaign(characters=(example("d20"),)), MINE, other.campaign).campaign
    here.roll_id = other.roll_id
    assert here.correct({"game": "d20", "level": 14, "bonus": 1}).has("grit") == 5
    assert here.correct({"game": "d20", "level": 14, "bonus": 5}).has("grit") == 5
    with pytest.raises(Refusal, match="gone"):
        here.undo("nothing")
