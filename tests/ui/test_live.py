"""The dashboard beside a tower that keeps writing."""

import asyncio
import os
import shutil
import subprocess
import sys
from functools import partial

import pytest
from support import commit, lesson
from ui_support import dashboard

from ct_tui.disk import watching
from ct_tui.model.errors import FileError
from ct_tui.workspace.decisions import Confirm
from ct_tui.writing.undo_log import UndoLog


@pytest.fixture(autouse=True)
def quick_poll(monkeypatch):
    monkeypatch.setattr(watching, "POLL_SECONDS", 0.2)


async def test_every_way_of_saving_shows_up(project):
    async with dashboard(project) as person:
        project.write(lesson("P1", "Created later"))
        await person.sees("Created later")
        for title in ("Renamed once", "Renamed twice"):
            project.write(lesson("P1", title), "next.tmp").replace(project.learnings)
            await person.sees(title)
        shutil.rmtree(project.folder)
        await person.sees("No active entries")
        project.write(lesson("P1", "In a new folder"))
        await person.sees("In a new folder")
        project.write_global(lesson("GP001", "A global layer"))
        await person.sees("A global layer")


async def test_an_edit_with_the_same_size_and_time_shows_up_without_file_events(project, monkeypatch):
    async def silent(*folders, **options):
        while True:
            await asyncio.sleep(0.05)
            yield set()

    monkeypatch.setattr("watchfiles.awatch", silent)
    saved = project.write(lesson("P1", "Before")).stat()
    async with dashboard(project) as person:
        project.write(lesson("P1", "Behind"))
        os.utime(project.learnings, ns=(saved.st_atime_ns, saved.st_mtime_ns))
        await person.sees("Behind")


async def test_an_outside_edit_keeps_the_cursor_marks_filter_and_dialog(project):
    project.write("".join(lesson(f"P{number}", f"Prune row {number}") for number in range(1, 80)))
    async with dashboard(project) as person:
        await person.does("/", "prune", "enter", "G", "k", "space", "X", sees="Retire “")
        rows = person.main.tab.row_list
        height = rows.cursor - rows.scroll_y
        project.write(lesson("P80", "Prune first") + project.text)
        await person.until(lambda: "P80" in person.project.snapshot.by_ref)
        assert (person.ref, rows.cursor - rows.scroll_y) == ("P79", height)
        await person.does("1", sees="Rejected P78")
        await person.does("g", sees="─ / prune")
    assert list(project.entries("state:deprecated")) == ["P78"]


async def test_an_entry_inserted_just_before_the_key_is_not_the_one_rejected(project):
    project.write(lesson("P1", "Seen"))
    async with dashboard(project) as person:
        project.write(lesson("P1", "Newcomer") + project.text)
        await person.does("x", sees="Rejected P1#2")
    assert [entry["title"] for entry in project.entries("state:deprecated").values()] == ["Seen"]


async def test_a_new_entry_joins_the_queue_without_moving_the_cursor(project):
    project.write(lesson("P1"))
    async with dashboard(project, "review") as person:
        project.append(lesson("P2", day="2026-09-09"))
        await person.sees("0 of 2")
        assert person.ref == "P1"


async def test_evidence_follows_the_orders(project):
    project.write(lesson("P1"))
    async with dashboard(project) as person:
        project.order("T0007", body="P1 saved the crop, as we prune in late winter")
        await person.sees("P1 saved the crop")


async def test_an_overwritten_decision_is_offered_again(project):
    project.write(old_copy := lesson("P1"))
    async with dashboard(project) as person:
        await person.does("c", sees="Confirmed P1")
        project.write(old_copy + lesson("P2"))
        await person.sees("Your decision on P1 was overwritten")
        await person.does("R", "1", sees="Put back your decision on P1")
    assert list(project.entries("is:confirmed")) == ["P1"]


