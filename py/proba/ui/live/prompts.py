"""All that waits for a tap on this phone, in words. The bar shows the first, and the table all."""

from collections.abc import Iterator

from proba import registry
from proba.campaign.damage.remote import stopped_by_protection
from proba.campaign.fight import remote_turns, turns
from proba.campaign.requests.request import Request, action_in
from proba.core.character import OWN
from proba.core.damage import AMOUNT
from proba.form.draft import Draft, Setup
from proba.form.resolved import read
from proba.live.connection import RoomState
from proba.live.inbox import Waiting
from proba.markup import dotted, number, signed
from proba.ui.context import Page, Route
from proba.ui.live import actions, answers
from proba.ui.live.notes import notes
from proba.ui.live.offers import Offered, offers_of, values_words
from proba.ui.live.state import Prompt
from proba.ui.play.state import RollState
from proba.ui.play.views.remote import attack_words
from proba.ui.shared.inputs import Inputs, InvalidInput


def prompts(page: Page, *, with_passed: bool = False) -> Iterator[Prompt]:
    """The request that is on the form is left out."""
    is_on_form = page.get(Route).screen == "roll" or page.get(RollState).attack
    on_form = page.get(RollState).draft.setup.answers if is_on_form else ""
    for waiting in page.get(RoomState).waiting:
        # Redo brings it back with its turn. Taken alone, it would be a second attack.
        is_void = remote_turns.is_taken_back(page.campaign, action_in(waiting.latest.id))
        if not is_void and (waiting.latest.id != on_form or waiting.taken):
            yield _prompt(page, waiting)
    yield from (note for _, note in notes(page) if with_passed or note.decline)
    for offered in offers_of(page):
        if with_passed or not offered.is_passed:
            yield _offer(page, offered)


def _prompt(page: Page, waiting: Waiting) -> Prompt:
    text, request = page.text, waiting.latest
    sheet = page.campaign.find(request.to)
    name, decline = sheet.name if sheet else "", answers.decline(request.id)
    if not waiting.request:
        what = text(f"live.withdrawn.{request.kind}", name=name)
        reverse = answers.reverse(request.id)
        return Prompt("withdrawn", what, _by(page, request), reverse, text("live.reverse"), decline)
    if request.aid:
        title, take = (
            text(f"aid.{request.aid}", name=name, amount=request.damage, item=request.item),
            answers.take_damage(request.id),
        )
        return Prompt("damage", title, "", take, text("live.use"), decline)
    if request.kind == "damage":
        return _damage(page, waiting, name)
    answer = answers.answer(request.id)
    if request.kind == "call":
        skill = request.skill or request.attribute
        title = text("live.call.for", skill=skill) if skill else text("live.call.any")
        named = name if page.get(RoomState).shown[1:] else None
        return Prompt(
            "call",
            title,
            dotted(named, *_terms(page, request)),
            answer,
            text("live.answer"),
            decline,
        )
    title = text("live.attacks", attacker=request.attacker.name or "?", name=name)
    detail = attack_words(text.within(request.game), request.attacker, request.fields)
    if waiting.taken:
        again, detail = answers.judge_again(request.id), dotted(text("entry.corrected"), detail)
        return Prompt("attack", title, detail, again, text("correct.button"), decline)
    if rules := answers.other_rules(page.campaign, request):
        differing = text("live.other_rules", rules=values_words(text, request.game, rules))
        return Prompt(
            "attack", title, dotted(detail, differing), answer, text("defend.button"), decline
        )
    return Prompt("attack", title, detail, answer, _defend_words(page, request), decline)


def _by(page: Page, request: Request) -> str:
    amount = page.text("live.damage", amount=request.damage) if request.kind == "damage" else None
    return dotted(request.attacker.name, request.attacker.label, request.skill, amount)


def _terms(page: Page, request: Request) -> Iterator[str]:
    model, text = registry.game(request.game).form, page.text.within(request.game)
    for key in model.called:
        value, label = request.fields.get(key), text(f"field.{key}")
        if key == model.secret:
            yield f"{label} {value}" if value else text.shared("live.secret_difficulty")
        elif value:
            yield label if value is True else f"{text(f'line.{key}')} {signed(value)}"


def _defend_words(page: Page, request: Request) -> str:
    """With the number that a tap would use, where the defence is made at once."""
    campaign, draft = page.campaign, page.get(RollState).drafts.get(request.game, Draft())
    if answers.is_in_fight(campaign, page.get(RoomState), request):
        pick = turns.defence_of(campaign.character(request.to))
        draft = Draft(request.to, defence=Setup({OWN: str(pick)} if pick else {}))
    resolved = read(request.game, campaign, answers.draft_for(campaign, draft, request))
    shown = (
        registry.view(request.game).defence_number(resolved.values) if resolved.attempts else None
    )
    words = page.text("defend.button")
    return words if shown is None else f"{words} {number(shown)}"


def _damage(page: Page, waiting: Waiting, name: str) -> Prompt:
    text, request = page.text, waiting.latest
    sheet, input_id = page.campaign.find(request.to), answers.amount_id(request)
    stopped = stopped_by_protection(sheet, request)
    try:
        typed = page.get(Inputs).value(input_id, AMOUNT)
    except InvalidInput:  # a tap then says what is wrong with it
        typed = None
    amount = request.damage - stopped if typed is None else typed
    detail = dotted(
        text("entry.corrected") if waiting.taken else None,
        request.attacker.name,
        text("damage.protected", damage=request.damage, protection=stopped) if stopped else None,
        text("damage.unprotected")
        if sheet and sheet.protection and not request.is_protected
        else None,
        None if sheet and sheet.takes_damage else text("live.on_paper"),
    )
    title = text("live.wounded", name=name, amount=request.damage)
    label = text("live.take_instead" if waiting.taken else "live.take", amount=amount)
    call, decline = answers.take_damage(request.id), answers.decline(request.id)
    return Prompt("damage", title, detail, call, label, decline, (input_id, amount))


def _offer(page: Page, offered: Offered) -> Prompt:
    text, (kind, game, values, mark, is_passed) = page.text, offered
    take, decline = (actions.answer_offer(kind, mark, is_taken) for is_taken in (True, False))
    title, detail = text(f"live.offer.{kind}"), values_words(text, game, values)
    return Prompt(kind, title, detail, take, text("live.use"), None if is_passed else decline)
