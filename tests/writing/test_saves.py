"""Our write beside each kind of outside save, at the moments that matter."""

import errno
import os
import shutil
import threading
import time
from functools import partial
from pathlib import Path

import pytest
from support import lesson

from ct_tui.disk import reading
from ct_tui.disk.exchange import exchange
from ct_tui.writing import project_reader, settling, swapping

TWO = lesson("P1", "Mulch", status="🟢") + lesson("P2", "Stake")
REPLACE = os.replace
LATE = "### P9: Written by the tower\n"
OBSERVE = ("observe", "The ladder slipped", "--order", "T0001", "--yes")
pytestmark = pytest.mark.real_time
needs_posix = pytest.mark.skipif(os.name != "posix", reason="Windows cannot rename over a file that is open")


@pytest.fixture
def two(project):
    os.utime(project.write(TWO), (0, 0))
    return project


@pytest.fixture
def saving(monkeypatch):
    """Truncates a file and writes its start at once, and the rest 300 ms after we first pause for anything."""
    sleep, paused, savers = time.sleep, threading.Event(), []
    monkeypatch.setattr(time, "sleep", lambda seconds: (paused.set(), sleep(seconds)))

    def begin(path, text, written=0):
        file, data = open(path, "wb", buffering=0), text.encode()  # noqa: SIM115
        file.write(data[:written])
        paused.clear()

        def write_the_rest():
            paused.wait()
            sleep(0.3)
            with file:
                file.write(data[written:])

        savers.append(threading.Thread(target=write_the_rest))
        savers[-1].start()

    begin.finish = lambda: (paused.set(), [saver.join() for saver in savers])
    yield begin
    begin.finish()


@pytest.fixture
def around(monkeypatch):
    """Runs something just before, and just after, our first call of an `os` function on a file."""

    def hook(name, target, before=lambda: None, after=lambda: None):
        # An exchange takes the place of the rename, where there is one.
        calls = [(os, name), *([(swapping, "exchange")] if name == "replace" and swapping.exchange is exchange else [])]
        reals = {each: getattr(*each) for each in calls}

        def call(real, *paths, **options):
            if target not in map(Path, paths):
                return real(*paths, **options)
            for each, unhooked in reals.items():
                monkeypatch.setattr(*each, unhooked)
            before()
            result = real(*paths, **options)
            after()
            return result

        for each, real in reals.items():
            monkeypatch.setattr(*each, partial(call, real))

    return hook


@pytest.fixture(params=["links", "no exchange", "no links"])
def drive(request, monkeypatch):
    def unsupported(*_):
        raise OSError(errno.EPERM, "This drive has no hard links")

    if request.param == "no exchange":
        monkeypatch.setattr(swapping, "exchange", lambda *_: None)
    if request.param == "no links":
        if os.name != "posix":
            pytest.skip("without a link, Windows has no way to look at a file that was replaced")
        monkeypatch.setattr(os, "link", unsupported)
    return request.param


def confirmed(project):
    return {ref: entry["confirmed"] for ref, entry in project.entries().items()}


def rescued(project):
    return [copy.location.read_bytes().decode() for copy in project.workspace().backups.copies() if copy.rescued]


def test_an_ordinary_decision_waits_for_nothing(two, monkeypatch):
    monkeypatch.setattr(project_reader, "MOMENT", 3600)  # however slow the machine, our own last write is recent
    monkeypatch.setattr(time, "sleep", lambda seconds: pytest.fail("waited"))
    for command in (("confirm", "P1"), OBSERVE, ("undo",), ("reject", "P2")):
        two.run(*command)


def test_a_file_that_has_just_been_emptied_is_waited_for(two, saving):
    saving(two.learnings, TWO + LATE)
    two.run(*OBSERVE)
    saving.finish()
    assert list(two.entries()) == ["P1", "P2", "P9", "E1"]


@pytest.mark.parametrize("cut_at", ["### P2", "- **Action**: Stake"])
def test_a_file_is_cut_short_without_its_last_entry_or_its_last_line(two, saving, cut_at):
    two.run("confirm", "P1")
    text = "A long new preface. " * 30 * (cut_at == "### P2") + "\n\n" + two.text
    saving(two.learnings, text, len(text[: text.index(cut_at)].encode()))
    two.run(*OBSERVE)
    saving.finish()
    assert two.text.startswith(text.rstrip())
    assert "E1" in two.entries()


