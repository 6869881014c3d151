import json
from pathlib import Path

from tests.seeding import branch

_SOURCE = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")


def steady_script():
    """Seeds a page's dice and paces its taps. Each call is for another phone, with other dice."""
    return f"(() => {{\n{_SOURCE}\nsteady({json.dumps(branch())});\n}})();"
