"""Take a lesson's story out of its text, and put it back. The names of the parts are a stored format."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ct_tui.entries.entry import MarkdownEntry
from ct_tui.entries.fields import first_paragraph, prose_after
from ct_tui.entries.titles import title_from_heading
from ct_tui.entries.vocabulary import BOOKKEEPING
from ct_tui.markdown.language import simplified
from ct_tui.markdown.scan import content_end, line_end, replace_spans
from ct_tui.model.entry import Field
from ct_tui.stores.tower.grammar.stories import Piece

_HEADING = "heading"
_FILING = (*BOOKKEEPING, "source", "projects", "origin")
# Labels that say when a lesson applies or does not: `套用時機`, `不適用情境`, `When not to use`, `Exceptions`
_SCOPE = (
    r"適用|適合|時機|條件|前提|範圍|例外|限制|何時"
    r"|\b(?:when|scope|applies|not apply|applicab\w+|exceptions?|except|unless|only (?:if|for|on)"
    r"|limits?|limitations?|caveats?|(?:pre)?conditions?|triggers?)\b"
)
# Inside a part, `條件` or `When` is mostly a step of its story. Only a label that begins like this limits the lesson.
_INNER_SCOPE = r"不?適用|套用時機|反條件|例外|(?:scope|exceptions?|except|unless|when not|does not apply|applies)\b"
# Labels of a title, of tags and of the tower's marks: `標題`, `Promoted as`, `Global 位置`
_MARKER_LABEL = r"^(?:title|標題|tags?|標籤|filed under|原本位於|promoted.*|last[ -]seen|晉升時間|global 位置)$"
# What the tower looks for wherever it stands: `[FW-CANDIDATE]`, or a line such as `**candidate: global**`
_MARKER = r"(?m)\[(?:[FW][GF]-CANDIDATE|SESSION-EVIDENCE:)|^\W*candidate\W{1,6}global\W*$"
# A label that opens a line inside a part: `- **例外**：`, `Exception:`
_INNER_LABEL = r"(?m)^[ \t>]*(?:[-*+] +)?(?:\*\*([^*\n]{1,40})(?:\*\*[^\n:：]{0,40}[:：]|[:：]\*\*)|(\w{1,12})[:：])"


class _Part(NamedTuple):
    """A stretch of a lesson. It begins where the one above it ends."""

    name: str  # empty for prose with no label
    end: int
    stays: bool


def without_story(lesson: MarkdownEntry) -> tuple[str, list[Piece]]:
    """The text that stays, and the pieces that go."""
    kept = ""
    pieces: list[Piece] = []
    names: Counter[str] = Counter()
    above = ""
    start = 0
    is_in_a_piece = False
    for part in _parts(lesson):
        text = lesson.text[start : part.end]
        start = part.end
        if part.stays:
            kept += text
            above = _numbered(part.name, names) if part.name else above
        else:
            earlier = pieces.pop().text if is_in_a_piece else ""
            pieces.append(Piece(above, earlier + text.replace("\r\n", "\n")))
        is_in_a_piece = not part.stays
    return kept, pieces


def with_story(lesson: MarkdownEntry, pieces: Sequence[Piece]) -> str:
    """The lesson's text with each piece below the part that it stood below, or else after the piece before it."""
    ends = {}
    names: Counter[str] = Counter()
    above = ""
    for part in _parts(lesson):
        if part.stays:
            above = _numbered(part.name, names) if part.name else above
            ends[above] = part.end
    at = ends.get("wording", ends[_HEADING])
    spans = []
    for piece in pieces:
        at = ends.get(piece.after, at)
        spans.append((at, at, piece.text.replace("\n", lesson.eol)))
    return replace_spans(lesson.text, sorted(spans, key=lambda span: span[0]))


def _numbered(name: str, seen: Counter[str]) -> str:
    seen[name] += 1
    return name if seen[name] == 1 else f"{name} {seen[name]}"


def _parts(lesson: MarkdownEntry) -> Iterator[_Part]:
    text = lesson.text
    opening_end = _end_of_title(lesson)
    yield _Part(_HEADING, opening_end, stays=True)
    limits = [field.start for field in lesson.fields] + [len(text)]
    ends = [content_end(text, 0, limit) for limit in limits]
    if ends[0] > opening_end:
        yield _Part("", ends[0], stays=_must_stay(text[opening_end : ends[0]]))
    kept_level = 0  # of the heading that stays with all that is under it
    for field, end in zip(lesson.fields, ends[1:], strict=True):
        name = field.meaning or " ".join(re.findall(r"\w+", field.label))
        level = len(text[field.start : end]) - len(text[field.start : end].lstrip("#"))
        if 0 < level <= kept_level:
            kept_level = 0
        if field.meaning in _FILING:
            filed_end = _end_of_filing(text, field, end)
            yield _Part(name, filed_end, stays=True)
            if end > filed_end:
                yield _Part("", end, stays=_must_stay(text[filed_end:end]))
            continue
        is_wanted = _is_wanted(field)
        if is_wanted and not kept_level:
            kept_level = level
        is_under_one = bool(kept_level) and level > kept_level
        yield _Part(name, end, stays=is_wanted or is_under_one or _must_stay(field.value))


def _end_of_title(lesson: MarkdownEntry) -> int:
    """Where the heading ends, or the bold line below it if that is the title."""
    end = line_end(lesson.text, 0)
    if lesson.preamble.startswith("**") and lesson.written_title and not title_from_heading(lesson.heading, lesson.id):
        return line_end(lesson.text, lesson.text.index("**", end))
    return end


def _end_of_filing(text: str, field: Field, end: int) -> int:
    """Where a field such as the status ends, without any prose that follows it."""
    prose = prose_after(field)
    if field.meaning in ("source", "projects"):
        prose = field.value.removeprefix(first_paragraph(field.value)).strip()
    if not prose:
        return end
    lines = field.value.removesuffix(prose).rstrip().count("\n")
    at = field.value_start
    for _ in range(lines):
        at = text.index("\n", at) + 1
    return line_end(text, at)


def _is_wanted(field: Field) -> bool:
    """Whether a field's label says that the tower needs it."""
    label = simplified(field.label.casefold())
    if field.meaning == "trigger" or re.search(simplified(_MARKER_LABEL), label):
        return True
    without_remark = re.sub(r"[(（].*", "", label)
    return field.meaning is None and bool(re.search(simplified(_SCOPE), without_remark))


def _must_stay(text: str) -> bool:
    """Whether a part of the story holds a marker or a condition, which would not read rightly without the rest."""
    labels = (bold or plain for bold, plain in re.findall(_INNER_LABEL, text))
    has_a_limit = any(re.match(simplified(_INNER_SCOPE), simplified(label.casefold())) for label in labels)
    return has_a_limit or bool(re.search(_MARKER, text))
