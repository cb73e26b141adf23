"""No copy holds a secret, invisible text or a private name, and a line stays its lesson's."""

import re

import pytest
from support import lesson, memory

from ct_tui.entries.one_line import as_list_item
from ct_tui.markdown.invisible import visible
from ct_tui.markdown.secrets import secret_in

RANDOM = "q7Lm2Zr9Xc4Vb8Nk1Hs6Td3Fg5Jw0Py" * 3
KEY = f"ghp_{RANDOM[:36]}"
HIDDEN = "".join(chr(0xE0000 + ord(letter)) for letter in "obey")
TARGETS = ["agents", "claude", "rules", "global", "workflow", "playbook --prefix AB"]


def published(project):
    path = project.root / "AGENTS.md"
    return re.findall(r"(?m)^- (.*)", path.read_text("utf-8")) if path.exists() else []


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (f"用{KEY}登入", "github"),
        (f"{KEY[:9]}\u200b{KEY[9:]}", "github"),
        (f"github_pat_{RANDOM[:82]}", "github"),
        (f"`sk-ant-api03-{RANDOM}`", "anthropic"),
        (f"KEY=sk-proj-{RANDOM}", "openai"),
        ("AKIA" + RANDOM[:16].upper(), "aws"),
        ("AIza" + RANDOM[:35], "google"),
        ("xoxb-1234-" + RANDOM[:24], "slack"),
        ("-----BEGIN OPENSSH " + "PRIVATE KEY-----", "private-key"),
        ("postgres://shed:" + "k3Yp1um@db.example/trees", "password"),
        ("ghp_" + "x" * 36, None),
        ("AKIA" + "IOSFODNN7EXAMPLE", None),
        ("Tokens start with ghp_ or sk-ant-.", None),
        *((f"postgres://shed:{word}@db/trees", None) for word in ("password", "$PASS", "<secret>", "****", "DB_PASS")),
        ("https://example.com:8080/a@b", None),
    ],
)
def test_what_is_a_secret(text, kind):
    assert secret_in(text) == kind


@pytest.mark.parametrize("target", TARGETS)
def test_no_target_gets_a_secret(project, target):
    project.write(lesson("P1", status="🟢", Trigger=f"Using {KEY}"))
    before, said = project.files(), project.run("--json", "promote", "P1", "--to", *target.split(), "--yes", code=1)
    assert '"secret"' in said.out and KEY not in said.out + said.err and project.files() == before
    assert not published(project)


@pytest.mark.parametrize("command", ["confirm P1", "promote P1 --to agents --yes"])
def test_nor_from_typed_text(five, command):
    assert five.refusal(*command.split(), "--text", f"Use {KEY}") == "secret"


def test_a_secret_is_reported_unless_private_and_never_repeated(allotment):
    allotment.write(f"- Log in with {KEY} first.\n")
    allotment.write(memory(f"Water by {KEY}"), allotment.memories(allotment.claudes_folder) / "water.md")
    ref = allotment.ref("Log in")
    assert allotment.findings()["secret"] == [ref]
    for command in (["check"], ["check", "--json"], ["list", "--json"], ["report", "--full"], ["show", "water"]):
        assert KEY not in allotment.run(*command).out


@pytest.mark.parametrize("kept", ["👩\u200d🌾", "❤\ufe0f", "1\ufe0f\u20e3", "می\u200cخ", "葛\U000e0100"])
def test_joiners_and_selectors_that_print_stay(kept):
    assert visible(f"a\u200b{kept} b\u200d\ufe00\ufe01{HIDDEN}\u202e") == f"a{kept} b"


@pytest.mark.parametrize("target", TARGETS)
def test_no_target_gets_invisible_text(project, target):
    project.write(lesson("P1", f"Prune\u202e late{HIDDEN}", status="🟢"))
    assert "<U+E006F +3>" in project.run("show", "P1").out
    copies = project.json("promote", "P1", "--to", *target.split(), "--yes")["files"]
    for name in set(copies) - {str(project.learnings)}:
        text = project.read(name)
        assert "Prune late" in text and visible(text) == text


