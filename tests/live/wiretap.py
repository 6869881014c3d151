"""What a relay's keeper can see and do, through the plain port of a test's own Mosquitto."""

import os
import subprocess
from contextlib import contextmanager
from tempfile import TemporaryFile

from tools.programs import find

_READY = "proba/ready"


def _client(program, relay, *options):
    return [find(program), "-h", "127.0.0.1", "-p", str(relay.port), "-V", "5", *options]


@contextmanager
def listening(relay, *, retained=True):
    """Yields a list, which has every topic and payload once the block ends."""
    publish(relay, _READY, b"!", retain=True)
    command, seen = _client("mosquitto_sub", relay, "-t", "#", "-F", "%t %r %x"), []
    with TemporaryFile("w+") as output, subprocess.Popen(command, stdout=output) as tap:
        try:
            while not os.fstat(output.fileno()).st_size:
                assert tap.poll() is None
            yield seen
        finally:
            tap.terminate()
            tap.wait()
        output.seek(0)
        parts = (line.split(" ") for line in output.read().splitlines())
        seen += [
            (topic, bytes.fromhex(payload))
            for topic, is_retained, payload in parts
            if topic != _READY and (retained or is_retained == "0")
        ]


def publish(relay, topic, payload, *, retain=False, times=1):
    options = ["-t", topic, "-s", "--repeat", str(times), *(["-r"] if retain else [])]
    subprocess.run(_client("mosquitto_pub", relay, *options), input=payload, check=True)


def first_retained(relay, topic):
    """Its payload, and the seconds until it expires."""
    options = ["-t", topic, "-C", "1", "-W", "30", "-F", "%x %E"]
    payload, expiry = subprocess.check_output(_client("mosquitto_sub", relay, *options)).split()
    return bytes.fromhex(payload.decode()), int(expiry)


def retained_topic(relay, pattern):
    options = ["-t", pattern, "-C", "1", "-W", "30", "-F", "%t"]
    return subprocess.check_output(_client("mosquitto_sub", relay, *options), text=True).strip()


def await_messages(relay, topic, count):
    """Other than the retained one."""
    options = ["-t", topic, "-R", "-C", str(count), "-W", "120", "-F", "%l"]
    subprocess.check_output(_client("mosquitto_sub", relay, *options))


def await_other_retained(relay, topic, payload):
    for _ in range(3000):
        if first_retained(relay, topic)[0] != payload:
            return
    raise AssertionError("The retained message has not changed")
