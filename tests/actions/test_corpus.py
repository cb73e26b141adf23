"""Every verb on every entry of every corpus file changes only that entry, and undoes to the same bytes."""

from contextlib import suppress

import pytest
from markdown_it import MarkdownIt
from support import SAVED_AS, corpus, decide

from ct_tui.model.errors import Refused

FILES = {
    "template": "_learnings.md",
    "journal": "_learnings.md",
    "playbook": "_playbooks/replant.md",
    "card": "_workflows/blight-scan.md",
}
VERBS = {
    "confirm": {},
    "verify": {"orders": ("T0005",)},
    "reject": {"text": "x\n## Tactical\n---\na <!-- b | c"},
    "sleep": {},
    "restore": {},
}
# Why a verb may refuse an entry. An edit that is refused as unsafe would be a fault of ours.
EXPECTED_REFUSALS = {"retired", "already-active", "only-episode", "only-question", "gate-closed", "verify-card"}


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
    workspace, made = project.workspace(), 0
    for entry in workspace.snapshot().entries:
        head, tail = original[: entry.place.start], original[entry.place.start + len(entry.text) :]
        for verb, details in VERBS.items():
            try:
                decide(workspace, verb, entry.ref, **details)
            except Refused as refusal:
                assert refusal.reason.code in EXPECTED_REFUSALS, (entry.ref, verb)
                continue
            made += 1
            written = project.read(FILES[name])
            assert written != original
            assert written.startswith(head)
            assert written.endswith(tail)
            if saved_as in ("crlf", "bom"):
                assert written.count("\n") == written.count("\r\n")
            if (name, verb) != ("playbook", "verify"):  # which adds a row
                assert structure(written) == structure(original), (entry.ref, verb)
            workspace.history.undo()
            assert project.read(FILES[name]) == original
    assert made >= 2


@pytest.mark.parametrize("name", ["template", "journal"])
def test_a_decision_keeps_the_prose_and_restoring_gives_back_the_tier(project, name):
    project.write(corpus(name))
    workspace = project.workspace()
    for before in workspace.snapshot().entries:
        with suppress(Refused):
            decide(workspace, "reject", before.ref)
            decide(workspace, "restore", before.ref)
        after = workspace.snapshot().resolve(before.ref)
        assert (after.tier, after.state, after.title, after.prose) == (
            before.tier,
            before.state,
            before.title,
            before.prose,
        )
