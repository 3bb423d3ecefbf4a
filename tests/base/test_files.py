import errno
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from tests import processes
from wordlesim._base import files


def test_a_failed_write_leaves_the_old_file_and_no_temporary(tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "kept.txt"
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match=r"No space left on device: .*kept\.txt"):
        files.write_text(path, "new")
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("kept.txt", "old")]


@processes.posix_only
def test_a_write_keeps_links_and_permissions(tmp_path):
    target, link = tmp_path / "target", tmp_path / "link"
    target.touch(0o600)
    link.symlink_to(target)
    files.write_text(link, "new")
    assert (link.is_symlink(), target.read_text()) == (True, "new")
    assert target.stat().st_mode & 0o777 == 0o600


@processes.posix_only
def test_writing_to_stdout_adds_to_a_redirected_file(tmp_path):
    log = tmp_path / "log"
    log.write_text("precious\n")
    code = "from wordlesim._base import files; files.write_text('/dev/stdout', 'more')"
    with log.open("a") as stream:
        subprocess.run([sys.executable, "-c", code], stdout=stream, check=True)
    assert log.read_text() == "precious\nmore"


@pytest.fixture
def folder():
    """A folder of a user who is not root, and so is bound by permissions."""
    is_root = os.geteuid() == 0
    if is_root:
        os.seteuid(65534)
    try:
        with tempfile.TemporaryDirectory() as name:
            yield Path(name)
    finally:
        if is_root:
            os.seteuid(0)


@processes.posix_only
def test_a_read_only_file_is_refused_as_open_would(folder):
    path = folder / "kept"
    path.write_text("old")
    path.chmod(0o444)
    for attempt in files.check_writable, lambda path: files.write_text(path, "new"):
        with pytest.raises(PermissionError, match="kept"):
            attempt(path)
    assert [file.read_text() for file in folder.iterdir()] == ["old"]


@processes.posix_only
@pytest.mark.parametrize("text", ["", "ab", "longer than before"])
def test_a_writable_file_in_a_read_only_folder_is_written_whole_or_not_at_all(folder, text):
    path = folder / "kept"
    path.write_text("old")
    folder.chmod(0o555)
    files.check_writable(path)
    with pytest.raises(ZeroDivisionError), files.writing(path) as stream:
        print(stream.write(b"half") / 0)
    assert path.read_text() == "old"
    files.write_text(path, text)
    assert path.read_text() == text
    with pytest.raises(PermissionError, match="other"):
        files.check_writable(folder / "other")


@processes.posix_only
def test_nobody_else_can_read_the_temporary(tmp_path, monkeypatch):
    modes = []
    monkeypatch.setattr(
        os,
        "fsync",
        lambda _: modes.extend(file.stat().st_mode & 0o77 for file in tmp_path.iterdir()),
    )
    (tmp_path / "private").touch(0o600)
    files.write_text(tmp_path / "private", "new")
    assert modes == [0, 0]


def test_a_new_file_has_the_permissions_that_open_gives(tmp_path):
    files.write_text(tmp_path / "ours", "")
    (tmp_path / "plain").write_text("")
    assert (tmp_path / "ours").stat().st_mode == (tmp_path / "plain").stat().st_mode


def test_a_file_is_saved_while_a_reader_has_it_open(tmp_path):
    path = tmp_path / "checkpoint"
    path.write_text("the old text")
    with path.open():
        files.write_text(path, "new")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["new"]


def test_the_null_device_is_not_stdout():
    code = "import os; from wordlesim._base import files; files.write_text(os.devnull, 'lost')"
    done = processes.python(code)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


@processes.posix_only
@pytest.mark.parametrize(
    "name",
    ["no/../kept", "no/../new", "kept/../kept", "kept/.", "kept/", "new/.", "astray", "loop", ""],
)
def test_a_path_that_open_refuses_is_refused(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    Path("kept").write_text("old")
    os.symlink("no/../kept", "astray")
    os.symlink("loop", "loop")
    for attempt in (
        lambda: open(name, "w").close(),
        lambda: files.check_writable(name),
        lambda: files.write_text(name, "new"),
    ):
        with pytest.raises(OSError, match=f"'{name}'"):
            attempt()
    assert sorted(os.listdir()) == ["astray", "kept", "loop"]
    assert Path("kept").read_text() == "old"


@processes.posix_only
def test_the_parent_of_a_linked_folder_is_the_one_that_open_finds(tmp_path):
    (tmp_path / "far/inner").mkdir(parents=True)
    (tmp_path / "link").symlink_to("far/inner")
    files.write_text(tmp_path / "link/../new", "text")
    assert (tmp_path / "far/new").read_text() == "text"


def test_the_temporary_is_a_file_beside_the_target(tmp_path):
    with files.writing(tmp_path / "new"):
        assert [entry.is_file() for entry in tmp_path.iterdir()] == [True]
    assert os.listdir(tmp_path) == ["new"]


@processes.posix_only
@pytest.mark.parametrize("mode", [0o640, 0o666, 0o755])
def test_an_existing_file_keeps_its_mode_and_group(tmp_path, mode):
    path = tmp_path / "kept"
    path.touch()
    path.chmod(mode)
    group = 65534 if os.geteuid() == 0 else max(os.getgroups(), default=os.getegid())
    os.chown(path, -1, group)
    files.write_text(path, "new")
    assert path.stat().st_mode & 0o777 == mode
    assert path.stat().st_gid == group
