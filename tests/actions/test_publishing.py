import os
import random
import re
import shutil
from functools import partial
from pathlib import Path

import pytest
from support import SAVED_AS, TODAY, Project, SkippingClock, commit, lesson, needs_links

from ct_tui.entries.one_line import as_list_item
from ct_tui.workspace import facade

BEGIN, END = "<!-- ct-tui:begin -->", "<!-- ct-tui:end -->"
OWN = "# Orchard\n\nRun the tests first.\n"


@pytest.fixture
def agents(five):
    return five.root / "AGENTS.md"


def publish(project, *arguments, to="agents"):
    outcomes = project.json("promote", *arguments, "--to", to, "--yes")["outcomes"]
    return {outcome["code"]: outcome["message"] for outcome in outcomes}


def retire(project, *refs):
    project.run("reject", *refs, "--with-copies", "--yes")


def rules(path):
    return re.findall(r"(?m)^- (.*?)\r?$", path.read_bytes().decode().partition(BEGIN)[2].partition(END)[0])


def edit(path, old, new):
    assert old.encode() in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old.encode(), new.encode(), 1))
    os.utime(path, (0, 0))


def findings(project):
    return {finding["code"]: finding["refs"] for finding in project.json("check")["findings"]}


def refused(project, *arguments, to="agents", code=1):
    def tree():
        return {path: path.read_bytes() for path in project.root.parent.rglob("*.md") if path.is_file()}

    before = tree()
    error = project.json("promote", *(arguments or ["P1"]), "--to", to, "--yes", code=code)["error"]
    assert tree() == before
    return error["code"]


def test_the_block_and_the_review_line(five, agents):
    outcomes = publish(five, "P1")
    assert agents.read_bytes().decode() == (
        f"{BEGIN}\n## Reviewed lessons\n\n"
        "A person approved each of these. Keep this block, and change it with ct-tui.\n\n"
        f"- Planning: Prune in late winter: Prune in late winter (P1)\n{END}\n"
    )
    assert re.search(rf"{TODAY} published to AGENTS.md: v3#[0-9a-f]{{6}} P1\n", five.text)
    assert "15 tokens" in outcomes["published"] and "Codex" in outcomes["loaded-by"]
    assert "· in AGENTS.md" in five.run("show", "P1").out
    assert "already-published" in publish(five, "P1") and len(rules(agents)) == 1


@pytest.mark.parametrize("own", [*(save(OWN) for save in SAVED_AS.values()), "", "\ufeff", "\n", OWN + "\n\n"])
def test_the_persons_bytes_come_back(five, agents, own):
    agents.write_bytes(own.encode())
    publish(five, "P1", "P2")
    published = agents.read_bytes()
    assert published.startswith(own.encode()) and len(rules(agents)) == 2
    five.run("undo")
    assert agents.read_bytes() == own.encode()
    five.run("redo")
    retire(five, "P1", "P2")
    assert agents.read_bytes() == own.encode() if "#" in own else not agents.exists()
    five.run("undo")
    assert agents.read_bytes() == published


def test_an_earlier_publishing_is_undone_alone(five, agents):
    first = five.json("promote", "P1", "--to", "agents", "--yes")["operation"]
    publish(five, "P2", "--text", "Two.")
    five.run("undo", first)
    assert rules(agents) == ["Two. (P2)"]


def test_undo_leaves_a_reworded_line_and_says_so(five, agents):
    publish(five, "P1")
    edit(agents, "Planning", "Always")
    assert five.refusal("undo") == "cannot-undo"


def test_the_gate(project):
    project.write(lesson("P1") + lesson("P2", status="🟢"))
    project.orders(2)
    project.run("verify", "P2", "--order", "T0002", "--as", "failed")
    assert refused(project, "P1") == refused(project, "P2") == "gate-closed"
    project.run("confirm", "P1")
    assert project.refusal("promote", "P1", "--to", "agents") == "needs-yes"
    assert refused(project, "P1", "P2", "--text", "Both.", code=2) == "one-text"
    assert refused(project, "P1", "--text", " ", code=2) == "empty-rule"
    assert refused(project, "P1", "--text", "Here.", to="rules", code=2) == "text-for-publishing"


def test_evolve_proposes_it_until_it_is_in_a_rules_file(five):
    five.append(lesson("SEQ1", status="🟢") + lesson("P6", status="🟡"))
    publish(five, "P1", to="claude")
    five.run("promote", "P2", "--to", "rules", "--yes")
    proposed = [each for each in five.json("evolve")["proposals"] if each["code"] == "publish"]
    assert [(each["ref"], each["automatic"]) for each in proposed] == [("P3", False), ("P4", False), ("P5", False)]


