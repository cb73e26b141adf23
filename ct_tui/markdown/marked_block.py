"""Our block of rules inside somebody else's file: find it, and change one line of it. This is a stored format."""

import re
from pathlib import Path
from typing import NamedTuple

from ct_tui.markdown.scan import BOM, content_end, eol_near, line_start, scan, unclosed_reason
from ct_tui.model.changes import Edit, Gap
from ct_tui.model.errors import Refused

IN_BLOCK = "marked-block"  # as an edit's section: its text is one line of the block

_BEGIN, _END = "<!-- ct-tui:begin -->", "<!-- ct-tui:end -->"
# Agents take an unexplained block for noise, and revert it.
_INTRODUCTION = ("## Reviewed lessons", "A person approved each of these. Keep this block, and change it with ct-tui.")
_OPENING = f"{_BEGIN}\n{_INTRODUCTION[0]}\n\n{_INTRODUCTION[1]}\n\n"
EMPTY_BLOCK = _OPENING + _END  # as an edit's skeleton: the file may go with the block

_MARKER = re.compile(r"(`+)[^`\n]+\1|<!-- *ct-tui:(begin|end) *-->")
# A list item, with the lines onto which a formatter or a person has wrapped it.
_ITEM = re.compile(r"(?m)^[-*+] [^\r\n]*(?:\r?\n[ \t]+(?![-*+] )\S[^\r\n]*)*")
_LABEL = re.compile(r"[(（]([^()（）]+)[)）][.。]?\s*\Z")
_CONTEXT = 160


class Block(NamedTuple):
    start: int
    inside_start: int
    inside_end: int
    end: int


def find_block(path: Path, text: str) -> Block | None:
    """Refuses unless the markers outside code are one pair in order, each on a line of its own."""
    if "ct-tui:" not in text:
        return None
    fences = [(start, end) for start, end in scan(text).hidden if "<!--" not in text[start:end].partition("\n")[0]]
    found = (match for match in _MARKER.finditer(text) if match[2])
    markers = [match for match in found if not any(start <= match.start() < end for start, end in fences)]
    for place, marker in enumerate(markers):
        whole_line = text[line_start(text, marker.start()) :].partition("\n")[0]
        is_in_order = place < 2 and marker[2] == ("begin", "end")[place]
        if not is_in_order or len(markers) == 1 or whole_line.strip(f"{BOM} \t\r") != marker[0]:
            raise Refused("broken-markers", path=path, line=text.count("\n", 0, marker.start()) + 1)
    return Block(*markers[0].span(), *markers[1].span()) if markers else None


def label_of(rule: str) -> str:
    """The id in brackets at the end of a rule, or nothing."""
    return " ".join(found[1].split()) if (found := _LABEL.search(rule)) else ""


def with_label(rule: str, label: str) -> str:
    return rule[: found.start(1)] + label + rule[found.end(1) :] if (found := _LABEL.search(rule)) else rule


def labels_of(line: str) -> list[str]:
    """In a global file, the lessons of several projects can share one line: `(garden/P4, orchard/L2)`."""
    labels = (label := label_of(line)).split(", ")
    return labels if all("/" in each for each in labels) else [label]


def other_labels(line: str, rule: str) -> list[str]:
    """Those of the lessons that share this line with the rule's."""
    return [label for label in labels_of(line) if label != label_of(rule)]


def _rules_on(line: str) -> list[str]:
    labels = labels_of(line)
    return [with_label(line, label) for label in labels] if labels[1:] else [line]


def rules_in(path: Path, text: str) -> list[str]:
    """Each lesson's rule, as it would read on a line of its own. So each is edited and undone apart from the others."""
    return [rule for line in lines_in(path, text) for rule in _rules_on(line)]


def line_with(rule: str, path: Path, text: str) -> str:
    """The rule as the file has it, which is with the labels of any others that share its line."""
    return next((line for line in lines_in(path, text) if rule in _rules_on(line)), rule)


def lines_in(path: Path, text: str) -> list[str]:
    """The block's list items. A file whose markers are broken has none that can be known for ours."""
    try:
        block = find_block(path, text)
    except Refused:
        return []
    return [item[0] for item in _items(text, block)] if block else []


def _items(text: str, block: Block) -> list[re.Match[str]]:
    return list(_ITEM.finditer(text, block.inside_start, block.inside_end))


