"""Every verb on every entry of every corpus file changes only that entry, and undoes to the same bytes."""

from itertools import pairwise

import pytest
from markdown_it import MarkdownIt
from support import SAVED_AS, corpus, decide, request

from ct_tui.actions.tower.archive import Archive
from ct_tui.model.errors import Refused

FILES = {
    "template": "_learnings.md",
    "journal": "_learnings.md",
    "playbook": "_playbooks/replant.md",
    "card": "_workflows/blight-scan.md",
}
REASON = "x\n## Tactical\n---\na <!-- b | c"
RETIRES_AS = {"reject": "deprecated", "sleep": "dormant", "withdraw": "withdrawn"}
VERBS = ("confirm", "verify", "helped", "failed", "restore", *RETIRES_AS)
# Why a verb may refuse an entry. An edit that is refused as unsafe would be a fault of ours.
EXPECTED_REFUSALS = {"retired", "already-active", "only-episode", "only-question", "gate-closed", "verify-card"}


def must_be_accepted(entry, verb):
    if verb == "restore" or not entry.is_active:
        return verb == "restore" and not entry.is_active
    by_kind = {"episode": ["reject"], "playbook": RETIRES_AS, "workflow": RETIRES_AS}
    return entry.is_lesson or verb in by_kind.get(entry.kind, ())


def check_effect(before, after, verb):
    if verb in RETIRES_AS:
        assert after.state == RETIRES_AS[verb]
    elif verb == "confirm":
        assert after.confirmed
    else:
        assert after.is_active
        assert verb == "restore" or after.text.count("T0005") > before.text.count("T0005")


def structure(text):
    """What another Markdown parser takes to be the headings, code, tables, rules and raw HTML."""
    tokens = MarkdownIt().enable("table").parse(text.removeprefix("\ufeff"))
    kept = ("heading_open", "fence", "code_block", "html_block", "tr_open", "hr")
    return [(token.type, token.tag, token.content.strip()) for token in tokens if token.type in kept]


@pytest.mark.parametrize("saved_as", SAVED_AS)
@pytest.mark.parametrize("name", FILES)
def test_every_verb_on_every_entry(project, name, saved_as):
    original = SAVED_AS[saved_as](corpus(name))
    project.write(original, FILES[name])
    project.orders(5)
    workspace = project.workspace()
    assert workspace.snapshot().entries
    for entry in workspace.snapshot().entries:
        head, tail = original[: entry.place.start], original[entry.place.start + len(entry.text) :]
        for verb in VERBS:
            try:
                decide(workspace, verb, entry.ref, text=REASON, orders=("T0005",))
            except Refused as refusal:
                assert not must_be_accepted(entry, verb), (entry.ref, verb, refusal)
                assert refusal.reason.code in EXPECTED_REFUSALS, (entry.ref, verb)
                continue
            check_effect(entry, workspace.snapshot().resolve(entry.ref), verb)
            written = project.read(FILES[name])
            assert written != original
            assert written.startswith(head)
            assert written.endswith(tail)
            if saved_as in ("crlf", "bom"):
                assert written.count("\n") == written.count("\r\n")
            if name != "playbook" or verb not in ("verify", "helped", "failed"):  # which add a row
                assert structure(written) == structure(original), (entry.ref, verb)
            workspace.history.undo()
            assert project.read(FILES[name]) == original


@pytest.mark.parametrize("name", ["template", "journal"])
def test_a_decision_keeps_the_prose_and_restoring_gives_back_the_tier(project, name):
    project.write(corpus(name))
    workspace = project.workspace()
    for before in workspace.snapshot().entries:
        if not must_be_accepted(before, "reject"):
            continue
        decide(workspace, "reject", before.ref)
        decide(workspace, "restore", before.ref)
        after = workspace.snapshot().resolve(before.ref)
        assert (after.tier, after.state, after.title, after.prose) == (
            before.tier,
            before.state,
            before.title,
            before.prose,
        )


@pytest.mark.parametrize("saved_as", SAVED_AS)
@pytest.mark.parametrize("name", ["template", "journal"])
def test_decisions_on_two_entries_or_that_move_one_undo_to_the_same_bytes(project, name, saved_as):
    project.write(SAVED_AS[saved_as](corpus(name)))
    original, workspace = project.files(), project.workspace()
    lessons = [entry for entry in workspace.snapshot().entries if entry.is_lesson and entry.is_active]
    assert len(lessons) > 1
    for entry, other in pairwise(lessons):
        for verb in ("distinct", "supersede"):
            now = workspace.snapshot()
            assert workspace.commit_unseen(request(verb, now.resolve(entry.ref), into=now.resolve(other.ref))).operation
        workspace.commit_unseen(Archive((workspace.snapshot().resolve(entry.ref),)))
        assert entry.text.partition("\n")[0] not in project.text
        for _ in range(3):
            workspace.history.undo()
        assert project.files() == original
