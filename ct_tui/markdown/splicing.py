"""Apply edits to a file's text, finding each place by content, and check that no other entry changed."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, groupby, islice

from ct_tui.markdown.locating import doubles_of, entries_saying, says_the_same, spans_saying
from ct_tui.markdown.marked_block import IN_BLOCK, with_rule_changed
from ct_tui.markdown.scan import BOM, content_end, entry_end, eol_near, replace_spans
from ct_tui.markdown.tables import read_tables
from ct_tui.model.changes import Edit, Gap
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
                document, edit = (_change_block if unit == "block" else _change_file)(document, edit, parse)
                placed.append(edit)
            continue
        if document is None:
            raise Refused("file-changed", path=group[0].path)
        document, made = (_replace if unit == "entry" else _put_back if adds else _cut)(document, group, parse)
        placed += made
    return document, placed


def _change_file(document: Document | None, edit: Edit, parse: Parse) -> tuple[Document | None, Edit]:
    if (document.text if document else None) != edit.before:
        raise Refused("file-changed", path=edit.path)
    return (None if edit.after is None else parse(edit.after)), edit


def _change_block(document: Document | None, edit: Edit, parse: Parse) -> tuple[Document | None, Edit]:
    if edit.section == IN_BLOCK:
        changed, edit = with_rule_changed(document.text if document else None, edit)
        return (None if changed is None else parse(changed)), edit
    if edit.before is None:
        edit = edit._replace(skeleton="") if document else edit
        document = document or parse(edit.skeleton)
        text, edit = _insert(document, edit)
    else:
        if document is None or not (spans := spans_saying(document, edit.before)):
            raise Refused("file-changed", path=edit.path)
        start, end = spans[-1]
        after = edit.after and _with_eol(edit.after, eol_near(document.text, start))
        edit = edit._replace(before=document.text[start:end], after=after)
        if edit.after is not None:
            text = replace_spans(document.text, [(start, end, edit.after)])
        elif (text := _remove(document.text, start, end, edit)) and _is_skeleton(text, edit):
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
    was, now = (Counter[str | None](entry.text for entry in side.entries) for side in (document, result))
    gone, come = Counter(edit.before for edit in edits), Counter(edit.after for edit in edits)
    return was - now <= gone and now - was <= come


def _as_found(edit: Edit, text: str, start: int, end: int) -> Edit:
    """An edit of a text that has since been reformatted follows the file's line endings."""
    if text[start:end] == edit.before:
        return edit
    after = edit.after and _with_eol(edit.after, eol_near(text, start))
    return edit._replace(before=text[start:end], after=after)


def _with_eol(text: str, eol: str) -> str:
    return text.replace("\r\n", "\n").replace("\n", eol)


def _replace(document: Document, edits: list[Edit], parse: Parse) -> tuple[Document, list[Edit]]:
    text, targets = document.text, dict[int, Edit]()
    for edit in edits:
        twins, unedited = doubles_of(document, edit), entries_saying(document, edit.before or "")
        nearest_first = chain((twins[n] for n in range(edit.twin, len(twins))), reversed(twins), unedited)
        texts = {unedited[0].text, unedited[-1].text} if unedited else set()
        found = next((twin for twin in nearest_first if twin.text in texts and twin.place.start not in targets), None)
        if found is None:
            raise Refused("file-changed", path=edit.path)
        start = found.place.start
        targets[start] = _as_found(edit, text, start, start + len(found.text))
    spans, placed = [], []
    for start, edit in sorted(targets.items()):
        before, after = edit.before or "", edit.after or ""
        end = start + len(before)
        if after.count("\n") < before.count("\n"):
            end += len(edit.trail) if text.startswith(edit.trail, end) else 0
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
    targets: dict[tuple[int, int], tuple[Edit, int]] = {}
    for edit in edits:
        spans = spans_saying(document, edit.before or "")
        free = [span for span in chain(spans[edit.twin :], reversed(spans[: edit.twin])) if span not in targets]
        if not free:
            raise Refused("file-changed", path=edit.path)
        targets[free[0]] = edit, len(free) - 1
    sections = {entry.place.start: entry.place.section for entry in document.entries}
    text, placed = document.text, []
    # From the end, so that each span still stands where it was found.
    for (start, end), (edit, twins_left) in sorted(targets.items(), key=lambda target: target[0], reverse=True):
        text, edit = cut(text, start, end, edit._replace(section=sections.get(start, "")), twins_left)
        placed.append(edit)
    return _checked(document, parse(text), placed), placed