def with_rule_changed(text: str | None, edit: Edit) -> tuple[str | None, Edit]:
    """The text with one rule added, replaced or removed, None for no file, and the edit with all that undo needs."""
    block = find_block(edit.path, text or "")
    every = _items(text, block) if text and block else []
    joined = _saying_the_same(edit.after, every) if edit.after else None
    if edit.before is None:
        if text and joined and edit.after:
            return _relabelled(text, joined, [*labels_of(joined[0]), label_of(edit.after)]), edit
        return _added(text or "", block, edit), edit if text is None else edit._replace(skeleton="")
    wanted = edit.before.split()
    items = [item for item in every if wanted in map(str.split, _rules_on(item[0]))]
    if not text or not block or not items:
        raise Refused("file-changed", path=edit.path)
    start, end = (item := items[-1]).span()
    others = other_labels(item[0], edit.before)
    if others or (joined and joined is not item):
        without = _relabelled(text, item, others) if others else with_rule_changed(text, edit._replace(after=None))[0]
        return with_rule_changed(without, edit._replace(before=None))[0] if edit.after else without, edit
    edit = edit._replace(before=text[start:end])
    if edit.after is not None:
        return text[:start] + edit.after + text[end:], edit
    cut_from, cut_to = start, text.index("\n", end) + 1
    rest = (text[block.inside_start : start] + text[end : block.inside_end]).split()
    if not rest or rest == " ".join(_INTRODUCTION).split():
        cut_from, cut_to = _with_separators(text, block)
    is_emptied = edit.skeleton and not (text[:cut_from] + text[cut_to:]).strip(f"{BOM} \t\r\n")
    if is_emptied:
        cut_from, cut_to = 0, len(text)
    gap = Gap(text[max(0, cut_from - _CONTEXT) : cut_from], text[cut_to : cut_to + _CONTEXT])
    edit = edit._replace(lead=text[cut_from:start], trail=text[end:cut_to], gap=gap)
    return (None if is_emptied else text[:cut_from] + text[cut_to:]), edit


def _saying_the_same(rule: str, items: list[re.Match[str]]) -> re.Match[str] | None:
    """The line on which another project's lesson has these very words."""
    if "/" not in (label := label_of(rule)):
        return None
    words = with_label(rule, "_").split()[1:]
    theirs = (item for item in items if "/" in label_of(item[0]) and label not in labels_of(item[0]))
    return next((item for item in theirs if with_label(item[0], "_").split()[1:] == words), None)


def _relabelled(text: str, item: re.Match[str], labels: list[str]) -> str:
    """Sorted, so that an undo gives the same bytes back."""
    return text[: item.start()] + with_label(item[0], ", ".join(sorted(labels))) + text[item.end() :]


def _with_separators(text: str, block: Block) -> tuple[int, int]:
    """The block with the line ending that we put before it and the one after, unless that would join two lines."""
    start, end = block.start, text.find("\n", block.end) + 1 or len(text)
    before = re.search(r"\r?\n\Z", text[:start])
    if before and (end == len(text) or text[: before.start()].endswith("\n") or not text[: before.start()].strip(BOM)):
        start = before.start()
    return start, end


def _added(text: str, block: Block | None, edit: Edit) -> str:
    assert edit.after is not None
    if (at := _gap_left_by(edit, text, block)) is not None:
        return text[:at] + edit.lead + edit.after + edit.trail + text[at:]
    if block:
        at, items = content_end(text, block.start, line_start(text, block.inside_end)), _items(text, block)
        eol = eol_near(text, at)
        return text[:at] + eol * (1 if items and items[-1].end() >= at else 2) + edit.after + text[at:]
    for start in scan(text).unclosed[:1]:  # it would swallow the block
        line = text.count("\n", 0, start) + 1
        raise Refused("block-would-hide", path=edit.path, line=line, cause=unclosed_reason(text, start))
    eol = eol_near(text, len(text))
    return text + (eol if text.strip(BOM) else "") + _OPENING.replace("\n", eol) + edit.after + eol + _END + eol


def _gap_left_by(edit: Edit, text: str, block: Block | None) -> int | None:
    """Where a rule that is being put back stood, if the text around that place is as its removal left it."""
    if edit.gap is None or (at := text.rfind(edit.gap.above + edit.gap.below)) < 0:
        return None
    at += len(edit.gap.above)
    if "ct-tui:begin" not in edit.lead:
        return at if block and block.inside_start < at <= block.inside_end else None
    has_gone_on = not edit.gap.below and at < len(text) and not edit.gap.above.endswith("\n")
    was_whole_file = not edit.gap.above and not edit.gap.below
    return None if block or has_gone_on or (was_whole_file and text) else at
