"""Copying the site into a folder that may hold other things."""

import hashlib
import json
import shutil
from contextlib import suppress
from pathlib import Path

# The hash of each file that the last export wrote. Only a file that still has it is ours.
RECORD = ".proba-export.json"


class WouldOverwrite(Exception):
    def __init__(self, paths: list[Path]) -> None:
        names = ", ".join(map(str, paths))
        super().__init__(
            f"that would overwrite {names}, which Próba did not write or which has changed since. "
            "Nothing was written. Move what is in the way, or choose another folder."
        )


def export(site: Path, folder: Path) -> None:
    """Replace an earlier export, and touch nothing else. Raises WouldOverwrite before writing."""
    if folder.exists() and not folder.is_dir():
        raise WouldOverwrite([folder])
    # pip compiles the site's main.py as it installs, and the result is no part of the site.
    files = (path for path in sorted(site.rglob("*")) if path.is_file() and path.suffix != ".pyc")
    new = {path.relative_to(site).as_posix(): _hash(path) for path in files}
    ours = {name for name, known in _record(folder).items() if _holds(folder, name, known)}
    ours |= {name for name, known in new.items() if _holds(folder, name, known)}
    if in_the_way := {path for name in new.keys() - ours if (path := _obstacle(folder, name))}:
        raise WouldOverwrite(sorted(in_the_way))

    # The page goes last, so that a folder that is being served never names a missing file.
    for name in sorted(new, key=lambda name: name == "index.html"):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(site / name, folder / name)
    for name in ours - new.keys():
        _remove(folder, name)
    (folder / RECORD).write_text(json.dumps(new, indent=1) + "\n", encoding="utf-8")


def _hash(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()


def _record(folder: Path) -> dict[str, object]:
    """A missing or damaged record claims nothing."""
    if (folder / RECORD).is_symlink():
        raise WouldOverwrite([folder / RECORD])
    try:
        record = json.loads((folder / RECORD).read_bytes())
    except (FileNotFoundError, ValueError):
        return {}
    return record if isinstance(record, dict) else {}


def _holds(folder: Path, name: str, known_hash: object) -> bool:
    """Whether that is a plain file inside the folder, with that hash."""
    file = folder.resolve() / name
    is_inside = file.resolve() == file and file.is_relative_to(folder.resolve())
    return is_inside and file.is_file() and _hash(file) == known_hash


def _obstacle(folder: Path, name: str) -> Path | None:
    """What stands where the file would go, or where one of its folders would."""
    file = folder / name
    for path in (folder / parent for parent in reversed(Path(name).parents[:-1])):
        if path.is_symlink() or path.is_file():
            return path
    return file if file.is_symlink() or file.exists() else None


def _remove(folder: Path, name: str) -> None:
    (folder / name).unlink()
    with suppress(OSError):  # at the first folder that is not empty
        for parent in Path(name).parents[:-1]:
            (folder / parent).rmdir()
