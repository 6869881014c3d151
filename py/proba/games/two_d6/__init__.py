"""The Hungarian 2d6 skill check."""

from proba.core.game import Game
from proba.games.two_d6.check import TwoD6Check
from proba.games.two_d6.explain import explain
from proba.games.two_d6.follow_ups import offers
from proba.games.two_d6.form_fields import TwoD6Form
from proba.games.two_d6.rules import plan
from proba.games.two_d6.sheet import TwoD6Sheet
from proba.games.two_d6.tables import OUTCOMES, SUCCESSES

__all__ = ["GAME", "TwoD6Check"]

GAME = Game(TwoD6Check, OUTCOMES, plan, explain, TwoD6Sheet(), offers, TwoD6Form(), SUCCESSES)
