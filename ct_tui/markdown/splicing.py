"""Apply edits to a file's text, finding each place by content, and check that no other entry changed."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, groupby, islice

from ct_tui.markdown.locating import doubles_of, entries_saying, says_the_same, spans_saying
from ct_tui.markdown.marked_block import with_rule_changed
from ct_tui.markdown.scan import BOM, content_end, entry_end, eol_near, replace_spans
from ct_tui.markdown.tables import read_tables
from ct_tui.model.changes import IN_BLOCK, Edit, Gap
from ct_tui.model.errors import Refused
from ct_tui.model.snapshot import Document

TABLE = "table"  # as an edit's section: the end of the file's first table
TOP = "top"  # as an edit's section: above the first section or entry
_UNDERLINE = re.compile(r"(\r?\n) {0,3}[-=]+[ \t]*(?:\r?\n|\Z)")

Parse = Callable[[str], Document]

_CONTEXT = 160
_LINE_END = r"[ \t]*(?:\r?\n|\Z)"
_BLANK_LINES = r"(?:[ \t]*\r?\n)*"
_RULE = rf" {{0,3}}(?:-+|=+|\*{{3,}}|_{{3,}}){_LINE_END}"


def splice(document: Document | None, edits: list[Edit], parse: Parse) -> tuple[Document | None, list[Edit]]:
    """The file after these edits, None for no file, and the edits as they were made, with all that undo needs."""
    placed: list[Edit] = []
    for (unit, adds), grouped in groupby(edits, key=lambda edit: (edit.unit, edit.before is None)):
        group = list(grouped)
        if unit in ("block", "file"):
            for edit in group:
                change = _change_block if unit == "block" else _change_file
                document, edit = change(document, edit, parse)
                placed.append(edit)
            continue
        if document is None:
            raise Refused("file-changed", path=group[0].path)
        if unit == "entry":
            document, made = _replace(document, group, parse)
        elif adds:
            document, made = _put_back(document, group, parse)
        else:
            document, made = _cut(document, group, parse)
        placed += made
    return document, placed


def _change_file(document: Document | None, edit: Edit, parse: Parse) -> tuple[Document | None, Edit]:
    text = document.text if document else None
    if text != edit.before:
        raise Refused("file-changed", path=edit.path)
    if edit.after is None:
        return None, edit
    return parse(edit.after), edit


def _change_block(document: Document | None, edit: Edit, parse: Parse) -> tuple[Document | None, Edit]:
    """Add, replace or remove one block. A file that is back at its skeleton goes too."""
    if edit.section == IN_BLOCK:
        changed, edit = with_rule_changed(document.text if document else None, edit)
        return (None if changed is None else parse(changed)), edit
    if edit.before is None:
        if document:
            edit = edit._replace(skeleton="")  # the file is not ours to remove
        else:
            document = parse(edit.skeleton)
        text, edit = _insert(document, edit)
        return _checked(document, parse(text), [edit]), edit

    spans = spans_saying(document, edit.before) if document else []
    if document is None or not spans:
        raise Refused("file-changed", path=edit.path)
    start, end = spans[-1]
    edit = _fitted_to(edit, document.text, start, end)
    if edit.after is not None:
        text = replace_spans(document.text, [(start, end, edit.after)])
    else:
        text = _remove(document.text, start, end, edit)
        if text and _is_skeleton(text, edit):
            return None, edit
    return _checked(document, parse(text), [edit]), edit


def _is_skeleton(text: str, edit: Edit) -> bool:
    return len(text) <= 2 * len(edit.skeleton) and says_the_same(text, edit.skeleton)


def _checked(document: Document, result: Document, edits: list[Edit]) -> Document:
    if not _spares_the_rest(document, result, edits):
        raise Refused("unsafe-edit", path=document.path)
    return result


def _spares_the_rest(document: Document, result: Document, edits: list[Edit]) -> bool:
    """Whether no entry went or came, apart from those that the edits name."""
    if document.has_loose_structure:
        staying = [entry for entry in document.entries if entry.text not in {edit.before for edit in edits}]
        before = Counter(text for entry in staying for text in entry.substances)
        after = Counter(text for entry in result.entries for text in entry.substances)
        return not before - after
    was = Counter[str | None](entry.text for entry in document.entries)
    now = Counter[str | None](entry.text for entry in result.entries)
    gone = Counter(edit.before for edit in edits)
    come = Counter(edit.after for edit in edits)
    return was - now <= gone and now - was <= come


def _as_found(edit: Edit, text: str, start: int, end: int) -> Edit:
    """The edit as it is or, if its text has since been reformatted, fitted to the file."""
    if text[start:end] == edit.before:
        return edit
    return _fitted_to(edit, text, start, end)


def _fitted_to(edit: Edit, text: str, start: int, end: int) -> Edit:
    """The edit with this span as its old text, and with the file's line endings in its new one."""
    after = edit.after
    if after:
        after = _with_eol(after, eol_near(text, start))
    return edit._replace(before=text[start:end], after=after)


