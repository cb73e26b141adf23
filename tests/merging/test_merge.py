import random
import subprocess
from contextlib import suppress

import pytest
from support import INDEX, JOURNAL, SAVED_AS, corpus, lesson, memory
from support import decide as decided

from ct_tui.entries.approval import is_as_confirmed
from ct_tui.markdown.marked_block import EMPTY_BLOCK, END
from ct_tui.merging.merge import Sides, merge_file
from ct_tui.model.errors import Refused

LEARNINGS = "_ct-workorders/_learnings.md"
BOLT = ".jules/bolt.md"
P1, P2, P3 = (lesson(f"P{n}", title) for n, title in enumerate(["Mulch beds", "Stake beans", "Thin carrots"], 1))
OTHER_P3 = lesson("P3", "Lime the soil")
NOTE = "> Archived in `_archive/_learnings-retired.md`: "


@pytest.fixture
def by_git(tmp_path):
    def merge_lines(sides):
        merge_lines.calls += 1
        for name, text in sides._asdict().items():
            (tmp_path / name).write_bytes(text.encode())
        command = ["git", "merge-file", "-p", "ours", "base", "theirs"]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, check=False).stdout.decode()

    merge_lines.calls = 0
    return merge_lines


def parser(project, name):
    stores = project.workspace().project_reader.stores
    return lambda text: stores.parse(project.root / name, text, None)


def note(title):
    return f"\n## 2026-02-01 - {title}\n**Learning:** {title} matters.\n**Action:** Look first.\n"


def block(*rules):
    return "\n" + EMPTY_BLOCK.removesuffix(END) + "".join(f"- {rule}\n" for rule in rules) + END + "\n"


def rules(*names):
    return "# Local Rules\n" + "".join(f"\n## {name}\nAlways {name}.\nNo exceptions.\n" for name in names)


def marked(status, marker):
    return lesson("P1", status=status, candidate=marker)


def chinese(status, count, *reviews):
    lines = "".join(f"**審核**：2026-04-0{review}\n" for review in reviews)
    return f"### P1：清晨澆水\n**規則**：清晨澆水\n**來源**：T0001\n**驗證次數**：{count}\n**狀態**：{status}\n{lines}"


