"""The file is the truth about what is published, and every line in our block is accounted for."""

import os
import re
import shutil
from pathlib import Path

import pytest
from support import JOURNAL, Allotment, lesson, memory, needs_links


def lines(path):
    return re.findall(r"(?m)^- (.*)", path.read_text("utf-8")) if path.exists() else []


def publish(project, ref, words, *options):
    project.run("confirm", ref)
    return project.outcomes("promote", ref, "--to", "agents", "--text", words, *options, "--yes")


def said(project, *arguments):
    return {each["code"]: each["message"] for each in project.json(*arguments)["outcomes"]}


@pytest.fixture
def agents(allotment):
    allotment.write(JOURNAL)
    allotment.memories()
    return allotment.root / "AGENTS.md"


@pytest.fixture
def namesakes(tmp_path):
    projects = [Allotment(tmp_path / parent / "plot", tmp_path / "global") for parent in ("north", "south")]
    for project in projects:
        project.memories()
    return projects


@pytest.mark.parametrize("second_words", ["South.", "North."])
@pytest.mark.parametrize("leaving", [0, 1])
def test_two_projects_of_one_name_have_a_label_each(namesakes, second_words, leaving):
    shared = Path(os.environ["CODEX_HOME"], "AGENTS.md")
    for project, words in zip(namesakes, ["North.", second_words], strict=True):
        publish(project, "ladders", words, "--layer", "global")
    namesakes[leaving].run("reject", "ladders", "--with-copies", "--yes")
    (left,) = lines(shared)
    assert re.fullmatch([rf"{second_words} \(plot-[0-9a-f]{{4}}/ladders\)", r"North. \(plot/ladders\)"][leaving], left)
    namesakes[1 - leaving].run("reject", "ladders", "--with-copies", "--yes")
    assert not lines(shared)


def test_an_earlier_releases_lines_with_one_label_are_only_named(namesakes):
    north, shared = namesakes[0], Path(os.environ["CODEX_HOME"], "AGENTS.md")
    publish(north, "ladders", "North.", "--layer", "global")
    north.write(shared.read_text("utf-8").replace("ladders)\n", "ladders)\n- South. (plot/ladders)\n"), shared)
    assert "several lines" in said(north, "reject", "ladders", "--with-copies", "--yes")["still-in-force"]
    assert len(lines(shared)) == 2


@pytest.mark.parametrize("name", ["AGENTS.md", "GEMINI.md"])
def test_a_rejected_lessons_line_whose_review_line_was_lost(allotment, agents, name):
    path = allotment.write("# Plot\n", name)
    publish(allotment, "ladders", "Hold it.", "--file", name)
    with_the_line = path.read_text("utf-8")
    allotment.run("undo")
    allotment.write(with_the_line, name)
    assert "orphaned-copy" not in allotment.findings()
    assert "Hold it." in said(allotment, "reject", "ladders", "--with-copies", "--yes")["still-in-force"]
    assert lines(path) and allotment.findings()["orphaned-copy"] == ["ladders"]
    allotment.run("reject", "ladders", "--with-copies", "--yes")
    assert path.read_text("utf-8") == "# Plot\n" and "orphaned-copy" not in allotment.findings()


def test_a_line_that_another_lesson_claims_is_no_orphan(allotment, agents):
    folder = allotment.root / ".claude/memory"
    allotment.commit()
    publish(allotment, "ladders", "Hold it.")
    (folder / "ladders.md").rename(folder / "steps.md")
    allotment.run("confirm", "steps")
    allotment.write(memory("Paint rungs yellow", "Dusk hides them."), folder / "ladders.md")
    allotment.run("reject", "ladders", "--yes")
    assert "orphaned-copy" not in allotment.findings() and lines(agents) == ["Hold it. (ladders)"]


def test_a_merged_lessons_line_stands_until_the_heir_has_other_words(allotment, agents):
    publish(allotment, "ladders", "Hold it.")
    assert "Hold it." in said(allotment, "merge", "ladders", "--into", "crates", "--yes")["rule-passed-on"]
    allotment.run("confirm", "crates")
    assert "outdated-copy" not in allotment.findings()
    allotment.run("confirm", "crates", "--text", "Five high.")
    assert allotment.findings()["outdated-copy"] == ["crates"]
    before = allotment.files()
    assert "Hold it." in said(allotment, "promote", "crates", "--to", "agents", "--yes")["words-replaced"]
    assert lines(agents) == ["Five high. (crates)"] and "outdated-copy" not in allotment.findings()
    assert not allotment.json("status")["notices"]
    allotment.run("undo")
    assert allotment.files() == before


def test_or_until_the_agent_rewrites_the_heir(allotment, agents):
    publish(allotment, "ladders", "Hold it.")
    allotment.run("confirm", "crates")
    allotment.run("merge", "ladders", "--into", "crates", "--yes")
    allotment.write(memory("Stack crates five high at most", "Or six, on concrete."), ".claude/memory/crates.md")
    assert allotment.findings()["outdated-copy"] == ["crates"]


def test_a_merged_lessons_line_does_not_stay_beside_the_heirs(allotment, agents):
    publish(allotment, "ladders", "Hold it.")
    publish(allotment, "crates", "Five high.")
    allotment.run("merge", "ladders", "--into", "crates", "--yes")
    assert allotment.findings()["outdated-copy"] == ["crates"]
    allotment.run("promote", "crates", "--to", "agents", "--yes")
    assert lines(agents) == ["Five high. (crates)"]


