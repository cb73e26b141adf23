"""Whom a published line reaches, publishing to a named file, and twins."""

import pytest
from support import SAVED_AS, Allotment, lesson, needs_links, overwrite

SAID = "- Net the cherry trees when the fruit turns yellow.\n"
TEAM = f"# Team\n\n- Run the linter first.\n{SAID}- Keep commits small.\n"


@pytest.fixture
def ref(allotment):
    allotment.run("confirm", found := allotment.ref("cherries"))
    return found


def publish(project, ref, *more, to="agents"):
    return project.outcomes("promote", ref, "--to", to, "--yes", *more)


def test_a_line_that_stops_loading_is_a_finding_until_it_loads_from_somewhere(allotment, ref):
    allotment.write("@AGENTS.md\n", "CLAUDE.md")
    assert "not-loaded" not in publish(allotment, ref)
    assert "· in AGENTS.md, for Claude Code" in allotment.run("show", ref).out
    allotment.write("Read @AGENTS.md, please.\n", "CLAUDE.md")
    assert allotment.findings() == {"not-loaded": [ref]}
    assert "In force" not in (card := allotment.run("show", ref).out) and "CLAUDE.md:1" in card
    publish(allotment, ref, to="claude")
    assert not allotment.findings()


def test_the_preview_judges_the_file_as_it_will_be(allotment, ref, scratch_home):
    allotment.write("x" * 32_700 + "\n", "AGENTS.md")
    assert {"too-long", "not-loaded"} & {*publish(allotment, ref, "--dry-run")} == {"too-long"}
    (scratch_home / ".codex").mkdir()
    assert {"too-long", "not-loaded"} <= {*publish(allotment, ref)}
    assert allotment.findings() == {"not-loaded": [ref]}


def test_the_gate_does_not_go_by_one_persons_files(allotment, ref):
    publish(allotment, ref)
    allotment.write("CLAUDE.local.md\n", ".gitignore")
    allotment.write("Be brief.\n", "CLAUDE.local.md")
    allotment.commit()
    assert "not-loaded" in allotment.findings()
    allotment.run("check", "--fail-on", "not-loaded")


def test_publishing_switches_nothing_off_and_spares_a_generated_file(allotment, ref, scratch_home):
    allotment.write('project_doc_fallback_filenames = ["TEAM.md"]\n', scratch_home / ".codex/config.toml")
    allotment.write("Be brief.\n", "TEAM.md")
    assert allotment.refusal("promote", ref, "--to", "agents", "--yes") == "would-switch-off"
    allotment.write("Be brief.\n", "AGENTS.md")
    publish(allotment, ref)
    allotment.write("<!-- GENERATED; do not edit -->\n" + allotment.read("AGENTS.md"), "AGENTS.md")
    assert allotment.refusal("promote", ref, "--to", "agents", "--text", "Net.", "--yes") == "is-generated"
    allotment.run("reject", ref, "--with-copies", "--yes")
    assert "ct-tui" not in allotment.read("AGENTS.md")


@pytest.mark.parametrize(
    "name",
    [
        *(
            "../out.md",
            "notes.txt",
            ".git/x.md",
            ".ct-tui/x.md",
            ".jules/bolt.md",
            "lessons.md",
            "a:b.md",
            "a /b.md",
            "a (b)/c.md",
        ),
        *(".claude/agents/x.md", "pkg/.claude/commands/x.md", "_ct-workorders/x.md", "CLAUDE.md", "pkg/claude.md", ""),
    ],
)
def test_files_that_cannot_be_named(allotment, ref, name):
    code = allotment.refusal("promote", ref, "--to", "agents", "--file", name, "--yes")
    assert code in ("not-for-publishing", "never-made")


@needs_links
@pytest.mark.parametrize("target", ["../out.md", ".jules/bolt.md", ".claude/agents/x.md"])
def test_nor_reached_by_a_link(allotment, ref, target):
    allotment.write("# Notes\n", target if "jules" not in target else "other.md")
    (allotment.root / "TEAM.md").symlink_to(target)
    code = allotment.refusal("promote", ref, "--to", "agents", "--file", "TEAM.md", "--yes")
    assert code in ("not-for-publishing", "link-leaves-project")


