"""The Norwegian d20 test."""

from proba.core.game import Game
from proba.games.d20.check import D20Check
from proba.games.d20.explain import explain
from proba.games.d20.follow_ups import offers
from proba.games.d20.form_fields import D20Form
from proba.games.d20.rules import plan
from proba.games.d20.sheet import D20Sheet
from proba.games.d20.tables import HITS, OUTCOMES

__all__ = ["GAME", "D20Check"]

GAME = Game(D20Check, OUTCOMES, plan, explain, D20Sheet(), offers, D20Form(), HITS)
