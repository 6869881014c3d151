import socket
import sys
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from proba.cli import main
from proba.cli.server import serving
from tests.cli.running import running
from tools.paths import ROOT


def get(address, path, headers=None):
    with closing(HTTPConnection(urlsplit(address).netloc)) as connection:
        connection.request("GET", path, headers=headers or {})
        response = connection.getresponse()
        return response.status, response.headers["Content-Type"], response.read()


@pytest.fixture
def busy_port():
    with socket.create_server(("127.0.0.1", 0)) as holder:
        yield holder.getsockname()[1]


def test_it_serves_files_with_their_types_and_nothing_else(site):
    (site.parent / "private.txt").write_text("private")
    with serving(site) as address:
        assert get(address, "/") == (200, "text/html", b"first page")
        assert get(address, "/vendor/one/runtime.wasm") == (200, "application/wasm", b"runtime")
        assert get(address, "/vendor/")[0] == 404
        assert get(address, "/../private.txt")[0] == 404


@pytest.mark.parametrize("path", ["/a%00b", "/%00/", "/vendor/%ed%a0%80"])
def test_a_name_that_no_file_can_have_is_quietly_not_found(site, capsys, path):
    with serving(site) as address:
        assert get(address, path)[0] == 404
    assert capsys.readouterr().err == ""


def test_a_newer_page_in_the_browsers_cache_does_not_stand_in_for_ours(site):
    later = {"If-Modified-Since": "Fri, 01 Jan 2100 00:00:00 GMT"}
    with serving(site) as address:
        assert get(address, "/", later)[0] == 200
        assert get(address, "/vendor/one/runtime.wasm", later)[0] == 304


def test_a_busy_usual_port_gives_way_and_says_so(site, busy_port):
    program = (
        f"import pathlib, proba.cli as cli; cli.USUAL_PORT = {busy_port};"
        f"cli.main([], pathlib.Path({str(site)!r}))"
    )
    with running([sys.executable, "-c", program], cwd=ROOT / "py") as (address, said):
        assert f"Port {busy_port} is busy" in said
        assert urlsplit(address).port > busy_port
        assert get(address, "/")[2] == b"first page"


def test_a_busy_port_that_was_asked_for_is_an_error(site, busy_port):
    with pytest.raises(SystemExit, match=f"port {busy_port} is in use"):
        main(["--port", str(busy_port)], site)


def test_without_a_built_site_it_says_what_to_do(tmp_path):
    with pytest.raises(SystemExit, match=r"no built site.*make run"):
        main([], tmp_path)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--port", "65536"], "'65536' is not a number from 0 to 65535"),
        (["--port", "eighty"], "'eighty' is not a number"),
        (["--host", "8000"], "'8000' is not an IPv4 address"),
        (["--export", ""], "name is empty"),
        (["--export", "out", "--port", "0"], "takes no --host or --port"),
    ],
)
def test_bad_arguments_are_named(site, capsys, arguments, cause):
    with pytest.raises(SystemExit) as stop:
        main(arguments, site)
    assert stop.value.code == 2
    assert cause in capsys.readouterr().err
