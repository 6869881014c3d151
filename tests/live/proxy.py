"""A bad network between the phones and a relay, on loopback: it delays, drops and cuts."""

import asyncio
import re
import time
from contextlib import contextmanager, suppress
from threading import Thread

# A WebSocket frame with MQTT's answer to a subscription of one or two filters, all granted.
_GRANTED = re.compile(rb"(\x82[\x06\x07]\x90[\x04\x05]..\x00)(\x00{1,2})", re.DOTALL)
_NOT_AUTHORISED = b"\x87"


class Proxy:
    def __init__(self, loop, target):
        self._loop, self._target, self._open = loop, target, set()
        self.mend()

    def mend(self):
        self.delay_s = 0  # each way
        self.drops = self.refuses_subscriptions = False
        self.arrivals = []  # when each connection was made

    def cut(self):
        for writer in list(self._open):
            self._loop.call_soon_threadsafe(writer.transport.abort)

    async def serve(self, reader, writer):
        self.arrivals.append(time.monotonic())
        with suppress(OSError):
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._target)
            self._open.add(writer)
            await asyncio.gather(self._carry(reader, far_writer), self._carry(far_reader, writer))
        self._open.discard(writer)
        writer.close()

    async def _carry(self, reader, writer):
        due = 0
        with suppress(OSError):
            while data := await reader.read(1 << 16):
                if self.refuses_subscriptions:
                    data = _GRANTED.sub(
                        lambda found: found[1] + _NOT_AUTHORISED * len(found[2]), data
                    )
                if not self.drops:
                    due = max(due + 1e-6, self._loop.time() + self.delay_s)
                    self._loop.call_at(due, _write, writer, data)
        self._loop.call_at(due + 1e-6, writer.close)


def _write(writer, data):
    if not writer.is_closing():
        writer.write(data)


@contextmanager
def in_front_of(relay):
    loop = asyncio.new_event_loop()
    thread = Thread(target=loop.run_forever, daemon=True)
    thread.start()
    proxy = Proxy(loop, relay.web_port)
    starting = asyncio.start_server(proxy.serve, "127.0.0.1", 0)
    server = asyncio.run_coroutine_threadsafe(starting, loop).result()
    proxy.address = f"ws://127.0.0.1:{server.sockets[0].getsockname()[1]}/mqtt"
    try:
        yield proxy
    finally:
        loop.call_soon_threadsafe(server.close)
