"""What has come of each request, as the snapshots tell it or as this phone remembers."""

from collections.abc import Iterable, Sequence, Set

from proba import registry
from proba.live.snapshot import Snapshot
from proba.table.answering import DECLINED
from proba.table.remote import Replies, Reply, Request


def told(requests: Iterable[Request], everyone: Sequence[Snapshot]) -> dict[str, Reply]:
    """By the id of the entry that asks."""
    answered = {one for snapshot in everyone for one in snapshot.summary.answered}

    def reply(request: Request) -> Reply:
        rolls = () if request.kind == "damage" else everyone
        for found in (snapshot.answers.get(request.id) for snapshot in rolls):
            asked = (request.game, request.kind == "attack")
            if found and found.check and (found.check.game, found.check.is_defence) == asked:
                return found
        if request.id in answered:
            return Reply("answered")
        return Reply("declined" if request.entry + DECLINED in answered else "waiting")

    return {one.entry: reply(one) for one in requests if not one.is_withdrawn}


def to_own(
    requests: Sequence[Request], old: Set[str], peers: Sequence[Snapshot], kept: Replies
) -> dict[str, Reply]:
    """An answer stands until it is undone, although its phone may have left or rolled on since."""
    replies, by_id = told(requests, peers), {one.id: one for one in requests}
    for request in (one for one in requests if not one.is_withdrawn):
        now, before = replies[request.entry], kept.get(request.entry) or Reply()
        is_undone = now.state != "answered" and any(request.id in one.reopened for one in peers)
        is_settled = before.state == "answered" or request.id in old
        if is_settled and not (now.result or is_undone) and before.state != "waiting":
            replies[request.entry] = before
        attack = by_id.get(request.after)
        verdict = replies.get(attack.entry, Reply()).result if attack else None
        if verdict and verdict.outcome not in registry.game(request.game).hits:
            replies[request.entry] = Reply("void")
        elif not attack and before.state == "void":  # the attack has lapsed
            replies[request.entry] = before
    return replies
