"""The actions that the page sends by itself: a new address, another tab's write, a message."""

from collections.abc import Sequence

from proba import registry
from proba.ui.action import Action
from proba.ui.bin.state import Emptying
from proba.ui.context import Context, Route
from proba.ui.events import PageEffects, by_id
from proba.ui.history.state import HistoryState
from proba.ui.play.actions import load_form
from proba.ui.play.actions.form import open_link
from proba.ui.routes import SCREENS
from proba.ui.shared.inputs import Inputs
from proba.ui.shared.notices import Notices, explaining, inform, warn


@Action
def visit(ctx: Context, address: str, returning: bool = False) -> PageEffects:
    """`returning` is by Back, Forward or the header's arrow, to a screen as it was left."""
    path, query = _parts(address)
    screen, _, subject = path.strip("/").partition("/")
    if screen == "paste":
        subject = next((game for game in registry.PACKAGES if f"game={game}" in query.lower()), "")
    route = Route(screen or "roll", subject)
    is_same = route == ctx.get(Route)
    ctx.put(ctx.get(Notices).after_visit(keep_status=is_same))
    if not is_same:
        ctx.put(ctx.get(Inputs).without("sheet").without("pad").without("scene"))
        ctx.put(Emptying())
    if screen == "history" and not returning:
        ctx.put(ctx.get(HistoryState).first_page())
        ctx.put(ctx.get(Inputs).without("search"))
    ctx.sync()
    load_form(ctx)
    if returning and screen == "sheet" and not ctx.campaign.find(subject):
        ctx.put(Route("characters"))
        return {"top": True, "hash": "#/characters"}
    is_link = screen in ("receive", "call") or (screen == "roll" and query)
    if screen == "dice":
        from proba.ui.dice import actions as tray

        tray.open_link(ctx, query)
        ctx.put(route)
        return {"top": True, "hash": "#/dice"}
    if screen == "join":
        from proba.ui.live.join import open_invitation

        open_invitation(ctx, query)
    if route.screen in SCREENS and not is_link:
        ctx.put(route)
        rule = by_id(f"rule-{subject}".replace('"', "").replace("\\", ""))
        return {"top": True, "focus": rule} if screen == "rules" and subject else {"top": True}
    ctx.put(Route())
    with explaining(ctx, "link"):
        if screen == "receive":
            from proba.ui.sharing.imports import receive

            receive(ctx, query)
        elif is_link:
            open_link(ctx, query, is_call=screen == "call")
        else:
            warn(ctx, ctx.text("link.no_screen"))
    # The link leaves the address, so that neither a reload nor Back applies it again.
    return {"top": True, "hash": f"#/{ctx.get(Route).screen}"}


def _parts(address: str) -> tuple[str, str]:
    """Its path and its query, without what it has picked up on its way here."""
    path, _, query = address.removeprefix("#").partition("?")
    path = path.partition("&")[0].rstrip(".,)")
    if path.strip("/") in ("", "roll") and query:
        from proba.ui.shared.links import is_empty

        return path, "" if is_empty(query) else query
    return path, query


@Action
def refresh(ctx: Context) -> None:
    ctx.sync()


@Action
def leave(ctx: Context) -> None:
    """The page may not come back, so this is the last chance for whatever is not saved."""
    if ctx.store.trouble:
        ctx.store.sync()


@Action
def notify(ctx: Context, key: str, fine: bool = False) -> None:
    (inform if fine else warn)(ctx, ctx.text(key))


@Action
def check_copy(ctx: Context, origins: Sequence[str]) -> PageEffects:
    """The page asks this at a pause, when its rescue copy differs from what is stored.

    `origins` are those of the heads in the copy. It is renewed only while one of them is stored.
    """
    from proba.storage.rescue_keys import heads, keys_in_order

    before = ctx.store.phone, ctx.shelf
    ctx.sync()
    stores = {label: ctx.store_of(label) for label in ctx.shelf.labels}
    stored = [origin for store in stores.values() if (origin := store.origin) is not None]
    effects: PageEffects = {"quiet": before == (ctx.store.phone, ctx.shelf)}
    if any(store.trouble in ("newer", "blocked") for store in stores.values()):
        return effects
    # A head of an older format has no origin until it is written again.
    if origins and not ({*origins} & {*stored} or ("" in origins and stored)):
        from proba.ui.sharing.rescue import Rescue, found

        return effects if ctx.get(Rescue).copy else effects | {"rescue": {"send": found.name}}
    keys = keys_in_order(ctx.env.backend, ctx.shelf, stores.__getitem__)
    return effects | {
        "rescue": {"make": {"origins": stored, "heads": heads(ctx.shelf), "keys": keys}}
    }
