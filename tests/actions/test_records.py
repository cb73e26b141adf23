"""Verdicts on other agents' lessons: their records, and the text that leaves and returns."""

import os
import random
import shutil
from functools import partial

import pytest
from support import INDEX, JOURNAL, SAVED_AS, Allotment, SkippingClock, memory, needs_links

from ct_tui.workspace import facade

LIST = (
    "# Lessons\n\n## Water\n1. Water at dawn.\n2. Mulch the beds.\n   Straw is best.\n"
    "3. Fix drips.\n\n## Log\n\n| Mistake | Rule |\n|---|---|\n| Bruised | Pad the crates |\n"
)
HOSE = JOURNAL[JOURNAL.index("## 2026-01-09") : JOURNAL.index("## 2026-01-20")]


def clone(project, tmp_path):
    shutil.copytree(project.root, tmp_path / "clone")
    return Allotment(tmp_path / "clone", project.global_dir)


def in_stores(project):
    return {
        path: data
        for path, data in project.files().items()
        if "ct-tui" not in path.parts and ".ct-tui" not in path.parts
    }


def words_in_project(project):
    return b"".join(path.name.encode() + path.read_bytes() for path in (project.root / ".ct-tui").glob("*"))


@pytest.mark.parametrize("saved", SAVED_AS)
def test_each_lesson_leaves_alone_and_comes_back_to_the_byte(allotment, saved):
    allotment.memories()
    for name, text in (
        (".jules/bolt.md", JOURNAL),
        ("lessons.md", LIST),
        (".claude/memory/MEMORY.md", INDEX),
        ("docs/solutions/a.md", "# Ladder\n\nTie it.\n"),
    ):
        allotment.write(SAVED_AS[saved](text), name)
    before, entries = allotment.files(), allotment.entries()
    assert len(entries) == 10
    for ref in entries:
        assert allotment.outcomes("reject", ref) == ["rejected", "text-removed"]
        assert {each for each, entry in allotment.entries().items() if entry["state"] == "active"} == entries.keys() - {
            ref
        }
        allotment.run("restore", ref)
        assert in_stores(allotment) == before
        allotment.run("undo")
        allotment.run("undo")
        assert allotment.files() == before and not allotment.json("status")["notices"]


def test_numbers_and_emptied_headings_stay(allotment):
    allotment.write(LIST, "lessons.md")
    allotment.run("reject", allotment.ref("Mulch"), allotment.ref("Pad"))
    assert (
        allotment.read("lessons.md")
        == "# Lessons\n\n## Water\n1. Water at dawn.\n3. Fix drips.\n\n## Log\n\n| Mistake | Rule |\n|---|---|\n"
    )


@pytest.mark.parametrize("seed", range(4))
def test_lessons_come_back_in_any_order_whatever_was_written_since(allotment, seed):
    allotment.write(LIST, "lessons.md")
    chance, texts = random.Random(seed), {ref: allotment.entry(ref)["text"] for ref in allotment.entries()}
    allotment.run("sleep", *texts)
    allotment.write("## 2026-02-01 - New\nText.\n", "lessons.md") if seed % 2 else (
        allotment.root / "lessons.md"
    ).unlink()
    refs = chance.sample(list(texts), len(texts))
    for some in (refs[:1], refs[1:3], refs[3:]):
        allotment.run("restore", *some)
    assert {ref: allotment.entry(ref)["text"] for ref in texts} == texts
    assert all(entry["state"] == "active" for entry in allotment.entries().values())


def test_text_that_may_hold_a_second_lesson_needs_a_yes(allotment):
    allotment.write(JOURNAL + "**Learning:** The saw rusted.\n")
    assert allotment.refusal("reject", ref := allotment.ref("Oil")) == "needs-yes"
    assert "may-hold-another" in allotment.outcomes("reject", ref, "--yes")


def test_a_change_returns_a_lesson_to_the_queue_on_a_clone_too(allotment, tmp_path):
    allotment.memories()
    allotment.run("confirm", *allotment.entries())
    other = clone(allotment, tmp_path)
    other.write(
        other.read(".claude/memory/crates.md").replace("type: feedback", "metadata:\n  type: user"),
        ".claude/memory/crates.md",
    )
    assert other.queue() == {}
    other.write(JOURNAL.replace(HOSE, "").replace("turns yellow", "sets").replace("Oil the shears", "Oil the blades"))
    other.write(HOSE, "lessons.md")
    assert other.queue() == dict.fromkeys(["Net the cherries early", "Drain the hose", "Oil the blades"], "changed")
    assert "vanished" not in other.findings()
    other.run("confirm", *other.entries())
    assert other.queue() == {} and len(list((other.root / ".ct-tui").iterdir())) == 5


def test_a_skip_lasts_until_the_text_changes(allotment):
    allotment.run("skip", *allotment.entries())
    assert allotment.queue() == {} and not (allotment.root / ".ct-tui").exists()
    allotment.write(JOURNAL.replace("turns yellow", "sets"))
    assert list(allotment.queue()) == ["Net the cherries early"]


