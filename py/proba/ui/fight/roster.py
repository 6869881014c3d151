"""A row for each combatant, with what the fight needs to know of them."""

from collections.abc import Iterator, Mapping
from itertools import starmap
from typing import NamedTuple

from proba import registry
from proba.campaign.fight import turns
from proba.campaign.fight.state import Combatant, Fight
from proba.campaign.journal.ledger import damage_pool
from proba.campaign.state import Campaign
from proba.core.character import TEMPORARY, Character, Pick
from proba.markup import Translator, aria_bool, button, dotted, icon, number, signed
from proba.markup import html as h
from proba.markup.cache import as_region
from proba.ui.context import Page
from proba.ui.fight import actions, loose_ends
from proba.ui.fight.row_details import has_defending_skill, reserves, unfolded
from proba.ui.fight.state import FightScreen
from proba.ui.play.state import Attack, RollState


class _Row(NamedTuple):
    """All that a folded row is drawn from, so that it is drawn again only when that changes."""

    who: Character
    own: Combatant
    round: int
    settings: Mapping[str, object]
    watched: str
    target: str  # the name of whom they attack
    presence: str  # at a live table, in words
    is_down: bool
    has_turn: bool
    attacks: bool  # next
    is_target: bool
    can_aim: bool  # a player on another phone chooses their own target
    is_open: bool


def roster(page: Page, attacker: Character, waiting: Mapping[str, list[h.Node]]) -> h.Element:
    text, campaign, now = page.text, page.campaign, turns.lineup(page.campaign, attacker.game)
    fight, target, opened = now.fight, _target(page, now, attacker), page.get(FightScreen).row
    settings, targets = campaign.settings.get(attacker.game, {}), turns.targets_of(now)

    def item(at: int, who: Character) -> h.Node:
        own, aimed_at = fight.of(who.id), None if who.is_remote else targets[who.id]
        row = _Row(
            who,
            own._replace(acted_round=0),
            fight.round if own.lost_round else 0,
            settings,
            fight.watched,
            aimed_at.name if aimed_at else "",
            _presence(text, campaign, who) if campaign.remote.mark else "",
            who.id in now.down,
            who.id == fight.turn,
            who.id == attacker.id,
            who.id == target,
            not attacker.is_remote,
            who.id == opened,
        )
        hits = [hit for key in sorted(who.ids) for hit in waiting.get(key, ())] if waiting else []
        more = [_quick(page, now, row, hits), row.is_open and unfolded(page, now, who, at)]
        return as_region(actions.row_id(who.id), _item, text, row, any(more) and h.render(more))

    return h.ol("#combatants.entries", aria_label=text("fight.combatants"))[
        starmap(item, enumerate(now.everyone))
    ]


def _target(page: Page, now: turns.Lineup, attacker: Character) -> str | None:
    draft = (page.get(RollState).attack or Attack()).draft
    if draft.setup.request:
        return draft.character
    target = None if attacker.is_remote else turns.target_of(now, attacker)
    return target and target.id


def _item(text: Translator, row: _Row, more: h.Node) -> h.Element:
    states = {
        "attacker": row.attacks,
        "target": row.is_target,
        "down": row.is_down,
        "on-turn": row.has_turn,
        "hidden": row.own.is_hidden,
    }
    return h.li(
        id=actions.row_id(row.who.id),
        class_=["combatant", states],
        data_combatant=row.who.name,
        aria_current=row.has_turn and "true",
    )[_head(text, row), more]


def _quick(page: Page, now: turns.Lineup, row: _Row, hits: list[h.Node]) -> h.Node:
    """What is likely to be wanted next, with no unfolding."""
    text, who, tools = page.text, row.who, list(hits)
    if row.attacks and who.number and (squad := turns.squad_of(now, who))[1:]:
        is_on = (page.get(RollState).attack or Attack()).is_together
        call = actions.choose_attacker(who.id) if is_on else actions.attack_together(who.id)
        words = text("fight.alone") if is_on else text("fight.together", count=len(squad))
        tools.append(button(call, "tool", id="together")[icon("users"), words])
    if row.own.is_hidden:
        tools.append(
            button(actions.set_hidden(who.id, False), "tool")[icon("eye"), text("move.show")]
        )
    if not (row.is_open or row.is_down) and loose_ends.is_spent(now, who):
        tools.append(
            button(actions.set_down(who.id, True), "tool")[icon("skull"), text("fight.mark_down")]
        )
    return bool(tools) and h.div(".quick")[tools]


