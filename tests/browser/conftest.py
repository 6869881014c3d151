import pytest
from playwright.sync_api import sync_playwright

from tests.browser.phone import Phone
from tools.build import build
from tools.chromium import launch
from tools.serve import serving


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The address of a fresh build, under a sub-path as on GitHub Pages."""
    root = tmp_path_factory.mktemp("pages")
    build(root / "repo")
    with serving(root) as address:
        yield f"{address}repo/"


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def phone(browser, site):
    """A phone with empty storage. Any console error or outside request fails the test."""
    phone = Phone(browser, site)
    yield phone
    phone.context.close()
    assert phone.faults == []