OIL = JOURNAL[: JOURNAL.index("\n## 2026-01-20")]
HOSES, RAKES = "- [Hoses](hoses.md) — drain\n", "- [Rakes](rakes.md) — hang\n"
ROWS = "## Observations\n\n| Date | Seen |\n|---|---|\n| 2026-01-01 | Frost |\n"
SLEEP = "💤 dormant, was 🔵"
CLEAN = {
    "appends": (BOLT, JOURNAL, JOURNAL + note("A"), JOURNAL + note("B"), JOURNAL + note("A") + note("B")),
    "added by both": (BOLT, OIL, OIL + note("A"), OIL + note("A") + note("B"), OIL + note("A") + note("B")),
    "removed": (BOLT, JOURNAL, OIL, JOURNAL + note("B"), OIL + note("B")),
    "new file": (BOLT, "", "# Bolt\n" + note("A"), "# Bolt\n" + note("B"), "# Bolt\n" + note("A") + note("B")),
    "one id": (LEARNINGS, P1, P1 + P3, P1 + OTHER_P3, P1 + P3 + OTHER_P3),
    "moved": (LEARNINGS, P1 + P2, P1 + P2.replace("once", "twice"), P2 + P1, P2.replace("once", "twice") + P1),
    "no new heading": (
        LEARNINGS, P1, P1 + "## Windows only\n\n" + P2, P1 + P3, P1 + P3 + "## Windows only\n\n" + P2,
    ),
    "index": (".claude/memory/MEMORY.md", INDEX, INDEX + HOSES, INDEX + RAKES, INDEX + HOSES + RAKES),
    "memory": (
        ".claude/memory/a.md", memory("A", "b\nc"), memory("A", "B\nc"), memory("A", "b\nC"), memory("A", "B\nC"),
    ),
    "journals": (".ct-tui/stores/journals.md", "- `a`\n", "- `b`\n", "- `a`\n- `c`\n", "- `b`\n- `c`\n"),
    "rules": ("_ct-workorders/_local-rules.md", rules("a"), rules("a", "b"), rules("c"), rules("b", "c")),
    "rows": (LEARNINGS, ROWS, ROWS + "| 2 | a |\n", ROWS + "| 3 | b |\n", ROWS + "| 2 | a |\n| 3 | b |\n"),
    "two blocks": (
        "AGENTS.md", "# A\n", "# A\n" + block("a (P1)"), "# A\n" + block("b (P2)"), "# A\n" + block("a (P1)", "b (P2)"),
    ),
    "block gone": (
        "AGENTS.md", "# A\n" + block("a (P1)"), "# A\n", "# A\n" + block("a (P1)", "b (P2)"), "# A\n" + block("b (P2)"),
    ),
    "beside a block": ("AGENTS.md", "# A\n", "# A\n" + block("a (P1)"), "# A\nB\n", "# A\nB\n" + block("a (P1)")),
    "archived": (
        LEARNINGS, P1 + P2 + P3, f"{NOTE}P1\n\n{P2}{P3}", f"{NOTE}P2\n\n{P1}{P3}", f"{NOTE}P1, P2\n\n{P3}",
    ),
    "marker": (
        LEARNINGS,
        marked("🔵", "global"),
        marked(SLEEP, "none while retired - was global"),
        marked("🔵", "global (soon)"),
        marked(SLEEP, "none while retired - was global (soon)"),
    ),
    "remark": (LEARNINGS, *(lesson("P1", status=each) for each in ("🔵", "🟢", "🟡 (clay)", "🟢 (clay)"))),
    "verified twice": (
        LEARNINGS,
        chinese("🔵", 1),
        chinese("🟢", 2, "2 驗證於 T0002"),
        chinese("🟢", 2, "1 驗證於 T0003"),
        chinese("🟢", 3, "1 驗證於 T0003", "2 驗證於 T0002"),
    ),
    "an order once": (
        LEARNINGS,
        chinese("🔵", 1),
        chinese("🟢", 2, "1 驗證於 T0002"),
        chinese("🟢", 2, "2 驗證於 T0002"),
        chinese("🟢", 2, "1 驗證於 T0002", "2 驗證於 T0002"),
    ),
    "earned together": (
        LEARNINGS,
        chinese("🔵", 0),
        chinese("🟡", 1, "1 驗證於 T0002"),
        chinese("🟡", 1, "2 驗證於 T0003"),
        chinese("🟢", 2, "1 驗證於 T0002", "2 驗證於 T0003"),
    ),
    "failure": (
        LEARNINGS,
        chinese("🟡", 1),
        chinese("🟡", 1, "1 失效於 T0002"),
        chinese("🟢", 2, "1 驗證於 T0003"),
        chinese("🟡", 2, "1 驗證於 T0003", "1 失效於 T0002"),
    ),
    "two verdicts": (
        LEARNINGS,
        chinese("🟡", 1),
        chinese("❌ 廢棄，原 🟡", 1, "1 否決"),
        chinese("🟡", 1, "2 使用者確認"),
        chinese("❌ 廢棄，原 🟡\n**狀態**：🟡", 1, "1 否決", "2 使用者確認"),
    ),
}  # fmt: skip


@pytest.mark.parametrize("saved", ["plain", "crlf", "bom", "no-final-newline"])
@pytest.mark.parametrize("case", CLEAN)
def test_what_is_mended(project, by_git, case, saved):
    name, *texts = CLEAN[case]
    *sides, expected = (SAVED_AS[saved](text) if text else "" for text in texts)
    assert merge_file(Sides(*sides), parser(project, name), by_git) == (expected, ())


LEFT = {
    "conflict-in-words": (BOLT, JOURNAL, JOURNAL.replace("Sap", "Rust"), JOURNAL.replace("Sap", "Mud")),
    "conflict-taken-out": (BOLT, JOURNAL, OIL, JOURNAL.replace("Sap", "Mud")),
    "conflict-archived": (LEARNINGS, P1 + P2, f"{NOTE}P1\n\n{P2}", P1.replace("🔵", "🟡") + P2),
    "conflict-outside-block": ("AGENTS.md", "a\n", "b\n" + block("a (P1)"), "c\n" + block("b (P2)")),
}


@pytest.mark.parametrize("code", LEFT)
def test_what_is_left(project, by_git, code):
    name, *sides = LEFT[code]
    text, (conflict,) = merge_file(Sides(*sides), parser(project, name), by_git)
    assert conflict.reason.code == code
    assert text.split("\n")[conflict.line - 1] == "<<<<<<< ours"


def test_a_lost_line_is_refused(project):
    with pytest.raises(Refused, match="resolve-would-lose"):
        merge_file(Sides(*LEFT["conflict-in-words"][1:]), parser(project, BOLT), lambda sides: sides.ours)


def test_git_is_asked_only_about_what_both_changed(project, by_git):
    base = "".join(lesson(f"P{number}", f"Sow row {number}") for number in range(1, 1501))
    ours = base.replace("Planning: Sow row 7\n", "Spring\n") + lesson("P1501", "Weed")
    theirs = base.replace("Seen once: Sow row 7\n", "Often\n").replace("row 9\n", "bed 9\n")
    merged = merge_file(Sides(base, ours, theirs), parser(project, LEARNINGS), by_git)
    assert (by_git.calls, merged.conflicts) == (1, ())