def test_a_file_that_stops_inside_a_character_is_waited_for_at_first_sight(two, saving):
    saving(two.learnings, TWO, len(TWO[: TWO.index("🔵")].encode()) + 2)
    two.run(*OBSERVE)
    saving.finish()
    assert list(two.entries()) == ["P1", "P2", "E1"]


def test_a_save_of_a_global_file_is_waited_for(two, saving):
    saving(two.write_global(""), lesson("GP001", "Oil the shears"))
    two.run("promote", "P1", "--to", "global", "--yes")
    saving.finish()
    assert list(two.entries("layer:global")) == ["GP001", "GP002"]


def test_a_file_that_an_editor_has_moved_away_is_waited_for(two):
    two.run("confirm", "P1")
    away = two.learnings.rename(two.folder / "_learnings.md~")
    threading.Timer(0.3, os.replace, (away, two.learnings)).start()
    two.run(*OBSERVE)
    time.sleep(0.3)
    assert list(two.entries()) == ["P1", "P2", "E1"]


def test_a_file_that_never_settles_is_refused(two, monkeypatch):
    monkeypatch.setattr(project_reader, "_PATIENCE", 0.1)
    two.write("")
    assert two.refusal(*OBSERVE, code=3) == "busy"


def test_a_file_that_stays_short_is_taken_as_it_is_even_with_a_clock_that_runs_ahead(two, monkeypatch):
    monkeypatch.setattr(settling, "SAVE_SECONDS", 0.1)
    os.utime(two.write(""), (time.time() + 3600,) * 2)
    two.run(*OBSERVE)
    assert list(two.entries()) == ["E1"]


@needs_posix
@pytest.mark.parametrize("written", [0, 50])
def test_a_save_in_place_that_starts_just_before_our_rename(two, drive, around, saving, written):
    around("replace", two.learnings, lambda: saving(two.learnings, LATE + TWO, written))
    two.run("confirm", "P1")
    saving.finish()
    assert confirmed(two) == {"P9": False, "P1": True, "P2": False}
    assert rescued(two) == []


@pytest.mark.parametrize("text", [TWO + LATE, LATE + TWO, TWO.replace("Stake", "Stalk")])
def test_a_save_that_ends_just_before_our_rename(two, drive, around, text):
    around("replace", two.learnings, lambda: two.write(text))
    two.run("confirm", "P1")
    two.run("undo")
    assert two.text == text


@needs_posix
def test_a_write_that_reaches_the_old_file_a_moment_late_is_carried_over(two, drive, around, monkeypatch):
    monkeypatch.setattr(swapping, "MOMENT", 0.5)
    os.utime(two.learnings)
    with two.learnings.open("ab", buffering=0) as file:
        around("replace", two.learnings, after=threading.Timer(0.05, file.write, [LATE.encode()]).start)
        two.run("confirm", "P1")
    assert confirmed(two) == {"P1": True, "P2": False, "P9": False}


def test_a_writer_that_appends_at_every_turn_does_not_starve_us(two, monkeypatch):
    fsync, appended = os.fsync, []

    def append_too(descriptor):
        appended.append(f"### P{100 + len(appended)}: Appended\n\n")
        two.append(appended[-1])
        fsync(descriptor)

    monkeypatch.setattr(os, "fsync", append_too)
    two.run("confirm", "P1")
    two.run(*OBSERVE)
    assert [two.text.count(entry.strip()) for entry in appended] == [1] * len(appended)


def test_a_line_that_is_appended_to_the_last_entry_stays_with_it(two, around):
    around("replace", two.learnings, lambda: two.append("- **Note**: by the tower\n"))
    two.run(*OBSERVE)
    assert "by the tower" in two.entry("P2")["text"]