@pytest.mark.parametrize("name", ["GEMINI.md", "packages/my_app two/AGENTS.md", "規則/團隊.md"])
def test_a_named_file_has_the_same_block_undo_and_removal(allotment, ref, name):
    before = allotment.files()
    publish(allotment, ref, "--file", name)
    assert f"({ref})" in allotment.read(name)
    allotment.run("undo")
    assert allotment.files() == before
    allotment.run("redo")
    allotment.run("reject", ref, "--yes")
    assert allotment.findings() == {"orphaned-copy": [ref]}
    allotment.run("reject", ref, "--with-copies", "--yes")
    assert not (allotment.root / name).exists()


def test_a_named_file_has_the_loss_alarm_and_whole_copies(allotment, ref):
    allotment.write("Be brief.\n", "GEMINI.md")
    publish(allotment, ref, "--file", "GEMINI.md")
    allotment.write("Be brief.\n", "GEMINI.md")
    assert allotment.json("status")["notices"]
    allotment.run("reapply", "--yes")
    assert f"({ref})" in allotment.read("GEMINI.md")
    copy = next(each for each in allotment.json("backups")["backups"] if each["path"].endswith("GEMINI.md"))
    allotment.run("backups", "restore", copy["id"], "--yes")
    assert allotment.read("GEMINI.md") == "Be brief.\n"


@pytest.mark.parametrize("saved", SAVED_AS.values(), ids=SAVED_AS)
def test_a_twin_is_named_until_it_goes_and_is_never_edited(allotment, ref, saved):
    allotment.write(saved(TEAM), "CLAUDE.md")
    assert [twin["line"] for twin in allotment.json("show", ref)["twins"]] == [4]
    assert "already-said" in publish(allotment, ref, "--dry-run", to="claude")
    assert "already-said" not in publish(allotment, ref, "--dry-run")
    assert "still-in-force" in allotment.outcomes("reject", ref, "--yes")
    assert allotment.findings() == {"still-said": [ref]} and allotment.read("CLAUDE.md") == saved(TEAM)
    allotment.write(TEAM.replace(SAID, ""), "CLAUDE.md")
    assert not allotment.findings()


def test_our_lines_code_and_the_stores_are_no_twins(allotment, ref):
    allotment.write(f"@.jules/bolt.md @AGENTS.md\n\n```\n{SAID}```\n", "CLAUDE.md")
    publish(allotment, ref)
    assert allotment.json("show", ref)["twins"] == []


def test_evolve_does_not_propose_what_is_said_already(project):
    def proposed():
        return [each["ref"] for each in project.json("evolve")["proposals"] if each["code"] == "publish"]

    overwrite(project, lesson("P1", SAID[2:-2], status="🟢", orders="T0001, T0002", count=2))
    assert proposed() == ["P1"]
    project.write(TEAM, project.root / "CLAUDE.md")
    assert proposed() == []
    project.run("promote", "P1", "--to", "rules", "--yes")
    assert [twin["line"] for twin in project.json("show", "P1")["twins"]] == [4]


def test_a_line_that_has_moved_to_another_file_is_named(allotment, ref):
    allotment.write("# Team\n", "CLAUDE.md")
    publish(allotment, ref, "--file", "CLAUDE.md")
    (allotment.root / "CLAUDE.md").rename(allotment.root / "CLAUDE.local.md")
    assert "still-in-force" in allotment.outcomes("reject", ref, "--with-copies", "--yes")
    assert allotment.findings()["still-said"] == [ref]


def test_a_package_goes_by_the_files_of_its_whole_checkout(allotment):
    package = Allotment(allotment.root / "pkg", allotment.global_dir)
    package.write(lesson("P1", status="🟢"), "_ct-workorders/_learnings.md")
    allotment.write("Be brief.\n" * 3300, "AGENTS.md")
    allotment.write("Be brief.\n", "CLAUDE.md")
    package.write("{}", ".claude/settings.json")
    allotment.commit()
    assert "too-long" in publish(package, "P1")
    package.run("check", "--fail-on", "not-loaded", code=1)
    assert "too-long" not in publish(package, "P1", "--file", "notes.md")
