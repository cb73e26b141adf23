"""A lesson that has changed: drawn as usual, with the difference marked and brought into view."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from ct_tui.entries.entry import MarkdownEntry
from ct_tui.markdown.secrets import without_secrets
from ct_tui.messages import Translator
from ct_tui.model.entry import Entry
from ct_tui.present import entries as show
from ct_tui.present.diffs import WORD, text_diff
from ct_tui.present.layout import shorten, wrapped
from ct_tui.present.lines import BLANK, Line, Span, divider, line, muted
from ct_tui.present.marking import excerpt, is_marked, marked, marked_words
from ct_tui.present.prose import inline_spans, reflowed

_ROWS_IN_VIEW = 11  # of a rule, on a card at 80×24
_ROWS_FOR_A_CHANGE = 4
_CONTEXT = 8  # words on each side of a change
_SOURCE_CONTEXT = 4
_WIDEST_PART_NAME = 24


class Drawn(NamedTuple):
    """A lesson's own text on its card."""

    title: list[Line]
    rule: list[Line]
    story: list[Line]


Draw = Callable[[Entry, int], Drawn]  # a version of a lesson, at a width


def with_changes(entry: Entry, earlier: str, draw: Draw, tr: Translator, width: int) -> Drawn:
    """A card's text with its changes marked. Those that would need scrolling are brought up beside the rule."""
    (title, rule, story), in_source = _compared(entry, earlier, draw, tr, width)
    if _fits(rule, _ROWS_IN_VIEW - _ROWS_FOR_A_CHANGE, width):
        brought_up, story = _taken_out(story, tr)
        return Drawn(title, [*rule, *_titled([*brought_up, *in_source], tr, width)], story)
    last_change = max((place for place, row in enumerate(rule) if is_marked(row)), default=0)
    if not in_source and not any(map(is_marked, story)) and _fits(rule[: last_change + 1], _ROWS_IN_VIEW, width):
        return Drawn(title, rule, story)
    from_rule, rule = _taken_out(rule, tr)
    from_story, story = _taken_out(story, tr)
    changes = _titled([*from_rule, *from_story, *in_source], tr, width)
    return Drawn(title, [*changes, BLANK, divider(tr("the-lesson"), width), *rule], story)


def only_changes(entry: Entry, earlier: str, tr: Translator, width: int) -> list[Line]:
    """The passages of a lesson that have changed, for a list or a question."""

    def draw(version: Entry, room: int) -> Drawn:
        title = [line(*inline_spans(version.written_title, "title"))]
        hook = [line(Span(f"{tr('index-hook')}  ", "label"), *inline_spans(version.hook))] if version.hook else []
        return Drawn(title, [*hook, *show.wording(version, tr)], list(show.whole_text(version, room)))

    drawn, in_source = _compared(entry, earlier, draw, tr, width)
    passages = []
    for part in drawn:
        passages += _taken_out(part, tr)[0]
    return [*passages, *in_source]


def _compared(entry: Entry, earlier: str, draw: Draw, tr: Translator, width: int) -> tuple[Drawn, list[Line]]:
    """The present drawing with its changes marked, and the changes that only the Markdown shows."""
    assert isinstance(entry, MarkdownEntry)
    was = entry.as_it_was(earlier)
    before = draw(was, width)
    now = draw(entry, width)
    if _table_rows(before) != _table_rows(now):
        # Marks would break up the columns. With no room for those, a table is drawn a row a line.
        before = draw(was, 0)
        now = draw(entry, 0)
    # Our own notes are no part of the lesson, though they come and go as it changes.
    notes = tr("your-wording"), tr("wording-does-not-count"), tr("rule-goes-on-below")
    body = [*now.rule, *now.story]
    note_places = {place for place, row in enumerate(body) if _is_a_note(row, notes)}
    old_body = [row for row in (*before.rule, *before.story) if not _is_a_note(row, notes)]
    new_body = [BLANK if place in note_places else row for place, row in enumerate(body)]
    drawn = Drawn([each.line for each in marked(before.title, now.title)], [], [])
    for row, place in marked(old_body, new_body):
        part = drawn.rule if place < len(now.rule) else drawn.story
        part.append(body[place] if place in note_places and not is_marked(row) else row)
    shown = [row for part in drawn for row in part if is_marked(row)]
    return drawn, _undrawn_changes(earlier, entry.substance, shown)


