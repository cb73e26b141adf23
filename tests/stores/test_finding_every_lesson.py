"""Lessons in places that no table names: subfolders, the subagents' own folders, and any file of a project."""

import os
import shutil
from pathlib import Path

import pytest
from support import JOURNAL, SAVED_AS, Allotment, lesson, memory, needs_links

LIST = ".ct-tui/stores/journals.md"
NOTES = "# Notes\n\n## Sharpen the hoe\n**Action:** File its edge each spring.\n"


def titles(project, *arguments):
    return sorted(entry["title"] for entry in project.entries("--all-stores", *arguments).values())


def notices(project):
    return [notice["code"] for notice in project.json("list", "--all-stores")["notices"]]


@pytest.fixture
def shed(allotment):
    """A project with no store."""
    shutil.rmtree(allotment.root / ".jules")
    return allotment


@pytest.fixture(params=["in the project", "Claude's own"])
def folder(request, shed):
    top = shed.root / ".claude/memory" if request.param == "in the project" else shed.claudes_folder
    shed.write("- [Bees](bees/index.md) — hives\n- [Frost](winter/frost.md) — cover up\n", top / "MEMORY.md")
    shed.write("# Bees\n\n- [Smoke](smoke.md) — two puffs\n- [Veil](../winter/veil.md)\n", top / "bees/index.md")
    for name, text in (("bees/smoke", "Smoke the hive"), ("winter/frost", "Cover figs"), ("winter/veil", "Dry veils")):
        shed.write(memory(text), top / f"{name}.md")
    shed.write("Rain all day.\n", top / "diary/monday.md")
    return top


def test_a_file_in_a_subfolder_is_a_memory_if_an_index_links_to_it(shed, folder):
    assert titles(shed) == ["Cover figs", "Dry veils", "Smoke the hive"]
    assert shed.findings() == {}
    assert "cover up" in shed.run("show", "frost").out
    assert "index line" not in shed.run("show", "smoke").out


@pytest.mark.parametrize("refs", [["smoke"], ["frost"], ["veil"], ["smoke", "veil"]])
def test_it_leaves_every_index_and_comes_back_as_it_was(shed, folder, refs):
    def in_folder():
        return {path: data for path, data in shed.files().items() if folder in path.parents}

    before = in_folder()
    shed.run("reject", *refs)
    assert not [ref for ref in refs for data in in_folder().values() if ref.encode() in data]
    assert len(titles(shed, "state:active")) == 3 - len(refs)
    shed.run("restore", *refs)
    assert titles(shed, "state:active") == ["Cover figs", "Dry veils", "Smoke the hive"] and shed.findings() == {}
    assert refs[1:] or in_folder() == before


def test_a_kept_one_that_loses_its_line_is_unindexed_and_not_gone(shed, folder):
    shed.run("confirm", "frost")
    shed.write("- [Bees](bees/index.md) — hives\n", folder / "MEMORY.md")
    assert shed.findings() == {"unindexed": ["frost"]}
    shed.run("reindex", "--yes")
    assert "](winter/frost.md)" in (folder / "MEMORY.md").read_text("utf-8")


def test_only_a_line_into_a_folder_of_memories_can_be_dead(shed, folder):
    lines = "- [Plan](docs/plan.md) — the project's own\n- [Up](../up.md)\n- [Snow](winter/snow.md)\n"
    index = shed.write((folder / "MEMORY.md").read_text("utf-8") + lines, folder / "MEMORY.md")
    shed.run("reindex", "--yes")
    assert [name in index.read_text("utf-8") for name in ("plan.md", "up.md", "snow.md")] == [True, True, False]


def test_a_wikilink_needs_no_folder_while_the_name_is_unique(shed):
    index = shed.write("- [[smoke]] — two puffs\n- [[veil]]\n- [Veil](bees/veil.md)\n", ".claude/memory/MEMORY.md")
    for name, text in (("bees/smoke", "Smoke the hive"), ("veil", "Dry veils"), ("bees/veil", "Mend veils")):
        shed.write(memory(text), f".claude/memory/{name}.md")
    assert len(titles(shed)) == 3 and shed.findings().keys() <= {"near-duplicate"}
    shed.run("reject", "smoke", shed.ref("Mend"))
    assert index.read_text("utf-8") == "- [[veil]]\n"