def _with_eol(text: str, eol: str) -> str:
    return text.replace("\r\n", "\n").replace("\n", eol)


def _by_start_of_entry(document: Document, edits: list[Edit]) -> dict[int, Edit]:
    """Each edit, by the offset of the entry that it replaces. No two edits get the same one of several doubles."""
    targets: dict[int, Edit] = {}
    for edit in edits:
        doubles = doubles_of(document, edit)
        unedited = entries_saying(document, edit.before or "")
        from_the_one_meant = (doubles[n] for n in range(edit.twin, len(doubles)))
        nearest_first = chain(from_the_one_meant, reversed(doubles), unedited)
        texts = {unedited[0].text, unedited[-1].text} if unedited else set()
        free = (entry for entry in nearest_first if entry.text in texts and entry.place.start not in targets)
        found = next(free, None)
        if found is None:
            raise Refused("file-changed", path=edit.path)
        start = found.place.start
        targets[start] = _as_found(edit, document.text, start, start + len(found.text))
    return targets


def _replace(document: Document, edits: list[Edit], parse: Parse) -> tuple[Document, list[Edit]]:
    """Replace entries where they stand. Refuses unless the file then reads as exactly the entries that were meant."""
    text = document.text
    targets = _by_start_of_entry(document, edits)
    spans = []
    placed = []
    for start, edit in sorted(targets.items()):
        before = edit.before or ""
        after = edit.after or ""
        end = start + len(before)
        if after.count("\n") < before.count("\n"):
            if text.startswith(edit.trail, end):
                end += len(edit.trail)
        elif after.count("\n") > before.count("\n"):
            # A horizontal rule straight under our new last line would turn that line into a heading.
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


def _cut(document: Document, edits: list[Edit], parse: Parse) -> tuple[Document, list[Edit]]:
    """Take entries or blocks out, and note in each edit the gap that it leaves."""
    targets: dict[tuple[int, int], tuple[Edit, int]] = {}
    for edit in edits:
        spans = spans_saying(document, edit.before or "")
        free = [span for span in chain(spans[edit.twin :], reversed(spans[: edit.twin])) if span not in targets]
        if not free:
            raise Refused("file-changed", path=edit.path)
        targets[free[0]] = edit, len(free) - 1
    sections = {entry.place.start: entry.place.section for entry in document.entries}
    text = document.text
    placed = []
    # From the end, so that each span still stands where it was found.
    for start, end in sorted(targets, reverse=True):
        edit, doubles_left = targets[start, end]
        edit = edit._replace(section=sections.get(start, ""))
        text, edit = cut(text, start, end, edit, doubles_left)
        placed.append(edit)
    return _checked(document, parse(text), placed), placed


def _put_back(document: Document, edits: list[Edit], parse: Parse) -> tuple[Document, list[Edit]]:
    """Undo cuts. If the gaps are as they were left, all go back at once; otherwise each finds its own place."""
    text: str | None = document.text
    for edit in edits:
        if text is not None:
            text = next(refilled(text, edit), None)
    if text is not None:
        result = _first_that_fits(document, [text], edits, parse)
        if result:
            return result, edits
    for edit in edits:
        result = _first_that_fits(document, refilled(document.text, edit), [edit], parse)
        if result is None:
            text, appended = _insert(document, edit)
            result = _checked(document, parse(text), [appended])
        document = result
    return document, edits