def _head(text: Translator, row: _Row) -> h.Element:
    who, counter, attacks = row.who, damage_pool(row.who), row.attacks
    fight = Fight(watched=row.watched, combatants={who.id: row.own})
    pick, saved = turns.attack_of(fight, who)
    attack = (
        row.target
        and not row.is_down
        and f"{saved.name if saved else who.label(pick)} → {row.target}"
    )
    states, extra = dotted(*_states(text, row)), who.points.get(TEMPORARY)
    share = counter and counter.most and min(max(counter.amount / counter.most, 0), 1)
    amount = f"{counter.counter} {number(counter.amount)}" if counter else None
    return h.div(".combatant-head")[
        button(actions.choose_attacker(who.id), "who", aria_pressed=aria_bool(attacks))[
            h.span[h.strong(dir="auto")[who.name], " ", states and h.em[states]],
            " ",
            h.small[dotted(attack or None, *_standing(text, fight, row.settings, who))],
        ],
        button(
            actions.unfold_row(who.id),
            "counter",
            aria_expanded=aria_bool(row.is_open),
            aria_label=dotted(amount, text("fight.unfold", name=who.name)),
        )[
            counter and h.b[number(counter.amount), extra and h.small[signed(extra)]],
            bool(counter and counter.most)
            and h.span(class_=["meter", {"low": (share or 0) <= 1 / 3}])[
                h.i(style=f"width:{(share or 0) * 100:.0f}%")
            ],
            not counter and icon("heart"),
            icon("chevron-down"),
        ],
        h.span(".aim")[icon("swords"), h.small[text("fight.attacks")]]
        if attacks
        else button(
            actions.aim(who.id),
            "aim",
            aria_pressed=aria_bool(row.is_target),
            aria_label=text("fight.aim", name=who.name),
            data_target=who.name,
            disabled=not row.can_aim or row.is_down or row.own.is_hidden,
        )[icon("crosshair"), h.small[text("fight.target")]],
    ]


def _states(text: Translator, row: _Row) -> Iterator[str]:
    who, own = row.who, row.own
    if row.has_turn:
        yield text("fight.on_turn")
    if own.is_hidden:
        yield text("fight.hidden")
    if row.is_down:
        yield text("fight.down")
    elif own.lost_round and own.lost_round >= row.round:
        yield text("fight.skips" if own.lost_round == row.round else "fight.skips_next")
    yield from (text.within(who.game)(f"line.{name}") for name in who.conditions)
    yield from (own.remark, row.presence)


def _presence(text: Translator, campaign: Campaign, who: Character) -> str:
    if who.id in campaign.remote.absent:
        return text("live.away")
    return "" if who.is_remote or who.copies else text("live.own_copy")


def numbers_of(text: Translator, campaign: Campaign, who: Character) -> Iterator[str]:
    yield from _standing(text, campaign.fight(who.game), campaign.settings.get(who.game, {}), who)
    yield from reserves(text, who)


def _standing(
    text: Translator, fight: Fight, settings: Mapping[str, object], who: Character
) -> Iterator[str]:
    """What the GM rolls against, or has others roll against."""

    def standing(label: str, pick: Pick) -> str:
        value = registry.view(who.game).standing_number(who, pick, settings)
        return "" if value is None else f"{label}\N{NO-BREAK SPACE}{number(value)}"

    if not has_defending_skill(who.game):
        yield "" if who.copies else standing(text("fight.defence"), Pick())
    else:
        defence, watched = turns.defence_of(who), turns.watched_of(fight, who)
        if not defence:
            yield text("fight.defence_unknown")
        elif not settings.get("defender_rolls"):
            yield standing(text("fight.defence"), defence)
        if fight.watched:
            unskilled = text("fight.no_skill", name=fight.watched)
            yield standing(who.label(watched), watched) if watched else standing(unskilled, Pick())
