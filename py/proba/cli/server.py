"""A web server for the built site."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingTCPServer
from threading import Thread
from typing import Any, BinaryIO

LOOPBACK = "127.0.0.1"

# Browsers insist on these types, and not every system's table has them.
TYPES = {
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
}


# Not an HTTPServer, which starts by asking a name server what this computer is called.
class Server(ThreadingTCPServer):
    allow_reuse_address = os.name != "nt"  # on Windows it would share a busy port
    daemon_threads = True
    request_queue_size = 64  # each phone asks for all the files at once

    def __init__(self, site: Path, host: str, port: int) -> None:
        super().__init__((host, port), partial(_Handler, directory=str(site)))
        self.port: int = self.socket.getsockname()[1]

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A phone that leaves in the middle of a download is no fault."""
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)


class _Handler(SimpleHTTPRequestHandler):
    extensions_map = TYPES

    def do_GET(self) -> None:
        # Only the top files keep their names from build to build. Their dates tell nothing:
        # the browser's copy may be of another version, or of whatever last used this port.
        if self.path.count("/") == 1:
            del self.headers["If-Modified-Since"]
        super().do_GET()

    def send_head(self) -> BinaryIO | None:
        try:
            return super().send_head()
        except ValueError:  # no file can have this name, such as one with a null in it
            self.send_error(HTTPStatus.NOT_FOUND)
            return None

    def list_directory(self, path: str | os.PathLike[str]) -> None:
        self.send_error(HTTPStatus.NOT_FOUND)

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def log_message(self, format: str, *args: object) -> None:
        """Stay quiet, so that the address remains in sight."""


@contextmanager
def serving(site: Path) -> Iterator[str]:
    """Serve in the background on any free port, and yield the address."""
    with Server(site, LOOPBACK, 0) as server:
        Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://{LOOPBACK}:{server.port}/"
        finally:
            server.shutdown()