def test_a_reworded_and_wrapped_rule_goes_and_other_lines_stay(five, agents):
    publish(five, "P1", "--text", "One.")
    edit(agents, "- One. (P1)", "- By hand. (P2)\n- In other\n  words. (P1)\nA remark.")
    assert "In other words." in five.run("reject", "P1").out.replace("\n", " ")
    assert findings(five)["orphaned-copy"] == ["P1"]
    retire(five, "P1", "P2")
    assert f"\n- By hand. (P2)\nA remark.\n{END}" in agents.read_text("utf-8") and "words" not in agents.read_text(
        "utf-8"
    )
    assert findings(five)["orphaned-copy"] == ["P2"] and not five.json("status")["notices"]


def test_a_line_that_already_bore_the_id_stays_and_is_reported(five, agents):
    agents.write_text(f"{BEGIN}\n- By hand. (P1)\n{END}\n")
    assert "label-taken" in publish(five, "P1", "--text", "Ours.")
    five.run("undo")
    five.run("redo")
    retire(five, "P1")
    assert rules(agents) == ["By hand. (P1)"] and findings(five)["orphaned-copy"] == ["P1"]


def test_only_a_change_to_the_lesson_outdates_the_line(five, agents):
    publish(five, "P1", "--text", "Mine.")
    publish(five, "P1")
    assert rules(agents) == ["Mine. (P1)"] and "outdated-copy" not in findings(five)
    edit(five.learnings, "**Action**: Prune in late winter", "**Action**: Prune in March")
    assert findings(five)["outdated-copy"] == ["P1"]
    five.run("confirm", "P1")
    assert "Mine." in publish(five, "P1")["words-replaced"]
    assert rules(agents)[0].endswith("Prune in March (P1)") and "outdated-copy" not in findings(five)


def test_for_every_project_and_after_a_rename_or_a_renumbering(five, tmp_path):
    publish(five, "P1", "--layer", "global", "--text", "One.")
    path = Path(os.environ["CODEX_HOME"], "AGENTS.md")
    assert rules(path) == ["One. (orchard/P1)"]
    five.run("renumber", "P1")
    assert rules(path) == ["One. (orchard/P6)"]
    shutil.move(five.root, tmp_path / "renamed")
    retire(Project(tmp_path / "renamed", five.global_dir), "P6")
    assert not path.exists()


def test_a_global_lesson_is_published_project_by_project(five, agents, tmp_path):
    five.write_global(lesson("GP001", status="🟢"))
    other = Project(tmp_path / "vineyard", five.global_dir)
    publish(five, "GP001")
    publish(other, "GP001")
    retire(five, "GP001")
    assert not agents.exists() and findings(other)["orphaned-copy"] == ["GP001"]


def test_the_report_lists_both_directions(five):
    publish(five, "P1", "P2")
    retire(five, "P2")
    report = five.json("report")
    listed = [[(each["ref"], each["file"]) for each in report[name]] for name in ("published", "unpublished")]
    assert listed == [[("P1", "AGENTS.md")], [("P2", "AGENTS.md")]]
    assert "## No longer published" in five.run("report").out


@pytest.mark.parametrize("is_deleted", [False, True])
def test_an_erased_rule_is_a_loss(five, agents, is_deleted, monkeypatch):
    five.write(OWN, agents)
    publish(five, "P1")
    published = agents.read_bytes()
    edit(agents, "Planning", "Reworded")
    assert not five.json("status")["notices"]
    if is_deleted:
        agents.unlink()
        monkeypatch.setattr(facade, "Clock", partial(SkippingClock, 60))  # by when nobody is still saving it
    else:
        os.utime(five.write(OWN, agents), (0, 0))
    assert [notice["path"] for notice in five.json("status")["notices"]] == [str(agents)]
    five.run("reapply")
    assert rules(agents)[0].endswith("(P1)") and agents.read_bytes() == published and not five.json("status")["notices"]
    assert str(agents) in [copy["path"] for copy in five.json("backups")["backups"]]


@pytest.mark.parametrize(
    ("files", "is_hidden"),
    [
        ({"CLAUDE.md": "Be brief."}, True),
        ({"../CLAUDE.local.md": "Be brief.", ".claude/settings.json": "{}"}, True),
        ({"CLAUDE.md": "See `@AGENTS.md`.\n```\n@AGENTS.md\n```"}, True),
        ({"AGENTS.override.md": "Mine."}, True),
        ({"CLAUDE.md": "\ufeff@./AGENTS.md\r\n"}, False),
        ({".claude/CLAUDE.md": "Read @more.md too.", ".claude/more.md": "@../AGENTS.md @CLAUDE.md"}, False),
    ],
)
def test_an_agent_that_will_not_load_it_is_named(five, files, is_hidden):
    for name, text in files.items():
        five.write(text, five.root / name)
    assert ("not-loaded" in publish(five, "P1")) == is_hidden


