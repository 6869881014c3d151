"""An evening of both games with every kind of entry in it, played through the screens."""

from functools import cache
from random import Random

from tests.fakes import MemoryBackend
from tests.seeding import dice_from
from tests.ui.tab import Tab


@cache
@dice_from(Random(1))
def _stored():
    tab = Tab().visit("#/rules").use("[name=defender_rolls]").visit("#/roll")
    for turn in range(54):
        tab.roll(turn % 5 + 2, 3)
    tab.save("Plain")
    tab.example("2d6").use("#quick").use("#quick").roll(3, 4).use("#open-result").tap("Correct")
    tab.panel("numbers").type("skill", "4").roll()
    tab.save("Zár, ő ű æ ø å")
    tab.open("game=2d6&spell_level=2").skill("Notice").panel("numbers").use("[value=magic]")
    tab.roll(1, 1).tap("Roll the burst", 2, 5)
    tab.tap("Roll Magic Resistance", 6, 5)
    tab.use("#open-pools").use("[id^=restore-][id$=-luck]")
    tab.example("d20").use("#real-dice").use("#key-3").tap("Burn").use("#key-11").tap("Pay")
    tab.use("#undo").use("#real-dice").use("#open-result")
    tab.enter("[id^=note-result]", "=the troll")
    tab.visit("#/opponent/2d6").enter("#opponent-2d6-name", "Guard")
    tab.enter("#opponent-2d6-copies", "2").use("#add-opponent").tap("Roll as Guard")
    tab.use("#player", value="2d6/*").roll(1, 2, 3, 4)
    return tab.backend.data


def evening():
    """Storage as that evening left it."""
    return MemoryBackend(_stored())
