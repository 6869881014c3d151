"""A row for each combatant, which unfolds to all that can be done to them."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import NamedTuple

from proba import registry
from proba.campaign.fight import turns
from proba.campaign.fight.state import REMARK
from proba.campaign.journal.ledger import damage_pool
from proba.campaign.state import Campaign
from proba.core.character import RIVAL, Character, Pick
from proba.core.sheet import Pool
from proba.markup import Call, Translator, aria_bool, button, cached, dotted, icon, number
from proba.markup import html as h
from proba.markup.inputs import text_input
from proba.ui.context import Page
from proba.ui.fight import actions, choices, loose_ends
from proba.ui.fight.remote_sheet import remote_sheet
from proba.ui.fight.state import FightScreen
from proba.ui.play.state import Attack, RollState
from proba.ui.shared.inputs import Inputs
from proba.ui.shared.parts import link
from proba.ui.shared.pools import pool_rows, pools_in_use
from proba.ui.shared.words import pool_name


class _Head(NamedTuple):
    """All that a folded row shows."""

    id: str
    name: str
    states: str
    numbers: str
    attack: str
    counter: Pool | None
    attacker: str  # the id of whoever attacks next
    is_target: bool
    is_open: bool
    can_aim: bool  # a player on another phone chooses their own target


def roster(page: Page, attacker: Character, waiting: Mapping[str, list[h.Element]]) -> h.Element:
    everyone = turns.combatants(page.campaign, attacker.game)
    current, target = (
        turns.on_turn(page.campaign, attacker.game),
        _target(page, attacker),
    )
    return h.ol("#combatants.entries", aria_label=page.text("fight.combatants"))[
        (
            _row(
                page,
                character,
                at,
                attacker,
                [hit for key in sorted(character.ids) for hit in waiting.get(key, ())],
                has_turn=character == current,
                is_target=character == target,
            )
            for at, character in enumerate(everyone)
        )
    ]


def _target(page: Page, attacker: Character) -> Character | None:
    draft = (page.get(RollState).attack or Attack()).draft
    if draft.setup.request:
        return page.campaign.find(draft.character)
    return None if attacker.is_remote else turns.target_of(page.campaign, attacker)


def _row(
    page: Page,
    who: Character,
    at: int,
    attacker: Character,
    waiting: h.Node,
    *,
    has_turn: bool,
    is_target: bool,
) -> h.Element:
    text, campaign = page.text, page.campaign
    is_down, is_open = (
        campaign.fight(who.game).of(who.id).is_down,
        page.get(FightScreen).row == who.id,
    )
    counter, attacks = damage_pool(who), who.id == attacker.id
    head = _Head(
        who.id,
        who.name,
        dotted(*_states(text, campaign, who, has_turn)),
        dotted(*numbers_of(text, campaign, who)),
        "" if is_down or who.is_remote else _attack(text, campaign, who),
        counter,
        attacker.id,
        is_target,
        is_open,
        not attacker.is_remote,
    )
    is_spent = loose_ends.is_spent(campaign, who) and not is_open
    squad = turns.squad_of(campaign, who) if attacks and who.number else []
    is_together = (page.get(RollState).attack or Attack()).is_together
    states = {"attacker": attacks, "target": is_target, "down": is_down, "on-turn": has_turn}
    return h.li(
        id=actions.row_id(who.id),
        class_=["combatant", states],
        data_combatant=who.name,
        aria_current=has_turn and "true",
    )[
        _head(text, head),
        bool(waiting or is_spent or squad[1:])
        and h.div(".quick")[
            waiting,
            bool(squad[1:])
            and button(
                actions.choose_attacker(who.id, not is_together),
                "tool",
                id="together",
                aria_pressed=aria_bool(is_together),
            )[
                icon("users"),
                text("fight.alone") if is_together else text("fight.together", count=len(squad)),
            ],
            is_spent
            and button(actions.set_down(who.id, True), "tool")[
                icon("skull"), text("fight.mark_down")
            ],
        ],
        is_open and _unfolded(page, who, at, has_turn),
    ]


@cached
def _head(text: Translator, head: _Head) -> h.Node:
    counter, attacks = head.counter, head.id == head.attacker
    share = counter and counter.most and min(max(counter.amount / counter.most, 0), 1)
    amount = f"{counter.counter} {number(counter.amount)}" if counter else None
    return h.div(".combatant-head")[
        button(actions.choose_attacker(head.id), "who", aria_pressed=aria_bool(attacks))[
            h.span[h.strong(dir="auto")[head.name], " ", head.states and h.em[head.states]],
            " ",
            h.small[head.numbers],
            " ",
            head.attack and h.small[head.attack],
        ],
        button(
            actions.unfold_row(head.id),
            "counter",
            aria_expanded=aria_bool(head.is_open),
            aria_label=dotted(amount, text("fight.unfold", name=head.name)),
        )[
            counter and h.b[number(counter.amount)],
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
            actions.aim(head.attacker, head.id),
            "aim",
            aria_pressed=aria_bool(head.is_target),
            aria_label=text("fight.aim", name=head.name),
            disabled=not head.can_aim,
        )[icon("crosshair"), h.small[text("fight.target")]],
    ]


def _states(text: Translator, campaign: Campaign, who: Character, has_turn: bool) -> Iterator[str]:
    fight = campaign.fight(who.game)
    own = fight.of(who.id)
    if has_turn:
        yield text("fight.on_turn")
    if own.is_down:
        yield text("fight.down")
    elif own.lost_round >= fight.round:
        yield text("fight.skips" if own.lost_round == fight.round else "fight.skips_next")
    if own.acted_round == fight.round and not (has_turn or own.is_down):
        yield text("fight.has_acted")
    yield from (text.within(who.game)(f"line.{name}") for name in who.conditions)
    yield own.remark
    if who.id in campaign.remote.absent:
        yield text("live.away")
    elif campaign.remote.mark and not (who.is_remote or who.copies):
        yield text("live.own_copy")


def _has_defending_skill(game: str) -> bool:
    return RIVAL in registry.game(game).form.roles


def numbers_of(text: Translator, campaign: Campaign, who: Character) -> Iterator[str]:
    """What the GM rolls against, or has others roll against."""
    fight, settings = campaign.fight(who.game), campaign.settings.get(who.game, {})

    def standing(label: str, pick: Pick) -> str:
        value = registry.view(who.game).standing_number(who, pick, settings)
        return "" if value is None else f"{label}\N{NO-BREAK SPACE}{number(value)}"

    if not _has_defending_skill(who.game):
        yield standing(text("fight.defence"), Pick())
    else:
        defence, watched = turns.defence_of(who), turns.watched_of(fight, who)
        if defence:
            yield standing(text("fight.defence_by", skill=who.label(defence)), defence)
        else:
            yield text("fight.defence_unknown")
        if fight.watched:
            unskilled = text("fight.no_skill", name=fight.watched)
            yield standing(who.label(watched), watched) if watched else standing(unskilled, Pick())
    if who.protection:
        yield text("fight.protection", protection=who.protection)
    for pool in filter(partial(_is_on_row, who), pools_in_use(who)):
        yield f"{pool_name(text, who.game, pool)}\N{NO-BREAK SPACE}{pool.amount}"


def _is_on_row(who: Character, pool: Pool) -> bool:
    """The GM cannot open a sheet that is on another phone, so its row has every counter."""
    if who.is_remote:
        return not pool.attribute and pool.key != who.damage_counter
    return pool.is_points and bool(pool.amount)


def _attack(text: Translator, campaign: Campaign, who: Character) -> str:
    pick, saved = turns.attack_of(campaign.fight(who.game), who)
    target, weapon = turns.target_of(campaign, who), saved.name if saved else who.label(pick)
    return dotted(weapon, text("fight.attacking", name=target.name)) if target else ""


def _unfolded(page: Page, who: Character, at: int, has_turn: bool) -> h.Element:
    text, campaign, inputs = page.text, page.campaign, page.get(Inputs)
    fight, sheet = campaign.fight(who.game), registry.game(who.game).sheet
    own, is_last = fight.of(who.id), at + 1 == len(turns.combatants(campaign, who.game))
    shown = [pool.key for pool in pools_in_use(who) if not pool.attribute]
    write = actions.set_remark(who.id)
    remark = inputs.input(text, f"remark-{who.id}", text("fight.remark"), REMARK, own.remark, write)
    skips = own.lost_round > fight.round

    def toggle(call: Call, is_on: bool, words: str) -> h.Element:
        return button(call, aria_pressed=aria_bool(is_on))[words]

    return h.div(".stack")[
        remote_sheet(page, who, "row")
        if who.is_remote
        else [
            not who.takes_damage and _add_health(text, inputs, who),
            pool_rows(text, inputs, who, shown),
        ],
        h.div(".chips")[
            toggle(actions.set_down(who.id, not own.is_down), own.is_down, text("fight.down")),
            toggle(actions.set_skipping(who.id, not skips), skips, text("fight.skips_next")),
            (
                toggle(
                    actions.set_condition(who.id, name, name not in who.conditions),
                    name in who.conditions,
                    text.within(who.game)(f"line.{name}"),
                )
                for name in (() if who.is_remote else sheet.conditions)
            ),
        ],
        text_input(remark, unseen=True),
        _has_defending_skill(who.game)
        and h.div(".columns")[
            not who.is_remote and choices.defence(text, who, f"defence-{who.id}"),
            fight.watched and choices.watched_own(text, campaign, who),
        ],
        h.div(".chips")[
            button(actions.place(who.id, at - 1), id="earlier", disabled=not at)[
                icon("arrow-up"), text("fight.earlier")
            ],
            button(actions.place(who.id, at + 1), id="later", disabled=is_last)[
                icon("arrow-down"), text("fight.later")
            ],
            not has_turn and button(actions.give_turn(who.id))[text("fight.give_turn")],
            not who.is_remote
            and [
                button(actions.other_check(who.id))[icon("dices"), text("fight.other_check")],
                link(f"sheet/{who.sheet_id}", "pencil", text("fight.sheet")),
            ],
            button(actions.leave(who.id))[icon("x"), text("fight.leave")],
        ],
    ]


def _add_health(text: Translator, inputs: Inputs, who: Character) -> h.Element:
    given = inputs.input(text, f"health-{who.id}", text("fight.health_most"), actions.HEALTH)
    return h.div(".with-button")[
        text_input(given, enter="add-health", inputmode="numeric"),
        button(actions.add_health(who.id), "chip solid", id="add-health")[text("fight.add_health")],
    ]
