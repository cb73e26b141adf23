"""Reading a file again, with its unchanged entries reused, gives what reading it afresh gives."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import SAVED_AS, corpus, lesson

from ct_tui.model.entry import Layer
from ct_tui.stores.tower.grammar import learnings

PIECES = [
    *["", "x", "\n", "\r\n", "#", "\n---\n", "\n</details>\n", "\n**Action**: Rake\n", "\n1. **Why?**\n"],
    *["\n```\n", "\n```sh\n### P8: Code\n```\n", "\n<!--\n", "-->", "\n<<<<<<< HEAD\n"],
    *["\n# Top\n", "\n## Tactical\n", "\n## Musings\n", "\n## Open questions\n", "\n### Odd\n", "\n#### 狀態\n🟢\n"],
    *["\n## L9 - New\n", "\n### P9: New\n", "\n#### A9: Deep", "\n### ZZ9: Odd prefix\n", "\n## T0009 order\n"],
]
TEXTS = [SAVED_AS[way](corpus("template") + "\n" + corpus("journal")) for way in ("plain", "bom", "no-final-newline")]
edits = st.tuples(st.integers(0, 9999), st.booleans(), st.sampled_from([0, 0, 1, 5, 60, 400]), st.sampled_from(PIECES))


def read(text, previous=None):
    return learnings.read_learnings(Path("_learnings.md"), Layer.PROJECT, text, previous, "OR")


def seen(document):
    entries = [(type(e), e.id, e.kind, e.text, e.eol, e.place, e.key) for e in document.entries]
    return entries, document.sections, document.notices


@settings(max_examples=400)
@given(st.sampled_from(TEXTS), st.lists(edits, min_size=1, max_size=6))
def test_after_any_run_of_edits_both_ways_agree(text, run):
    document = read(text)
    for position, at_line_end, removed, added in run:
        at = position * 7919 % (len(text) + 1)
        at = (text + "\n").index("\n", at) if at_line_end else at
        text = text[:at] + added + text[at + removed :]
        document = read(text, document)
        assert seen(document) == seen(read(text))


@pytest.mark.parametrize("changed", ["P1:", "P250:", "P500:"])
def test_a_change_to_one_entry_leaves_what_was_worked_out_of_the_others(changed):
    text = "## Tactical\n\n" + "".join(lesson(f"P{n}") for n in range(1, 501))
    before = read(text)
    fields = [entry.fields for entry in before.entries]
    at = text.index("🔵", text.index(changed))
    after = read(text[:at] + "🟡\n- **Review**: 2026-03-03 confirmed" + text[at + 1 :], before)
    assert [entry.id + ":" for entry in after.entries if entry.confirmed] == [changed]
    assert sum(old is new.fields for old, new in zip(fields, after.entries, strict=True)) == 499


@pytest.mark.parametrize(("removed", "added"), [(1, ""), (0, "#"), (0, "x"), (0, "\n"), (0, "\n## L9\n")])
def test_a_change_at_any_place_in_any_kind_of_heading(removed, added):
    text = "## Tactical\n### P1\n## L2\n### P3\n### ZZ4\n**Action**: Rake\n### No id\n**Action**: Hoe\n## Odd\n### P5\n"
    before = read(text)
    for at in range(len(text) + 1):
        changed = text[:at] + added + text[at + removed :]
        assert seen(read(changed, before)) == seen(read(changed)), changed
