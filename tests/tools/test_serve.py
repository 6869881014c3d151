from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

from tools.serve import serving


def test_a_busy_port_gives_way_and_wasm_has_its_type(tmp_path):
    (tmp_path / "runtime.wasm").write_bytes(b"")
    with serving(tmp_path) as first, serving(tmp_path, port=urlsplit(first).port) as second:
        assert second != first
        with build_opener(ProxyHandler({})).open(f"{second}runtime.wasm") as response:
            assert response.headers["Content-Type"] == "application/wasm"
