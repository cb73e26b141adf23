"""A lesson's rule as formats 2 and 3 derived it. Their copies and digests are stored, so nothing here may change.

It only tells whether such a copy is outdated. Whatever shows or copies a lesson uses `entries.rule`.
"""

import re
from typing import NamedTuple
from zlib import crc32

from ct_tui.entries.entry import MarkdownEntry
from ct_tui.entries.parts import fields_for, role_of
from ct_tui.entries.vocabulary import BOOKKEEPING
from ct_tui.markdown.escape import one_line
from ct_tui.markdown.language import has_chinese, simplified
from ct_tui.markdown.locating import comparable
from ct_tui.markdown.scan import replace_spans, scan
from ct_tui.markdown.tables import split_row
from ct_tui.model.entry import Entry, Field, Kind

# Advice that is put off or passed on, and so is the rule only where there is no other.
_SECOND_BEST = simplified(r"(?i)候選|回報|時機|later|future")
_RECOMMENDED = simplified(r"(?i)推薦|順序|清單|最佳[實做作]|治本|下一步|lesson|learning|conclusion")
_FILING = simplified(
    r"(?i)類型|分類|類別|標籤|相關|關聯|日期|發現者|位置|時間|type|category|tags?|related|date|area|priority"
)


_LINE_MARK = r"^(?:(?:[-*+]|\d+[.)、]) +(?:\[[ xX]] )?|#{1,6} +|> ?)+"
_CODE_SPAN = r"(?<!`)(`+)(?!`).+?(?<!`)\1(?!`)"
_ENDS_A_CLAUSE = tuple(".!?:;,。！？：；，、")


class EarlierRule(NamedTuple):
    trigger: str
    action: str

    @property
    def digest(self) -> str:
        return f"#{crc32(comparable(f'{self.trigger} {self.action}').encode()) & 0xFFFFFF:06x}"


def earlier_rule(entry: Entry) -> EarlierRule:
    when = [field for field in entry.fields if field.meaning == "trigger" and field.value]
    when = when or fields_for(entry, "trigger")[:1]
    advice = _advice(entry)
    what = advice or _description(entry, when)
    preamble = entry.preamble.replace("\r\n", "\n") if isinstance(entry, MarkdownEntry) else ""
    if preamble and not advice and not any(field.meaning for field in what):
        what = []
    action = "\n".join(_worded(field, is_alone=len(what) == 1) for field in what) or preamble or entry.title
    if entry.kind is Kind.ANTI_PATTERN and not advice and action:
        action = ("避免：" if has_chinese(action) else "Avoid: ") + action
    return EarlierRule("\n".join(field.value for field in when), action)


def _advice(entry: Entry) -> list[Field]:
    """The fields whose labels say that they hold what to do: CT's own names, else names that the author made up."""
    named = fields_for(entry, "action")
    if known := [field for field in named if field.meaning]:
        return known
    firm = [field for field in named if not re.search(_SECOND_BEST, simplified(field.label))]
    others = (field for field in entry.fields if field.value and not field.meaning and role_of(field) == "notes")
    recommended = [field for field in others if re.search(_RECOMMENDED, simplified(field.label))]
    if firm or recommended or not named:
        return firm or recommended + named
    # What is left mostly says when to apply the pattern, and means little without it.
    return [*_description(entry, named)[:1], *named] if entry.value("pattern") else named


def _description(entry: Entry, when: list[Field]) -> list[Field]:
    """For a lesson with no advice: what it says was learned, else its pattern, else its first prose."""
    told = [
        field
        for field in entry.fields
        if field.value not in ("", entry.title)
        and field not in when
        and field.meaning not in (*BOOKKEEPING, "source", "projects", "origin")
        and (field.meaning or (field.style != "yaml" and not re.search(_FILING, simplified(field.label))))
    ]
    ranks = {"pattern": 0, "summary": 1} if entry.kind is Kind.SEQUENCE else {"summary": 0, "pattern": 1}
    return sorted(told, key=lambda field: ranks.get(field.meaning or "", 2))[:1]


def _worded(field: Field, is_alone: bool) -> str:
    """A label that the author made up is part of what the field says, as in `Fallback order: …`."""
    if field.meaning or (
        is_alone and role_of(field) == "action" and not re.search(_SECOND_BEST, simplified(field.label))
    ):
        return field.value
    starts_a_block = re.match(r"(?:[-*+]|\d+\.) |```|\|", field.value)
    colon = ":" if field.label.isascii() else "："
    return field.label + colon + ("\n" if starts_a_block else " " if colon == ":" else "") + field.value


def earlier_line(entry: Entry) -> str:
    """When it applies and what to do, folded and never cut short. The title stands in for a missing trigger."""
    rule = earlier_rule(entry)
    action, lead = _folded(rule.action), _folded(rule.trigger)
    if not lead and (title := _folded(entry.title)).rstrip("…").casefold() not in action.casefold():
        lead = title
    if not lead:
        return action
    return lead.rstrip(".:。：") + ("：" if has_chinese(lead) else ": ") + action


def _folded(text: str) -> str:
    """Paragraphs, list items, table rows and code, run together as clauses."""
    clauses, can_continue = list[str](), False
    for line in map(str.strip, _with_code_inline(text).split("\n")):
        if not line or re.fullmatch(r"[-|: *_]{3,}", line):
            can_continue = False
        elif line.startswith("|"):
            clauses.append(" / ".join(filter(None, split_row(line))))
        elif can_continue and not re.match(_LINE_MARK, line):
            clauses[-1] += line if has_chinese(clauses[-1][-1:] + line[0]) else f" {line}"
        else:
            clauses.append(re.sub(_LINE_MARK, "", line))
            can_continue = True
    semicolon, joined = "；" if has_chinese(text) else "; ", ""
    for clause in (re.sub(rf"{_CODE_SPAN}|\*\*", lambda m: m[0] if m[1] else "", each) for each in clauses):
        if joined:
            joined += semicolon if not joined.endswith(_ENDS_A_CLAUSE) else " " if joined[-1].isascii() else ""
        joined += clause
    return one_line(joined)


def _with_code_inline(text: str) -> str:
    """Each fence becomes a paragraph of one code span, and comments go."""
    spans = []
    for start, end in scan(text).hidden:
        opener, *rows = text[start:end].split("\n")
        code = "" if "<!--" in opener else one_line(" ".join(rows[:-1]))
        spans.append((start, end, f"\n`` {code} ``\n" if "`" in code else f"\n`{code}`\n" if code else ""))
    return replace_spans(text, spans)
