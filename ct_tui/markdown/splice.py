"""Apply edits to a file's text, finding each place by content, and check that no other entry changed."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import chain, groupby

from ct_tui.markdown.learnings import entry_end
from ct_tui.markdown.scan import content_end, eol_near, replace_spans
from ct_tui.markdown.tables import read_tables
from ct_tui.markdown.vocabulary import has_chinese
from ct_tui.model.changes import Edit
from ct_tui.model.entry import Entry
from ct_tui.model.errors import Refused
from ct_tui.model.snapshot import Document

TABLE = "table"  # as an edit's section: the end of the file's first table
_UNDERLINE = re.compile(r"(\r?\n) {0,3}[-=]+[ \t]*(?:\r?\n|\Z)")
SECTION_HEADINGS = {
    "strategic": "## 🧭 Strategic",
    "tactical": "## 🔧 Tactical",
    "episodic": "## 📜 Episodic",
    "questions": "## Open questions",
}


Parse = Callable[[str], Document]


def twins_of(document: Document, edit: Edit) -> list[Entry]:
    """The entries that read as this one does before or after the edit: the same list for the edit and its inverse."""
    return document.reading_as(edit.before, edit.after)


def is_applied(document: Document | None, edit: Edit) -> bool:
    """Whether the file already says what the edit would make it say."""
    if document is None:
        return edit.after is None
    if edit.unit == "file":
        return document.text == edit.after
    if edit.unit == "entry":
        if meant := twins_of(document, edit)[edit.twin : edit.twin + 1]:
            return meant[0].text == edit.after
        return edit.after in document.by_text and edit.before not in document.by_text
    if edit.after is not None:
        return edit.after in document.text
    # An entry that someone has since edited is still there.
    first_line = (edit.before or "").partition("\n")[0].strip()
    return first_line not in document.text and not any(
        re.match(rf"#+ {re.escape(entry.id)}[: ]", first_line) for entry in document.entries if entry.id in first_line
    )


def splice(document: Document | None, edits: list[Edit], parse: Parse) -> tuple[Document | None, list[Edit]]:
    """The file after these edits, None for no file, and the edits with the separators that they needed."""
    placed: list[Edit] = []
    for unit, group in groupby(edits, key=lambda edit: edit.unit):
        if unit == "entry":
            document, replaced = _replace(document, list(group), parse)
            placed += replaced
            continue
        for edit in group:
            document, edit = _apply(document, edit, parse)
            placed.append(edit)
    return document, placed


def _apply(document: Document | None, edit: Edit, parse: Parse) -> tuple[Document | None, Edit]:
    if edit.unit == "file":
        if (document.text if document else None) != edit.before:
            raise Refused("file-changed", path=edit.path)
        return (None if edit.after is None else parse(edit.after)), edit
    if edit.before is None:
        edit = edit._replace(skeleton="") if document else edit
        document = document or parse(edit.skeleton)
        text, edit = _insert(document, edit)
    elif document is None:
        raise Refused("file-changed", path=edit.path)
    else:
        text = _remove(document, edit)
        if edit.skeleton and text == edit.skeleton:
            return None, edit
    result = parse(text)
    expected, found = (Counter(entry.text for entry in side.entries) for side in (document, result))
    if set(expected - found) - {edit.before} or set(found - expected) - {edit.after}:
        raise Refused("unsafe-edit", path=edit.path)
    return result, edit


def _replace(document: Document | None, edits: list[Edit], parse: Parse) -> tuple[Document, list[Edit]]:
    targets: dict[int, Edit] = {}
    for edit in edits:
        twins = twins_of(document, edit) if document else []
        nearest_first = chain((twins[n] for n in range(edit.twin, len(twins))), reversed(twins))
        unedited = (twin.place.start for twin in nearest_first if twin.text == edit.before)
        if (free := next((start for start in unedited if start not in targets), None)) is None:
            raise Refused("file-changed", path=edit.path)
        targets[free] = edit
    assert document is not None
    text, spans, placed = document.text, [], []
    for start, edit in sorted(targets.items()):
        before, after = edit.before or "", edit.after or ""
        end = start + len(before)
        if after.count("\n") < before.count("\n"):
            end += len(edit.trail) if text.startswith(edit.trail, end) else 0
        elif after.count("\n") > before.count("\n"):
            # A rule straight under our new last line would turn that line into a heading.
            rule = _UNDERLINE.match(text, end)
            edit = edit._replace(trail=rule[1] if rule else "")
            after += edit.trail
        spans.append((start, end, after))
        placed.append(edit)
    result = parse(replace_spans(text, spans))
    meant = [targets[e.place.start].after if e.place.start in targets else e.text for e in document.entries]
    if [entry.text for entry in result.entries] != meant:
        raise Refused("unsafe-edit", path=document.path)
    return result, placed


def _insert(document: Document, edit: Edit) -> tuple[str, Edit]:
    assert edit.after is not None
    text = document.text
    at, lead = _place(document, edit)
    eol = eol_near(text, at)
    lead, block = (part.replace("\r\n", "\n").replace("\n", eol) for part in (lead, edit.after))
    following = text[at:].lstrip("\r").removeprefix("\n").partition("\n")[0]
    trail = eol if at == len(text) or (following.strip() and edit.section != TABLE) else ""
    placed = edit._replace(after=block, lead=lead, trail=trail)
    return text[:at] + lead + block + trail + text[at:], placed


def _place(document: Document, edit: Edit) -> tuple[int, str]:
    text = document.text
    end = content_end(text, 0, len(text))
    if edit.section == TABLE:
        return next((table.end for table in read_tables(text)), end), "\n"
    section = next((s for s in document.sections if s.name == edit.section), None)
    if edit.section and section:
        inside = text[section.start : section.end]
        folded = "<details" in inside
        at = content_end(text, section.start, section.end) if folded else entry_end(text, section.start, section.end)
        return at, "\n\n"
    is_chinese_question = edit.section == "questions" and has_chinese(edit.after or "")
    heading = "## 開放問題" if is_chinese_question else SECTION_HEADINGS.get(edit.section)
    lead = f"{heading}\n\n" if heading else ""
    return (end, f"\n\n{lead}") if text.strip("\ufeff \t\r\n") else (len(text), lead)


def _remove(document: Document, edit: Edit) -> str:
    assert edit.before is not None
    text, found = document.text, document.by_text.get(edit.before)
    start = found[-1].place.start if found else text.rfind(edit.before)
    is_part_of_an_entry = not found and any(entry.place.start == start for entry in document.entries)
    if start < 0 or is_part_of_an_entry:
        raise Refused("file-changed", path=edit.path)
    head, tail = text[:start], text[start + len(edit.before) :]
    if not (edit.lead.strip() and tail.strip()):  # a section that we added stays once others write in it
        head = head.removesuffix(edit.lead)
    tail = tail.removeprefix(edit.trail)
    if head.strip("\ufeff") and tail and not head.endswith("\n") and not tail.startswith(("\r\n", "\n")):
        head += eol_near(text, start)
    return head + tail
