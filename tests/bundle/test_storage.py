"""The tests of storage and backups, run again on the Python that the site ships."""

import json
import re
import subprocess
import sys
import sysconfig
from pathlib import Path

from tools.paths import NODE_MODULES, ROOT

TESTS = ["tests/storage", "tests/bundle/guards.py"]


def run_on_bundle(built, seed):
    def shipped(pattern):
        (file,) = built.rglob(pattern)
        return str(file)

    job = {
        "seed": shipped("seed.*.zip"),
        "bundles": {name: shipped(f"{name}.*.bundle") for name in ("runtime", "app")},
        "folders": {
            "/project": str(ROOT),
            "/packages": sysconfig.get_path("purelib"),
            "/pyodide": str(NODE_MODULES / "pyodide"),
        },
        "env": {"PYTHONHASHSEED": str(seed)},
        "pytest": [
            *TESTS,
            f"--seed={seed}",
            "--confcutdir=tests/storage",  # tests/conftest.py needs the build's tools
            "--override-ini=pythonpath=",  # Próba's sources stay out of reach
            "--disable-plugin-autoload",
            *(f"-pno:{plugin}" for plugin in ("cacheprovider", "debugging", "faulthandler")),
            *(
                "--capture=sys",
                "--quiet",
                "--tb=short",
                "--disable-warnings",
                "-rpfE",
            ),
        ],
    }
    command = ["node", Path(__file__).with_name("boot.js"), json.dumps(job)]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


def collected_here(*options):
    command = [sys.executable, "-m", "pytest", "--collect-only", "--verbosity=-1", *TESTS, *options]
    lines = subprocess.check_output(command, cwd=ROOT, encoding="utf-8").splitlines()
    return {line for line in lines if line.startswith("tests/") and "::" in line}


def test_every_test_of_storage_that_needs_no_hypothesis_passes_on_the_bundle(built, seed):
    done = run_on_bundle(built, seed)
    passed = set(re.findall(r"^PASSED (.*)", done.stdout, re.M))
    print(re.sub(r"^PASSED .*\n", "", done.stdout, flags=re.M), done.stderr)
    assert done.returncode == 0
    assert passed == collected_here("-m", "not hypothesis")
