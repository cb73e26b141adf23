"""No write brings a secret into a file, and a record in the project holds it masked."""

import re

import pytest
from support import INDEX, SAVED_AS, lesson, memory

from ct_tui.actions import recording
from ct_tui.workspace.decisions import remedies

BODY = "q7Lm2Zr9Xc4Vb8Nk1Hs6Td3Fg5Jw0PyA4eU8"
KEY = "ghp_" + BODY
ADDRESS = "mysql://shed:" + 'pe"ar\\9Zr9Xc4@db.internal'
PRIVATE_KEY = "\n".join(["-----BEGIN " + "PRIVATE KEY-----", *[BODY] * 8, "-----END " + "PRIVATE KEY-----"])


def records(project):
    return "".join(path.name + path.read_text("utf-8") for path in project.root.glob(".ct-tui/**/*.md"))


def has_a_piece(text):
    return any(BODY[start : start + 6] in text for start in range(len(BODY) - 5))


def journal(secret, filler=0):
    return (
        f"## Gate\nOpen it with\n{secret}\n{'z' * filler}\n\n## Hose\nDrain it.\n\n"
        f"## Pump\n{'z' * filler}\n{secret}\nstarts it.\n"
    )


@pytest.mark.parametrize("flag", ["--yes", "--dry-run"])
@pytest.mark.parametrize(
    "words", [("observe", KEY, "--order", "T0001"), ("reject", "P1", "--reason", KEY), ("question", "add", KEY)]
)
def test_typed_text_is_refused_and_not_repeated(project, words, flag):
    project.write(lesson("P1"))
    project.orders(1)
    assert project.refusal(*words, flag) == "secret"
    said = project.run(*words, flag, code=1)
    assert not has_a_piece(said.out + said.err)


def test_a_reason_is_refused_for_the_projects_record_and_not_for_a_private_one(allotment):
    allotment.memories(allotment.claudes_folder)
    assert allotment.refusal("reject", allotment.ref("Drain"), "--reason", KEY) == "secret"
    allotment.run("reject", "ladders", "--reason", KEY)


def test_a_file_that_holds_one_secret_gets_no_other(project):
    project.write(lesson("P1", Example=KEY) + lesson("P2"))
    project.run("confirm", "P1")
    assert project.refusal("reject", "P2", "--reason", "ghp_" + BODY[::-1]) == "secret"


def test_the_archive_and_undo_move_a_secret_whole(project):
    project.write(lesson("P1", Example=KEY) + lesson("P2"))
    project.run("reject", "P1")
    project.run("archive", "--yes")
    for command, is_there in [("undo", True), ("redo", False), ("restore P1", True)]:
        project.run(*command.split())
        assert (KEY in project.text) == is_there


@pytest.mark.parametrize("secret", [KEY, ADDRESS, PRIVATE_KEY])
@pytest.mark.parametrize("saved_as", ["plain", "bom"])
def test_a_confirmed_lesson_is_masked_on_record_and_has_not_changed(allotment, secret, saved_as):
    allotment.write(SAVED_AS[saved_as](f"# Notes\n\n## Shed {KEY}\n\n### Gate {KEY}\n**Action:** Use\n{secret}\n"))
    (ref,) = allotment.entries()
    assert not has_a_piece(allotment.run("show", ref).out)
    allotment.run("confirm", ref)
    assert "••••" in records(allotment) and not has_a_piece(records(allotment))
    assert not allotment.queue()
    allotment.write(allotment.text.replace("Zr9", "Zr8"))
    assert list(allotment.queue().values()) == ["changed"]


@pytest.mark.parametrize("secret", [KEY, ADDRESS, PRIVATE_KEY])
@pytest.mark.parametrize("filler", [0, 130, 140])
def test_no_piece_of_a_neighbours_secret_is_kept_and_the_lesson_still_finds_its_place(allotment, secret, filler):
    allotment.write(text := journal(secret, filler))
    ref = allotment.ref("Hose")
    allotment.run("reject", ref, "--yes")
    assert not has_a_piece(records(allotment))
    assert "back-masked" not in allotment.outcomes("restore", ref)
    assert allotment.text == text


@pytest.mark.parametrize("secret", [KEY, ADDRESS, PRIVATE_KEY])
def test_undo_gives_the_bytes_and_restore_says_that_it_does_not(allotment, secret):
    allotment.write(text := journal(secret).replace("\n", "\r\n"))
    ref = allotment.ref("Gate")
    assert not has_a_piece(allotment.json("reject", ref, "--dry-run")["diff"])
    allotment.run("reject", ref, "--yes")
    assert not has_a_piece(records(allotment))
    allotment.run("undo")
    assert allotment.text == text
    allotment.run("redo")
    assert "back-masked" in allotment.outcomes("restore", ref)
    assert "••••" in allotment.text and allotment.text.startswith("## Gate")
    assert allotment.ref("Gate") == ref