def _table_rows(drawn: Drawn) -> list[Line]:
    return [row for part in drawn for row in part if row.clip]


def _is_a_note(row: Line, notes: tuple[str, ...]) -> bool:
    return any(span.text in notes for span in row.spans)


def _undrawn_changes(earlier: str, present: str, shown: list[Line]) -> list[Line]:
    """The changes that drawing hides, such as a heading's date or a code block's language, in their Markdown."""
    old = _source_lines(earlier)
    new = _source_lines(present)
    changed = [each.line for each in marked(old, new) if is_marked(each.line)]
    if not shown and not changed:  # white space, or a secret
        return text_diff(earlier, present)
    if shown:
        seen = Counter(word for row in shown for word in marked_words(row))
        old_words = _word_counts(old)
        new_words = _word_counts(new)
        unseen = (old_words - new_words) + (new_words - old_words) - seen
        changed = [row for row in changed if _is_unseen(row, seen, unseen)]
    return [*(excerpt(row, _SOURCE_CONTEXT) for row in changed), *_changed_secrets(earlier, present)]


def _source_lines(text: str) -> list[Line]:
    masked = without_secrets(text.replace("\r\n", "\n"))
    return [line(row, hang=2) for row in reflowed(masked).split("\n")]


def _word_counts(rows: list[Line]) -> Counter[str]:
    return Counter(word.lstrip() for row in rows for word in re.findall(WORD, row.spans[0].text.rstrip()))


def _is_unseen(row: Line, seen: Counter[str], unseen: Counter[str]) -> bool:
    """Whether a changed line of Markdown has a change that the drawn lesson does not mark."""
    marks = marked_words(row)
    if any(word[0].isalnum() and word in unseen for word in marks):
        return True
    is_rewritten = any(span.text.strip() for span in row.spans if not span.style)
    return is_rewritten and not any(word in seen for word in marks)  # "never" became "**never**"


def _changed_secrets(earlier: str, present: str) -> Iterator[Line]:
    """The lines in which nothing but a secret has changed, which look the same once they are masked."""
    old_rows = set(earlier.splitlines())
    new_rows = present.splitlines()
    gone = {without_secrets(row): row for row in old_rows.difference(new_rows)}
    for row in new_rows:
        if row not in old_rows and without_secrets(row) in gone:
            yield from text_diff(gone[without_secrets(row)], row)


def _fits(rows: list[Line], height: int, width: int) -> bool:
    return len(list(islice(wrapped(rows, width), height + 1))) <= height


def _titled(changes: list[Line], tr: Translator, width: int) -> list[Line]:
    return [BLANK, divider(tr("what-changed"), width), *changes] if changes else []


def _taken_out(rows: Iterable[Line], tr: Translator) -> tuple[list[Line], list[Line]]:
    """The changed passages, each under the name of its part, and the lines that stay.

    A short paragraph moves, and leaves a pointer. A long one stays, and gives an excerpt.
    """
    taken = []
    staying: list[Line] = []
    pointer = line(muted(tr("change-is-above")))
    part_name = ""
    for row in rows:
        first = next((span for span in row.spans if span.text.strip()), Span(""))
        starts_a_part = first.style == "label"
        if not is_marked(row):
            staying.append(row)
            if starts_a_part:
                part_name = shorten(first.text.strip(), _WIDEST_PART_NAME)
            continue
        if part_name and not starts_a_part and _is_within_a_part(row):
            taken.append(line(Span(part_name, "label")))
        part_name = ""
        passage = excerpt(row, _CONTEXT)
        taken.append(passage)
        if passage != row:
            staying.append(row)
        elif staying[-2:] == [pointer, BLANK]:
            staying.pop()
        elif staying[-1:] != [pointer]:
            staying.append(pointer)
    return taken, staying


def _is_within_a_part(row: Line) -> bool:
    """Whether a line stands below its part's label, as its indent shows. A field's first line has the label itself."""
    return row.plain.startswith(" ")
