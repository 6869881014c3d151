"""What a relay's keeper can see and do, through the plain port of a test's own Mosquitto."""

import os
import subprocess
from contextlib import contextmanager
from tempfile import TemporaryFile

from tools.programs import find


def _client(program, relay, *options):
    return [find(program), "-h", "127.0.0.1", "-p", str(relay.port), "-V", "5", *options]


def _messages(lines):
    parts = (line.split(" ") for line in lines)
    return [(topic, bytes.fromhex(payload)) for topic, payload in parts]


@contextmanager
def listening(relay):
    """Yields a list, which has every topic and payload once the block ends."""
    publish(relay, "ready", b"!", retain=True)
    command, seen = _client("mosquitto_sub", relay, "-t", "#", "-F", "%t %x"), []
    with TemporaryFile("w+") as output, subprocess.Popen(command, stdout=output) as tap:
        try:
            while not os.fstat(output.fileno()).st_size:
                assert tap.poll() is None
            yield seen
        finally:
            tap.terminate()
            tap.wait()
        output.seek(0)
        seen += [
            message for message in _messages(output.read().splitlines()) if message[0] != "ready"
        ]


def publish(relay, topic, payload, *, retain=False, times=1):
    options = ["-t", topic, "-s", "--repeat", str(times), *(["-r"] if retain else [])]
    subprocess.run(_client("mosquitto_pub", relay, *options), input=payload, check=True)


def first_retained(relay, topic):
    """Its payload, and the seconds until it expires."""
    options = ["-t", topic, "-C", "1", "-W", "30", "-F", "%x %E"]
    payload, expiry = subprocess.check_output(_client("mosquitto_sub", relay, *options)).split()
    return bytes.fromhex(payload.decode()), int(expiry)
