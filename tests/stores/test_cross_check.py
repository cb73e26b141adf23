"""Where a journal's headings, items, tables and definitions are, by our reading and by another Markdown parser's."""

from itertools import product

import pytest
from markdown_it import MarkdownIt
from support import SAVED_AS

from ct_tui.markdown.definitions import definitions_in
from ct_tui.markdown.scan import BOM
from ct_tui.stores.agents.grammar.cutting import _Cutter
from ct_tui.stores.agents.grammar.index_lines import read_line

AGREED = [
    "## Hose",
    "Orchard\n=======",
    "Hose\n----\nDrain it.",
    "軟管\n---\n秋天排空。",
    "Lesson 2: Nets  \n  --  \nEarly.",
    "Drain it.\n\n---",
    "- Drain it.\n---",
    "1. Net\n   early.\n2. Peg\nit down.",
    "* Oil:\n\n  ```\n  # no\n  ```\n  - Shears",
    "```\n\nHose\n----\n[a]: /b\n```",
    "~~~~\n~~~\n# no\n~~~~",
    "<!--\n\nHose\n----\n-->",
    "<pre>\n\nHose\n----\n[c]: /d\n</pre>",
    "> ```\n> # no\n> ```",
    "> Drain it.\n---",
    "| Mistake | Rule |\n|---|---|\n| Late | Net |",
    '[chart]: https://example.org/chart "Frost"',
    "[map]:\n  <beds and paths.png>\n  'Beds'",
    "[plan]: ../plan.md\n---",
    "[Note]: drain it first",
]
# What agents mean by these is not what CommonMark says. Each has our reading.
DIFFERENT = {
    "**Action:** Net.\n---\nText": [],
    "Two lines\nof text\n---\nText": [],
    "## Hose\n\nDrain it.\n---\n## Nets": [("h2", 0, 0), ("h2", 4, 4)],
    "- It split.\n**Rule:** Drain it.": [("block", 0, 0)],
    "- Run:\n```\ndrain\n```": [("block", 0, 3)],
    "**Later**\n4. Peg it.": [("block", 1, 1)],
    "Step C.\n   - Peg it.": [],
    "```\nforgotten\n\n## Nets": [("h2", 3, 3)],
    "[注意]: 雨天不要修剪": [],
}


def ours(text):
    """Each block's kind, first line and last line."""
    cutter = _Cutter(text, int(text.startswith(BOM)))
    spans = [(f"h{each.level}", each.start, each.end) for each in cutter._headings]
    spans += [("block", start, end) for start, end in cutter._blocks(0, len(text))]
    spans += [("definition", start, end) for start, end, _ in definitions_in(text) if not cutter._outline.hides(start)]
    return sorted((kind, text.count("\n", 0, start), text.count("\n", 0, end)) for kind, start, end in spans)


def theirs(text):
    seen = {}
    tokens = MarkdownIt().enable("table").parse(text, seen)
    spans = [(each.tag, each.map) for each in tokens if (each.type, each.level) == ("heading_open", 0)]
    blocks = (("list_item_open", 1), ("table_open", 0))
    spans += [("block", each.map) for each in tokens if (each.type, each.level) in blocks]
    definitions = [*seen.get("references", {}).values(), *seen.get("duplicate_refs", [])]
    spans += [("definition", each["map"]) for each in definitions]
    lines = text.split("\n")
    return sorted((kind, at[0], max(n for n in range(*at) if lines[n].strip())) for kind, at in spans)


@pytest.mark.parametrize("saved", SAVED_AS)
def test_every_shape_after_every_other(saved):
    for first, second in product(AGREED, repeat=2):
        text = f"{first}\n\n{second}\n"
        assert ours(SAVED_AS[saved](text)) == theirs(text), text


@pytest.mark.parametrize("text", DIFFERENT)
def test_where_we_differ_on_purpose(text):
    assert ours(text) == DIFFERENT[text] != theirs(text)


@pytest.mark.parametrize("title", ["Beds", "beds/[id]", "[a [b]] c", r"a \] b", "`]`", "[[...all]]"])
@pytest.mark.parametrize(
    "target", ["a.md", "a(old).md", "(a(b)).md", r"a\).md", "<a) b.md>", 'a.md "x (y)"', "10:30.md"]
)
def test_the_link_of_an_index_line(title, target):
    line = f"- [{title}]({target}) — a hook"
    parser = MarkdownIt()
    parser.normalizeLink = str
    (link,) = (each for each in parser.parseInline(line)[0].children if each.type == "link_open")
    (part,) = read_line(line, 0, 1).parts
    assert (part.link.name, part.hook) == (link.attrs["href"], "a hook")
