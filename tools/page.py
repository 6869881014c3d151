"""The parts of index.html that the build fills in: all that shows before Python runs."""

import json
import re
from typing import NamedTuple, TypedDict, get_args

from markupsafe import Markup

from proba.markup import html as h
from proba.markup.dice import shape
from proba.markup.icons import IconName
from proba.ui.languages import LANGUAGES
from tools import assets
from tools.files import digest, integrity
from tools.headless import catalogue, first_screen
from tools.paths import NODE_MODULES

FIRST_LANGUAGE = next(iter(LANGUAGES))
# The messages that the page's own script shows.
_SCRIPT_WORDS = ("boot.", "fault.page", "offline.", "update.")
_BUILD_ID_PLACEHOLDER = "unstamped-build"


class Download(TypedDict):
    url: str
    size: int
    gzipSize: int  # an estimate, for the progress bar


class Font(NamedTuple):
    address: str
    family: str
    weight: int
    characters: str
    preloaded: bool


def words(language: str) -> dict[str, str]:
    return {key: text for key, text in catalogue(language).items() if isinstance(text, str)}


def fill(
    source: str,
    *,
    downloads: dict[str, Download],
    fonts: list[Font],
    links: dict[str, str],
    relays: list[str],
) -> tuple[str, str]:
    """Replace the `build:` sections of the source page. Returns the build's id, and the page."""
    style = "".join(map(_font_face, fonts)) + assets.styles()
    script = assets.script("start/boot.js").decode()
    head: list[h.Node] = [
        h.meta(http_equiv="Content-Security-Policy", content=_policy(script, style, relays)),
        h.meta(name="description", content=words(FIRST_LANGUAGE)["description"]),
        (
            h.link(rel="preload", href=font.address, as_="font", crossorigin=True)
            for font in fonts
            if font.preloaded
        ),
        (h.link(rel=rel, href=address) for rel, address in links.items()),
        h.style[Markup(style)],
    ]
    body: list[h.Node] = [
        # Hidden until the script has put a screen in it. What that does not need comes after.
        h.div("#app", hidden=True),
        h.template("#emblem")[_emblem()],
        h.script("#start", type="application/json")[_script_data(downloads)],
        h.script[Markup(script)],
        _sprite(),
        h.noscript[h.main(".empty")[_emblem(), map(_needs_script, LANGUAGES)]],
    ]
    for name, content in (("head", head), ("body", body)):
        before, _, rest = source.partition(f"<!-- build:{name} -->")
        _, after = rest.split(f"<!-- /build:{name} -->")
        source = f"{before}{h.render(content)}{after}"
    # The page names every other file by its hash, so its own hash stands for the whole build.
    build_id = digest(source.encode())
    return build_id, source.replace(_BUILD_ID_PLACEHOLDER, build_id)


def _policy(script: str, style: str, relays: list[str]) -> str:
    directives = {
        "default-src": "'none'",
        # PyScript does not start without 'unsafe-eval', which also admits WebAssembly.
        "script-src": f"'self' '{integrity(script.encode())}' 'unsafe-eval'",
        "style-src": f"'{integrity(style.encode())}'",
        "style-src-attr": "'unsafe-inline'",  # the widths of bars
        "connect-src": " ".join(["'self' blob:", *relays]),
        "img-src": "'self' blob:",
        "font-src": "'self'",
        "manifest-src": "'self'",
        "worker-src": "'self' blob:",  # the live table's clock
        "base-uri": "'none'",
        "form-action": "'none'",
    }
    return "; ".join(f"{name} {sources}" for name, sources in directives.items())


def _script_data(downloads: dict[str, Download]) -> Markup:
    """What static/js/start/built-in.js reads."""
    data = {
        "build": _BUILD_ID_PLACEHOLDER,
        "languages": LANGUAGES,
        "words": {
            language: {
                key: text for key, text in words(language).items() if key.startswith(_SCRIPT_WORDS)
            }
            for language in LANGUAGES
        },
        "screens": {language: first_screen(language) for language in LANGUAGES},
        "files": downloads,
    }
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    return Markup(text.replace("</", r"<\/").replace("<!", r"\u003c!"))


def _font_face(font: Font) -> str:
    return (
        f"@font-face{{font-family:{font.family.title()};font-weight:{font.weight};"
        f"font-display:swap;src:url({font.address});unicode-range:{font.characters}}}"
    )


def _emblem() -> h.Node:
    return [h.span(".die")[shape(6, 5)], h.h1[words(FIRST_LANGUAGE)["name"]]]


def _needs_script(language: str) -> h.Element:
    return h.p(role="alert", lang=language)[words(language)["boot.no_script"]]


def _sprite() -> h.Element:
    symbols = []
    for name in get_args(IconName):
        source = (NODE_MODULES / f"lucide-static/icons/{name}.svg").read_text(encoding="utf-8")
        (drawing,) = re.findall(r"<svg[^>]*>(.*)</svg>", source, re.DOTALL)
        symbols.append(h.symbol(id=f"icon-{name}", viewBox="0 0 24 24")[Markup(drawing.strip())])
    return h.svg(style="display:none")[symbols]