def test_a_long_file_and_a_long_rule_are_named(five, agents):
    assert not {"too-long", "long-rule"} & {*publish(five, "P1")}
    agents.write_text("word " * 6500 + "\n" + agents.read_text("utf-8"))
    assert {"too-long", "long-rule"} <= {*publish(five, "P2", "--text", "word " * 70)}


@pytest.mark.parametrize(
    ("content", "error"),
    [
        (f"{BEGIN}\n", "broken-markers"),
        (f"{END}\n{BEGIN}\n", "broken-markers"),
        (f"{BEGIN}\n{END}\n{BEGIN}\n{END}\n", "broken-markers"),
        (f"{BEGIN}\n{END}mine\n", "broken-markers"),
        ("```sh\nmake\n", "block-would-hide"),
        ("<<<<<<< HEAD\na\n=======\nb\n>>>>>>> theirs\n", "unresolved-merge"),
    ],
)
def test_a_file_that_is_not_safe_to_write_is_refused(five, agents, content, error):
    agents.write_text(content)
    assert refused(five) == error


def test_a_file_in_another_encoding_is_refused(five, agents):
    agents.write_bytes("先跑測試\n".encode("big5"))
    assert refused(five, code=3) == "not-utf8"


def test_markers_in_code_are_only_an_example(five, agents):
    agents.write_text(own := f"```\n{BEGIN}\n```\n\nIt ends at `{END}`.\n")
    publish(five, "P1")
    retire(five, "P1")
    assert agents.read_text("utf-8") == own


@needs_links
@pytest.mark.parametrize(
    ("link", "target", "error"),
    [
        ("AGENTS.md", "../notes.md", "link-leaves-project"),
        ("AGENTS.md", ".git/notes.md", "link-leaves-project"),
        ("AGENTS.md", "settings.json", "link-not-markdown"),
        ("AGENTS.md", "nowhere.md", "link-dangles"),
        (".claude", "..", "link-leaves-project"),
        (".claude", "nowhere", "link-dangles"),
    ],
)
def test_a_link_leads_only_to_the_projects_markdown(five, link, target, error):
    for name in ("../notes.md", ".git/notes.md", "settings.json"):
        five.write("{}", five.root / name)
    (five.root / link).symlink_to(target)
    assert refused(five, to="agents" if link == "AGENTS.md" else "claude") == error


@needs_links
def test_a_linked_file_stays_when_it_is_emptied(five, agents):
    five.write("", five.root / "CLAUDE.md")
    agents.symlink_to("CLAUDE.md")
    assert "not-loaded" not in publish(five, "P1") and rules(five.root / "CLAUDE.md")
    retire(five, "P1")
    assert agents.is_symlink() and agents.read_bytes() == b""


@needs_links
def test_a_link_that_windows_checked_out_as_text_is_refused(git, five, agents):
    agents.symlink_to("CLAUDE.md")
    commit(git)
    agents.unlink()
    agents.write_text("CLAUDE.md")
    assert refused(five) == "link-as-text"


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("Ask @owner, see @docs/a.md. Mail a@b.c", "Ask `@owner`, see `@docs/a.md`. Mail a@b.c"),
        ("Use `@cache` and 用@裝飾器。", "Use `@cache` and 用`@裝飾器`。"),
        ("A ` then @x", "A \\` then `@x`"),
        (f"# Stop\n{END}", "\\# Stop &lt;!-- ct-tui:end -->"),
        ("- Typed whole (P1)", "Typed whole"),
    ],
)
def test_text_stays_text(text, line):
    assert as_list_item(text, "P1") == f"- {line} (P1)"


@pytest.mark.parametrize("seed", range(8))
def test_every_byte_outside_the_block_is_the_persons_own(five, agents, seed):
    chance = random.Random(seed)
    eol = chance.choice(["\n", "\r\n"])
    own, published, active = OWN.replace("\n", eol), set(), {f"P{number}" for number in range(1, 6)}
    agents.write_bytes(own.encode())
    for step in range(20):
        ref, text = f"P{chance.randint(1, 5)}", agents.read_bytes().decode()
        move = chance.choice(["publish", "publish", "reject", "reword", "above", "below"])
        if ref not in active:
            five.run("restore", ref)
            active.add(ref)
        elif move == "publish":
            publish(five, ref, "--text", chance.choice([END, "```", "<!-- x", "@a (P2)", "行\r\n# 二", f"Step {step}"]))
            published.add(ref)
        elif move == "reject":
            retire(five, ref)
            published.discard(ref)
            active.discard(ref)
        else:
            above, below = (f"Line {step} (P1){eol}" if move == side else "" for side in ("above", "below"))
            text, own = above + text.replace(f" ({ref}){eol}<", f", really ({ref}){eol}<") + below, above + own + below
            five.write(text, agents)
        assert re.sub(rf"(?s){eol}{BEGIN}.*{END}{eol}", "", agents.read_bytes().decode()) == own
        assert sorted(rule[-3:-1] for rule in rules(agents)) == sorted(published)
