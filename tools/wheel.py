"""Hatchling's hook, which puts the built site in the wheel.

PROBA_SITE names a site that is built already. Without it, the hook builds one, with Node.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from hatchling.builders.wheel import WheelBuilderConfig

_OLDEST_NODE = 20


class SiteHook(BuildHookInterface[WheelBuilderConfig]):
    def dependencies(self) -> list[str]:
        if _ready_site():
            return []
        _npm()  # to fail before anything is downloaded
        lines = Path(self.root, "requirements.txt").read_text(encoding="utf-8").splitlines()
        return [line for line in lines if line and not line.startswith("#")]

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # the library only: a checkout has `make run`
            return
        site = _ready_site() or self._build()
        build_data["force_include"][str(site)] = "proba/cli/site"

    def _build(self) -> Path:
        npm = _npm()
        # Added to, since it is also how pip hands over the build's dependencies.
        path = os.pathsep.join(filter(None, ["py", os.environ.get("PYTHONPATH")]))
        for command in (
            [npm, "ci", "--omit=dev", "--no-audit", "--ignore-scripts"],
            [sys.executable, "-m", "tools.build"],
        ):
            subprocess.run(
                command, cwd=self.root, env=os.environ | {"PYTHONPATH": path}, check=True
            )
        return Path(self.root, "dist")


def _ready_site() -> Path | None:
    if not (name := os.environ.get("PROBA_SITE")):
        return None
    if not Path(name, "index.html").is_file():
        sys.exit(f"PROBA_SITE is {name}, which holds no built site.")
    return Path(name).resolve()


def _npm() -> str:
    node, npm = shutil.which("node"), shutil.which("npm")
    if not (node and npm):
        problem = f"{'npm' if node else 'Node'} is not on the PATH"
    else:
        found = subprocess.check_output([node, "--print", "process.versions.node"], text=True)
        if int(found.split(".")[0]) >= _OLDEST_NODE:
            return npm
        problem = f"this is Node {found.strip()}"
    sys.exit(
        f"Installing Próba from source needs Node {_OLDEST_NODE} or newer, with npm, to build the "
        f"site, but {problem}. Install that, or install a wheel of Próba, which needs only Python."
    )