def _first_that_fits(document: Document, texts: Iterable[str], edits: list[Edit], parse: Parse) -> Document | None:
    """The first of these texts, parsed, in which what the edits put back reads as it did and nothing else is lost."""
    fits = _fits_loosely if document.has_loose_structure else _fits_in_its_sections
    for result in map(parse, texts):
        if fits(document, result, edits):
            return result
    return None


def _fits_loosely(document: Document, result: Document, edits: list[Edit]) -> bool:
    """Where sections are no more than headings, what goes back need only read as it did: as a lesson, or as none."""
    lessons = sum(bool(entries_saying(result, edit.after or "")) for edit in edits)
    is_whole = lessons == len(edits) or not any(edit.section for edit in edits)
    return is_whole and _spares_the_rest(document, result, [])


def _fits_in_its_sections(document: Document, result: Document, edits: list[Edit]) -> bool:
    """Whether no entry went, and each that came is one that the edits put back, in its old section."""
    was = Counter(entry.text for entry in document.entries)
    now = Counter(entry.text for entry in result.entries)
    sections = {_with_eol(edit.after or "", "\n"): edit.section for edit in edits}
    for text in now - was:
        section = sections.get(_with_eol(text, "\n"))
        if section is None:
            return False
        had_a_double = was[text] > 0  # which may stand in any section
        if not had_a_double and any(entry.place.section != section for entry in result.by_text[text]):
            return False
    return not was - now


def _insert(document: Document, edit: Edit) -> tuple[str, Edit]:
    """The text with the edit's block added in its section, and the edit with the separators that came with it."""
    assert edit.after is not None
    text = document.text
    firsts = [section.start for section in document.sections if "##" in text[section.start : section.start + 5]]
    firsts += [entry.place.start for entry in document.entries[:1]]
    if edit.section == TOP and firsts:
        at = min(firsts)
        eol = eol_near(text, at)
        needs_a_blank_line = text[:at].strip(BOM) and not text.endswith(eol * 2, 0, at)
        lead = eol if needs_a_blank_line else ""
        trail = eol * 2
    else:
        at, lead = _place(document, edit)
        eol = eol_near(text, at)
        following = re.compile(r"\r*\n?([^\n]*)").match(text, at)
        would_run_on = following and following[1].strip() and edit.section != TABLE
        trail = eol if at == len(text) or would_run_on else ""
    lead = _with_eol(lead, eol)
    block = _with_eol(edit.after, eol)
    placed = edit._replace(after=block, lead=lead, trail=trail, twin=len(document.by_text.get(block, ())))
    return replace_spans(text, [(at, at, lead + block + trail)]), placed


def _place(document: Document, edit: Edit) -> tuple[int, str]:
    """The offset at which the edit's block goes, and what to put before it there."""
    if place := document.place_for(edit.section, edit.after or ""):
        return place
    text = document.text
    end = content_end(text, 0, len(text))
    if edit.section == TABLE:
        return next((table.end for table in read_tables(text)), end), "\n"
    section = next((s for s in document.sections if s.name == edit.section), None)
    if edit.section and section:
        folded = text.find("<details", section.start, section.end) >= 0
        at = content_end(text, section.start, section.end) if folded else entry_end(text, section.start, section.end)
        return at, "\n\n"
    heading = document.heading_for(edit.section, edit.after or "")
    lead = f"{heading}\n\n" if heading else ""
    if text[:end].strip(f"{BOM} \t\r\n"):
        return end, f"\n\n{lead}"
    return len(text), lead


def _remove(text: str, start: int, end: int, edit: Edit) -> str:
    """Take out a block that we added, with the separators that came with it."""
    head = text[:start]
    tail = text[end:]
    eol = eol_near(text, start)
    lead = edit.lead if head.endswith(edit.lead) else _with_eol(edit.lead, eol)
    trail = edit.trail if tail.startswith(edit.trail) else _with_eol(edit.trail, eol)
    if not (lead.strip() and tail.strip()):  # a section that we added stays once others write in it
        head = head.removesuffix(lead)
    tail = tail.removeprefix(trail)
    if head.strip(BOM) and tail and not head.endswith("\n") and not tail.startswith(("\r\n", "\n")):
        head += eol
    return head + tail


