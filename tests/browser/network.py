"""The connection between a phone and the site, and the ways in which it goes wrong."""

from threading import Event, Semaphore

WASM = "pyodide.asm.wasm"


class Network:
    """Each fault strikes the files whose path holds `part`."""

    def __init__(self, server):
        self.server = server
        self._mended = Event()
        self._pieces = Semaphore(0)

    def mend(self):
        self.server.mend_link()
        self._mended.set()
        self._mended = Event()
        self._pieces.release(100)

    def stall(self, part=""):
        """Answer nothing until mended."""
        mended = self._mended

        def wait(body):
            mended.wait()
            yield body

        self._strike(part, wait)

    def cut(self, part):
        """Drop the connection halfway through."""
        self._strike(part, lambda body: [body[: len(body) // 2]])

    def cut_once(self, *parts):
        spared = set()

        def send(path, body):
            is_cut = path not in spared and any(part in path for part in parts)
            spared.add(path)
            yield body[: len(body) // 2] if is_cut else body

        self.server.link = send

    def cut_once_later(self, part):
        """The first time, send half, and drop the connection at the call of `drip`."""
        first = [True]

        def send(body):
            if first:
                first.pop()
                yield body[: len(body) // 2]
                self._pieces.acquire()
            else:
                yield body

        self._strike(part, send)

    def trickle(self, part, pieces):
        """Send one piece for each call of `drip`."""

        def in_pieces(body):
            size = len(body) // pieces + 1
            for start in range(0, len(body), size):
                self._pieces.acquire()
                yield body[start : start + size]

        self._strike(part, in_pieces)

    def drip(self):
        self._pieces.release()

    def downloads(self):
        """The paths sent since the last call."""
        sent, self.server.sent = self.server.sent, []
        return [path for path, size in sent if size]

    def _strike(self, part, send):
        self.server.link = lambda path, body: iter(send(body) if part in path else [body])