def _put_back(document: Document, edits: list[Edit], parse: Parse) -> tuple[Document, list[Edit]]:
    """Undo cuts. If the gaps are as they were left, all go back at once; otherwise each finds its own place."""
    text: str | None = document.text
    for edit in edits:
        text = None if text is None else next(refilled(text, edit), None)
    if text is not None and (result := _first_that_fits(document, [text], edits, parse)):
        return result, edits
    for edit in edits:
        result = _first_that_fits(document, refilled(document.text, edit), [edit], parse)
        if result is None:
            text, appended = _insert(document, edit)
            result = _checked(document, parse(text), [appended])
        document = result
    return document, edits


def _first_that_fits(document: Document, texts: Iterable[str], edits: list[Edit], parse: Parse) -> Document | None:
    for result in map(parse, texts):
        if document.has_loose_structure:
            # Its sections are no more than headings. But what goes back must read as it did: as a lesson, or as none.
            lessons = sum(bool(entries_saying(result, edit.after or "")) for edit in edits)
            is_whole = lessons == len(edits) or not any(edit.section for edit in edits)
            if is_whole and _spares_the_rest(document, result, []):
                return result
            continue
        was, now = (Counter(entry.text for entry in side.entries) for side in (document, result))
        wanted = {_with_eol(edit.after or "", "\n"): edit.section for edit in edits}
        back = [(entry, _with_eol(text, "\n")) for text in now - was for entry in result.by_text[text]]
        in_place = all(text in wanted and (was[e.text] or e.place.section == wanted[text]) for e, text in back)
        if in_place and not was - now:
            return result
    return None


def _insert(document: Document, edit: Edit) -> tuple[str, Edit]:
    assert edit.after is not None
    text = document.text
    firsts = [section.start for section in document.sections if "##" in text[section.start : section.start + 5]]
    firsts += [entry.place.start for entry in document.entries[:1]]
    if edit.section == TOP and firsts:
        at = min(firsts)
        eol = eol_near(text, at)
        lead, trail = (eol if text[:at].strip(BOM) and not text.endswith(eol * 2, 0, at) else ""), eol * 2
    else:
        at, lead = _place(document, edit)
        eol = eol_near(text, at)
        following = re.compile(r"\r*\n?([^\n]*)").match(text, at)
        trail = eol if at == len(text) or (following and following[1].strip() and edit.section != TABLE) else ""
    lead, block = _with_eol(lead, eol), _with_eol(edit.after, eol)
    placed = edit._replace(after=block, lead=lead, trail=trail, twin=len(document.by_text.get(block, ())))
    return replace_spans(text, [(at, at, lead + block + trail)]), placed


def _place(document: Document, edit: Edit) -> tuple[int, str]:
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
    return (end, f"\n\n{lead}") if text[:end].strip(f"{BOM} \t\r\n") else (len(text), lead)


def _remove(text: str, start: int, end: int, edit: Edit) -> str:
    """Take out a block that we added, with the separators that came with it."""
    head, tail, eol = text[:start], text[end:], eol_near(text, start)
    lead = edit.lead if head.endswith(edit.lead) else _with_eol(edit.lead, eol)
    trail = edit.trail if tail.startswith(edit.trail) else _with_eol(edit.trail, eol)
    if not (lead.strip() and tail.strip()):  # a section that we added stays once others write in it
        head = head.removesuffix(lead)
    tail = tail.removeprefix(trail)
    if head.strip(BOM) and tail and not head.endswith("\n") and not tail.startswith(("\r\n", "\n")):
        head += eol
    return head + tail


