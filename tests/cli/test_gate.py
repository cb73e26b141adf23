"""`check --fail-on` and `--format github`."""

from support import JOURNAL


def confirm_all(project):
    project.run("confirm", *project.entries(), "--yes")


def test_the_gate_fails_while_a_lesson_waits(allotment):
    allotment.run("check")
    allotment.run("check", "--fail-on", "relearned", "unreviewed", "--all", code=1)
    confirm_all(allotment)
    allotment.run("check", "--fail-on", "unreviewed", "--fail-on=relearned")


def test_the_gate_gives_one_answer_on_every_clone(allotment):
    allotment.run("skip", *allotment.entries(), "--yes")
    allotment.run("check", "--fail-on", "unreviewed", code=1)
    confirm_all(allotment)
    allotment.memories(allotment.claudes_folder)
    assert allotment.queue()
    allotment.run("check", "--fail-on", "unreviewed")


def test_an_annotation_names_the_file_the_line_and_the_lesson(allotment):
    confirm_all(allotment)
    allotment.write(allotment.text + "\n## 2026-02-01 - Mulch saves 50%\n**Action:** Mulch the beds.\n")
    (line,) = allotment.run("check", "--fail-on", "unreviewed", "--format", "github", code=1).out.splitlines()
    assert line.startswith(f"::error file=.jules/bolt.md,line={JOURNAL.count(chr(10)) + 2},title=ct-tui unreviewed::")
    assert "Mulch saves 50%25" in line


def test_an_unknown_code_is_refused_with_the_known_ones(allotment):
    assert "relearned" in allotment.run("check", "--fail-on", "relearnt", code=2).err
