"""Mark what differs between two drawings of a text, in signs as well as colour: `Use [-pnpm-][+npm+] here`."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from ct_tui.markdown.secrets import without_secrets
from ct_tui.present.diffs import WORD, common_runs, matching_runs
from ct_tui.present.lines import Line, Span, muted

_SIGNS = {"removed": ("[-", "-]"), "added": ("[+", "+]")}
_LOOK_AHEAD = 8  # lines, in the search for the one that a line was rewritten from
_LEAST_SHARED = 0.4  # of the shorter line's words, for one line to be a rewriting of another


class _Word(NamedTuple):
    space: str  # before it
    text: str
    style: str


class MarkedLine(NamedTuple):
    line: Line
    place: int  # of the present line that it is or, if it was removed, that it stood after


def is_marked(line: Line) -> bool:
    return any(span.style in _SIGNS for span in line.spans)


def marked_words(line: Line) -> list[str]:
    """The words and punctuation that a line marks as added or removed."""
    words = []
    for span in line.spans:
        if span.style in _SIGNS:
            words += [word.lstrip() for word in re.findall(WORD, span.text[2:-2])]
    return words


def marked(earlier: Sequence[Line], present: Sequence[Line]) -> Iterator[MarkedLine]:
    """The present lines with their changes marked, and the removed lines where they stood."""
    every_old = [_words(line) for line in earlier]
    old_lines = [line for line, words in zip(earlier, every_old, strict=True) if _key(words)]
    old = [words for words in every_old if _key(words)]
    every_new = [_words(line) for line in present]
    places = [place for place, words in enumerate(every_new) if _key(words)]
    new = [every_new[place] for place in places]
    reached = 0
    for old_at, new_at in _pairs(old, new):
        if new_at is None:
            assert old_at is not None
            yield MarkedLine(_wholly(old_lines[old_at], old[old_at], "removed"), max(0, reached - 1))
            continue
        place = places[new_at]
        yield from (MarkedLine(present[blank], blank) for blank in range(reached, place))
        reached = place + 1
        if old_at is None:
            yield MarkedLine(_wholly(present[place], new[new_at], "added"), place)
        elif _key(old[old_at]) == _key(new[new_at]):
            yield MarkedLine(present[place], place)
        else:
            yield MarkedLine(_rewritten(present[place], old[old_at], new[new_at]), place)
    yield from (MarkedLine(present[blank], blank) for blank in range(reached, len(present)))


def excerpt(line: Line, context: int) -> Line:
    """A marked line with only this many words kept on each side of a change."""
    stretches = [list(spans) for _, spans in groupby(line.spans, key=lambda span: span.style in _SIGNS)]
    kept: list[Span] = []
    for stretch in stretches:
        words = [span._replace(text=word) for span in stretch for word in re.findall(rf"{WORD}|\s+", span.text)]
        if stretch[0].style in _SIGNS or len(words) <= 3 * context:
            kept += stretch
            continue
        kept += words[:context]
        kept.append(muted(" …"))
        if stretch is not stretches[-1]:
            kept += words[-context:]
    return line._replace(spans=tuple(kept))


def _words(line: Line) -> list[_Word]:
    # Masked first: a secret that is split over spans is no longer recognised.
    spans = [span._replace(text=without_secrets(span.text)) for span in line.spans]
    text = "".join(span.text for span in spans)
    if without_secrets(text) != text:
        spans = [Span(without_secrets(text))]
    words = []
    space = ""
    for span in spans:
        content = span.text.rstrip()
        for word in re.findall(WORD, content):
            bare = word.lstrip()
            words.append(_Word(space + word.removesuffix(bare), bare, span.style))
            space = ""
        space += span.text[len(content) :]
    return words


def _spacing(word: _Word) -> str:
    """The space before a word, as far as it means something. Outside code, its width is only layout."""
    return word.space if word.style == "code" else word.space[:1]


def _key(words: list[_Word]) -> str:
    """What a line says. Empty for a blank line, or for one that only rules a table."""
    return "".join(_spacing(word) + word.text for word in words if word.style != "faint").lstrip()


def _pairs(old: list[list[_Word]], new: list[list[_Word]]) -> Iterator[tuple[int | None, int | None]]:
    """The number of each earlier line with that of the line it became. None stands for no line."""
    old_at = 0
    new_at = 0
    for run in matching_runs([_key(words) for words in old], [_key(words) for words in new]):
        for number in range(new_at, run.b):
            candidates = range(old_at, min(run.a, old_at + _LOOK_AHEAD))
            source = _best_source(new[number], old, candidates)
            following = new[number + 1 : min(run.b, number + _LOOK_AHEAD)]
            if source is not None and _has_a_better_heir(old[source], new[number], following):
                source = None
            if source is not None:
                yield from ((gone, None) for gone in range(old_at, source))
                old_at = source + 1
            elif len(candidates) > 0 and not any(_likeness(old[old_at], words) for words in following):
                yield old_at, None
                old_at += 1
            yield source, number
        yield from ((gone, None) for gone in range(old_at, run.a))
        yield from ((run.a + step, run.b + step) for step in range(run.size))
        old_at = run.a + run.size
        new_at = run.b + run.size


def _best_source(words: list[_Word], old: list[list[_Word]], candidates: range) -> int | None:
    best = max(candidates, key=lambda number: _likeness(old[number], words), default=None)
    if best is None or not _likeness(old[best], words):
        return None
    return best


def _has_a_better_heir(source: list[_Word], heir: list[_Word], following: list[list[_Word]]) -> bool:
    likeness = _likeness(source, heir)
    return any(_likeness(source, words) > likeness for words in following)


def _likeness(one: list[_Word], other: list[_Word]) -> float:
    """The share of their words that two lines have in common, or 0 if neither is a rewriting of the other."""
    ours = {word.text for word in one}
    theirs = {word.text for word in other}
    shared = len(ours & theirs)
    has_the_same_label = one[0] == other[0] and one[0].style == "label"
    if shared < _LEAST_SHARED * min(len(ours), len(theirs)) and not has_the_same_label:
        return 0
    return shared / len(ours | theirs)


def _wholly(line: Line, words: list[_Word], style: str) -> Line:
    """A line that was added or removed. Its indent and its bullet stay outside the signs."""
    lead = []
    if len(words) > 1 and words[0].text in ("•", "▏"):
        lead = _plain(words[:1])
        words = words[1:]
    return line._replace(spans=(*lead, Span(words[0].space), *_in_signs(words, style)))


def _rewritten(line: Line, old: list[_Word], new: list[_Word]) -> Line:
    spans = []
    old_at = 0
    new_at = 0
    for run in common_runs([word.text for word in old], [word.text for word in new]):
        spans += _replaced(old[old_at : run.a], new[new_at : run.b])
        follows_a_change = (old_at, new_at) != (run.a, run.b)
        old_at = run.a + run.size
        new_at = run.b + run.size
        for was, word in zip(old[run.a : old_at], new[run.b : new_at], strict=True):
            if follows_a_change or _spacing(was) == _spacing(word):
                spans += _plain([word])
            else:  # "/tmp" became "/ tmp"
                spans += _replaced([was._replace(space="", text=was.space + was.text)], [])
                spans += _replaced([], [word._replace(space="", text=word.space + word.text)])
            follows_a_change = False
    joined = [Span("".join(span.text for span in same), style) for style, same in groupby(spans, key=_style_of)]
    return line._replace(spans=tuple(joined))


def _style_of(span: Span) -> str:
    return span.style


def _replaced(removed: list[_Word], added: list[_Word]) -> list[Span]:
    if not removed and not added:
        return []
    first = (added or removed)[0]
    return [Span(first.space), *_in_signs(removed, "removed"), *_in_signs(added, "added")]


def _plain(words: list[_Word]) -> list[Span]:
    return [Span(word.space + word.text, word.style) for word in words]


def _in_signs(words: list[_Word], style: str) -> list[Span]:
    if not words:
        return []
    opening, closing = _SIGNS[style]
    text = words[0].text + "".join(word.space + word.text for word in words[1:])
    return [Span(opening + text + closing, style)]
