"""A change is marked in the lesson as it is drawn, and none is hidden."""

import random
import re

import pytest
from support import lesson, memory
from ui_support import dashboard

from ct_tui.present import diffs
from ct_tui.present.lines import line
from ct_tui.present.marking import marked


def drawn(before, after):
    rows = marked([line(row) for row in before.split("\n")], [line(row) for row in after.split("\n")])
    return "\n".join(each.line.plain for each in rows)


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ("Water at noon", "Water at dusk, slowly", "Water at [-noon-][+dusk, slowly+]"),
        ("早上要澆水", "早上不要澆水", "早上[+不+]要澆水"),
        ("Dig\nRake it flat\nSow", "Dig\nSow", "Dig\n[-Rake it flat-]\nSow"),
        ("Sow the peas", "Net the bed\nSow the early peas", "[+Net the bed+]\nSow the [+early+] peas"),
        ("rm /beds", "rm / beds", "rm /[-beds-][+ beds+]"),
        ("Dig   deep", "Dig deep", "Dig deep"),
    ],
)
def test_words_are_marked_in_place(before, after, expected):
    assert drawn(before, after) == expected


@pytest.mark.parametrize("size", [6, 300])
def test_both_texts_can_be_read_back_from_the_marks(size):
    chance = random.Random(size)
    words = [f"w{number}" for number in range(12)]
    for _ in range(600 // size):
        old = [" ".join(chance.choices(words, k=chance.randint(0, 6))) for _ in range(size)]
        new = [row if chance.random() < 0.6 else f"{chance.choice(words)} {row[3:]}" for row in old]
        new.insert(chance.randrange(size), new.pop(chance.randrange(size)))
        shown = drawn("\n".join(old), "\n".join(new))
        assert re.findall(r"\w+", re.sub(r"\[-.*?-]", " ", shown)) == " ".join(new).split()
        assert re.findall(r"\w+", re.sub(r"\[\+.*?\+]", " ", shown)) == " ".join(old).split()


def test_a_huge_text_is_compared_in_small_stretches(monkeypatch):
    sizes = []
    matcher = diffs.SequenceMatcher

    def measured(junk, old, new, **options):
        sizes.append(len(old))
        return matcher(junk, old, new, **options)

    monkeypatch.setattr(diffs, "SequenceMatcher", measured)
    old = [f"Bed {number} is dry" for number in range(2000)]
    new = [row.replace("dry", "wet") if number % 2 else row for number, row in enumerate(old)]
    assert drawn("\n".join(old), "\n".join(new)).count("[-dry-][+wet+]") == 1000
    assert max(sizes) < 10


def confirmed_then_changed(project, text, *changes, name=".jules/bolt.md"):
    project.write(text, name)
    project.run("confirm", project.ref("Frost"), "--yes")
    for old, new in changes:
        text = text.replace(old, new)
    project.write(text, name)


FROST = "## 2026-03-01 - Frost\n**Action:** Cover the beds, and never water.\n```sh\nfleece --all\n```\n"


@pytest.mark.parametrize("beside", [[], [("beds", "rows")]])
@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (("```sh", "```bat"), "[+bat+]"),
        (("2026-03-01", "2026-03-09"), "[+09+]"),
        (("fleece --all", "fleece --all\n```\n<!-- skip it -->\n```\nls"), "skip it"),
    ],
)
def test_a_change_that_drawing_hides_is_shown(allotment, change, expected, beside):
    confirmed_then_changed(allotment, FROST, change, *beside)
    assert expected in allotment.run("review").out


def test_piped_output_has_signs_and_no_markdown(allotment):
    confirmed_then_changed(allotment, FROST, ("beds", "young beds"))
    printed = allotment.run("review").out
    assert "Cover the [+young+] beds" in printed
    assert "**" not in printed


def test_a_changed_table_keeps_each_row_together(allotment):
    advice = "cover it well before dusk and " * 6
    table = f"\n| Crop | Care |\n|---|---|\n| Bean | {advice}wait |\n| Kale | none |\n"
    confirmed_then_changed(allotment, FROST + table, ("Bean", "Climbing runner bean"))
    printed = allotment.run("review").out
    assert "[-Bean-][+Climbing runner bean+] · cover it" in printed
    assert printed.count("[+") == 1


def test_a_changed_key_is_noted_and_stays_masked(allotment):
    key = "ghp_" + "aB3dE5" * 6
    confirmed_then_changed(allotment, f"{FROST}Use {key} today.\n", ("aB3dE5", "zY9xW7"), ("beds", "rows"))
    printed = allotment.run("review").out
    assert "today" in printed
    assert "aB3dE5aB3" not in printed and "zY9xW7zY9" not in printed


async def test_a_card_has_the_change_in_place_and_once(project):
    text = lesson("P1", "Frost", Action="Cover the beds", Example="The beans died")
    project.write(text)
    project.run("confirm", "P1")
    project.write(
        project.text.replace("the beds", "the beds with fleece").replace("- **Example**: The beans died\n", "")
    )
    async with dashboard(project, "review", size=(80, 24)) as person:
        await person.sees("Cover the beds [+with fleece+]")
        assert person.screen.count("Cover the beds") == 1
        assert re.search(r"\[-Example +The beans died-]", person.screen)


async def test_a_change_at_the_end_of_a_long_lesson_is_in_view(allotment):
    steps = "".join(f"- Cover bed {number}.\n" for number in range(60))
    confirmed_then_changed(allotment, f"## Frost\n**Action:**\n{steps}", ("Cover bed 57", "Uncover bed 57"))
    async with dashboard(allotment, "review", size=(80, 24)) as person:
        await person.sees("[-Cover-][+Uncover+] bed 57")


async def test_a_memory_has_its_title_and_index_line_marked(allotment):
    index = ".claude/agent-memory/grower/MEMORY.md"
    allotment.write("- [Note](note.md) — when it is cold\n", index)
    name = index.replace("MEMORY", "note")
    confirmed_then_changed(allotment, memory("Frost kills beans"), ("beans", "peas"), name=name)
    allotment.write("- [Note](note.md) — when it is warm\n", index)
    async with dashboard(allotment, "review", size=(80, 24)) as person:
        await person.sees("Frost kills [-beans-][+peas+]")
        assert "when it is [-cold-][+warm+]" in person.screen
        assert "What changed" not in person.screen
