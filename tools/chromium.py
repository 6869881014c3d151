"""Find a Chromium or Chrome that starts, installing one if there is none."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence

from playwright.sync_api import Browser, Error, Playwright, sync_playwright

_NAMES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
)
_PACKAGES = ("chromium", "chromium-headless-shell")

# Chromium heeds only the last such list, so this repeats what matters of Playwright's.
_UNUSED_FEATURES = (
    *("AimEnabled", "HttpsFirstBalancedModeAutoEnable", "HttpsUpgrades", "LensOverlay"),
    *("MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints", "PaintHolding"),
    *("PreconnectToSearch", "DestroyProfileOnBrowserClose", "ThirdPartyStoragePartitioning"),
    *("AvoidCorsURLLoaderRestartOnRedirect", "AvoidUnnecessaryBeforeUnloadCheckSync"),
    # Each new profile would start three more processes, for an address bar and a next tab.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "SpareRendererForSitePerProcess"),
)
# For tests, which open many short-lived profiles and reach no other host. Not for measuring.
_LEAN = (
    f"--disable-features={','.join(_UNUSED_FEATURES)}",
    "--disable-gpu",
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2",
    "--no-proxy-server",
    "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--process-per-site",  # so that the tabs of a profile share their machine code
)


class NoBrowserError(RuntimeError):
    pass


def launch(playwright: Playwright, options: Sequence[str] = ()) -> Browser:
    return _first_to_start(playwright, options)[1]


def launch_for_tests(playwright: Playwright) -> Browser:
    """The headless shell, where there is one, opens a profile with a fifth less work."""
    shell = None if "PROBA_BROWSER" in os.environ else shutil.which("chromium-headless-shell")
    if shell:
        return playwright.chromium.launch(executable_path=shell, args=_LEAN)
    return launch(playwright, _LEAN)


def executable(playwright: Playwright) -> str:
    path, browser = _first_to_start(playwright)
    browser.close()
    return path


def _first_to_start(playwright: Playwright, options: Sequence[str] = ()) -> tuple[str, Browser]:
    """Start the first browser that works. PROBA_BROWSER names one, and rules out the others."""
    chosen = os.environ.get("PROBA_BROWSER")
    found = [*filter(None, map(shutil.which, _NAMES)), playwright.chromium.executable_path]
    failures = []
    for path in [chosen] if chosen else found:
        try:
            return path, playwright.chromium.launch(executable_path=path, args=options)
        except Error as error:
            failures.append(error.message.splitlines()[0])
    advice = "No Chromium or Chrome would start. Install one, or set PROBA_BROWSER to its path."
    raise NoBrowserError("\n".join([advice, *failures]))


def _installers() -> Iterator[list[list[str]]]:
    """Playwright's own build first, then the system's package."""
    yield [[sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]]
    sudo = ["sudo"] if shutil.which("sudo") and os.geteuid() != 0 else []
    if shutil.which("apt-get"):
        yield [[*sudo, "apt-get", "update"], [*sudo, "apt-get", "install", "-y", *_PACKAGES]]
    elif shutil.which("dnf"):
        yield [[*sudo, "dnf", "install", "-y", "chromium"]]


def ensure_installed() -> None:
    installers = _installers()
    while True:
        try:
            with sync_playwright() as playwright:
                launch(playwright).close()
        except NoBrowserError as error:
            commands = next(installers, None)
            if commands is None or "PROBA_BROWSER" in os.environ:
                sys.exit(str(error))
            for command in commands:
                print("Installing a browser:", *command, flush=True)
                subprocess.run(command, check=False)  # the next launch is the judge
        else:
            return


if __name__ == "__main__":
    ensure_installed()