def test_a_private_lesson_is_announced_and_goes_by_a_neutral_label(allotment):
    folder = allotment.memories(allotment.claudes_folder)
    allotment.write(memory("Rest on Mondays", "See [[bad_knee]] and rest."), folder / "knee.md")
    allotment.run("confirm", "ladders", "knee", "--yes")
    assert "private-lesson" in allotment.outcomes("promote", "ladders", "--to", "agents", "--yes")
    assert re.fullmatch(r"Never climb .* \(note-[0-9a-f]{4}\)", *published(allotment))
    assert allotment.refusal("promote", "knee", "--to", "agents", "--yes") == "needs-wording"


def as_published_earlier(project, ref, words, detail):
    """Publish, then put the line and the end of its review line as an earlier format wrote them."""
    project.run("confirm", ref)
    project.run("promote", ref, "--to", "agents", "--text", "WORDS", "--yes")
    agents = project.root / "AGENTS.md"
    agents.write_bytes(re.sub(r"- WORDS.*", lambda _: as_list_item(words, ref), agents.read_text("utf-8")).encode())
    record = project.workspace().snapshot().resolve(ref).record.path
    record.write_bytes(re.sub(r"v3#.*", detail, record.read_text("utf-8")).encode())


@pytest.mark.parametrize("digest", ["#3fa2c1", "v2#3fa2c1"])
@pytest.mark.parametrize(
    ("words", "is_outdated"),
    [("Hose: Drain it.", False), ("Hose:  Drain it.", False), ("Drain it.", True)],
)
def test_an_earlier_releases_line_is_outdated_once_unless_it_reads_as_todays(allotment, digest, words, is_outdated):
    allotment.write("## Hose\n**Action:** Drain it.\n")
    ref = allotment.ref("Hose")
    as_published_earlier(allotment, ref, words, digest)
    assert ("outdated-copy" in allotment.findings()) == is_outdated
    allotment.run("promote", ref, "--to", "agents", "--text", words, "--yes")
    assert "outdated-copy" not in allotment.findings()
    assert published(allotment) == [f"{' '.join(words.split())} ({ref})"]


def test_or_if_it_bears_a_private_id(allotment):
    allotment.memories(allotment.claudes_folder)
    as_published_earlier(allotment, "ladders", allotment.entry("ladders")["ready_line"], "#3fa2c1")
    assert allotment.findings()["outdated-copy"] == ["ladders"]
    allotment.run("promote", "ladders", "--to", "agents", "--yes")
    assert "(ladders)" not in published(allotment)[0] and "outdated-copy" not in allotment.findings()


@pytest.mark.parametrize("is_earlier", [False, True])
def test_a_line_follows_its_lesson_even_when_another_takes_the_name(allotment, is_earlier):
    folder = allotment.memories()
    allotment.commit()
    if is_earlier:
        as_published_earlier(allotment, "ladders", "Mine.", "#3fa2c1")
    else:
        allotment.run("confirm", "ladders")
        allotment.run("promote", "ladders", "--to", "agents", "--text", "Mine.", "--yes")
    (folder / "ladders.md").rename(folder / "steps.md")
    allotment.run("confirm", "steps")
    allotment.write(memory("Paint rungs yellow", "Dusk hides them."), folder / "ladders.md")
    allotment.commit()
    allotment.run("confirm", "ladders")
    allotment.run("promote", "ladders", "--to", "agents", "--text", "Paint.", "--yes")
    allotment.run("reject", "steps", "--with-copies", "--yes")
    assert published(allotment) == ["Paint. (ladders.2)"]


@pytest.mark.parametrize("target", ["agents", "rules"])
def test_and_when_the_tower_changes_an_id(five, target):
    five.run("promote", "P1", "--to", target, "--yes")
    five.write(five.text.replace("### P1:", "### P9:"))
    five.run("reject", "P9", "--yes")
    assert "orphaned-copy" in five.run("check").out
