"""The recap of the session that is ending."""

from collections import Counter
from collections.abc import Iterator

from proba import registry
from proba.campaign.sessions.breaks import recent_break
from proba.campaign.sessions.recap import CharacterRecap, Recap, recap
from proba.core.cache import cache_recent
from proba.markup import Translator, dotted
from proba.markup import html as h
from proba.markup.charts import share_bar
from proba.markup.game_view import Verdict, rank_of
from proba.ui.context import Page

_recap = cache_recent(recap)  # each answer on the screen draws it again


def recap_card(page: Page) -> h.Element:
    """The first rolls after a break belong to the session that is about to begin."""
    text, pause = page.text, recent_break(page.campaign.journal, page.now)
    found, early = _recap(page.campaign, pause and pause.first_since), pause and pause.rolls_since
    return h.section("#recap.card")[
        h.h2[text("recap.title")],
        h.p(".hint")[_when(text, found)],
        bool(found.shares) and h.ul[(_share(text, share) for share in found.shares)],
        found.is_cut and h.p(".hint")[text("recap.cut")],
        (early and h.p("#early-rolls.hint")[text("recap.early", count=early)]) or None,
    ]


def _when(text: Translator, found: Recap) -> str:
    if not found.times:
        return text("recap.none")
    day, clock = text.formats.day, text.formats.clock
    first, last = min(found.times), max(found.times)
    hours = " – ".join(dict.fromkeys([clock(first), clock(last)]))
    days = " – ".join(dict.fromkeys([day(first), day(last)]))
    return dotted(days, hours, text("recap.rolls", count=len(found.times)))


def _share(text: Translator, share: CharacterRecap) -> h.Element:
    words, verdicts = text.within(share.game), Counter[Verdict]()
    for (outcome, defending), times in share.outcomes.items():
        verdicts[registry.view(share.game).verdict(words, outcome, defending)] += times
    ordered = sorted(verdicts.items(), key=lambda pair: (rank_of(pair[0].tone), pair[0].word))
    judged = [pair for pair in ordered if pair[0].tone != "neutral"]
    name = share.name or text("player.none", game=words("name"))
    costs = dotted(*_costs(text, share))
    return h.li[
        h.div[
            h.strong(dir="auto")[name],
            " ",
            bool(share.rolls) and h.span(".hint")[text("recap.rolls", count=share.rolls)],
        ],
        bool(ordered) and share_bar([(verdict.tone, times) for verdict, times in ordered]),
        bool(judged) and _extremes(text, judged),
        costs and h.p(".hint")[costs],
    ]


def _extremes(text: Translator, ordered: list[tuple[Verdict, int]]) -> h.Element:
    def shown(label: str | None, verdict: Verdict, times: int) -> h.Element:
        count = times > 1 and f" ×\u00a0{times}"
        return h.span(data_tone=verdict.tone)[label and [label, " "], h.b[verdict.word], count, " "]

    if len(ordered) == 1:
        return h.div(".extremes")[shown(None, *ordered[0])]
    return h.div(".extremes")[
        shown(text("recap.worst"), *ordered[0]), shown(text("recap.best"), *ordered[-1])
    ]


def _costs(text: Translator, share: CharacterRecap) -> Iterator[str]:
    burned = share.burned
    for key, amount in share.spent.items():
        if key in registry.game(share.game).sheet.points:
            yield text("recap.spent", pool=text.within(share.game)(f"pool.{key}"), amount=amount)
        else:
            burned += amount  # a level that was marked on paper has no name
    if burned:
        yield text("recap.burned", amount=burned)
    if share.damage:
        yield text("recap.damage", amount=share.damage)
