"""Which lessons a journal has, and each one's title and rule."""

from pathlib import Path

import pytest
from support import SAVED_AS, memory

from ct_tui.entries.rule import rule_of
from ct_tui.stores.agents.grammar.documents import Journal, LessonFile, MemoryIndex
from ct_tui.stores.agents.grammar.lesson import StoreFile
from ct_tui.stores.agents.memories import Memories
from ct_tui.stores.agents.shapes import Journals, Solutions

FILE = StoreFile(Path("lessons.md"), Journals.profile, "lessons.md")
CASES = {
    "headings with no blank line between": (
        "## 2026-01-02 - [Net early]\n**Learning:** Birds.\n**Action:** Net.\n## 2026-01-03: Oil\nOil them.\n",
        [("Net early", "Net."), ("Oil", "Oil Oil them.")],
    ),
    "parts as sub-headings": (
        "# Lessons\n\n## Frost\n\n### Problem\nIt split.\n\n### Root cause\nWater.\n\n### Fix\nDrain it.\n",
        [("Frost", "Drain it.")],
    ),
    "lessons under a topic": (
        "# Lessons\n\n## Tools\n\n### Oil the shears\nAfter use.\n\n### Hang the saw\nIt rusts.\n",
        [("Oil the shears", "Tools: Oil the shears After use."), ("Hang the saw", "Tools: Hang the saw It rusts.")],
    ),
    "lessons with parts under a date": (
        "## 2026-01-02\n\n### Hose\n**Mistake**: Left it.\n"
        "**Rule**: Drain.\n\n### Net\n**Mistake**: Late.\n**Rule**: Net.\n",
        [("Hose", "Drain."), ("Net", "Net.")],
    ),
    "items under the title, a date and a topic": (
        "# Notes\n\nOne a line.\n\n- Net early. Birds come.\n\n"
        "## 2026-01-02\n1. Drain it\n   in autumn.\n   - Both ends\n"
        "\n## 工具\n* **上油**：用完就擦。\n",
        [
            ("Net early", "Net early. Birds come."),
            ("Drain it in autumn", "Drain it\nin autumn.\n- Both ends"),
            ("上油", "工具：上油：用完就擦。"),
        ],
    ),
    "a list under a heading that is advice": (
        "## Never prune in rain\n- Blight spreads.\n- Ladders slip.\n",
        [("Never prune in rain", "Never prune in rain\n- Blight spreads.\n- Ladders slip.")],
    ),
    "a labelled list is one lesson": (
        "## 2026-01-02\n- Mistake: Left the hose out.\n- Rule: Drain it.\n"
        "\n## Nets\n- **Problem**: Late\n- **Fix**: Early\n",
        [("Drain it", "Drain it."), ("Nets", "Early")],
    ),
    "labelled lists under the title": (
        "# Lessons\n\n- Mistake: Left it.\n- Rule: Drain it.\n- Mistake: Late.\n- Rule: Net early.\n",
        [("Drain it", "Drain it."), ("Net early", "Net early.")],
    ),
    "rows": (
        "# Lessons\n\n| Date | What went wrong | Rule |\n|---|---|---|\n"
        "| 2026-01-02 | It split | Drain a \\| b |\n| | | |\n",
        [("Drain a | b", "What went wrong: It split Rule: Drain a | b")],
    ),
    "an id, whose status is no tier": (
        "## [LRN-20260102-001] best_practice\n\n**Status**: reliable\n\n"
        "### Summary\nDrain it.\n\n### Suggested Action\nOpen both ends.\n\n---\n",
        [("Drain it", "Status: reliable Suggested Action: Open both ends.")],
    ),
    "line breaks that were spelt out": (
        "## 2026-01-02 - Hose\\n**Learning:** It split.\\n**Action:** Drain it.\n",
        [("Hose", "Drain it.")],
    ),
    "an item with a reason": ("- Drain it.\n  **Why:** Frost.\n", [("Drain it", "Drain it. Why: Frost.")]),
    "code": (
        "## Drain the hose in autumn\n```sh\n# not a heading\n- nor an item\n```\n",
        [("Drain the hose in autumn", "Drain the hose in autumn\n```sh\n# not a heading\n- nor an item\n```")],
    ),
    "code inside an item": ("- Drain it:\n  ```\n\n# no\n  ```\n- Net.\n", [("Drain it", None), ("Net", "Net.")]),
    "templates and empty places": (
        "# Lessons\n\nEntry format:\n- date\n- rule\n\n```\n## A\nText\n```\n"
        "<!--\n## B\nText\n-->\n\n## Template\n**Mistake**: x\n**Rule**: y\n\n"
        "## YYYY-MM-DD - Title\nText\n\n## Empty\n\n## Tools\n- (none yet)\n\n## Log\n| Mistake | Rule |\n|---|---|\n",
        [],
    ),
}