def branches(project, by_git, ours, theirs):
    """Run each side's work from the present files, and leave their merge. Gives the three sets of files."""
    base = project.files()
    versions = [base]
    for work in (ours, theirs):
        work()
        versions.append(project.files())
        for path in project.files():
            path.unlink()
        for path, text in base.items():
            project.write(text, path)
    conflicts = []
    for path in {*versions[1], *versions[2]}:
        sides = Sides(*(files.get(path, b"").decode() for files in versions))
        merged = merge_file(sides, parser(project, path), by_git)
        conflicts += merged.conflicts
        project.write(merged.text, path)
    return versions, conflicts


@pytest.mark.parametrize("step", [1, -1])
def test_a_removal_and_a_confirm_are_two_verdicts_until_a_rejection(allotment, by_git, step):
    ref = allotment.ref("Drain")
    sides = [lambda: allotment.run("reject", ref, "--yes"), lambda: allotment.run("confirm", ref)]
    branches(allotment, by_git, *sides[::step])
    assert "two-verdicts" in allotment.run("--json", "check", code=1).out
    allotment.run("reject", ref, "--yes")
    assert "two-verdicts" not in allotment.findings()
    assert allotment.entry(ref)["state"] == "deprecated"


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("store", ["five", "allotment"])
def test_a_wording_stays_confirmed_beside_a_plain_confirm(request, by_git, store, step):
    project = request.getfixturevalue(store)
    ref = "P1" if store == "five" else project.ref("Drain")
    sides = [lambda: project.run("confirm", ref, "--text", "Do it early", "--yes"), lambda: project.run("confirm", ref)]
    _, conflicts = branches(project, by_git, *sides[::step])
    entry = project.workspace().snapshot().resolve(ref)
    assert (conflicts, entry.stated_wording, is_as_confirmed(entry)) == ([], "Do it early", True)
    assert ref not in [each["ref"] for each in project.json("review")["queue"] if "changed" in each["why"]]


def test_a_playbook_that_both_used(orchard, by_git):
    def playbook():
        return next(each for each in orchard.workspace().snapshot().entries if each.kind == "playbook")

    before = playbook()
    uses = [
        lambda order=order: orchard.run("verify", before.ref, "--order", order, "--yes") for order in ("T0004", "T0005")
    ]
    assert branches(orchard, by_git, *uses)[1] == []
    assert playbook().count == before.count + 2


@pytest.mark.parametrize("seed", range(12))
def test_every_lesson_and_review_line_survives(project, by_git, seed):
    chance = random.Random(seed)
    project.write(corpus("journal") if seed % 2 else P1 + P2 + P3)
    project.orders(5)
    parse = parser(project, LEARNINGS)
    ids = [entry.id for entry in parse(project.text).entries if entry.is_lesson]
    ids = [each for each in ids if ids.count(each) == 1][:3]

    def decide():
        for _ in range(4):
            workspace = project.workspace()
            verb = chance.choice(["confirm", "verify", "helped", "failed", "reject", "sleep", "restore"])
            with suppress(Refused):
                decided(workspace, verb, chance.choice(ids), orders=(f"T000{chance.randint(2, 5)}",))

    def work():
        decide()
        edited = parse(project.text).by_id[chance.choice(ids)][0]
        project.write(project.text.replace(edited.text, edited.text + "\n- **Related**: frost"))
        project.append("\n" + lesson("P90", "Lime the soil"))
        decide()

    versions, conflicts = branches(project, by_git, decide, work)
    merged = parse(project.text)
    assert conflicts == []
    for files in versions[1:]:
        side = parse(files[project.learnings].decode())
        for entry in side.entries:
            now = merged.by_id[entry.id][side.by_id[entry.id].index(entry)]
            assert set(entry.reviews) <= set(now.reviews)
            if "frost" not in now.text:
                assert now.own_words == entry.own_words


@pytest.mark.parametrize("seed", range(8))
def test_every_journal_lesson_and_its_review_lines_survive(allotment, by_git, seed):
    chance = random.Random(seed)
    refs = [allotment.ref(words) for words in ("Net", "Drain")]
    seen = []

    def reviews():
        return {entry.title: set(entry.reviews) for entry in allotment.workspace().snapshot().entries}

    def decide():
        for _ in range(3):
            verb = chance.choice(["confirm", "reject", "sleep", "restore"])
            with suppress(Refused):
                decided(allotment.workspace(), verb, chance.choice(refs))
        seen.append(reviews())

    def work():
        allotment.write(allotment.text.replace("Sap", "Resin") + note("Lime"))
        decide()

    assert branches(allotment, by_git, decide, work)[1] == []
    merged = reviews()
    assert "Resin" in allotment.text
    assert [title for side in seen for title, lines in side.items() if not lines <= merged[title]] == []
