"""The dashboard beside a tower that keeps writing."""

import asyncio
import os
import shutil

import pytest
from support import lesson
from ui_support import dashboard

from ct_tui.model.errors import FileError
from ct_tui.store import watching
from ct_tui.store.journal import Journal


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
        await person.does("/", "prune", "enter", "G", "k", "space", "X", sees="Reject P78")
        height = person.view.rows.cursor - person.view.rows.top
        project.write(lesson("P80", "Prune first") + project.text)
        await person.until(lambda: "P80" in person.board.snapshot.by_ref)
        assert (person.ref, person.view.rows.cursor - person.view.rows.top) == ("P79", height)
        await person.does("1", sees="Rejected P78")
        await person.does("g", sees="/ prune")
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
        project.order("T0007", body="P1 saved the crop")
        await person.sees("P1 saved the crop")


async def test_an_overwritten_decision_is_offered_again(project):
    project.write(old_copy := lesson("P1"))
    async with dashboard(project) as person:
        await person.does("c", sees="Confirmed P1")
        project.write(old_copy + lesson("P2"))
        await person.sees("Your decision on P1 was overwritten")
        await person.does("R", sees="Put back your decision on P1")
    assert list(project.entries("is:confirmed")) == ["P1"]


async def test_an_interrupted_write_is_offered_at_start_and_nothing_is_written_unasked(project):
    def fail(journal, operation):
        raise FileError("no-git")

    project.write(before := lesson("P1"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Journal, "finish", fail)
        project.run("confirm", "P1", code=3)
    async with dashboard(project) as person:
        await person.sees("This write was interrupted")
        assert project.text != before
        await person.does("2", sees="Undid: confirm P1")
    assert project.text == before


async def test_two_dashboards_and_the_command_line_at_once(project):
    project.write("".join(lesson(f"P{number}", f"Row {number}") for number in range(1, 12)))

    async def review(*keys):
        async with dashboard(project) as person:
            for ref in keys:
                await person.goes_to(ref)
                person.press("c")
                await person.until(lambda ref=ref: person.board.snapshot.by_ref[ref].confirmed)
            await person.sees("🟡 11")

    command_line = asyncio.to_thread(lambda: [project.run("confirm", ref) for ref in ("P9", "P10", "P11")])
    await asyncio.gather(review("P1", "P2", "P3", "P4"), review("P5", "P6", "P7", "P8"), command_line)
    assert project.text.count("confirmed") == len(project.json("log")["operations"]) == 11