@pytest.mark.parametrize("twin", [HOSE, HOSE.replace("every hose", "each hose")])
@pytest.mark.parametrize("by_agent", [False, True])
def test_a_verdict_never_passes_to_a_twin(allotment, twin, by_agent):
    allotment.write(JOURNAL + "\n" + twin)
    first, _ = (entry["ref"] for entry in allotment.titled("Drain"))
    allotment.run("confirm", first)
    assert [entry["confirmed"] for entry in allotment.titled("Drain")] == [True, False]
    if by_agent:
        allotment.write(
            JOURNAL.replace(HOSE, "") + "\n" + twin.replace("froze", "turned to ice" if twin != HOSE else "froze")
        )
    else:
        assert ("twin-stays" in allotment.outcomes("reject", first)) == (twin == HOSE)
    assert [entry["confirmed"] for entry in allotment.titled("Drain")] == [False]


def test_a_confirmed_lesson_that_vanishes(allotment):
    folder = allotment.memories()
    allotment.run("confirm", "ladders", hose := allotment.ref("Drain"))
    allotment.write(JOURNAL.replace(HOSE, ""))
    allotment.write(INDEX.replace("- [Ladders](ladders.md) — never alone\n", ""), folder / "MEMORY.md")
    (folder / "ladders.md").unlink()
    assert sorted(allotment.findings()["vanished"]) == [hose, "ladders"]
    assert allotment.refusal("confirm", hose) == "has-vanished"
    allotment.run("restore", "ladders")
    allotment.run("reject", hose)
    assert allotment.findings() == {} and "ladders.md" in (folder / "MEMORY.md").read_text("utf-8")
    allotment.run("restore", hose)
    assert HOSE.strip() in allotment.text


def test_an_agents_tidying_is_no_loss_unless_most_of_a_file_goes(allotment, monkeypatch):
    folder = allotment.memories()
    allotment.write(JOURNAL + "".join(f"\n## 2026-02-0{n} - Row {n}\nText {n}.\n" for n in range(1, 6)))
    refs = ["ladders", allotment.ref("Drain")]
    allotment.run("sleep", *refs)
    allotment.run("restore", *refs)
    monkeypatch.setattr(facade, "Clock", partial(SkippingClock, 60))
    (folder / "ladders.md").unlink()
    allotment.write(allotment.text.replace(HOSE, ""))
    assert allotment.json("status")["notices"] == []
    allotment.write(HOSE)
    assert [notice["code"] for notice in allotment.json("status")["notices"]] == ["file-shrank"]
    allotment.run("reapply")
    assert len(allotment.entries("store:journal")) == 8


def test_restore_never_writes_over_a_new_lesson_of_the_old_name(allotment):
    folder = allotment.memories()
    allotment.run("reject", "ladders")
    allotment.write(memory("Store ladders flat", "They warp."), folder / "ladders.md")
    assert allotment.refusal("restore", allotment.ref("Never climb", "deprecated")) == "file-in-use-again"
    allotment.run("reject", allotment.ref("Store ladders"))
    assert len(allotment.entries("state:deprecated")) == 2


def test_a_rejected_lesson_that_is_written_again(allotment):
    allotment.run("reject", allotment.ref("Drain"))
    allotment.write(JOURNAL)
    assert allotment.findings()["relearned"] == [allotment.ref("Drain")]


@needs_links
def test_a_linked_memory_loses_only_its_link(allotment, tmp_path):
    link, target = allotment.memories() / "ladders.md", tmp_path / "kept.md"
    link.rename(target)
    link.symlink_to(target)
    allotment.run("reject", "ladders")
    assert not os.path.lexists(link) and "ladder" in target.read_text("utf-8") and not words_in_project(allotment)
    allotment.run("undo")
    assert link.readlink() == target


@needs_links
def test_a_linked_journal_outside_the_project_is_never_written(allotment, tmp_path):
    (allotment.root / "lessons.md").symlink_to(outside := allotment.write("- Water at dawn.\n", tmp_path / "mine.md"))
    assert allotment.refusal("reject", allotment.ref("Water at")) == "link-leaves-project"
    assert outside.read_text("utf-8") == "- Water at dawn.\n"


@needs_links
def test_records_are_not_written_through_a_link(allotment, tmp_path):
    (tmp_path / "away").mkdir()
    (allotment.root / ".ct-tui").symlink_to(tmp_path / "away")
    assert allotment.refusal("confirm", allotment.ref("Drain")) == "link-leaves-project"