def cut(text: str, start: int, end: int, edit: Edit, doubles_left: int) -> tuple[str, Edit]:
    """The text without this span, and the edit with all that its inverse needs."""
    if _stands_as_we_put_it(text, start, end, edit):
        lead, trail = edit.lead, edit.trail  # what came with it goes with it
    else:
        lead, trail = _separators_around(text, start, end)
    at = start - len(lead)
    rest = text[:at] + text[end + len(trail) :]
    gap = gap_at(rest, at)._replace(twins_left=doubles_left)
    return rest, edit._replace(before=text[start:end], lead=lead, trail=trail, gap=gap)


def _stands_as_we_put_it(text: str, start: int, end: int, edit: Edit) -> bool:
    """Whether the span still has the separators and the neighbours that it had when the edit filled its gap."""
    if not edit.gap:
        return False
    if not text.endswith(edit.gap.above + edit.lead, 0, start):
        return False
    if not text.startswith(edit.trail + edit.gap.below, end):
        return False
    return bool(edit.gap.below) or end + len(edit.trail) == len(text)


def _separators_around(text: str, start: int, end: int) -> tuple[str, str]:
    """The blank lines and horizontal rules, before and after a span, that would be left over without it."""
    above = text[max(0, start - _CONTEXT) : start]
    if above.strip(BOM) and not re.search(r"\n[ \t]*\r?\n\Z", above):
        # A horizontal rule that came to stand straight under the line above would turn that line into a heading.
        separator = rf"{_LINE_END}(?:{_RULE})*"
    elif re.search(rf"\n{_RULE}{_BLANK_LINES}\Z", above):
        # Of a rule above and a rule below, one is enough.
        separator = rf"{_LINE_END}{_BLANK_LINES}(?:{_RULE}{_BLANK_LINES})?"
    else:
        separator = _LINE_END + _BLANK_LINES
    below = re.compile(separator).match(text, end)
    trail = below[0] if below else ""
    if end + len(trail) < len(text):
        return "", trail
    spare = re.search(r"(?<=\n)(?:\r?\n)+\Z", above)  # blank lines that would end the file
    lead = spare[0] if spare else ""
    return lead, trail


def gap_at(text: str, at: int) -> Gap:
    gap = Gap(text[max(0, at - _CONTEXT) : at], text[at : at + _CONTEXT])
    places = places_between(text, gap.above, gap.below)
    return gap._replace(nth=next(n for n, place in enumerate(places) if place == at))


def refills(text: str, edit: Edit) -> Iterator[tuple[int, str, str, str]]:
    """Where a cut text can go back, with its lead and trail: in its very gap, then beside a neighbour that is left."""
    gap = edit.gap
    block = edit.after or ""
    assert gap is not None
    for at in islice(places_between(text, gap.above, gap.below), gap.nth, gap.nth + 1):
        # The file may have ended here without a line ending, and gone on since.
        unended = at < len(text) and not edit.trail.endswith("\n") and not text.startswith(("\n", "\r\n"), at)
        trail = edit.trail + eol_near(text, at) if unended else edit.trail
        yield at, edit.lead, block, trail
    next_line = gap.below.strip().partition("\n")[0].rstrip()
    # A clone on another system has other line endings.
    for above, below in ((gap.above, ""), (_with_eol(gap.above, eol_near(text, 0)), ""), ("\n", next_line)):
        if not (above + below).strip():
            continue
        places = list(islice(places_between(text, above, below), 2))
        if len(places) != 1:
            continue
        at = places[0]
        eol = eol_near(text, at)
        trail = _with_eol(edit.trail, eol)
        if not trail.endswith("\n"):
            trail += eol
        yield at, _with_eol(edit.lead, eol), _with_eol(block, eol), trail


def refilled(text: str, edit: Edit) -> Iterator[str]:
    return (text[:at] + lead + block + trail + text[at:] for at, lead, block, trail in refills(text, edit))


def places_between(text: str, above: str, below: str) -> Iterator[int]:
    """Each place in the text that has `above` just before it and `below` just after."""
    at = -1
    while (at := text.find(above + below, at + 1)) >= 0:
        yield at + len(above)