def test_a_file_is_never_listed_as_a_folder(shed, monkeypatch):
    shed.write("- [[smoke]]\n", ".claude/memory/MEMORY.md")
    shed.write(memory("Smoke the hive"), ".claude/memory/bees/smoke.md")
    shed.write("Stray.\n", ".claude/agent-memory/notes.md")
    scandir = os.scandir

    def as_under_wine(folder):
        if os.path.isfile(folder):
            raise OSError(22, "Invalid name")
        return scandir(folder)

    monkeypatch.setattr(os, "scandir", as_under_wine)
    assert titles(shed) == ["Smoke the hive"] and notices(shed) == []


def test_an_index_leads_nowhere_outside_its_folder(shed):
    shed.write(memory("Not a memory"), ".claude/plans.md")
    shed.write("- [a](../plans.md)\n- [b](sub/../../plans.md)\n- [c](sub/*.md)\n", ".claude/memory/MEMORY.md")
    shed.write(memory("Not linked"), ".claude/memory/sub/other.md")
    assert titles(shed) == []


def test_a_memory_called_learnings_does_not_make_claudes_folder_a_project(shed):
    folder = shed.memories(shed.claudes_folder)
    shed.write(memory("Water at dusk"), folder / "learnings.md")
    by_path = Allotment(folder, shed.global_dir)
    assert {entry["store"] for entry in by_path.entries().values()} == {"memory"}
    by_path.run("confirm", "learnings")
    assert not (folder / ".ct-tui").exists() and shed.entry("learnings")["confirmed"]


class TestSubagentsMemory:
    @pytest.fixture
    def theirs(self, allotment):
        return allotment.memories(Path(os.environ["CLAUDE_CONFIG_DIR"], "agent-memory/picker"))

    @pytest.fixture
    def other(self, allotment, tmp_path):
        (project := Allotment(tmp_path / "meadow", allotment.global_dir)).write(JOURNAL)
        return project

    def test_it_has_one_private_record_for_every_project(self, allotment, other, theirs):
        assert (allotment.entry("ladders")["layer"], allotment.entry("ladders")["project"]) == ("global", None)
        allotment.run("confirm", "ladders")
        other.run("reject", "crates")
        assert other.entry("ladders")["confirmed"] and allotment.entry("crates")["state"] == "deprecated"
        allotment.run("restore", "crates")
        assert (theirs / "crates.md").exists() and notices(other) == []
        assert not (allotment.root / ".ct-tui").exists() and not (other.root / ".ct-tui").exists()

    def test_a_skip_counts_in_every_project(self, allotment, other, theirs):
        from ct_tui.workspace.decisions import Skip

        workspace = allotment.workspace()
        workspace.commit_unseen(Skip((workspace.snapshot().resolve("ladders"),)))
        assert "Never climb a ladder alone" not in other.queue()

    def test_its_line_in_another_project_is_named_when_it_goes(self, allotment, other, theirs):
        allotment.run("confirm", "ladders")
        allotment.run("promote", "ladders", "--to", "agents", "--yes")
        assert "allotment's AGENTS.md" in other.run("reject", "ladders", "--with-copies", "--yes").out
        assert allotment.findings() == {"orphaned-copy": ["ladders"]}

    def test_it_makes_no_folder_a_project(self, allotment, theirs, tmp_path):
        allotment.run("confirm", "ladders")
        assert Allotment(tmp_path / "empty", allotment.global_dir).refusal("list", code=3) == "no-project"

    def test_two_subagents_memories_of_one_name_keep_their_own_verdicts(self, allotment, theirs):
        allotment.memories(theirs.with_name("packer"))
        first, _ = allotment.titled("ladder")
        allotment.run("reject", first["ref"])
        assert [Path(entry["path"]).parent.name for entry in allotment.titled("ladder")] == ["picker"]

    def test_a_projects_record_cannot_name_one(self, allotment, theirs):
        allotment.run("confirm", "ladders")
        (record,) = (theirs.parent.parent / "ct-tui/agent-memory/picker").iterdir()
        allotment.write(record.read_text("utf-8"), ".ct-tui/planted.md")
        record.unlink()
        assert not allotment.entry("ladders")["confirmed"] and notices(allotment) == ["record-astray"]

    def test_verdicts_that_format_3_took_in_the_folder_opened_by_its_path_still_count(self, allotment, theirs):
        from ct_tui.disk.locations import folder_key

        allotment.run("reject", "ladders")
        records = theirs.parent.parent / "ct-tui"
        (records / "memory").mkdir()
        (records / "agent-memory/picker").rename(old := records / f"memory/picker-{folder_key(theirs)}")
        assert Allotment(theirs, allotment.global_dir).entry("ladders")["state"] == "deprecated"
        allotment.run("restore", "ladders")
        assert (theirs / "ladders.md").exists() and not list(old.glob("*.md"))

    def test_ct_never_puts_one_to_sleep(self, project, theirs, tmp_path):
        for name in ("east", "west", "north"):
            other = type(project)(tmp_path / name, project.global_dir)
            other.write(lesson("P1", day="2026-05-01"))
            other.order("T0001", body="Finished on 2026-05-01.")
            project.run("projects", "add", other.root, "--yes")
        project.write(lesson("P1"))
        project.write_global(lesson("GP1", "Burn the prunings", day="2025-01-01"))
        proposed = project.json("evolve", "--all-stores")["proposals"]
        assert [each["ref"] for each in proposed if each["code"] == "sleep"] == ["GP1"]


