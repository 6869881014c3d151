"""Real Mosquitto on loopback, for tests, the benchmark and pictures. Run it to install Mosquitto.

Under systemd, Debian's package also starts a service of its own, which nothing here uses.
"""

import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.programs import ensure_installed, find

_PACKAGES = {"mosquitto": "mosquitto", "mosquitto_sub": "mosquitto-clients", "openssl": "openssl"}
_PATIENCE_S = 30
# The plain listener is for the tests' own eyes on the wire.
_CONFIG = """\
allow_anonymous {may_connect}
acl_file {folder}/topics.acl
persistence false
listener {plain} 127.0.0.1
listener {web} 127.0.0.1
protocol websockets
socket_domain ipv4
"""


def _free_ports() -> tuple[int, int]:
    with socket.socket() as first, socket.socket() as other:
        first.bind(("127.0.0.1", 0))
        other.bind(("127.0.0.1", 0))
        return first.getsockname()[1], other.getsockname()[1]


class Mosquitto:
    """It keeps its ports through a restart, and none of its messages."""

    def __init__(self, folder: Path) -> None:
        self.port, self.web_port = _free_ports()
        self.address = f"ws://127.0.0.1:{self.web_port}/mqtt"
        self.folder = folder
        folder.chmod(0o755)  # started by root, it reads its files as a user of its own
        self._process: subprocess.Popen[bytes] | None = None

    def restart(self, *, may_connect: bool = True, may_publish: bool = True) -> None:
        self.kill()
        self.start(self._config(may_connect, may_publish))

    def _config(self, may_connect: bool, may_publish: bool) -> str:
        (self.folder / "topics.acl").write_text(f"topic {'readwrite' if may_publish else 'read'} #")
        ports = {"plain": self.port, "web": self.web_port}
        return _CONFIG.format(**ports, folder=self.folder, may_connect=str(may_connect).lower())

    def start(self, config: str | None = None) -> None:
        if self._process:
            return
        (file := self.folder / "mosquitto.conf").write_text(
            config or self._config(True, True), "utf-8"
        )
        program = find("mosquitto") or "mosquitto"
        self._process = subprocess.Popen([program, "-c", file], stderr=subprocess.DEVNULL)
        deadline = time.monotonic() + _PATIENCE_S
        while not (_is_listening(self.port) and _is_listening(self.web_port)):
            if self._process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError("Mosquitto did not start. It must be built with WebSockets.")
            time.sleep(0.02)

    def kill(self) -> None:
        if self._process:
            self._process.kill()
            self._process.wait()
        self._process = None


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def running() -> Iterator[Mosquitto]:
    with TemporaryDirectory() as folder:
        relay = Mosquitto(Path(folder))
        try:
            relay.start()
            yield relay
        finally:
            relay.kill()


if __name__ == "__main__":
    ensure_installed(_PACKAGES, "The live table's tests")
