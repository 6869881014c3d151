import json
import shutil

import pytest

from proba.cli import main
from proba.cli.export import RECORD
from tools.files import read_tree, write_tree


@pytest.fixture
def out(tmp_path):
    return tmp_path / "deep/out"


def export(site, folder):
    main(["--export", str(folder)], site)
    return {name: content for name, content in read_tree(folder, "**/*").items() if name != RECORD}


def upgrade(site):
    shutil.rmtree(site)
    write_tree(site, {"index.html": b"second page", "vendor/two/runtime.wasm": b"newer"})


def test_a_later_export_replaces_the_earlier_and_spares_the_rest(site, out):
    assert export(site, out) == read_tree(site, "**/*")
    theirs = {"CNAME": b"dice.example", "vendor/theirs.js": b"theirs", ".git/HEAD": b"ref"}
    write_tree(out, theirs)
    upgrade(site)
    assert export(site, out) == read_tree(site, "**/*") | theirs
    assert not (out / "vendor/one").exists()


@pytest.mark.parametrize(
    ("theirs", "named"),
    [("index.html", "index.html"), ("vendor", "vendor"), ("index.html/notes", "index.html")],
)
def test_what_is_in_the_way_is_named_and_nothing_is_written(site, out, theirs, named):
    write_tree(out, {theirs: b"theirs"})
    with pytest.raises(SystemExit, match=f"would overwrite {out / named},"):
        export(site, out)
    assert read_tree(out, "**/*") == {theirs: b"theirs"}


def test_files_edited_since_the_last_export_are_not_lost(site, out):
    export(site, out)
    write_tree(out, {"index.html": b"edited", "vendor/one/runtime.wasm": b"patched"})
    upgrade(site)
    with pytest.raises(SystemExit, match=r"would overwrite .*index\.html"):
        export(site, out)
    (out / "index.html").unlink()
    assert export(site, out)["vendor/one/runtime.wasm"] == b"patched"


def test_it_does_not_write_through_a_link(site, out, tmp_path):
    out.mkdir(parents=True)
    (out / "index.html").symlink_to(tmp_path / "elsewhere.html")
    with pytest.raises(SystemExit, match="would overwrite"):
        export(site, out)
    assert not (tmp_path / "elsewhere.html").exists()


def test_the_record_claims_nothing_outside_the_folder_or_when_damaged(site, out):
    export(site, out)
    record = json.loads((out / RECORD).read_bytes())
    shutil.copy(out / "index.html", out.parent)
    (out / RECORD).write_text(json.dumps({"../index.html": record["index.html"]}))
    export(site, out)
    assert (out.parent / "index.html").exists()
    (out / RECORD).write_text("{")
    assert export(site, out) == read_tree(site, "**/*")


def test_a_file_is_no_folder(site, tmp_path):
    (tmp_path / "notes").write_text("notes")
    with pytest.raises(SystemExit, match="cannot export to"):
        export(site, tmp_path / "notes")
    assert (tmp_path / "notes").read_text() == "notes"
