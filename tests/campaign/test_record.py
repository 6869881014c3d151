from dataclasses import FrozenInstanceError, fields, replace

import pytest

from proba.campaign.journal.entries import Adjustment, Rest, Wound

WOUND = Wound("a", 5, "2d6", 3, audience="secret")


def test_a_record_takes_its_fields_as_a_dataclass_does():
    assert (WOUND.id, WOUND.amount, WOUND.protection, WOUND.cast) == ("a", 3, 0, {})
    assert Wound(amount=3, game="2d6", time=5, id="a", audience="secret") == WOUND
    assert replace(WOUND, amount=4).amount == 4
    assert [field.name for field in fields(WOUND)][-2:] == ["amount", "protection"]


def test_records_differ_by_a_field_or_by_their_kind():
    assert replace(WOUND, protection=1) != WOUND
    assert Rest("a", 5, "2d6") != Adjustment("a", 5, "2d6")


@pytest.mark.parametrize(
    ("args", "named"),
    [
        (("a", 5, "2d6"), {}),
        (("a", 5, "2d6", 3, 0, {}), {}),
        (("a", 5, "2d6", 3), {"amount": 3}),
        (("a", 5, "2d6", 3), {"colour": "red"}),
    ],
    ids=["missing", "too many", "twice", "unknown"],
)
def test_wrong_fields_are_refused(args, named):
    with pytest.raises(TypeError):
        Wound(*args, **named)


def test_a_record_is_frozen():
    with pytest.raises(FrozenInstanceError):
        WOUND.amount = 4