def cut(text: str, start: int, end: int, edit: Edit, twins_left: int) -> tuple[str, Edit]:
    """The text without this span, and the edit with all that its inverse needs."""
    lead_at, trail_end = start - len(edit.lead), end + len(edit.trail)
    if (
        edit.gap
        and text.endswith(edit.gap.above + edit.lead, 0, start)
        and text.startswith(edit.trail + edit.gap.below, end)
    ):
        rest = text[:lead_at] + text[trail_end:]  # we put it here, so what came with it goes with it
        if edit.gap.below or trail_end == len(text):
            return rest, edit._replace(
                before=text[start:end], gap=gap_at(rest, lead_at)._replace(twins_left=twins_left)
            )
    above = text[max(0, start - _CONTEXT) : start]
    if above.strip(BOM) and not re.search(r"\n[ \t]*\r?\n\Z", above):
        # A horizontal rule that came to stand straight under the line above would turn that line into a heading.
        separator = rf"{_LINE_END}(?:{_RULE})*"
    elif re.search(rf"\n{_RULE}{_BLANK_LINES}\Z", above):
        separator = rf"{_LINE_END}{_BLANK_LINES}(?:{_RULE}{_BLANK_LINES})?"
    else:
        separator = _LINE_END + _BLANK_LINES
    trail = found[0] if (found := re.compile(separator).match(text, end)) else ""
    spare = re.search(r"(?<=\n)(?:\r?\n)+\Z", above) if end + len(trail) == len(text) else None
    lead = spare[0] if spare else ""
    at = start - len(lead)
    rest = text[:at] + text[end + len(trail) :]
    gap = gap_at(rest, at)._replace(twins_left=twins_left)
    return rest, edit._replace(before=text[start:end], lead=lead, trail=trail, gap=gap)


def gap_at(text: str, at: int) -> Gap:
    gap = Gap(text[max(0, at - _CONTEXT) : at], text[at : at + _CONTEXT])
    places = places_between(text, gap.above, gap.below)
    return gap._replace(nth=next(n for n, place in enumerate(places) if place == at))


def refills(text: str, edit: Edit) -> Iterator[tuple[int, str, str, str]]:
    """Where a cut text can go back, with its lead and trail: in its very gap, then beside a neighbour that is left."""
    gap, block = edit.gap, edit.after or ""
    assert gap is not None
    for at in islice(places_between(text, gap.above, gap.below), gap.nth, gap.nth + 1):
        # The file may have ended here without a line ending, and gone on since.
        unended = at < len(text) and not edit.trail.endswith("\n") and not text.startswith(("\n", "\r\n"), at)
        yield at, edit.lead, block, edit.trail + (eol_near(text, at) if unended else "")
    next_line = gap.below.strip().partition("\n")[0].rstrip()
    # A clone on another system has other line endings.
    for above, below in ((gap.above, ""), (_with_eol(gap.above, eol_near(text, 0)), ""), ("\n", next_line)):
        if (above + below).strip() and len(places := list(islice(places_between(text, above, below), 2))) == 1:
            at, eol = places[0], eol_near(text, places[0])
            lead, moved, trail = (_with_eol(part, eol) for part in (edit.lead, block, edit.trail))
            yield at, lead, moved, trail if trail.endswith("\n") else trail + eol


def refilled(text: str, edit: Edit) -> Iterator[str]:
    return (text[:at] + lead + block + trail + text[at:] for at, lead, block, trail in refills(text, edit))


def places_between(text: str, above: str, below: str) -> Iterator[int]:
    """Each place in the text that has `above` just before it and `below` just after."""
    at = -1
    while (at := text.find(above + below, at + 1)) >= 0:
        yield at + len(above)