class TestAnyFile:
    def test_with_no_store_in_sight_the_likely_files_are_named(self, shed):
        for name in ("notes/GOTCHAS.md", "踩坑紀錄.md", "node_modules/x/lessons.md", "notes/plan.md", "retrofit.md"):
            shed.write(NOTES, name)
        shed.write(NOTES, "other/lessons.md").with_name(".git").mkdir()
        likely = shed.json("list", code=3)["error"]["likely"]
        assert sorted(Path(path).name for path in likely) == ["GOTCHAS.md", "踩坑紀錄.md"]
        assert "projects add" in shed.run("status", code=3).err

    def test_an_added_file_is_a_store_on_every_clone(self, shed, tmp_path):
        path = shed.write(NOTES, "notes/hoe tips.md")
        shed.run("projects", "add", path)
        shutil.copytree(shed.root, tmp_path / "clone")
        clone = Allotment(tmp_path / "clone", shed.global_dir)
        clone.run("reject", ref := clone.ref("Sharpen"))
        assert "edge" not in clone.read("notes/hoe tips.md")
        clone.run("restore", ref)
        assert clone.read("notes/hoe tips.md") == NOTES
        assert shed.outcomes("projects", "add", path) == ["journal-read-already"]

    def test_adding_is_undone_or_taken_back(self, allotment):
        allotment.write(NOTES, "tips.md")
        before = allotment.files()
        allotment.run("projects", "add", "tips.md", "--dry-run")
        assert allotment.files() == before
        allotment.run("projects", "add", "tips.md")
        allotment.run("undo")
        assert allotment.files() == before
        allotment.run("redo")
        allotment.run("projects", "remove", "tips.md")
        assert not allotment.titled("Sharpen") and allotment.refusal("projects", "remove", "tips.md")

    def test_in_a_ct_project_it_is_one_of_the_other_stores(self, five):
        (five.root / "tips.md").write_text(NOTES, "utf-8")
        five.run("projects", "add", five.root / "tips.md")
        assert (len(five.entries()), len(five.entries("--all-stores"))) == (5, 6)

    def test_it_opens_by_its_path_and_its_verdicts_are_not_lost_from_sight(self, allotment):
        path = allotment.write(NOTES, "tips.md")
        allotment.run("-C", path, "confirm", allotment.json("-C", path, "list", "Sharpen")["entries"][0]["ref"])
        assert notices(allotment) == ["verdicts-on-no-store"]
        allotment.run("-C", path, "reject", allotment.json("-C", path, "list", "Sharpen")["entries"][0]["ref"])
        assert allotment.refusal("undo") == "no-store-now"
        allotment.run("-C", path, "undo")
        allotment.run("projects", "add", path)
        assert allotment.titled("Sharpen")[0]["confirmed"] and notices(allotment) == []

    @pytest.mark.parametrize("saved_as", SAVED_AS)
    def test_the_list_as_people_save_it(self, allotment, saved_as):
        allotment.write(NOTES, "notes/tips.md")
        allotment.write(SAVED_AS[saved_as]("# Ours\n\n* .\\notes\\Tips.md\n"), LIST)
        assert allotment.titled("Sharpen") and notices(allotment) == []

    def test_one_that_has_gone_is_named(self, allotment):
        allotment.run("projects", "add", path := allotment.write(NOTES, "tips.md"))
        path.unlink()
        assert notices(allotment) == ["listed-and-gone"]
        allotment.run("projects", "remove", "tips.md")
        assert notices(allotment) == []

    NEVER = (
        *("AGENTS.md", "pkg/claude.md", "CLAUDE.local.md", "GEMINI.md", ".github/copilot-instructions.md"),
        *(".claude/rules/a.md", ".claude/skills/a/notes.md", ".ct-tui/x/a.md", ".git/a.md", "a.txt", "../out.md"),
    )

    @pytest.mark.parametrize("name", NEVER)
    def test_neither_a_person_nor_a_repository_can_list_these(self, allotment, name):
        path = allotment.write(NOTES, name)
        if not name.startswith(".."):
            assert allotment.refusal("projects", "add", path).startswith("journal-")
        allotment.write(f"- `{name}`\n", LIST)
        assert not allotment.titled("Sharpen") and notices(allotment) == ["listed-in-vain"]

    @needs_links
    @pytest.mark.parametrize(("link", "target"), [("a.md", "AGENTS.md"), ("a.md", "../out.md"), ("CLAUDE.md", "a.md")])
    def test_nor_a_file_that_is_one_of_them_by_a_link(self, allotment, link, target):
        allotment.write(NOTES, target)
        (allotment.root / link).symlink_to(target)
        allotment.write("- a.md\n", LIST)
        assert not allotment.titled("Sharpen") and notices(allotment) == ["listed-in-vain"]

    def test_nor_a_file_that_was_published_to(self, allotment):
        allotment.write(NOTES, "guide.md")
        allotment.run("confirm", ref := allotment.ref("Drain"))
        allotment.run("promote", ref, "--to", "agents", "--file", "guide.md", "--yes")
        assert allotment.refusal("projects", "add", "guide.md") == "journal-instructs"


