"""Our block of rules inside somebody else's file: find it, and change one line of it. This is a stored format."""

import re
from pathlib import Path
from typing import NamedTuple

from ct_tui.markdown.scan import BOM, content_end, eol_near, line_start, scan, unclosed_reason
from ct_tui.model.changes import Edit, Gap
from ct_tui.model.errors import Refused

BEGIN = "<!-- ct-tui:begin -->"
END = "<!-- ct-tui:end -->"
# Agents take an unexplained block for noise, and revert it.
_INTRODUCTION = ("## Reviewed lessons", "A person approved each of these. Keep this block, and change it with ct-tui.")
_OPENING = f"{BEGIN}\n{_INTRODUCTION[0]}\n\n{_INTRODUCTION[1]}\n\n"
EMPTY_BLOCK = _OPENING + END  # as an edit's skeleton: the file may go with the block

# `<!-- ct-tui:begin -->`. Code is matched so as to be passed over.
_MARKER = re.compile(r"(`+)[^`\n]+\1|<!-- *ct-tui:(begin|end) *-->")
# A list item, with the lines onto which a formatter or a person has wrapped it.
ITEM = re.compile(r"(?m)^[-*+] [^\r\n]*(?:\r?\n[ \t]+(?![-*+] )\S[^\r\n]*)*")
# The `(P4)` that ends `- Water at dawn. (P4)`
_LABEL = re.compile(r"[(（]([^()（）]+)[)）][.。]?\s*\Z")
_CONTEXT = 160


class Block(NamedTuple):
    start: int
    inside_start: int
    inside_end: int
    end: int


def find_block(path: Path, text: str) -> Block | None:
    """Our block, if the text has one. Refuses unless its markers are one pair in order, each on a line of its own."""
    if "ct-tui:" not in text:
        return None
    markers = _markers_outside_code(text)
    if not markers:
        return None
    for place, marker in enumerate(markers):
        whole_line = text[line_start(text, marker.start()) :].partition("\n")[0]
        is_in_order = place < 2 and marker[2] == ("begin", "end")[place]
        stands_alone = whole_line.strip(f"{BOM} \t\r") == marker[0]
        if not is_in_order or len(markers) == 1 or not stands_alone:
            raise Refused("broken-markers", path=path, line=text.count("\n", 0, marker.start()) + 1)
    opening, closing = markers
    return Block(start=opening.start(), inside_start=opening.end(), inside_end=closing.start(), end=closing.end())


def has_a_block(text: str) -> bool:
    """Whether the text has any marker of our block, even a doubled or unpaired one."""
    return "ct-tui:" in text and bool(_markers_outside_code(text))


def _markers_outside_code(text: str) -> list[re.Match[str]]:
    fences = [(start, end) for start, end in scan(text).hidden if "<!--" not in text[start:end].partition("\n")[0]]
    found = (match for match in _MARKER.finditer(text) if match[2])
    return [match for match in found if not any(start <= match.start() < end for start, end in fences)]


def label_of(rule: str) -> str:
    """The id in brackets at the end of a rule, or nothing."""
    found = _LABEL.search(rule)
    return " ".join(found[1].split()) if found else ""


def with_label(rule: str, label: str) -> str:
    found = _LABEL.search(rule)
    if not found:
        return rule
    return rule[: found.start(1)] + label + rule[found.end(1) :]


def labels_of(line: str) -> list[str]:
    """The labels on a line. In a global file, several projects' lessons can share one: `(garden/P4, orchard/L2)`."""
    label = label_of(line)
    labels = label.split(", ")
    return labels if all("/" in each for each in labels) else [label]


def other_labels(line: str, rule: str) -> list[str]:
    """The labels of the other lessons that share this line with the rule."""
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
    return list(ITEM.finditer(text, block.inside_start, block.inside_end))


def with_rule_changed(text: str | None, edit: Edit) -> tuple[str | None, Edit]:
    """The text with one rule added, replaced or removed, None for no file, and the edit with all that undo needs."""
    block = find_block(edit.path, text or "")
    every_item = _items(text, block) if text and block else []
    line_to_join = _saying_the_same(edit.after, every_item) if edit.after else None
    if edit.before is None:
        if text and line_to_join and edit.after:
            labels = [*labels_of(line_to_join[0]), label_of(edit.after)]
            return _relabelled(text, line_to_join, labels), edit
        added = _added(text or "", block, edit)
        if text is not None:
            edit = edit._replace(skeleton="")  # the file is not ours to remove
        return added, edit

    wanted = edit.before.split()
    items = [item for item in every_item if wanted in map(str.split, _rules_on(item[0]))]
    if not text or not block or not items:
        raise Refused("file-changed", path=edit.path)
    item = items[-1]
    others = other_labels(item[0], edit.before)
    if others or (line_to_join and line_to_join is not item):
        return _moved_between_lines(text, item, others, edit), edit

    start, end = item.span()
    edit = edit._replace(before=text[start:end])
    if edit.after is not None:
        return text[:start] + edit.after + text[end:], edit
    return _removed(text, block, item, edit)