def test_a_save_that_the_last_comparison_finds_is_never_replaced_even_for_a_moment(two, around):
    seen = []
    around("link", two.learnings, after=lambda: two.write(LATE + TWO))
    around("replace", two.learnings, after=lambda: seen.append(two.text))
    two.run("confirm", "P1")
    assert [text.startswith(LATE) for text in seen] == [True]


def test_a_tail_that_its_writer_has_saved_again_is_not_added_twice(two, around):
    around("replace", two.learnings, lambda: two.append(LATE), lambda: two.write(TWO + LATE))
    two.run("confirm", "P1")
    assert list(two.entries()) == ["P1", "P2", "P9"]


def test_a_file_that_is_seen_for_the_first_time_is_read_until_it_is_still(two, monkeypatch):
    monkeypatch.setattr(project_reader, "MOMENT", 3600)
    monkeypatch.setattr(time, "sleep", lambda seconds: two.write(TWO))
    two.write(lesson("P7"))
    assert list(two.workspace().settled().by_ref) == ["P1", "P2"]


def test_a_save_by_rename_after_our_link_is_not_overwritten(two, around):
    around("link", two.learnings, after=lambda: os.replace(two.write(LATE + TWO, "new"), two.learnings))
    assert "backup" not in two.run("confirm", "P1").out
    assert confirmed(two) == {"P9": False, "P1": True, "P2": False}


def test_a_file_that_appears_meanwhile_is_not_overwritten(project, drive, around):
    around("replace", project.workspace().writer.undo_log.folder / "00000001.pending", after=lambda: project.write(TWO))
    project.run(*OBSERVE)
    assert list(project.entries()) == ["P1", "P2", "E1"]


def test_a_file_that_we_remove_goes_back_if_it_was_written_meanwhile(project, around):
    project.run(*OBSERVE)
    around("replace", project.learnings, lambda: project.append(f"\n{LATE}"))
    project.run("undo")
    assert list(project.entries()) == ["P9"]


def test_when_both_versions_were_written_to_the_other_is_rescued_and_named(two, drive, around):
    around("replace", two.learnings, lambda: two.write(LATE + TWO), lambda: two.append(lesson("P7")))
    assert "backup" in two.run("confirm", "P1").out
    assert confirmed(two) == {"P9": False, "P1": True, "P2": False}
    assert [lesson("P7") in text for text in rescued(two)] == [True]


@needs_posix
@pytest.mark.parametrize("drive", ["no links"], indirect=True)
def test_without_links_a_save_that_never_ends_is_not_copied_back(two, drive, around, monkeypatch):
    monkeypatch.setattr(swapping, "SAVE_SECONDS", 0.1)
    around("replace", two.learnings, lambda: two.write(LATE))
    assert "did not finish" in two.run("confirm", "P1").out
    assert confirmed(two) == {"P1": True, "P2": False}
    assert rescued(two) == [LATE]


@pytest.mark.parametrize("half", ["", lesson("P1", "Mulch"), None])
def test_the_dashboard_is_served_the_last_whole_version_until_the_save_is_over(two, half):
    workspace = two.workspace()
    workspace.project_reader.is_steady = True
    whole = workspace.snapshot()
    two.learnings.unlink() if half is None else two.write(half)
    assert workspace.snapshot() is whole
    two.write(TWO + LATE)
    assert list(workspace.snapshot().by_ref) == ["P1", "P2", "P9"]
    os.utime(two.write(LATE.replace("9", "8")), (0, 0))
    assert list(workspace.snapshot().by_ref) == ["P8"]


