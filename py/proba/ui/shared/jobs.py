"""Work that takes long, done in slices between which the page can draw and take taps."""

from collections.abc import Generator
from typing import NamedTuple

from proba.campaign.refusal import Refusal
from proba.markup import html as h
from proba.markup import icon_button
from proba.ui.action import Action
from proba.ui.context import Context, Page
from proba.ui.events import PageEffects

_SLICE_MS = 120
# Old chunks are packed once the player has paused this long, and then in quick succession.
_IDLE_MS, _BETWEEN_MS = 1500, 50

# Yields how far it has come, from 0 to 1, or effects that must go to the page by themselves.
Work = Generator[float | PageEffects, None, PageEffects | None]


class Job(NamedTuple):
    words: str = ""  # empty while there is none
    work: Work | None = None
    share: float = 0
    cannot_pack: bool = False


def start(ctx: Context, words: str, work: Work) -> PageEffects:
    """Short work is done at once, and shows no progress."""
    if ctx.get(Job).work:
        raise Refusal("busy")
    ctx.put(Job(words, work))
    return _run_slice(ctx) | {"quiet": False}


@Action
def proceed(ctx: Context) -> PageEffects:
    """The page sends this when it is asked to, by `later`."""
    if ctx.get(Job).work:
        return _run_slice(ctx)
    from proba.storage.old_chunks import pack_some

    shown = ctx.store.trouble, ctx.store.damaged.names
    has_packed = pack_some(ctx.store)
    ctx.put(ctx.get(Job)._replace(cannot_pack=not has_packed))
    effects: PageEffects = {"quiet": shown == (ctx.store.trouble, ctx.store.damaged.names)}
    return effects | {"later": _BETWEEN_MS} if has_packed else effects


def _run_slice(ctx: Context) -> PageEffects:
    job, began = ctx.get(Job), ctx.env.now()
    assert job.work
    ctx.put(Job())  # and so it stays, if the work ends or raises
    effects: PageEffects = {}
    try:
        while not effects and abs(ctx.env.now() - began) < _SLICE_MS:
            if isinstance(step := next(job.work), dict):
                effects = step
            else:
                job = job._replace(share=step)
    except StopIteration as done:
        last: PageEffects = done.value or PageEffects()
        return last
    ctx.put(job)
    return effects | {"quiet": True, "progress": job.share}


def what_waits(ctx: Context) -> PageEffects:
    """Asks the page to come back, if there is work left."""
    job = ctx.get(Job)
    if job.work:
        return {"later": 0}
    return {"later": _IDLE_MS} if ctx.store.usage.has_unpacked and not job.cannot_pack else {}


@Action
def stop(ctx: Context) -> None:
    ctx.put(Job())


def progress(page: Page) -> h.Node:
    job = page.get(Job)
    return (
        bool(job.words)
        and h.div("#alert-job.alert.fine", role="status")[
            h.div[
                h.p[h.label(for_="progress")[job.words]],
                h.progress("#progress", value=f"{job.share:.2f}"),
            ],
            icon_button(stop(), "x", page.text("cancel")),
        ]
    )
