"""A lesson's fields sorted by what they are for, and the steps and gates that can be read from them."""

import re
from collections.abc import Sequence
from textwrap import dedent
from typing import NamedTuple

from ct_tui.entries.entry import MarkdownEntry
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
_SENTENCE = re.compile(
    r"(?:`[^`\n]*`|[(（「][^()（）「」\n]*[)）」]|e\.g\.|i\.e\.|etc\.|vs\.|.)+?(?:[。！!]|\.(?= [A-Z]|$)|$)"
)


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
        first, rest = "", value
    head = f"- {inline(label)}{': ' if label.isascii() else '：'}{first}" if label else f"- {first}"
    return "\n".join([head.rstrip(), *(f"  {line}".rstrip() for line in dedent(rest).split("\n") if rest)])


def _role(field: Field) -> str:
    if field.meaning:
        return field.meaning if field.meaning in ("trigger", "action", "source", "projects", *BOOKKEEPING) else "notes"
    return next((role for role, words in _ROLES.items() if re.search(words, field.label, re.IGNORECASE)), "notes")


def fields_for(entry: Entry, role: str) -> list[Field]:
    return [field for field in entry.fields if field.value and _role(field) == role]


def items_for(entries: Sequence[Entry], role: str) -> list[str]:
    fields = (field for entry in entries for field in fields_for(entry, role))
    return [nested(field.value, "" if field.meaning else field.label) for field in fields]


def _preamble(entry: Entry) -> str:
    return entry.preamble.replace("\r\n", "\n") if isinstance(entry, MarkdownEntry) else ""


def notes(entries: Sequence[Entry]) -> list[str]:
    """The entries' text that belongs in no particular section of a playbook, as list items."""
    found = []
    for entry in entries:
        found += [nested(preamble)] if (preamble := _preamble(entry)) else []
        found += [nested(f.value, f.label) for f in entry.fields if f.value and _role(f) in ("notes", "source")]
    return found


def _what_to_do(entry: Entry) -> list[str]:
    """The action fields or, in an entry that has none, a list that stands in its own text."""
    if actions := [field.value for field in fields_for(entry, "action")]:
        return actions
    return [preamble] if re.search(r"(?m)^ *\d+\. ", preamble := _preamble(entry)) else []


def says_what_to_do(entry: Entry) -> bool:
    return entry.kind is Kind.SEQUENCE or bool(_what_to_do(entry))


def _list_items(value: str) -> tuple[str, list[Instruction]]:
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
    """A sequence's stages, else the items of the action's list, else the action as one step."""
    actions = _what_to_do(entry)
    if entry.kind is Kind.SEQUENCE:
        stages = re.split(r"→|->|⇒", one_line(entry.value("pattern")))
        found = _list_items(entry.value("pattern"))[1] or [Instruction(s.strip()) for s in stages if s.strip()]
        if len(found) > 1:
            return [*found[:-1], Instruction(found[-1].name, "\n\n".join(filter(None, [found[-1].detail, *actions])))]
    found = []
    for action in actions:
        lead, items = _list_items(action)
        if len(items) > 1:
            found += [items[0]._replace(detail="\n\n".join(filter(None, [lead, items[0].detail]))), *items[1:]]
        else:
            found.append(Instruction(entry.title or entry.id, action))
    return found or [Instruction(entry.title or entry.id)]


def gates(entry: Entry) -> list[str]:
    """What the action demands, in whole sentences. A line that only leads up to a list or to code demands nothing."""
    found = []
    for action in _what_to_do(entry):
        lead, items = _list_items(action)
        prose = re.split(r"\n\s*(?:```|~~~|\||\n)", f"\n{lead}")[0]
        for text in (one_line(prose), *(item.name for item in items)):
            found += [sentence.strip() for sentence in _SENTENCE.findall(text[:2000])]
    return [sentence for sentence in dict.fromkeys(found) if sentence and not re.search(r"[:：]\**$", sentence)]
