"""A copy is never more open than its source, and a file keeps who may use it."""

import os
import stat
import struct
from pathlib import Path

import pytest
from support import lesson, memory

from ct_tui.disk import access

pytestmark = pytest.mark.skipif(os.name != "posix", reason="Windows has no modes")
ANYONE, ACCESS_LIST = 0xFFFFFFFF, "system.posix_acl_access"
# The owner and one other user may read and write; the group and everybody else may not.
RIGHTS = [(0x01, 6, ANYONE), (0x02, 6, 65534), (0x04, 0, ANYONE), (0x10, 6, ANYONE), (0x20, 0, ANYONE)]
PACKED = struct.pack("<I", 2) + b"".join(struct.pack("<HHI", *each) for each in RIGHTS)


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def give(path, name, value):
    try:
        os.setxattr(path, name, value)
    except (OSError, AttributeError):
        pytest.skip("this drive has no access lists")


@pytest.fixture
def private_root():
    return Path(os.environ["CLAUDE_CONFIG_DIR"], "ct-tui")


@pytest.mark.parametrize("back", ["undo", "restore ladders"])
@pytest.mark.parametrize("had", [0o600, 0o664])
def test_a_memory_comes_back_with_its_mode_and_its_record_is_as_closed(allotment, back, had):
    (path := allotment.memories() / "ladders.md").chmod(had)
    allotment.run("reject", "ladders")
    assert (mode(*allotment.root.glob(".ct-tui/*")) == 0o600) == (had == 0o600)
    allotment.run(*back.split())
    assert mode(path) == had


def test_private_records_are_closed_and_so_are_an_earlier_releases(allotment, private_root):
    allotment.memories(allotment.claudes_folder)
    allotment.run("confirm", "ladders")
    assert {mode(path) for path in (private_root, *private_root.rglob("*"))} == {0o700, 0o600}
    for path in (private_root, *private_root.rglob("*")):
        path.chmod(0o755)
    allotment.run("confirm", allotment.ref("hose"))
    assert {mode(path) for path in (private_root, *private_root.rglob("*"))} == {0o700, 0o600}


@pytest.mark.parametrize("is_the_same", [True, False])
def test_a_link_comes_back_as_a_link_only_to_the_same_text(allotment, tmp_path, private_root, is_the_same):
    target = allotment.write(memory("Rest at noon"), tmp_path / "rest.md")
    (link := allotment.memories() / "rest.md").symlink_to(target)
    allotment.run("reject", "rest")
    if not is_the_same:
        target.write_text("Something else.")
    allotment.run("restore", "rest")
    assert link.is_symlink() == is_the_same and "Rest at noon" in link.read_text()
    assert not list(allotment.root.glob(".ct-tui/*"))


@pytest.mark.parametrize("command", ["archive", "promote P1 --to global", "promote P1 --to playbook --prefix AB"])
def test_a_file_made_from_a_closed_one_is_closed(project, command):
    project.write(lesson("P1", status="🟢") + lesson("P2", status="❌")).chmod(0o600)
    project.run(*command.split(), "--yes")
    assert len(project.files()) == 2 and set(map(mode, project.files())) == {0o600}


def test_a_closed_file_that_has_gone_comes_back_closed(five):
    five.learnings.chmod(0o600)
    five.run("confirm", "P1")
    five.learnings.unlink()
    five.run("reapply")
    assert mode(five.learnings) == 0o600


def test_an_access_list_and_attributes_are_carried_over(five):
    give(five.learnings, ACCESS_LIST, PACKED)
    give(five.learnings, "user.tag", b"green")
    five.run("confirm", "P1")
    assert [os.getxattr(five.learnings, name) for name in (ACCESS_LIST, "user.tag")] == [PACKED, b"green"]


def test_where_a_list_is_lost_the_group_does_not_gain_its_mask(five, monkeypatch):
    give(five.learnings, ACCESS_LIST, PACKED)
    monkeypatch.setattr(os, "setxattr", lambda *_: os.stat(""))
    five.run("confirm", "P1")
    assert mode(five.learnings) == 0o600


def test_a_folders_default_list_is_not_picked_up(five):
    give(five.folder, "system.posix_acl_default", PACKED)
    five.run("confirm", "P1")
    assert ACCESS_LIST not in os.listxattr(five.learnings)


@pytest.mark.parametrize(("had", "gets"), [(0o660, 0o600), (0o664, 0o644)])
def test_a_copy_in_another_group_gives_it_only_what_everybody_has(tmp_path, monkeypatch, had, gets):
    source, copy = tmp_path / "source.md", tmp_path / "copy.md"
    source.touch()
    source.chmod(had)
    copy.touch()
    real_stat = Path.stat

    def in_another_group(path, **options):
        facts = list(real_stat(path, **options))
        facts[stat.ST_GID] += path == copy
        return os.stat_result(facts)

    monkeypatch.setattr(Path, "stat", in_another_group)
    access.copy_access(source, copy)
    assert mode(copy) == gets
