"""The lists in which the GM chooses a combatant's attack, target and skills."""

from proba import registry
from proba.campaign.fight import turns
from proba.campaign.state import Campaign
from proba.core.character import Character, Pick, SavedCheck, Trait
from proba.core.fields import Slot, Text
from proba.markup import Call, Translator, dotted
from proba.markup import html as h
from proba.markup.inputs import Input, Options, select_input
from proba.ui.fight import actions

_CHOSEN = Slot("chosen", Text(0), "")


def select(
    text: Translator, input_id: str, label: str, call: Call, options: Options, chosen: str
) -> h.Element:
    return select_input(Input(text, input_id, label, _CHOSEN, chosen, call), options)


def attack(text: Translator, campaign: Campaign, who: Character, label: str) -> h.Element:
    pick, saved = turns.attack_of(campaign.fight(who.game), who)
    model = registry.game(who.game).form
    checks = (check for check in who.saved if not model.is_defence(model.from_check(check.values)))
    weapons: list[Trait | SavedCheck] = [*who.skills, *checks, *who.attributes]
    options = [(check.id, dotted(check.name, check.damage)) for check in weapons]
    chosen = saved.id if saved else pick.skill or pick.attribute or ""
    return select(
        text, "attack", label, actions.choose_attack(who.id), options or [("", "–")], chosen
    )


def target(
    text: Translator, campaign: Campaign, who: Character, input_id: str, label: str
) -> h.Element:
    now = turns.lineup(campaign, who.game)
    chosen = turns.target_of(now, who)
    others = [other for other in now.everyone if other.id != who.id and now.is_present(other.id)]
    others.sort(key=lambda other: not turns.are_foes(other, who))
    options = [
        *([] if chosen else [("", text("fight.choose"))]),
        *((other.id, other.name) for other in others),
    ]
    return select(
        text, input_id, label, actions.choose_target(who.id), options, chosen.id if chosen else ""
    )


def defence(text: Translator, who: Character, input_id: str) -> h.Element:
    chosen = turns.defence_of(who)
    options = [
        *([] if chosen else [("", text("fight.choose"))]),
        *(
            (str(Pick(skill=skill.id)), dotted(skill.name, str(skill.values["level"])))
            for skill in who.skills
        ),
        *(
            (str(Pick(attribute.id)), text("fight.no_skill", name=attribute.name))
            for attribute in who.attributes
        ),
    ]
    value = str(Pick(skill=chosen.skill) if chosen.skill else chosen) if chosen else ""
    is_shared, name = bool(who.number), who.name.rpartition(" ")[0] if who.number else who.name
    label = text("fight.all_defend_with" if is_shared else "fight.defends_with", name=name)
    return select(text, input_id, label, actions.choose_defence(who.id), options, value)


def watched(text: Translator, campaign: Campaign, game: str) -> h.Element:
    fight = campaign.fight(game)
    skills = (
        skill.name for combatant in turns.combatants(campaign, game) for skill in combatant.skills
    )
    names = {name.casefold(): name for name in (*skills, fight.watched) if name}
    options = [("", text("fight.none")), *((name, name) for _, name in sorted(names.items()))]
    return select(text, "watched", text("fight.watched"), actions.watch(), options, fight.watched)


def watched_own(text: Translator, campaign: Campaign, who: Character) -> h.Element:
    fight = campaign.fight(who.game)
    chosen = turns.watched_of(fight, who)
    options = [("", text("fight.none")), *((skill.id, skill.name) for skill in who.skills)]
    label, call = text("fight.watched_own", skill=fight.watched), actions.watch_own(who.id)
    return select(text, f"watched-{who.id}", label, call, options, (chosen and chosen.skill) or "")