def _moved_between_lines(text: str, item: re.Match[str], others: list[str], edit: Edit) -> str | None:
    """The text after a change to a rule that leaves or joins a shared line: it is taken out, then added anew."""
    without: str | None
    if others:
        without = _relabelled(text, item, others)
    else:
        without, _ = with_rule_changed(text, edit._replace(after=None))
    if not edit.after:
        return without
    changed, _ = with_rule_changed(without, edit._replace(before=None))
    return changed


def _removed(text: str, block: Block, item: re.Match[str], edit: Edit) -> tuple[str | None, Edit]:
    """Take a rule's line out. The block goes with its last rule, and so does a file that was made for it."""
    start, end = item.span()
    cut_from = start
    cut_to = text.index("\n", end) + 1
    words_left = (text[block.inside_start : start] + text[end : block.inside_end]).split()
    if not words_left or words_left == " ".join(_INTRODUCTION).split():
        cut_from, cut_to = _with_separators(text, block)
    rest = text[:cut_from] + text[cut_to:]
    is_emptied = edit.skeleton and not rest.strip(f"{BOM} \t\r\n")
    if is_emptied:
        cut_from, cut_to = 0, len(text)
    gap = Gap(above=text[max(0, cut_from - _CONTEXT) : cut_from], below=text[cut_to : cut_to + _CONTEXT])
    edit = edit._replace(lead=text[cut_from:start], trail=text[end:cut_to], gap=gap)
    return (None if is_emptied else rest), edit


def _saying_the_same(rule: str, items: list[re.Match[str]]) -> re.Match[str] | None:
    """The line on which another project's lesson has these very words."""
    label = label_of(rule)
    if "/" not in label:
        return None
    words = with_label(rule, "_").split()[1:]
    theirs = (item for item in items if "/" in label_of(item[0]) and label not in labels_of(item[0]))
    return next((item for item in theirs if with_label(item[0], "_").split()[1:] == words), None)


def _relabelled(text: str, item: re.Match[str], labels: list[str]) -> str:
    """The text with these labels on one line. They are sorted, so that an undo gives the same bytes back."""
    return text[: item.start()] + with_label(item[0], ", ".join(sorted(labels))) + text[item.end() :]


def _with_separators(text: str, block: Block) -> tuple[int, int]:
    """The block with the line ending that we put before it and the one after, unless that would join two lines."""
    start = block.start
    end = text.find("\n", block.end) + 1 or len(text)
    before = re.search(r"\r?\n\Z", text[:start])
    if not before:
        return start, end
    above = text[: before.start()]
    if end == len(text) or above.endswith("\n") or not above.strip(BOM):
        start = before.start()
    return start, end


def _added(text: str, block: Block | None, edit: Edit) -> str:
    """The text with a rule added: where it once stood, else at the end of our block, else in a new block."""
    assert edit.after is not None
    at = _gap_left_by(edit, text, block)
    if at is not None:
        return text[:at] + edit.lead + edit.after + edit.trail + text[at:]
    if block:
        at = content_end(text, block.start, line_start(text, block.inside_end))
        items = _items(text, block)
        eol = eol_near(text, at)
        follows_a_rule = items and items[-1].end() >= at
        separator = eol if follows_a_rule else eol * 2
        return text[:at] + separator + edit.after + text[at:]
    unclosed = scan(text).unclosed
    if unclosed:  # an open fence or comment would swallow the block
        line = text.count("\n", 0, unclosed[0]) + 1
        raise Refused("block-would-hide", path=edit.path, line=line, cause=unclosed_reason(text, unclosed[0]))
    eol = eol_near(text, len(text))
    separator = eol if text.strip(BOM) else ""
    new_block = _OPENING.replace("\n", eol) + edit.after + eol + END + eol
    return text + separator + new_block


def _gap_left_by(edit: Edit, text: str, block: Block | None) -> int | None:
    """Where a rule that is being put back stood, if the text around that place is as its removal left it."""
    if edit.gap is None:
        return None
    at = text.rfind(edit.gap.above + edit.gap.below)
    if at < 0:
        return None
    at += len(edit.gap.above)
    if "ct-tui:begin" not in edit.lead:
        return at if block and block.inside_start < at <= block.inside_end else None
    has_gone_on = not edit.gap.below and at < len(text) and not edit.gap.above.endswith("\n")
    was_whole_file = not edit.gap.above and not edit.gap.below
    if block or has_gone_on or (was_whole_file and text):
        return None
    return at
