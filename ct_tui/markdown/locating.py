"""Find a text in a file, and tell whether an edit was made, even after a formatter has moved its white space."""

import re
from bisect import bisect_right

from ct_tui.markdown.marked_block import find_block, label_of, rules_in
from ct_tui.markdown.scan import BOM, line_end, line_start, scan
from ct_tui.model.changes import IN_BLOCK, Edit
from ct_tui.model.entry import Entry
from ct_tui.model.snapshot import Document

Span = tuple[int, int]


def says_the_same(one: str, other: str) -> bool:
    return one == other or comparable(one) == comparable(other)


def comparable(text: str) -> str:
    """The text without the white space that means nothing. Inside a fence, indentation and blank lines count."""
    pieces = []
    reached = 0
    for start, end in scan(text).hidden:
        if "<!--" not in first_line(text[start:end]):
            pieces += [_prose(text[reached:start]), _code(text[start:end])]
            reached = end
    return "\n".join([*pieces, _prose(text[reached:])])


def first_line(text: str) -> str:
    """The text's first line with all white space taken out, for comparing headings."""
    end = text.find("\n")
    return "".join((text if end < 0 else text[:end]).split())


def _prose(text: str) -> str:
    # A space between two words stays, since "now here" is not "nowhere".
    single_spaced = " ".join(text.removeprefix(BOM).split())
    tight = re.sub(r"(?<![A-Za-z0-9]) | (?![A-Za-z0-9])", "", single_spaced)
    # A formatter that pads a table's cells lengthens the dashes under them.
    return re.sub(r"(\|:?)-+(?=:?\|)", r"\1-", tight) if "|" in tight else tight


def _code(fence: str) -> str:
    """A fence without its own indentation, since a formatter may indent the whole of it under a list item."""
    opener, *lines = (line.rstrip() for line in fence.split("\n"))
    closer = lines[-1] if lines else ""
    indent = closer[: len(closer) - len(closer.lstrip())]
    return "\n".join([first_line(opener), *(line.removeprefix(indent) for line in lines)])


def entries_saying(document: Document, text: str) -> list[Entry]:
    """The entries with exactly this text or, if there is none, those that differ from it in white space alone."""
    if exact := document.by_text.get(text):
        return exact
    wanted = comparable(text)
    return [entry for entry in _headed_alike(document, text) if comparable(entry.text) == wanted]


def spans_saying(document: Document, text: str) -> list[Span]:
    """Where this text stands: as an entry, or else as whole lines outside every entry."""
    if entries := entries_saying(document, text):
        return [(entry.place.start, entry.place.start + len(entry.text)) for entry in entries]
    starts = [entry.place.start for entry in document.entries]

    def is_outside_entries(start: int, end: int) -> bool:
        last = bisect_right(starts, end - 1) - 1
        return last < 0 or starts[last] + len(document.entries[last].text) <= start

    spans = _whole_lines(document.text, re.escape(text))
    if not spans and first_line(text) and text.split()[-1] in document.text:
        spans = _whole_lines(document.text, r"\s+".join(map(re.escape, text.split())))
    return [span for span in spans if is_outside_entries(*span)]


def _whole_lines(text: str, pattern: str) -> list[Span]:
    """The pattern's matches that have nothing else on their first and last lines."""
    spans = []
    for match in re.finditer(pattern, text):
        start, end = match.span()
        starts_a_line = not text[line_start(text, start) : start].strip(f"{BOM} \t")
        if starts_a_line and not text[end : line_end(text, end)].strip():
            spans.append((start, end))
    return spans


def doubles_of(document: Document, edit: Edit) -> list[Entry]:
    """The entries that read as the edited one does before or after: the same list for an edit and its inverse."""
    if exact := document.reading_as(edit.before, edit.after):
        return exact
    found = {entry for text in (edit.before, edit.after) if text for entry in entries_saying(document, text)}
    return sorted(found, key=lambda entry: entry.place.start)


