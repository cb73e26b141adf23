"""What a file was made of, and whether each part of it is still there."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from ct_tui.entries.entry import MarkdownEntry
from ct_tui.markdown.locating import comparable, first_line, is_applied, was_edited_since
from ct_tui.markdown.marked_block import find_block, label_of, rules_in
from ct_tui.markdown.scan import BOM, content_end, scan
from ct_tui.markdown.splicing import TABLE, TOP
from ct_tui.markdown.tables import split_row
from ct_tui.model.changes import IN_BLOCK, Edit
from ct_tui.model.entry import Entry
from ct_tui.model.errors import Refused
from ct_tui.model.losses import LostText
from ct_tui.model.snapshot import Document, is_blank
from ct_tui.stores.tower.grammar.learnings import section_named

_FEWEST_TO_LOSE = 4


def lost_most(before: int, now: int) -> bool:
    """Whether a file lost over half of its entries. A file of very few may do that in an ordinary edit."""
    return before >= _FEWEST_TO_LOSE and 2 * now < before


def parts_of(document: Document) -> list[LostText]:
    """The parts of a file that could be lost, in order.

    These are its entries, the text under each main heading that has none (such as a table), and each rule in our block.
    """
    if document.entries and document.entries[0].is_whole_file:
        return [LostText(document.path, document.text, document.entries[0].id, is_whole_file=True)]
    if not document.entries:
        rules = rules_in(document.path, document.text)
        if rules:
            published = [LostText(document.path, rule, section=IN_BLOCK) for rule in rules]
            persons_own = parts_of(_without_our_block(document))
            return persons_own + published
    parts = {entry.place.start: _entry_as_part(document, entry) for entry in document.entries}
    parts.update(_other_sections(document))
    return [parts[start] for start in sorted(parts)]


def _without_our_block(document: Document) -> Document:
    block = find_block(document.path, document.text)
    assert block is not None
    return Document(document.path, document.layer, document.text[: block.start] + document.text[block.end :])


def _entry_as_part(document: Document, entry: Entry) -> LostText:
    has_namesake = len(document.by_id[entry.id]) > 1
    # `has_twin` is the stored name for this.
    return LostText(document.path, entry.text, entry.id, entry.place.section, has_twin=has_namesake)


def _other_sections(document: Document) -> Iterator[tuple[int, LostText]]:
    """Each main section that has text and no entry, with the offset at which it starts."""
    text = document.text
    starts = [heading.start for heading in scan(text).headings if heading.level <= 2]
    starts = sorted({int(text.startswith(BOM)), *starts})
    for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
        block = text[start : content_end(text, start, end)]
        body = block.partition("\n")[2] if block.startswith("#") else block
        if body.strip("-*_ \t\r\n") and not any(start <= entry.place.start < end for entry in document.entries):
            section = "" if block.startswith("##") else TOP
            yield start, LostText(document.path, block.lstrip("\r\n"), section=section)


def appended_to(document: Document, offset: int) -> list[LostText]:
    """The entries that begin after this offset, and any other text that was written before the first of them."""
    entries = [entry for entry in document.entries if entry.place.start >= offset]
    parts = [_entry_as_part(document, entry) for entry in entries]
    loose_end = entries[0].place.start if entries else None
    loose = document.text[offset:loose_end].strip("\r\n").rstrip()
    if not loose.strip("-*_ \t\r\n"):
        return parts
    reaching = (entry for entry in document.entries if entry.place.start < offset < entry.place.start + len(entry.text))
    continued_id = next((entry.id for entry in reaching), "")
    return [LostText(document.path, loose, continues=continued_id), *parts]


def is_among(lost: LostText, namesakes: Iterable[Entry]) -> bool:
    """Whether the lost entry is one of the entries that have its id. Another lesson may have taken the id."""
    return any(entry.text == lost.text or _is_an_edit_of(lost.text, entry) for entry in namesakes)


def _is_an_edit_of(text: str, entry: Entry) -> bool:
    """Whether the entry is this text after an edit: it has the same title, or at least half of the same lines.

    "Pin the SDK" with a new body is an edit. So is "Pin every SDK", if it keeps two of the four old lines.
    """
    assert isinstance(entry, MarkdownEntry)
    earlier = entry.rewritten(text)
    if entry.is_whole_file or earlier.title == entry.title:
        return True
    earlier_lines = _prose_lines(earlier)
    shared = earlier_lines & _prose_lines(entry)
    return bool(shared) and 2 * len(shared) >= len(earlier_lines)


def _prose_lines(entry: MarkdownEntry) -> set[str]:
    return {first_line(line) for line in entry.prose.split("\n")} - {""}


def is_in(document: Document | None, lost: LostText) -> bool:
    """Whether the file has this text, as it was or as someone has edited it since."""
    if document is None or is_blank(document):
        return False
    if lost.is_whole_file:
        return True
    if lost.entry_id:
        return is_among(lost, document.by_id.get(lost.entry_id, ()))
    if lost.section == IN_BLOCK:
        return shows(document, Edit(lost.path, "block", None, lost.text, section=IN_BLOCK))
    if lost.continues:
        return comparable(lost.text) in comparable(document.text)
    if lost.section == TABLE:  # the tower keeps the other cells of a row up to date
        rows = (line for line in document.text.split("\n") if line.lstrip().startswith("|"))
        return any(split_row(row)[0] == split_row(lost.text)[0] for row in rows)
    section = section_named(first_line(lost.text)) if lost.text.startswith("## ") else ""
    if section and any(section == each.name for each in document.sections) and document.entries:
        return True
    return shows(document, Edit(lost.path, "block", None, lost.text))


def shows(document: Document | None, edit: Edit) -> bool:
    """Whether the file has what this edit wrote, as it was made or as someone has edited it since."""
    with suppress(Refused):
        return is_applied(document, edit) or was_edited_since(document, edit)
    return False


def known_by(text: str | None, section: str) -> str:
    """What stays the same when a text is edited: a published rule's id, and any other text's first line."""
    return label_of(text or "") if section == IN_BLOCK else first_line(text or "")


def is_same_text(one: LostText, other: LostText) -> bool:
    """Whether two records are of one lost text. They may differ below the first line, as after a decision."""
    if one.path != other.path or first_line(one.text) != first_line(other.text):
        return False
    has_namesake = one.has_twin or other.has_twin  # `has_twin` is the stored name
    return not has_namesake or one.text == other.text


def taken_out_by(edits: Sequence[Edit], lost: LostText) -> bool:
    """Whether these edits of ours remove the text or change its heading, so that its absence is no loss."""
    heading = known_by(lost.text, lost.section)
    return any(
        edit.path == lost.path and known_by(edit.before, edit.section) == heading != known_by(edit.after, edit.section)
        for edit in edits
    )
