"""The wheel and the git URL, in a fresh environment. pip needs its package index for these."""

import os
import shutil
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit
from zipfile import ZipFile

import pytest
from playwright.sync_api import sync_playwright

from proba.cli.export import RECORD
from tests.browser.phone import Phone
from tests.cli.running import running
from tools.chromium import launch_for_tests
from tools.files import digest, read_tree
from tools.paths import ROOT

ENVIRONMENT = {
    name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "PROBA_SITE")
}
CHECK = {"game": "2d6", "attribute": 4, "skill": 3, "difficulty": 14}


def run(*command, cwd, **variables):
    """What it printed. A failure fails the test with that."""
    done = attempt(*command, cwd=cwd, **variables)
    assert done.returncode == 0, done.stdout
    return done.stdout


def attempt(*command, cwd, **variables):
    return subprocess.run(
        command,
        cwd=cwd,
        env=ENVIRONMENT | variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=600,
    )


def pip(programs):
    """Ours, working on that environment, which saves installing another."""
    return [sys.executable, "-m", "pip", "--python", programs / "python"]


@pytest.fixture(scope="module")
def wheel(built, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "hatchling", "build", "--target=wheel", f"--directory={folder}"]
    run(*build, cwd=ROOT, PROBA_SITE=str(built))
    (file,) = folder.iterdir()
    return file


@pytest.fixture(scope="module")
def programs(wheel, tmp_path_factory):
    """The bin/ of a fresh environment. With that alone on the PATH, there is no Node."""
    home = tmp_path_factory.mktemp("environment")
    run(sys.executable, "-m", "venv", "--without-pip", ".", cwd=home)
    # The constraint fails the install if the wheel pins other versions than the site ships.
    pins = ROOT / "requirements.txt"
    install = [*pip(home / "bin"), "install", "--no-compile", "--constraint", pins, wheel]
    run(*install, cwd=home, PATH=str(home / "bin"))
    return home / "bin"


@pytest.fixture(scope="module")
def git_url(tmp_path_factory):
    """A repository of the working tree as it is now."""
    folder = tmp_path_factory.mktemp("repository")
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in listed.split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    settings = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "--message=Snapshot"]):
        run("git", *settings, *step, cwd=folder)
    return f"git+{folder.as_uri()}"


def roll_at(address):
    """Returns whether that was a secure context. The made-up name leads to this computer."""
    with sync_playwright() as playwright:
        phone = Phone(launch_for_tests(playwright), address, offline_copy=True)
        phone.start()
        phone.roll(CHECK)
        assert phone.faults == []
        return phone.page.evaluate("isSecureContext")


@pytest.mark.parametrize(
    ("options", "host", "is_secure"), [([], "127.0.0.1", True), (["--host"], "table.test", False)]
)
def test_the_installed_command_serves_an_app_that_rolls(
    programs, tmp_path, options, host, is_secure
):
    command = [programs / "proba", "--port", "0", *options]
    environment = ENVIRONMENT | {"PATH": str(programs)}
    with running(command, cwd=tmp_path, env=environment) as (address, _):
        port = urlsplit(address).port
        assert address == f"http://127.0.0.1:{port}/"
        # Playwright allows a thread one session, and the other browser tests keep theirs open.
        with ThreadPoolExecutor() as pool:
            assert pool.submit(roll_at, f"http://{host}:{port}/").result() == is_secure


def test_it_exports_the_site_as_built(programs, built, tmp_path):
    run(programs / "proba", "--export", "out", cwd=tmp_path)
    (tmp_path / "out" / RECORD).unlink()
    exported, original = (
        {name: digest(content) for name, content in read_tree(folder, "**/*").items()}
        for folder in (tmp_path / "out", built)
    )
    assert exported == original


def test_it_tells_its_version_and_its_options(programs, tmp_path):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert run(programs / "proba", "--version", cwd=tmp_path) == f"proba {project['version']}\n"
    usage = run(programs / "proba", "--help", cwd=tmp_path)
    assert all(option in usage for option in ("--port N", "--host", "--export DIR", "--version"))


def test_the_installed_library_resolves_and_is_typed(programs, tmp_path):
    script = f"import proba\nresult = proba.resolve({CHECK}, dice=[3, 4])\n"
    python = programs / "python"
    assert run(python, "-c", f"{script}print(result.outcome)", cwd=tmp_path) == "success\n"
    mypy = [sys.executable, "-m", "mypy", "--strict", f"--python-executable={python}"]
    assert '"int | None"' in run(*mypy, "-c", f"{script}reveal_type(result.total)", cwd=tmp_path)


def test_a_git_url_builds_the_same_site_and_wheel_to_the_byte(
    programs, git_url, wheel, tmp_path, seed
):
    """A second build: in another folder, with its own packages and another order in its sets."""

    def hashes(file):
        with ZipFile(file) as archive:
            return {name: digest(archive.read(name)) for name in archive.namelist()}

    command = [*pip(programs), "wheel", "--no-deps", "--no-cache-dir", git_url]
    run(*command, cwd=tmp_path, PYTHONHASHSEED=str(seed ^ 1))
    assert hashes(tmp_path / wheel.name) == hashes(wheel)
    assert digest((tmp_path / wheel.name).read_bytes()) == digest(wheel.read_bytes())


def test_installing_from_git_without_node_says_so(programs, git_url, tmp_path):
    (tmp_path / "git").symlink_to(shutil.which("git"))
    install = [*pip(programs), "install", "--target=out", "--no-cache-dir", git_url]
    failure = attempt(*install, cwd=tmp_path, PATH=str(tmp_path))
    assert failure.returncode != 0
    assert "needs Node 20 or newer" in failure.stdout
    assert "Node is not on the PATH" in failure.stdout
    assert "Traceback" not in failure.stdout