@pytest.mark.parametrize("saved", SAVED_AS)
@pytest.mark.parametrize("case", CASES)
def test_lessons(case, saved):
    text, expected = CASES[case]
    clean, document = Journal(FILE, text), Journal(FILE, SAVED_AS[saved](text))
    assert [lesson.title for lesson in document.entries] == [title for title, _ in expected]
    for lesson, (_, rule) in zip(document.entries, expected, strict=True):
        assert rule is None or rule_of(lesson).action.split() == rule.split()
        assert document.text.startswith(lesson.text, lesson.place.start) and lesson.tier is None
    assert [(e.id, e.place.line) for e in document.entries] == [(e.id, e.place.line) for e in clean.entries]
    assert not document.notices


@pytest.mark.parametrize(
    "text",
    [
        "# Journal\n\n**Learning:** It split.\n**Action:** Drain it.\n",
        "# Lessons\n\n| Tree | Height |\n|---|---|\n| Pear | 3 m |\n",
        "# Lessons\n\n" + "The hose split in the frost, so drain it.\n\n" * 40,
    ],
)
def test_what_is_not_understood_is_a_notice(text):
    assert [(notice.reason.code, notice.line) for notice in Journal(FILE, text).notices] == [
        ("lesson-shape-unknown", 3)
    ]


def test_an_id_outlasts_edits_to_the_body_and_the_neighbours():
    (before,) = Journal(FILE, "## Drain the hose\nIn autumn.\n").entries
    assert Journal(FILE, "## Net the trees\nEarly.\n\n## Drain the hose\nAlways.\n").entries[1].id == before.id


@pytest.mark.parametrize(
    ("text", "may"),
    [
        ("## A b\n**Learning:** x\n**Action:** y\n\n---\n", False),
        ("## A b\n**Learning:** x\n**Action:** y\n**Learning:** z\n", True),
        ("## Drain it\nText.\n\n---\n\nMore.\n", True),
        ("## 2026-01-02 - Drain it\n4. Four\n5. Five\n", True),
    ],
)
def test_text_that_may_hold_a_second_lesson(text, may):
    assert [lesson.written.may_hold_another for lesson in Journal(FILE, text).entries] == [may]


@pytest.mark.parametrize("saved", SAVED_AS)
@pytest.mark.parametrize(
    ("store", "text", "title", "rule"),
    [
        (
            "memory",
            memory("Note: drain it #1", "Always.\n\n**Why:** Frost.\n\n**How to apply:** Open it."),
            "Note: drain it #1",
            "Always. How to apply: Open it.",
        ),
        ("memory", memory('"Drain" means both ends'), '"Drain" means both ends', "Somebody holds it."),
        ("memory", memory(">-\n  Drain\n  it"), "Drain it", "Somebody holds it."),
        ("memory", "Drain the hose. It splits.\n", "Drain the hose", "Drain the hose. It splits."),
        (
            "solutions",
            '---\ntitle: "Split hose"\n---\n## Solution\nTape.\n## Prevention\n### One\nDrain.\n',
            "Split hose",
            "Solution: Tape. Prevention: ### One Drain.",
        ),
        ("solutions", "# Split hose\n\n## Problem\nFrost.\n\n## Fix\nTape.\n", "Split hose", "Tape."),
    ],
)
def test_a_lesson_as_one_file(store, text, title, rule, saved):
    document = LessonFile(
        StoreFile(Path("hose.md"), {"memory": Memories, "solutions": Solutions}[store].profile, "hose.md"),
        SAVED_AS[saved](text),
    )
    (lesson,) = document.entries
    assert (lesson.id, lesson.title, " ".join(rule_of(lesson).action.split()), document.notices) == (
        "hose",
        title,
        rule,
        (),
    )


def test_the_limits_on_front_matter_hold():
    file = StoreFile(Path("hose.md"), Memories.profile, "hose.md")
    aliases = "a: &a [x, x, x, x]\n" + "".join(
        f"{b}: &{b} [*{a}, *{a}, *{a}, *{a}]\n" for a, b in zip("abcdefghij", "bcdefghijk", strict=True)
    )
    for block, code in (("a: " + "x" * 70_000 + "\n", "front-matter-too-large"), (aliases, "front-matter-expands")):
        assert [notice.reason.code for notice in LessonFile(file, f"---\n{block}---\nText\n").notices] == [code]


def test_an_index_has_lines_and_notes():
    text = (
        "# Memory\n\n## Tools\n- [A](a.md) — see README.md\n"
        "- `docs/x.md` — elsewhere\n- Oil the shears.\n- **B**: [b](./b%20c.md)\n"
    )
    index = MemoryIndex(FILE, text)
    assert [part.link.name for line in index.lines for part in line.parts] == ["a.md", "docs/x.md", "b c.md"]
    assert [note.title for note in index.entries] == ["Oil the shears"]


@pytest.mark.parametrize("line", ["- [A](a.md) — `sow` it, then `water`", "- `a.md`: `sow` it, then `water`"])
def test_a_hook_keeps_its_code(line):
    assert MemoryIndex(FILE, f"{line}\n").hooks == {"a.md": "`sow` it, then `water`"}
