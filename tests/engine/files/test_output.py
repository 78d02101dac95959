import os
import stat
import subprocess
import sys

import numpy as np
import pytest

from gazepen.engine.document.document import Document
from gazepen.engine.document.store import write_document
from gazepen.engine.errors import InputError
from gazepen.engine.files.kinds import HTML, MODEL
from gazepen.engine.files.models import encode_parts
from gazepen.engine.files.output import check_output, replacing, write_whole
from gazepen.engine.numeric.geometry import Frame

posix = pytest.mark.skipif(os.name != "posix", reason="needs links and permission bits")

CONTENTS = {
    ".png": b"\x89PNG\r\n\x1a\n",
    ".gif": b"GIF89a",
    ".pdf": b"%PDF-1.7",
    ".svg": b'<?xml version="1.0"?>\n<!DOCTYPE svg>\n<!-- a > b -->\n<svg/>',
    ".html": b"\xef\xbb\xbf<!DOCTYPE html>\n<html>",
    ".npz": encode_parts({"part": {"weights": np.ones(2)}}),
    ".jsonl": b'{"window": [800, 600], "gazepen": 1}\n',
    ".ndjson": b'{"entry":"sitting"}\n',
    ".txt": b"Dear diary",
}


@pytest.mark.parametrize("name", CONTENTS)
def test_an_output_replaces_only_its_own_kind_whatever_the_file_is_called(tmp_path, name):
    path = tmp_path / f"out{name}"
    check_output(path)
    for kind, content in CONTENTS.items():
        path.write_bytes(content)
        if kind == name and kind not in (".jsonl", ".ndjson", ".txt"):
            check_output(path)
        else:
            with pytest.raises(InputError, match="would replace"):
                check_output(path)


@pytest.mark.parametrize("name", ["a.gazepen", "a.png", "a"])
def test_a_document_is_never_replaced(tmp_path, name):
    write_document(tmp_path / name, Document(), Frame())
    with pytest.raises(InputError, match="would replace a gazepen document"):
        check_output(tmp_path / name)


@pytest.mark.parametrize("name", ["a.GAZEPEN", "sitting-2.ndjson", "a.jsonl"])
def test_an_output_cannot_pose_as_work_or_study_data(tmp_path, name):
    with pytest.raises(InputError, match="is kept for"):
        check_output(tmp_path / name, kind=HTML)


def test_a_model_may_have_any_name_but_not_that_of_other_arrays(tmp_path):
    (tmp_path / "mine").write_bytes(CONTENTS[".npz"])
    check_output(tmp_path / "mine", kind=MODEL)
    np.savez(tmp_path / "results.npz", np.ones(2))
    with pytest.raises(InputError, match="another kind"):
        check_output(tmp_path / "results.npz")


def test_a_table_replaces_only_one_with_the_same_columns(tmp_path):
    path = tmp_path / "fixations.csv"
    path.write_text("start_s,end_s\r\n", encoding="utf-8-sig")
    check_output(path, columns=["start_s", "end_s"])
    path.write_text("id,start_timestamp,duration\n")
    with pytest.raises(InputError, match="another kind"):
        check_output(path, columns=["start_s", "end_s"])


def test_empty_files_are_replaced_and_folders_are_not(tmp_path):
    (tmp_path / "a.png").touch()
    check_output(tmp_path / "a.png")
    with pytest.raises(InputError, match="this is a folder"):
        check_output(tmp_path)
    with pytest.raises(InputError, match="is not a folder"):
        check_output(tmp_path / "a.png" / "b" / "c.png")


@posix
def test_an_input_is_known_by_any_of_its_names(tmp_path):
    source = tmp_path / "a.png"
    source.write_bytes(CONTENTS[".png"])
    (tmp_path / "soft.png").symlink_to(source)
    (tmp_path / "hard.png").hardlink_to(source)
    for name in ("a.png", "soft.png", "hard.png", f"../{tmp_path.name}/a.png", "new/../a.png"):
        with pytest.raises(InputError, match="one of the inputs"):
            check_output(tmp_path / name, [None, tmp_path / "gone.csv", source])


@posix
@pytest.mark.parametrize(
    ("old", "asked", "new"), [(0o640, None, 0o640), (0o644, 0o600, 0o600), (None, 0o600, 0o600)]
)
def test_replacing_keeps_permissions_and_links(tmp_path, old, asked, new):
    target, link = tmp_path / "a.txt", tmp_path / "link.txt"
    link.symlink_to(target)
    if old:
        target.touch()
        target.chmod(old)
    with replacing(link, asked) as partial:
        partial.write_text("new")
        assert stat.S_IMODE(partial.stat().st_mode) == 0o600
    assert (target.read_text(), stat.S_IMODE(target.stat().st_mode)) == ("new", new)
    assert link.is_symlink()


def test_a_failure_leaves_the_old_file_and_nothing_else(tmp_path):
    def fail():
        with replacing(path) as partial:
            partial.write_text("half")
            raise OSError(28, "No space left on device")

    path = tmp_path / "a.txt"
    path.write_text("old")
    with pytest.raises(OSError, match=r"No space.*a\.txt"):
        fail()
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_an_input_is_known_by_its_content(tmp_path):
    (tmp_path / "lecture.pdf").write_bytes(b"%PDF-1.7 original")
    check_output(tmp_path / "lecture.pdf", [b"%PDF-1.7 exported"])
    with pytest.raises(InputError, match="one of the inputs"):
        check_output(tmp_path / "lecture.pdf", [b"%PDF-1.7 original"])


KILLED_WHILE_WRITING = """
import os, pathlib, signal, sys
from gazepen.engine.files.output import write_whole
os.fsync = lambda file: os.kill(os.getpid(), signal.SIGKILL)
write_whole(pathlib.Path(sys.argv[1]), [b"new"])
"""


def test_a_whole_file_replaces_the_old_one_and_leaves_nothing_if_killed(tmp_path):
    path = tmp_path / "new folder" / "a.txt"
    write_whole(path, [b"first"])
    write_whole(path, [b"ol", memoryview(b"d")])
    if sys.platform == "linux":
        killed = subprocess.run([sys.executable, "-c", KILLED_WHILE_WRITING, path], check=False)
        assert killed.returncode == -9
    assert [file.read_bytes() for file in path.parent.iterdir()] == [b"old"]