WRAPPED = {
    "each in its own": "<details>\n<summary>Old</summary>\n\n{0}\n</details>\n\n<details>\n\n{1}\n</details>\n",
    "both in one": "<details>\n<summary>Old ones</summary>\n\n{0}\n{1}\n</details>\n",
    "one of them": "{0}\n<details><summary>Old</summary>\n\n{1}</details>\n",
    "nested": "<details>\n\n{0}\n<details open>\n<summary>\nOlder\n</summary>\n\n{1}\n</details>\n</details>\n",
}
SHAPES = {
    "sections": ("## Net the figs\n**Action:** Net them in June.\n", "## Oil the saw\n**Action:** Use linseed.\n"),
    "items": ("- Net the figs in June.\n", "- Oil the saw with linseed.\n"),
}


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("wrapped", WRAPPED)
@pytest.mark.parametrize("which", [0, 1])
def test_a_lesson_inside_details_is_rejected_and_the_tags_stay(shed, wrapped, shape, which):
    text = "# Lessons\n\n" + WRAPPED[wrapped].format(*SHAPES[shape])
    shed.write(text, "lessons.md")
    entries = list(shed.entries().values())
    assert [shed.entry(entry["ref"])["text"] + "\n" for entry in entries] == list(SHAPES[shape])
    shed.run("reject", entries[which]["ref"])
    assert shed.read("lessons.md").split() == text.replace(SHAPES[shape][which], "").split()
    shed.run("restore", entries[which]["ref"])
    assert shed.read("lessons.md") == text


def test_a_lessons_own_fold_goes_with_it(shed):
    shed.write(
        f"# Lessons\n\n{NOTES[9:]}\n<details><summary>Log</summary>\n\nIt was blunt.\n</details>\n", "lessons.md"
    )
    shed.run("reject", shed.ref("Sharpen"), "--yes")
    assert shed.read("lessons.md").split() == ["#", "Lessons"]


@pytest.mark.parametrize(
    ("above", "below", "asks"),
    [
        ("", "<details><summary>Full log</summary>\n\nBlunt.\n\n</details>\n", False),
        ("", "<details><summary>Never dig wet clay</summary>\n\nIt sets.\n\n</details>\n", True),
        ("<details>\n\n", "</details>\n\nAnd oil it.\n", True),
    ],
)
def test_a_fold_that_may_be_another_lesson_is_asked_about(shed, above, below, asks):
    shed.write(f"# Lessons\n\n{above}## Always sharpen the hoe\n\nFile its edge.\n\n{below}", "lessons.md")
    assert ("may-hold-another" in shed.outcomes("reject", shed.ref("sharpen"), "--dry-run")) == asks
