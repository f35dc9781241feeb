import json
import shutil

import pytest

from ambiguity_lab.page import toolchain
from ambiguity_lab.page.files import RECORD, read_folder, replace_build
from ambiguity_lab.page.toolchain import BuildError


def everything(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def test_a_second_build_is_the_same_byte_for_byte(cli, site, tmp_path):
    done = cli("build", "--out", tmp_path / "new" / "folder", env={"TZ": "Asia/Tokyo"})
    assert done.returncode == 0, done.stderr
    first, second = read_folder(site), read_folder(tmp_path / "new" / "folder")
    assert [name for name in first | second if first.get(name) != second.get(name)] == []


def test_a_folder_of_other_files_is_refused_untouched(cli, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    before = everything(tmp_path)
    for out, message in [(tmp_path, "did not write"), (tmp_path / "index.html", "is a file")]:
        done = cli("build", "--out", out)
        assert done.returncode == 1
        assert message in done.stderr
    assert everything(tmp_path) == before


def test_a_rebuild_removes_its_old_files_and_keeps_the_users(tmp_path):
    replace_build(tmp_path, {"index.html": b"1", "old/deep/a.js": b"1", "shared/b.js": b"1"})
    (tmp_path / "CNAME").write_bytes(b"mine")
    (tmp_path / "shared/notes").write_bytes(b"mine")
    replace_build(tmp_path, {"index.html": b"2"})
    assert read_folder(tmp_path) == {"CNAME": b"mine", "index.html": b"2", "shared/notes": b"mine"}
    assert not (tmp_path / "old").exists()

    with pytest.raises(BuildError, match="CNAME is in the way"):
        replace_build(tmp_path, {"index.html": b"3", "CNAME": b"3"})
    assert read_folder(tmp_path)["index.html"] == b"2"


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ({"version": 2, "files": []}, "a newer version"),
        ({"version": 1, "files": ["../precious"]}, "leads outside"),
        ({"version": 1, "files": [7]}, "damaged"),
        ([], "damaged"),
    ],
)
def test_a_record_that_cannot_be_trusted_is_refused(tmp_path, record, message):
    (out := tmp_path / "out").mkdir()
    (out / RECORD).write_text(json.dumps(record))
    (tmp_path / "precious").write_text("mine")
    before = everything(tmp_path)
    with pytest.raises(BuildError, match=message):
        replace_build(out, {"index.html": b""})
    assert everything(tmp_path) == before


@pytest.mark.parametrize("pinned", [toolchain.PYODIDE, toolchain.CHARSET_NORMALIZER])
def test_a_download_that_fails_its_hash_is_never_used(monkeypatch, tmp_path, pinned):
    (tmp_path / pinned.file).write_bytes(b"a damaged copy")
    monkeypatch.setenv("AMBIGUITY_LAB_CACHE", str(tmp_path))
    monkeypatch.setattr(
        toolchain, "run", lambda *args, purpose: shutil.copy(tmp_path / pinned.file, args[-2])
    )
    with pytest.raises(BuildError, match="does not match its pinned SHA-512"):
        toolchain.obtain(pinned)


def test_without_node_the_build_says_what_to_install(cli, tmp_path):
    done = cli("build", "--out", tmp_path / "out", env={"PATH": ""})
    assert done.returncode == 1
    assert "Install Node 20 or later" in done.stderr
    assert not (tmp_path / "out").exists()