def test_a_memorys_description_and_index_lines(allotment):
    folder = allotment.memories()
    allotment.write(memory(f"Log in with {KEY}"), folder / "ladders.md")
    allotment.write(INDEX.replace("never alone", KEY).replace("five high", ADDRESS), folder / "MEMORY.md")
    allotment.run("confirm", "ladders", "crates")
    assert not has_a_piece(records(allotment)) and len(allotment.queue()) == 3
    allotment.run("reject", "crates")
    assert not has_a_piece(records(allotment))
    assert "back-masked" in allotment.outcomes("restore", "crates")


def test_a_file_that_is_named_after_a_key_gets_a_private_record(allotment):
    allotment.write(memory("Paint the rungs"), allotment.memories() / f"{KEY}.md")
    allotment.run("confirm", KEY)
    assert not records(allotment) and "Paint the rungs" not in allotment.queue()


def test_a_private_record_keeps_the_exact_text(allotment):
    path = allotment.write(text := memory("Log in", KEY), allotment.memories(allotment.claudes_folder) / "ladders.md")
    allotment.run("reject", "ladders")
    assert "back-masked" not in allotment.outcomes("restore", "ladders")
    assert path.read_text("utf-8") == text


@pytest.mark.parametrize(
    ("verb", "title", "filler"), [("confirm", "Gate", 0), ("reject", "Gate", 0), ("reject", "Hose", 135)]
)
@pytest.mark.parametrize("by_command", [True, False])
def test_a_record_of_an_earlier_release_is_reported_and_masked(allotment, monkeypatch, verb, title, filler, by_command):
    allotment.write(journal(KEY, filler))
    ref = allotment.ref(title)
    with monkeypatch.context() as earlier:
        earlier.setattr(recording, "_masked", lambda context, lesson, record: record)
        earlier.setattr("ct_tui.writing.writer.require_no_new_secret", lambda change, edits: None)
        allotment.run(verb, ref, "--yes")
    queue = allotment.queue()
    assert has_a_piece(records(allotment)) and ref in allotment.findings()["secret"]
    if by_command:
        assert allotment.outcomes("reindex", "--yes") == ["record-masked"]
    else:
        workspace = allotment.workspace()
        (finding,) = (each for each in workspace.analysis(workspace.snapshot()).findings if each.code == "secret")
        workspace.commit_unseen(remedies(finding, finding.items[0])[0].request)
    assert not has_a_piece(records(allotment)) and allotment.queue() == queue
    assert allotment.outcomes("reindex", "--yes") == ["index-in-step"]


@pytest.fixture
def diary(allotment):
    """An ignored file, added as a journal."""
    allotment.write("own/\n", ".gitignore")
    allotment.commit()
    path = allotment.write(
        "## Rest\n**Action:** Rest on Mondays.\n\n## Knee\n**Action:** Kneel on a mat.\n", "own/diary.md"
    )
    assert allotment.outcomes("projects", "add", path, "--yes") == ["journal-added-here"]
    return path


def is_named(project):
    files = (path for path in project.root.rglob("*") if path.is_file() and ".git" not in path.parts)
    return any(re.search("diary", path.name + path.read_text("utf-8")) for path in files if path.parent.name != "own")


def test_an_ignored_journals_name_stays_out_of_the_project(allotment, diary):
    rest = allotment.ref("Rest")
    allotment.run("confirm", rest)
    allotment.run("promote", rest, "--to", "agents", "--yes")
    allotment.run("merge", allotment.ref("Knee"), "--into", allotment.ref("Drain"), "--yes")
    assert not is_named(allotment) and "diary" not in allotment.run("report", "--full").out


def test_nor_does_it_follow_a_lesson_into_a_shared_file(allotment, diary):
    allotment.run("confirm", allotment.ref("Rest"))
    rest, _, knee = diary.read_text("utf-8").partition("## Knee")
    allotment.write("## Knee" + knee, diary)
    allotment.write(rest, "lessons.md")
    allotment.run("confirm", allotment.ref("Rest"))
    assert "Rest on Mondays" in records(allotment) and not is_named(allotment)


def test_an_ignored_journal_is_removed_and_that_is_undone(allotment, diary):
    allotment.run("projects", "remove", diary)
    assert not allotment.titled("Rest")
    allotment.run("undo")
    assert allotment.titled("Rest")
    allotment.run("undo")
    assert not allotment.titled("Rest")


def test_adding_again_moves_the_name_to_the_right_list(allotment, diary):
    allotment.write("", ".gitignore")
    assert allotment.outcomes("projects", "add", diary) == ["journal-added"] and is_named(allotment)
    allotment.write("own/\n", ".gitignore")
    allotment.run("projects", "add", diary)
    assert allotment.titled("Rest") and not is_named(allotment)


def test_this_machines_list_moves_with_the_project(allotment, diary):
    old = allotment.root
    moved = type(allotment)(old.rename(old.with_name("plot")), allotment.global_dir)
    moved.run("projects", "move", old, "--yes")
    assert moved.titled("Rest")
    moved.run("undo")
    assert not moved.titled("Rest")
