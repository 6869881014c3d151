from proba.campaign import settings
from proba.campaign.journal import notes
from proba.campaign.journal.chunks import count_rows
from proba.campaign.journal.lookup import find_thread
from proba.campaign.state import Campaign
from tests.fakes import entry, stamp


def test_a_setting_leaves_the_others_and_the_old_table_alone():
    first = settings.change_setting(Campaign(), "2d6", "double_roll", False)
    second = settings.change_setting(first, "2d6", "defender_rolls", True)
    assert first.settings == {"2d6": {"double_roll": False}}
    assert second.settings == {"2d6": {"double_roll": False, "defender_rolls": True}}
    assert settings.change_setting(first, "2d6", "double_roll", None) == Campaign()


def test_the_last_note_counts_and_the_same_one_is_not_written_twice():
    campaign = Campaign(journal=(entry(1), entry(2)))
    for words in ("first", "second", "third"):
        campaign = notes.write_note(campaign, stamp(), entry(1).id, words).campaign
    assert [find_thread(campaign.journal, entry(n).id).note for n in (1, 2)] == ["third", ""]
    assert notes.write_note(campaign, stamp(), entry(1).id, "third").campaign is campaign
    assert count_rows(campaign.journal) == 2
