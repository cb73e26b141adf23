import tempfile
from contextlib import suppress
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st
from support import Project, decide

from ct_tui.analysis.query import parse_query
from ct_tui.messages import Translator
from ct_tui.model.entry import Kind, Layer
from ct_tui.model.errors import CtError, UsageError
from ct_tui.model.snapshot import Snapshot
from ct_tui.present.as_json import entry_json
from ct_tui.present.card import entry_in_full
from ct_tui.present.facts import Facts
from ct_tui.present.layout import width_of, wrapped
from ct_tui.stores.table import PROFILES
from ct_tui.stores.tower.grammar.learnings import read_learnings
from ct_tui.stores.tower.grammar.orders import read_orders
from ct_tui.stores.tower.grammar.playbooks import read_file_entry

HEADINGS = ["### P1: Mulch", "## L002", "#### A3: 疏果", "### E1: Hail", "### SEQ1: Pick", "## Tactical", "## 開放問題"]
FIELDS = [
    "**狀態**：🟡",
    "- **Status**: 🟢 reliable",
    "**Status:**",
    "### 狀態",
    "🔵 new",
    "**Status**: 💤",
    "**來源**：T0001",
]
FIELDS += [
    "- **驗證次數**：2（同專案）",
    "**Action**: Rake",
    "  - **Example**: x",
    "**candidate**: global",
    "1. **Why?**",
]
OTHERS = [
    "",
    "",
    "---",
    "===",
    "```",
    "~~~sh",
    "<!--",
    "-->",
    "<details>",
    "</details>",
    "| a | b |",
    "|---|---|",
    "> q",
]

typed = st.text(max_size=8) | st.sampled_from(HEADINGS + FIELDS + OTHERS)
lines = st.tuples(typed | st.sampled_from(HEADINGS), st.sampled_from(["\n", "\n", "\n\n", "\r\n", " \n"])).map("".join)
files = st.tuples(st.sampled_from(["", "\ufeff"]), st.lists(lines, max_size=14).map("".join), typed).map("".join)
with_entries = st.tuples(files, st.sampled_from(HEADINGS[:5]), files).map("\n".join)
one_entry_verbs = st.sampled_from(["confirm", "reject", "sleep", "restore", "verify", "withdraw", "helped", "failed"])
any_verbs = one_entry_verbs | st.sampled_from(
    [
        "observe",
        "correct",
        "ask",
        "distill",
        "global",
        "playbook",
        "rules",
        "merge",
        "supersede",
        "distinct",
        "reject-with-copies",
    ]
)


def try_to(workspace, verb, pick, text):
    """Whether the decision was made, and the entry that it was about."""
    entries = workspace.snapshot().entries or [None]
    entry = entries[pick % len(entries)]
    with suppress(CtError):
        if entry:
            return decide(workspace, verb, entry.ref, text=text, into=entries[0]).operation, entry
    return None, entry


def scratch_project(folder, text):
    project = Project(Path(folder) / "orchard", Path(folder) / "global")
    project.write(text)
    project.orders(2)
    return project, project.workspace(state=Path(folder) / "state")


@settings(max_examples=200)
@given(files)
def test_any_file_reads_and_shows_without_error(text):
    path, words = Path("T0001-a.md"), Translator("en", str)
    documents = [read_file_entry(path, Layer.PROJECT, kind, text) for kind in (Kind.PLAYBOOK, Kind.WORKFLOW)]
    for document in (*documents, read_learnings(path, Layer.PROJECT, text)):
        for entry in document.entries:
            assert text.startswith(entry.text, entry.place.start)
            assert entry_json(entry, "orchard")["line"] == text.count("\n", 0, entry.place.start) + 1
            for row in wrapped(entry_in_full(Facts(entry, Snapshot({}, [entry], []), None, [], words, 30)), 30):
                assert sum(width_of(span.text) for span in row) <= 30
    assert read_orders(path, text)[0].id == "T0001"


@settings(max_examples=200)
@given(with_entries, one_entry_verbs, st.integers(0, 9), typed)
def test_any_decision_changes_only_its_entry(text, verb, pick, reason):
    with tempfile.TemporaryDirectory() as folder:
        project, workspace = scratch_project(folder, text)
        refs = list(workspace.snapshot().by_ref)
        made, entry = try_to(workspace, verb, pick, reason)
        start, end = (entry.place.start, entry.place.start + len(entry.text)) if made else (len(text), 0)
        assert project.text.startswith(text[:start])
        assert project.text.endswith(text[end:])
        assert list(workspace.snapshot().by_ref) == refs


@settings(max_examples=120)
@given(with_entries, st.lists(st.tuples(any_verbs, st.integers(0, 9), typed), min_size=1, max_size=6))
def test_any_run_of_decisions_undoes_and_redoes_to_the_same_bytes(text, decisions):
    with tempfile.TemporaryDirectory() as folder:
        project, workspace = scratch_project(folder, text)
        states = [project.files()]
        for decision in decisions:
            if try_to(workspace, *decision)[0]:
                states.append(project.files())
        for state in reversed(states[:-1]):
            workspace.history.undo()
            assert project.files() == state
        for state in states[1:]:
            workspace.history.redo()
            assert project.files() == state


@given(st.lists(st.text(max_size=4) | st.sampled_from(['"', "-", " ", "tier:", "since:", "order:", "🟡"])).map("".join))
def test_any_filter_works_or_says_why(text):
    (entry,) = read_learnings(Path("a.md"), Layer.PROJECT, "### P1: Mulch").entries
    try:
        assert parse_query(text, PROFILES).accepts(entry) in (True, False)
    except UsageError as error:
        assert error.reason.code.startswith("filter-")
