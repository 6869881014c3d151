"""Write the whole static site to dist/."""

import gzip
import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path, PurePosixPath

from tools import assets, licences, page, relays, vendor
from tools.bytecode import Bytecode, compile_python
from tools.files import Files, digest, integrity, write_tree
from tools.paths import DIST, ROOT

_ICON_SIZES = (192, 512)
_TOUCH_ICON_SIZE = 180
_DARK_PAGE = "#181512"


class Site:
    """The files to publish. Each name holds a version or a hash, so no cache mixes two builds."""

    def __init__(self) -> None:
        self.files: Files = {}

    def add(self, path: str, content: bytes) -> str:
        """Add a file under a name that holds its hash, and return its address."""
        plain = PurePosixPath(path)
        return self.add_as(str(plain.with_stem(f"{plain.stem}.{digest(content)}")), content)

    def add_at_fixed_path(self, path: str, content: bytes) -> str:
        """Add a file whose path must not change. Its hash goes in the query string."""
        return self.add_as(f"{path}?v={digest(content)}", content)

    def add_as(self, path: str, content: bytes) -> str:
        self.files[path] = content
        return f"./{path}"

    def download(self, address: str) -> page.Download:
        content = self.files[address.removeprefix("./")]
        return {"url": address, "size": len(content), "gzipSize": len(gzip.compress(content, 1))}


def build(folder: Path = DIST, addresses: list[str] | None = None) -> None:
    """`addresses` are those of the relays, in place of PROBA_RELAYS."""
    site, addresses = Site(), relays.chosen() if addresses is None else addresses
    with ThreadPoolExecutor() as pool:
        bytecode = pool.submit(compile_python)  # the slow part, in a process of its own
        fonts = _add_fonts(site)
        links = _add_icons(site)
        site.add_at_fixed_path("licences.txt", licences.notices())
        start = {role: site.add_as(*file) for role, file in vendor.runtime().items()}
        # No start needs it. It comes with the offline copy, and runs when a table is joined.
        relay = site.add("static/relay.js", assets.script("page/relay.js")) if addresses else ""
        start |= _add_scripts(site, RELAYS=addresses, RELAY_SCRIPT=relay)
        start |= _add_bytecode(site, bytecode.result())

    source = _replace_paths(
        (ROOT / "index.html").read_text(encoding="utf-8"),
        {"./py/main.py": start["main"], "./pyscript.toml": start["config"]},
    )
    downloads = {role: site.download(address) for role, address in start.items()}
    build_id, html = page.fill(
        source,
        downloads=downloads,
        fonts=fonts,
        links=links,
        relays=list(map(relays.origin, addresses)),
    )
    hashes = {path: integrity(content) for path, content in site.files.items()}
    worker = assets.script("start/service-worker.js", BUILD=build_id, FILES=hashes)

    shutil.rmtree(folder, ignore_errors=True)
    files = {path.partition("?")[0]: content for path, content in site.files.items()}
    write_tree(folder, files | {"index.html": html.encode(), "service-worker.js": worker})


def _add_scripts(site: Site, **live: object) -> dict[str, str]:
    wrapper = assets.script(
        "start/interpreter.js",
        module=True,
        PYODIDE_VERSION=vendor.version("pyodide"),
        LOCK_FILE=vendor.empty_lock_file(),
    )
    interpreter = site.add("static/interpreter.js", wrapper)
    config = _replace_paths(
        (ROOT / "pyscript.toml").read_text(encoding="utf-8"),
        {"./static/js/start/interpreter.js": interpreter},
    ).encode()
    main = (ROOT / "py/main.py").read_bytes()
    folder = f"app.{digest(config, main)}"
    return {
        "interpreter": interpreter,
        "bridge": site.add(
            "static/bridge.js", assets.script("page/bridge.js", module=True, **live)
        ),
        "config": site.add_as(f"{folder}/pyscript.toml", config),
        "main": site.add_as(f"{folder}/py/main.py", main),
    }


def _add_bytecode(site: Site, bytecode: Bytecode) -> dict[str, str]:
    return {
        "seed": site.add("vendor/python/seed.zip", bytecode.seed),
        "runtime": site.add("vendor/python/runtime.bundle", bytecode.runtime),
        "app": site.add("static/app.bundle", bytecode.app),
    }


def _add_fonts(site: Site) -> list[page.Font]:
    fonts = []
    for family, weights in assets.FONTS.items():
        for weight in weights:
            for subset, make in (("latin", assets.latin_font), ("extended", assets.extended_font)):
                content, characters = make(family, weight)
                address = site.add(f"static/fonts/{family}-{subset}-{weight}.woff2", content)
                fonts.append(page.Font(address, family, weight, characters, subset == "latin"))
    return fonts


def _add_icons(site: Site) -> dict[str, str]:
    """The icons and the manifest. Returns the page's links to them, by `rel`."""

    def png(size: int) -> str:
        return site.add(f"static/icons/home-{size}.png", assets.home_screen_icon(size))

    icons = {size: png(size) for size in _ICON_SIZES}
    words = page.words(page.FIRST_LANGUAGE)
    manifest = {
        "name": words["name"],
        "short_name": words["name"],
        "description": words["description"],
        "lang": page.FIRST_LANGUAGE,
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": _DARK_PAGE,
        "theme_color": _DARK_PAGE,
        "icons": [
            {"src": address, "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
            for size, address in icons.items()
            for purpose in ("any", "maskable")
        ],
    }
    content = json.dumps(manifest, ensure_ascii=False).encode()
    return {
        "icon": site.add("static/icons/proba.svg", (ROOT / "static/icons/proba.svg").read_bytes()),
        "apple-touch-icon": png(_TOUCH_ICON_SIZE),
        # An installed app goes back to the same path for its manifest.
        "manifest": site.add_at_fixed_path("manifest.webmanifest", content),
    }


def _replace_paths(text: str, paths: dict[str, str]) -> str:
    for source, built in paths.items():
        if source not in text:
            raise ValueError(f"nothing refers to {source}")
        text = text.replace(source, built)
    return text


if __name__ == "__main__":
    build()
    print(f"Built {DIST}")