@pytest.mark.parametrize(
    "named", ["../lessons.md", "README.md", ".jules/../../x.md", "$CLAUDE_MEMORY/x.md", "/lessons.md"]
)
def test_a_record_in_the_project_names_only_a_store_in_it(allotment, named):
    allotment.run("reject", ref := allotment.ref("Drain"))
    (record,) = (allotment.root / ".ct-tui").iterdir()
    record.write_text(record.read_text("utf-8").replace(".jules/bolt.md", named), "utf-8")
    assert [notice["code"] for notice in allotment.json("list")["notices"]] == ["record-astray"]
    assert allotment.refusal("restore", ref, code=2) == "unknown-ref"


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        ('"format": 1', '"format": 2', "newer-format"),
        ('"file"', '"', "record-unreadable"),
        ("- **Status", "<<<<<<< a\n- **Status", "merge-conflict"),
    ],
)
def test_a_record_that_cannot_be_read_is_named_and_kept(allotment, old, new, code):
    allotment.run("confirm", ref := allotment.ref("Drain"))
    (record,) = (allotment.root / ".ct-tui").iterdir()
    record.write_text(damaged := record.read_text("utf-8").replace(old, new), "utf-8")
    assert [notice["code"] for notice in allotment.json("list")["notices"]] == [code]
    allotment.run("confirm", ref, code=1 if code == "merge-conflict" else 0)
    assert record.read_text("utf-8") == damaged


def test_a_record_survives_gits_line_endings(allotment):
    allotment.run("reject", ref := allotment.ref("Drain"), "--reason", "```\n## The lesson")
    for path in (*(allotment.root / ".ct-tui").iterdir(), allotment.learnings):
        allotment.write(path.read_bytes().replace(b"\n", b"\r\n"), path)
    allotment.run("restore", ref)
    assert allotment.text == JOURNAL.replace("\n", "\r\n")


@pytest.fixture(params=["claude", "local", "ignored", "git fails"])
def private(request, allotment):
    folders = {"claude": allotment.claudes_folder, "local": ".claude/agent-memory-local/picker"}
    if request.param == "git fails":
        allotment.write("nonsense", ".git")
    elif request.param == "ignored":
        allotment.write("memory/\n", ".gitignore")
        allotment.commit()
    return allotment.memories(folders.get(request.param, "memory"))


def test_no_word_of_a_private_lesson_enters_the_project(allotment, private):
    hose, oil = allotment.ref("Drain"), allotment.ref("Oil")
    commands = [
        ("distinct", hose, "ladders"),
        ("merge", "ladders", "--into", hose, "--yes"),
        ("supersede", oil, "--by", "crates"),
    ]
    for command in commands:
        allotment.run(*command)
    assert not any(word in words_in_project(allotment).lower() for word in (b"ladder", b"crate"))
    allotment.run("restore", "ladders", oil)
    kept = b"".join(allotment.files().values())
    assert b"merged from" not in kept and b"supersedes" not in kept and b"distinct from" in kept


def test_a_record_follows_a_lesson_that_becomes_private(allotment):
    allotment.commit()
    allotment.run("confirm", allotment.ref("Drain"))
    allotment.git("rm", "-rq", "--cached", ".jules")
    allotment.write(".jules\n", ".gitignore")
    allotment.run("reject", allotment.ref("Drain"))
    assert not words_in_project(allotment) and allotment.titled("Drain", "deprecated")[0]["confirmed"]


def test_the_index_is_kept_in_step(allotment):
    folder = allotment.memories()
    allotment.write(memory("Wash [the] baskets"), folder / "my baskets.md")
    allotment.write(memory("Secret"), folder / "secret.md")
    allotment.write("secret.md\n", ".gitignore")
    (folder / "ladders.md").unlink()
    allotment.commit()
    assert allotment.findings() == {"unindexed": ["my-baskets", "secret"], "dead-index-line": ["ladders"]}
    assert allotment.outcomes("reindex", "--yes") == ["reindexed", "private-not-indexed"]
    assert allotment.read(folder / "MEMORY.md").endswith(
        "\n\n- [Crates](crates.md) — five high\n- [note](my%20baskets.md) — Wash [the] baskets\n"
    )
    assert allotment.findings() == {"unindexed": ["secret"]}
    allotment.run("undo")
    assert allotment.read(folder / "MEMORY.md") == INDEX


@pytest.mark.parametrize(("filler", "cut_off"), [("\n" * 196, False), ("\n" * 197, True), ("#" * 25_000 + "\n", True)])
def test_a_line_past_the_limit_never_loads(allotment, filler, cut_off):
    allotment.write(INDEX.replace("- [Crates]", f"{filler}- [Crates]"), allotment.memories() / "MEMORY.md")
    assert allotment.findings().get("index-cut-off") == (["crates"] if cut_off else None)


def test_costs_keep_what_always_loads_apart(allotment):
    allotment.memories()
    costs = allotment.json("check")["costs"]
    assert [os.path.basename(cost["path"]) for cost in costs if cost["at_start"]] == ["MEMORY.md"] and len(costs) == 4


def test_publishing_and_taking_out(allotment):
    allotment.run("confirm", hose := allotment.ref("Drain"))
    allotment.run("promote", hose, "--yes")
    assert f"- Drain the hose: Drain every hose before the first frost. ({hose})\n" in allotment.read("AGENTS.md")
    allotment.run("reject", hose, "--with-copies", "--yes")
    assert not (allotment.root / "AGENTS.md").exists() and HOSE not in allotment.text
