"""Install WebKit, Firefox and a virtual screen for them, where they are missing."""

from tools import programs

# Each program, and the Debian package that holds it.
_PACKAGES = {
    "WebKitWebDriver": "webkit2gtk-driver",
    "firefox-esr": "firefox-esr",
    "xvfb-run": "xvfb",
    "xauth": "xauth",
}


def ensure_installed() -> None:
    programs.ensure_installed(_PACKAGES, "The engine tests")


if __name__ == "__main__":
    ensure_installed()