def test_a_private_lessons_line_passes_on_too(allotment, agents):
    allotment.write(memory("Rest on Mondays", "Rest."), allotment.claudes_folder / "rest.md")
    allotment.write("- [Rest](rest.md)\n", allotment.claudes_folder / "MEMORY.md")
    publish(allotment, "rest", "Rest.")
    allotment.run("merge", "rest", "--into", "crates", "--yes")
    publish(allotment, "crates", "Five high.")
    assert lines(agents) == ["Five high. (crates)"]


def test_and_so_does_a_local_rule(five):
    five.run("promote", "P1", "--to", "rules", "--yes")
    five.run("merge", "P1", "--into", "P2", "--yes")
    five.run("promote", "P2", "--to", "rules", "--yes")
    assert re.findall(r"\(learning (\w+)\)", five.read("_local-rules.md")) == ["P2"]


@needs_links
@pytest.mark.parametrize("names", [("AGENTS.md", "CLAUDE.md"), ("CLAUDE.md", "AGENTS.md"), ("CLAUDE.md",)])
def test_one_file_under_two_names_has_one_line(allotment, agents, names):
    claude = allotment.write("", "CLAUDE.md")
    agents.symlink_to("CLAUDE.md")
    for name in names:
        publish(allotment, "ladders", f"By {name}.", "--file", name)
    assert lines(claude) == [f"By {names[-1]}. (ladders)"] and not allotment.json("status")["notices"]
    allotment.run("reject", "ladders", "--with-copies", "--yes")
    assert agents.read_bytes() == b"" and not allotment.json("status")["notices"]
    assert not allotment.json("report")["published"]


@pytest.mark.parametrize("is_committed", [False, True])
def test_a_line_in_another_checkout_is_named(allotment, agents, tmp_path, is_committed):
    allotment.commit()
    publish(allotment, "ladders", "Hold it.")
    if is_committed:
        allotment.commit()
    allotment.git("worktree", "add", "-q", str(tmp_path / "side"))
    side = Allotment(tmp_path / "side", allotment.global_dir)
    assert str(agents) in said(side, "reject", "ladders", "--with-copies", "--yes")["still-in-force"]
    assert lines(agents) and not lines(side.root / "AGENTS.md")


def test_a_file_that_git_ignores_is_named(allotment, agents):
    allotment.commit()
    assert "ignored-file" not in publish(allotment, "ladders", "Hold it.")
    assert "ignored-file" not in allotment.findings()
    allotment.write("AGENTS.md\n.ct-tui/\n", ".gitignore")
    assert "ignored-file" in publish(allotment, "crates", "Five high.")
    assert allotment.findings()["ignored-file"] == ["AGENTS.md", ".ct-tui"]


def test_a_lesson_is_published_only_while_its_line_is_there(allotment, agents, tmp_path):
    publish(allotment, "ladders", "Hold it.")
    shutil.copytree(allotment.root, tmp_path / "clone")
    clone = Allotment(tmp_path / "clone", allotment.global_dir)
    workspace = clone.workspace()
    assert clone.json("report")["published"] and "AGENTS.md" in clone.run("status").out
    assert not workspace.snapshot().resolve("ladders").gone_from
    clone.write("# Plot\n", "AGENTS.md")
    assert not clone.json("report")["published"] and "AGENTS.md" not in clone.run("status").out
    assert "▲" not in clone.run("list").out and "▲" in allotment.run("list").out
    assert workspace.snapshot().resolve("ladders").gone_from == {"AGENTS.md"}


def test_a_line_under_a_private_lessons_name_is_a_teammates(allotment):
    allotment.memories(allotment.claudes_folder)
    allotment.write("<!-- ct-tui:begin -->\n- Hold it. (ladders)\n<!-- ct-tui:end -->\n", "AGENTS.md")
    allotment.run("reject", "ladders", "--yes")
    assert "orphaned-copy" not in allotment.findings()


def test_our_own_global_line_keeps_its_label_when_its_record_is_lost(allotment, agents):
    publish(allotment, "ladders", "Hold it.", "--layer", "global")
    shutil.rmtree(allotment.root / ".ct-tui")
    publish(allotment, "ladders", "Hold it.", "--layer", "global")
    assert lines(Path(os.environ["CODEX_HOME"], "AGENTS.md")) == ["Hold it. (allotment/ladders)"]


def test_a_wording_that_comes_into_force_outdates_the_line(project):
    project.write(lesson("P1", status="🟢", Approved_rule="Prune in February."))
    project.run("promote", "P1", "--to", "agents", "--yes")
    assert "outdated-copy" not in project.run("check").out
    project.run("confirm", "P1")
    assert "outdated-copy" in project.run("check").out


@needs_links
def test_an_emptied_file_stays_while_another_name_leads_to_it(allotment, agents):
    publish(allotment, "ladders", "Hold it.")
    (allotment.root / "CLAUDE.md").symlink_to("AGENTS.md")
    allotment.run("reject", "ladders", "--with-copies", "--yes")
    assert (allotment.root / "CLAUDE.md").read_bytes() == b""