async def test_an_interrupted_write_is_offered_at_start_and_nothing_is_written_unasked(project):
    def fail(journal, operation):
        raise FileError("no-git")

    project.write(before := lesson("P1"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(UndoLog, "finish", fail)
        project.run("confirm", "P1", code=3)
    async with dashboard(project) as person:
        await person.sees("This write was interrupted")
        assert project.text != before
        await person.does("2", sees="Undid: confirm P1")
    assert project.text == before


@pytest.mark.real_time
async def test_two_dashboards_and_the_command_line_at_once(project):
    project.write("".join(lesson(f"P{number}", f"Row {number}") for number in range(1, 12)))

    async def review(*keys):
        async with dashboard(project) as person:
            for ref in keys:
                await person.goes_to(ref)
                person.press("c")
                await person.until(lambda ref=ref: person.project.snapshot.by_ref[ref].confirmed)
            await person.sees("🟡 11")

    confirm = [sys.executable, "-m", "ct_tui", "-C", project.root, "confirm"]
    command_line = asyncio.to_thread(
        lambda: [subprocess.run([*confirm, ref], check=True) for ref in ("P9", "P10", "P11")]
    )
    await asyncio.gather(review("P1", "P2", "P3", "P4"), review("P5", "P6", "P7", "P8"), command_line)
    assert project.text.count("confirmed") == len(project.json("log")["operations"]) == 11


async def test_a_mark_stays_on_its_entry_when_its_id_is_reused_above_it(project):
    project.write(lesson("P1", "Seen"))
    async with dashboard(project) as person:
        await person.does("space", sees="1 marked")
        project.write(lesson("P1", "Newcomer") + project.text)
        await person.sees("Newcomer")
        await person.does("x", sees="Rejected P1#2")
    assert [entry["title"] for entry in project.entries("state:deprecated").values()] == ["Seen"]


async def test_a_marked_entry_that_is_deleted_is_no_longer_marked(project):
    project.write(lesson("P1", "Mulch") + lesson("P2", "Stake"))
    async with dashboard(project) as person:
        await person.does("space", sees="1 marked")
        project.write(lesson("P2", "Stake"))
        await person.until(lambda: "Mulch" not in person.screen)
        await person.does("m", sees="Nothing resembles P2")
        project.write(lesson("P1", "Another lesson altogether") + project.text)
        await person.sees("Another lesson")
        assert "marked" not in person.screen


ROWS = "".join(lesson(f"P{number}", f"Row {number}") for number in range(1, 21))


async def test_a_save_in_place_never_shows_an_empty_list_or_loses_the_place(project):
    project.write(ROWS)
    async with dashboard(project) as person:
        await person.does("jj", "space", sees="1 marked")
        with project.learnings.open("w", encoding="utf-8") as file:
            await person.project.reload()
            assert (len(person.project.snapshot.entries), person.ref) == (20, "P4")
            file.write(ROWS + lesson("P21", "Row 21"))
        await person.sees("Row 21")
        assert (person.ref, list(person.project.selection.present)) == ("P4", ["P3"])


async def test_a_file_that_lost_most_of_its_entries_is_offered_back(project):
    project.write(ROWS)
    async with dashboard(project) as person:
        project.write(lesson("P20", "Row 20"))
        await person.sees("R shows what can be done")
        await person.does("R", "2", sees="Stopped reporting")
        assert "what can be done" not in person.screen
        await person.does("u", sees="R shows what can be done")
        await person.does("R", "1", sees="19 in all")
        assert "what can be done" not in person.screen
    assert sorted(project.text.split("\n")) == sorted(ROWS.split("\n"))


async def test_an_entry_of_ours_that_the_tower_erased_is_put_back(project):
    project.write(ROWS)
    project.orders(1)
    project.run("observe", "Deer ate the buds", "--order", "T0001")
    project.write(ROWS + lesson("P21", "Row 21"))
    async with dashboard(project) as person:
        await person.until(lambda: person.project.reading.losses.texts)
        await person.does("R", "1", sees="u takes it back")
    assert "Deer ate the buds" in project.text and "Row 21" in project.text


async def test_a_backup_is_chosen_previewed_and_restored(project):
    project.write(ROWS)
    async with dashboard(project) as person:
        await person.does("x", sees="Rejected P1")
        await person.does("B", "enter", sees="Nothing is written yet")
        assert project.text != ROWS
        person.press("enter")
        await person.until(lambda: project.text == ROWS)


async def test_our_own_write_is_no_news_even_if_the_watcher_reads_it_first(project):
    project.write(ROWS)
    async with dashboard(project) as person:
        workspace = person.project.workspace
        confirm = partial(workspace.commit_unseen, Confirm((workspace.snapshot().resolve("P2"),)))
        await asyncio.gather(person.project.write(confirm), person.project.reload())
        assert person.project.news == {}


async def test_a_checkout_of_another_branch_is_followed_without_an_alarm(project, git):
    commit(git)
    git("checkout", "-qb", "feature")
    project.append(ROWS.replace("### P", "### A"))
    async with dashboard(project) as person:
        await person.does("x", sees="Rejected P1")
        commit(git)
        git("checkout", "-q", "main")
        os.utime(project.learnings, (0, 0))
        await person.until(lambda: "Row 1" not in person.screen)
        assert [item.why for item in person.project.reading.queue] == ["unreviewed"]
        assert person.project.reading.losses.notices == []


async def test_work_that_ends_after_the_app_has_closed_says_nothing(grove):
    async with dashboard(grove) as person:
        app = person.app
    app.say("late")
    app.announce("late")
    assert not app.screen_stack