def test_an_old_file_is_not_read_again_but_a_quick_edit_of_the_same_size_is_seen(two, monkeypatch):
    workspace = two.workspace()
    assert workspace.snapshot() is workspace.snapshot()
    with monkeypatch.context() as patch:
        patch.setattr(reading, "grown_by", lambda *_: pytest.fail("read again"))
        workspace.snapshot()
    monkeypatch.setattr(project_reader, "signature", lambda status: (int(status.st_mtime) // 10**6, status.st_size))
    for title in ("Stalk", "Stack", "Stick"):
        two.write(TWO.replace("Stake", title))
        assert [workspace.snapshot().resolve("P2").title for _ in range(2)] == [title] * 2


def test_a_decision_that_would_take_the_file_past_the_limit_is_refused(project, monkeypatch):
    monkeypatch.setattr(reading, "LIMIT_MIB", 1)
    project.write(TWO + "x" * (2**20 - len(TWO.encode()) - 10))
    assert project.refusal("reject", "P1", code=3) == "would-be-too-large"


@pytest.mark.parametrize("command", [("confirm", "P2"), OBSERVE, ("undo",)])
def test_a_file_with_an_unresolved_merge_is_never_written(two, command):
    two.run("reject", "P1")
    two.append("### P3: Thin\n<<<<<<< HEAD\n- **Status**: 🔵\n=======\n- **Status**: 🟡\n>>>>>>> other\n")
    assert two.refusal(*command) == "unresolved-merge"


@pytest.fixture
def sshfs(monkeypatch):
    """A fresh link there reports an inode of its own."""
    monkeypatch.setattr(os, "link", shutil.copyfile)


def test_a_drive_whose_links_report_another_inode_is_written(two, sshfs):
    two.run("confirm", "P1")
    assert confirmed(two) == {"P1": True, "P2": False}
    assert (list(two.folder.iterdir()), len(two.json("backups")["backups"])) == ([two.learnings], 1)


@needs_posix
@pytest.mark.parametrize("links", ["real", "sshfs"])
def test_a_save_by_rename_during_our_last_comparison_is_found(two, links, request, monkeypatch):
    if links == "sshfs":
        request.getfixturevalue("sshfs")

    def compare_and_be_replaced(*arguments):
        monkeypatch.setattr(swapping, "grown_by", reading.grown_by)
        os.replace(two.write(LATE + TWO, "new"), two.learnings)
        return reading.grown_by(*arguments)

    monkeypatch.setattr(swapping, "grown_by", compare_and_be_replaced)
    two.run("confirm", "P1")
    assert confirmed(two) == {"P9": False, "P1": True, "P2": False}


@pytest.mark.parametrize("call", ["chmod", "fsync"])
def test_a_drive_without_modes_or_sync_is_written(two, monkeypatch, call):
    def unsupported(*_, **__):
        raise OSError(errno.EOPNOTSUPP, "Operation not supported")

    monkeypatch.setattr(os, call, unsupported)
    two.run("confirm", "P1")
    assert confirmed(two) == {"P1": True, "P2": False}


def test_a_decision_that_is_saved_without_a_whole_copy_says_so(two):
    two.write("in the way of the folder", two.workspace().state / "copies")
    assert [outcome["code"] for outcome in two.json("confirm", "P1")["outcomes"]] == ["confirmed", "no-backup-kept"]


def test_another_thread_never_reads_what_a_write_is_holding(two):
    project_reader, seen = two.workspace().project_reader, []
    reader = threading.Thread(target=lambda: seen.extend(project_reader.snapshot().by_ref))
    with project_reader.holding():
        project_reader.snapshot()
        two.append(LATE)
        reader.start()
        reader.join(0.1)
    reader.join()
    assert seen == ["P1", "P2", "P9"]


def save_by_rename(project, text):
    REPLACE(project.write(text, "new"), project.learnings)


def test_a_save_by_rename_at_the_very_last_moment_goes_back(two, around):
    around("replace", two.learnings, lambda: save_by_rename(two, LATE + TWO))
    two.run("confirm", "P1")
    assert confirmed(two) == {"P9": False, "P1": True, "P2": False}
    assert not rescued(two) and list(two.folder.iterdir()) == [two.learnings]


def test_a_second_save_while_the_first_goes_back_is_rescued(two, around):
    second = "### P8: Later still\n" + TWO
    around("replace", two.learnings, lambda: save_by_rename(two, LATE + TWO), lambda: save_by_rename(two, second))
    two.run("confirm", "P1")
    assert "P9" in two.entries() and second in rescued(two)


def test_a_memory_that_is_saved_just_as_it_is_removed_stays(allotment, around):
    path = allotment.memories() / "ladders.md"
    around("replace", path, lambda: REPLACE(allotment.write("Use the tall one.\n", "new"), path))
    allotment.run("reject", "ladders", code=1)
    assert path.read_text() == "Use the tall one.\n"
