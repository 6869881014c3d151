"""The `proba` command: serve the built site, or export it. The browser build leaves this out."""

import argparse
import errno
import sys
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, version
from ipaddress import IPv4Address
from pathlib import Path

from proba.cli.export import WouldOverwrite, export
from proba.cli.network import EVERYWHERE, invitation
from proba.cli.server import LOOPBACK, Server

USUAL_PORT = 8000
# The wheel's build puts the site here.
_PACKAGED_SITE = Path(__file__).with_name("site")
_PORTS = range(2**16)


def main(arguments: list[str] | None = None, site: Path = _PACKAGED_SITE) -> None:
    parser = _parser()
    options = parser.parse_args(arguments)
    if options.export and (options.host is not None or options.port is not None):
        parser.error("--export serves nothing, so it takes no --host or --port")
    if not (site / "index.html").is_file():
        sys.exit(f"proba: there is no built site in {site}. In a checkout, use `make run`.")
    if options.export:
        _export(site, options.export)
    else:
        _serve(site, options.host or LOOPBACK, options.port)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="proba", description="Serve Próba, the dice companion, or export it as a static site."
    )
    parser.add_argument(
        "--port",
        type=_port,
        metavar="N",
        help=f"serve on this port; 0 takes any (default: the first free one from {USUAL_PORT})",
    )
    parser.add_argument(
        "--host",
        nargs="?",
        const=EVERYWHERE,
        type=_address,
        metavar="ADDRESS",
        help="let phones on the same network in, and print a QR code for them; "
        "with an IPv4 ADDRESS of this computer, listen only there",
    )
    parser.add_argument(
        "--export",
        type=_folder,
        metavar="DIR",
        help="write the site to DIR for any static host, and leave other files there alone",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {_version()}")
    return parser


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) in _PORTS):
        raise argparse.ArgumentTypeError(f"{text!r} is not a number from 0 to {_PORTS[-1]}")
    return int(text)


def _address(text: str) -> str:
    try:
        return LOOPBACK if text == "localhost" else str(IPv4Address(text))
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not an IPv4 address") from None


def _folder(text: str) -> Path:
    if not text:  # as from an unset shell variable; Path would read it as the working folder
        raise argparse.ArgumentTypeError("the folder's name is empty")
    return Path(text)


def _version() -> str:
    try:
        return version("proba")
    except PackageNotFoundError:
        return "(not installed)"


def _export(site: Path, folder: Path) -> None:
    try:
        export(site, folder)
    except (WouldOverwrite, OSError) as error:
        sys.exit(f"proba: cannot export to {folder}: {error}")
    print(f"Wrote the site to {folder}")


def _serve(site: Path, host: str, port: int | None) -> None:
    with _listen(site, host, port) as server, suppress(KeyboardInterrupt):
        if port is None and server.port != USUAL_PORT:
            print(f"Port {USUAL_PORT} is busy. A browser keeps separate data for each port.")
        here = LOOPBACK if host == EVERYWHERE else host
        print(f"Próba is at http://{here}:{server.port}/ (Ctrl+C stops it)")
        print(invitation(host, server.port), end="", flush=True)
        server.serve_forever()


def _listen(site: Path, host: str, port: int | None) -> Server:
    """A port that was asked for is never swapped for another."""
    for candidate in _PORTS[USUAL_PORT:] if port is None else [port]:
        try:
            return Server(site, host, candidate)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                sys.exit(f"proba: cannot listen on {host}, port {candidate}: {error.strerror}")
    sys.exit(f"proba: port {candidate} is in use. Stop what holds it, or give another --port.")
