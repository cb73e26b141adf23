"""Whatever is rejected and restored, in whatever order, a store comes back as it was."""

import json
import random
import re
import shutil

import pytest
from support import SAVED_AS, memory

INDEX = ".claude/memory/MEMORY.md"
CROPS = ["kale", "leeks", "芋頭", "peas", "chard", "beets", "okra", "yams", "figs", "sloes", "dill", "mint"]


def journal(chance):
    crops = iter(CROPS)
    blocks = [chance.choice(["", "# Lessons\n\n", "---\nplot: 7\n---\n# Lessons\n"])]
    for topic in ("Beds", "Shed", "Pond"):
        own = [next(crops) for _ in range(chance.randint(1, 3))]
        own += own[:1] * (chance.random() < 0.2)
        heading = chance.choice([f"## {topic}", f"\n{topic}\n-----"]) + chance.choice(["\n", "\n\n"])
        shape = chance.choice(["items", "rows", "sections"])
        if shape == "items":
            rule = chance.choice(["", "", "---\n\n"])
            items = (f"- Water the {crop} at dawn" + chance.choice(["\n", "\n\n", "\n  and dusk\n"]) for crop in own)
            blocks += [heading, rule, *items, "\n", rule]
        elif shape == "rows":
            blocks += [heading, "| Mistake | Rule |\n|---|---|\n", *(f"| Dry {c} | Mulch {c} |\n" for c in own), "\n"]
        else:
            for crop in own:
                blocks.append(f"## 2026-01-05 - Net the {crop}\n**Learning:** Birds.\n**Action:** Net it.\n")
                blocks.append(chance.choice(["", "\n", "\n\n", "\n---\n\n"]))
    return "".join(blocks) + chance.choice(["", "\n[chart]: https://example.org/chart\n"])


def index(chance, crops):
    text = chance.choice(["", "# Memory\n\n"])
    for number, crop in enumerate(crops):
        starts = ["\n- ", "\n- Yard: ", "\n\n## Beds\n- "]
        before = chance.choice([*starts, " · ", "; "]) if number else chance.choice(starts[:2])[1:]
        text += f"{before}[{crop}]({crop}.md) — sow {crop}"
    return text + "\n"


def in_batches(chance, refs):
    refs = chance.sample(refs, len(refs))
    while refs:
        size = chance.randint(1, len(refs))
        yield refs[:size]
        refs = refs[size:]


def refs_of(allotment, state):
    return [ref for ref, entry in allotment.entries().items() if entry["state"] == state]


def records(allotment):
    return {path: path.read_bytes() for path in (allotment.root / ".ct-tui").rglob("*.md")}


def shuffle(allotment, chance):
    """Reject and restore at random, and then restore what is left."""
    steps = [("reject", "active"), ("reject", "active"), ("restore", "deprecated"), ("reject", "active")]
    for verb, state in steps:
        if refs := refs_of(allotment, state):
            chosen, before = next(in_batches(chance, refs)), records(allotment)
            allotment.run(verb, *chosen, "--yes")
            assert len(before.items() - records(allotment).items()) <= len(chosen)
    while refs := refs_of(allotment, "deprecated"):
        allotment.run("restore", *next(in_batches(chance, refs)))


@pytest.fixture
def plot(allotment):
    shutil.rmtree(allotment.root / ".jules")
    return allotment


@pytest.mark.parametrize("seed", range(18))
def test_any_lessons_come_back_to_the_byte_in_any_order(plot, seed):
    chance = random.Random(seed)
    text = list(SAVED_AS.values())[seed % len(SAVED_AS)](journal(chance))
    plot.write(text, "lessons.md")
    shuffle(plot, chance)
    assert plot.read("lessons.md") == text


@pytest.mark.parametrize("seed", range(12))
def test_any_index_lines_come_back_to_the_byte_in_any_order(plot, seed):
    chance = random.Random(seed)
    text = list(SAVED_AS.values())[seed % len(SAVED_AS)](index(chance, CROPS[:7]))
    plot.write(text, INDEX)
    for crop in CROPS[:7]:
        plot.write(memory(f"Sow {crop}", name=crop), f".claude/memory/{crop}.md")
    shuffle(plot, chance)
    assert plot.read(INDEX) == text


LISTS = "# Lessons\n\n## Beds\n\n- Hoe weekly\n- Mulch in May\n- Net the kale\n\n## Shed\n\n- Oil the shears\n"


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("## Beds", "## Pond\n\n- Skim the leaves\n\n## Beds"),
        lambda text: "---\nplot: 7\n---\n" + text,
    ],
)
def test_the_order_outlasts_other_changes(plot, change):
    plot.write(LISTS, "lessons.md")
    refs = refs_of(plot, "active")
    for ref in refs:
        plot.run("reject", ref)
    plot.write(change(plot.read("lessons.md")), "lessons.md")
    for number in (2, 0, 3, 1):
        plot.run("restore", refs[number])
    assert plot.read("lessons.md") == change(LISTS)


def test_a_restore_is_undone_around_what_was_written_since(plot):
    plot.write(LISTS, "lessons.md")
    refs = refs_of(plot, "active")[:3]
    plot.run("reject", *refs, "--yes")
    left = plot.read("lessons.md")
    plot.run("restore", *refs)
    plot.write(LISTS + "- Lock the door\n", "lessons.md")
    plot.run("undo")
    assert plot.read("lessons.md") == left + "- Lock the door\n"


@pytest.mark.parametrize("batches", [[[0, 1, 2, 3]], [[0], [1], [2], [3]], [[3], [1], [2], [0]], [[1], [0, 3], [2]]])
def test_records_without_spots_come_back_together(plot, batches):
    plot.write(LISTS, "lessons.md")
    refs = refs_of(plot, "active")
    for batch in batches:
        plot.run("reject", *(refs[number] for number in batch), "--yes")
    for path, stored in records(plot).items():
        line = re.search(r'"removed": (\{.*\})', stored.decode())[1]
        earlier = json.loads(line)
        del earlier["spots"]
        path.write_bytes(stored.replace(line.encode(), json.dumps(earlier).encode()))
    plot.run("restore", *refs)
    assert plot.read("lessons.md") == LISTS


def test_a_shared_record_has_no_word_of_a_private_index(plot):
    plot.git("init")
    plot.write("MEMORY.md\n", ".gitignore")
    text = "- Hush: [kale](kale.md) sow · [peas](peas.md) stake\n- Mum: [figs](figs.md) wrap\n"
    plot.write(text, INDEX)
    for crop in ("kale", "peas", "figs"):
        plot.write(memory(f"Sow {crop}", name=crop), f".claude/memory/{crop}.md")
    plot.run("reject", "kale", "--yes")
    (record,) = records(plot).values()
    assert not re.search(b"Hush|Mum|stake|wrap", record)
    plot.run("restore", "kale")
    assert plot.read(INDEX) == text