def is_applied(document: Document | None, edit: Edit) -> bool:
    """Whether the file already says what the edit would make it say."""
    if document is None:
        return edit.after is None
    if edit.unit == "file":
        return document.text == edit.after
    if edit.section == IN_BLOCK:
        return _is_rule_changed(document, edit)
    if edit.unit == "entry":
        return _is_entry_changed(document, edit)
    other_doubles = edit.gap.twins_left if edit.gap else edit.twin
    if edit.after is not None:
        return len(spans_saying(document, edit.after)) > other_doubles
    return _is_removed(document, edit, other_doubles)


def _is_entry_changed(document: Document, edit: Edit) -> bool:
    changed = entries_saying(document, edit.after or "")
    meant = doubles_of(document, edit)[edit.twin : edit.twin + 1]
    if meant:
        return meant[0] in changed
    return bool(changed) and not entries_saying(document, edit.before or "")


def _is_removed(document: Document, edit: Edit, other_doubles: int) -> bool:
    """Whether the text that the edit takes out has gone, given how many doubles of it were to stay."""
    assert edit.before is not None
    copies = len(spans_saying(document, edit.before))
    if copies or other_doubles:
        return copies <= other_doubles
    if edit.gap and edit.gap.below and edit.gap.above + edit.gap.below in document.text:
        return True  # the gap has closed, whatever else may begin as the text did
    # What someone has since edited is still there.
    return not _is_begun(document, edit.before) and not was_edited_since(document, edit.inverse())


def _is_rule_changed(document: Document, edit: Edit) -> bool:
    rules = [rule.split() for rule in rules_in(edit.path, document.text)]
    if edit.after is not None:
        return edit.after.split() in rules
    find_block(edit.path, document.text)  # with broken markers, nobody can say
    return _labelled(document, label_of(edit.before or "")) <= edit.twin  # a reworded rule is still there


def _labelled(document: Document, label: str) -> int:
    """How many rules of our block have this label."""
    return sum(label_of(rule) == label for rule in rules_in(document.path, document.text))


def was_edited_since(document: Document | None, edit: Edit) -> bool:
    """For an edit that is not found as it was made: whether most of what it added is there all the same."""
    if document is None or edit.after is None:
        return False
    if edit.section == IN_BLOCK:
        return _labelled(document, label_of(edit.after)) > edit.twin
    added = _lines(edit.after) - _lines(edit.before or "")
    places = [entry.text for entry in namesakes(document, edit.after)] if document.entries else [document.text]
    if edit.before is None and _is_begun(document, edit.after) and edit.unit != "file":
        return True
    return any(2 * len(added & _lines(text)) > len(added) for text in places)


def namesakes(document: Document, text: str) -> list[Entry]:
    """The entries that have this text's heading or id, or that are the whole file."""
    has_front_matter = text.lstrip(BOM).startswith("---")
    if has_front_matter and len(document.entries) == 1:
        return list(document.entries)
    heading = text.partition("\n")[0]
    alike = set(_headed_alike(document, text))
    return [entry for entry in document.entries if entry in alike or _starts_with_id(heading, entry.id)]


def _starts_with_id(heading: str, entry_id: str) -> bool:
    """Whether the id leads the heading, as `P4` does in `### [P4] Mulch` and not in `### P41`."""
    return entry_id in heading and bool(re.match(rf"#+\W*{re.escape(entry_id)}(?![A-Za-z0-9])", heading))


def _is_begun(document: Document, text: str) -> bool:
    """Whether the file has this text's first line."""
    heading = text.partition("\n")[0].strip()
    return bool(_headed_alike(document, text) or (heading and _whole_lines(document.text, re.escape(heading))))


def _headed_alike(document: Document, text: str) -> list[Entry]:
    heading = first_line(text)
    return [entry for entry in document.entries if first_line(entry.text) == heading]


def _lines(text: str) -> set[str]:
    return set(filter(None, map(first_line, text.split("\n"))))
