"""A lesson's fields sorted by what they are for, and the steps that can be read from them."""

import re
from collections.abc import Sequence
from textwrap import dedent
from typing import NamedTuple

from ct_tui.entries.vocabulary import BOOKKEEPING
from ct_tui.markdown.escape import inline, one_line
from ct_tui.markdown.scan import replace_spans, scan
from ct_tui.model.entry import Entry, Field, Kind

# The tower makes up most of its labels. These say where such a field belongs in a new file; the first match wins.
_ROLES = {
    "limits": r"不適用|反條件|not appl|when not|exception",
    "notes": r"反模式|反面|升級|晉升|狀態|範例|案例|實例|anti-|example",
    "trigger": r"適用|適合|(?<!套用)時機|when to|applies|^when\b|^context$|symptom",
    "action": r"套用|規則|原則|規範|做法|作法|解法|正解|修法|修復|對策|步驟|建議|"
    r"\b(?:checklist|rule|principle|advice|fix|step|solution|workaround|"
    r"how to|what to do|instead|recommend|takeaway|next time|prevent)",
}
_STRUCTURE = re.compile("[#`~<]")
_ITEM = re.compile(r"(?m)^([ \t]*)(?:\d+[.)、]|[-*+]) +(?:\[[ xX]] )?(?=\S)")


class Instruction(NamedTuple):
    name: str
    detail: str = ""


def nested(value: str, label: str = "") -> str:
    """A field's whole value as a list item, so that nothing in it can make structure outside."""
    outline = scan(value)
    starts = sorted([heading.start for heading in outline.headings] + outline.unclosed)
    marks = (_STRUCTURE.search(value, start) for start in starts)
    value = replace_spans(value, ((mark.start(), mark.start(), "\\") for mark in marks if mark))
    first, _, rest = value.partition("\n")
    if re.match(r"(?:[-*+]|\d+\.) |```|~~~|\|", first):
        if not label:
            return value
        first = ""
        rest = value
    colon = ": " if label.isascii() else "："
    head = f"- {inline(label)}{colon}{first}" if label else f"- {first}"
    lines = [head.rstrip()]
    if rest:
        lines += [f"  {line}".rstrip() for line in dedent(rest).split("\n")]
    return "\n".join(lines)


def role_of(field: Field) -> str:
    if field.meaning:
        return field.meaning if field.meaning in ("trigger", "action", "source", "projects", *BOOKKEEPING) else "notes"
    return next((role for role, words in _ROLES.items() if re.search(words, field.label, re.IGNORECASE)), "notes")


def fields_for(entry: Entry, role: str) -> list[Field]:
    return [field for field in entry.whole.fields if field.value and role_of(field) == role]


def items_for(entries: Sequence[Entry], role: str) -> list[str]:
    items = []
    for entry in entries:
        for field in fields_for(entry, role):
            label = "" if field.meaning else field.label
            items.append(nested(field.value, label))
    return items


def notes(fields: Sequence[Field]) -> list[str]:
    """The fields that belong in no particular section of a playbook, as list items."""
    fields = [field for field in fields if field.value]
    return [nested(field.value, field.label) for field in fields if role_of(field) in ("notes", "source", "action")]


def list_items(value: str) -> tuple[str, list[Instruction]]:
    """What comes before the outermost list, and each of its items with all that stands under it."""
    outline = scan(value)
    marks = [mark for mark in _ITEM.finditer(value) if not outline.hides(mark.start())]
    # The first line lost its indentation with the label.
    depth = min((len(mark[1]) for mark in marks if mark.start()), default=0)
    marks = [mark for mark in marks if len(mark[1]) <= depth]
    ends = [mark.start() for mark in marks[1:]] + [len(value)]
    items = (value[mark.end() : end].partition("\n") for mark, end in zip(marks, ends, strict=False))
    lead = value[: marks[0].start()] if marks else value
    return lead.strip(), [Instruction(name.strip(), dedent(rest).strip()) for name, _, rest in items]


def steps(entry: Entry) -> list[Instruction]:
    """A sequence's stages. Any other lesson is one step, since CT dispatches each step as a work order."""
    if entry.kind is Kind.SEQUENCE:
        stages = re.split(r"→|->|⇒", one_line(entry.value("pattern")))
        _, listed = list_items(entry.value("pattern"))
        found = listed or [Instruction(stage.strip()) for stage in stages if stage.strip()]
        if len(found) > 1:
            return found
    return [Instruction(entry.title or entry.id)]
