"""Run on the bundle beside the tests of storage, to show that nothing there is too lenient."""

import sys

import pytest

import proba


def as_proba(code):
    exec(code, {"__name__": "proba.probe"})


def test_proba_is_the_sites_bytecode():
    assert sys.platform == "emscripten"
    assert proba.__loader__ is sys.modules["sitecustomize"].importer


@pytest.mark.parametrize(
    "code", ["import wave", "from email import errors", "import importlib.metadata", "import bs4"]
)
def test_a_module_that_is_not_shipped_is_for_the_tests_alone(code):
    with pytest.raises(ImportError):
        as_proba(code)
    exec(code)
    with pytest.raises(ImportError):
        as_proba(code)


def test_a_codec_that_is_not_shipped_is_for_the_tests_alone():
    with pytest.raises(LookupError):
        as_proba("b'a'.decode('koi8-r')")
    assert "ж".encode("koi8-r") == b"\xd6"
    with pytest.raises(LookupError):
        as_proba("b'a'.decode('koi8-r')")
