"""Write a person's wording into a lesson, in the lesson's own style, and change none of its agent's words."""

import re
from collections.abc import Callable

from ct_tui.actions.requiring import require_text
from ct_tui.entries.approval import wording_of
from ct_tui.entries.editing import AnyEntry, default_style, style_of
from ct_tui.entries.entry import MarkdownEntry
from ct_tui.entries.one_line import first_words
from ct_tui.entries.vocabulary import label_for
from ct_tui.entries.wording import LABEL, WordingLine, find_wording, without_wording
from ct_tui.markdown.escape import inline, unescape
from ct_tui.markdown.invisible import visible
from ct_tui.markdown.language import language_of
from ct_tui.markdown.locating import says_the_same
from ct_tui.markdown.scan import BOM, content_end, line_end
from ct_tui.model.entry import Entry
from ct_tui.model.errors import Refused, because
from ct_tui.model.plans import Option, Request
from ct_tui.stores.agents.grammar.index_lines import BULLET
from ct_tui.stores.agents.grammar.lesson import AgentLesson
from ct_tui.stores.agents.grammar.lesson_text import Shape
from ct_tui.stores.agents.grammar.underlined import end_of_underline

# An item's first paragraph, and the indentation of a list straight under it.
_ITEM_OPENING = rf"({BULLET})[^\r\n]*(?:\r?\n(?![ \t]*(?:{BULLET}|```|~~~|\||{LABEL}))[ \t]*\S[^\r\n]*)*"
_LIST_BELOW = rf"\s*?\n([ \t]+){BULLET}"


def typed_words(text: str) -> str:
    """What a person typed for a rule, as it may be written."""
    return require_text(visible(text), "rule")


def can_hold_a_wording(lesson: MarkdownEntry) -> bool:
    return not isinstance(lesson, AgentLesson) or lesson.written.shape is not Shape.ROW


def wording_option(lesson: Entry, from_text: Callable[[str], Request], label: str = "option-word") -> Option:
    first, *others = dict.fromkeys([*filter(None, [lesson.stated_wording]), *first_words(lesson)])
    return Option(because(label), from_text=from_text, initial=first, wording_for=lesson, other_starts=tuple(others))


def with_wording(lesson: AnyEntry, words: str) -> AnyEntry:
    if not can_hold_a_wording(lesson):
        raise Refused("row-has-no-room", ref=lesson.ref)
    found = find_wording(lesson.text)
    text = _replaced(lesson, found, inline(words)) if found else _added(lesson, inline(words))
    worded = lesson.rewritten(text)
    is_whole = found or says_the_same(without_wording(text), lesson.text)
    if not is_whole or worded.stated_wording != unescape(words):
        raise Refused("unsafe-edit", path=lesson.path)
    return worded


def without_its_wording(lesson: AnyEntry) -> AnyEntry:
    return lesson.rewritten(without_wording(lesson.text))


def _replaced(lesson: MarkdownEntry, found: WordingLine, words: str) -> str:
    before = lesson.text[: found.words_start]
    before += " " if before.endswith((":", "*")) else ""
    if wording_of(lesson) or found.line_end == found.end:
        return before + words + lesson.text[found.end :]
    # Nobody vouches for the lines below it, so they may be the agent's.
    return before + words + lesson.eol + lesson.text[found.line_end :]


def _added(lesson: MarkdownEntry, words: str) -> str:
    text, eol = lesson.text, lesson.eol
    if isinstance(lesson, AgentLesson):
        labels = "".join(field.label for field in lesson.fields)
        style = default_style(language_of(labels or lesson.prose, lesson.prose))
    else:
        style = style_of(lesson)
    label = label_for("wording", style.language)
    paragraph = default_style(style.language).line(label, words)
    if isinstance(lesson, AgentLesson) and (item := re.match(_ITEM_OPENING, text)) and not lesson.is_whole_file:
        below = re.compile(_LIST_BELOW).match(text, item.end())
        indent = below[1] if below else " " * len(item[1].expandtabs(4))
        return f"{text[: item.end()]}{eol}{indent}- {paragraph}{text[item.end() :]}"
    at = _start_of_body(lesson)
    if at == len(text):
        at = content_end(text, 0, at)
        return text[:at] + eol * 2 + paragraph + text[at:]
    first = next((field for field in lesson.fields if field.start == at), None)
    if first and first.style == "bullet" and not isinstance(lesson, AgentLesson):
        bullet = text[at : text.index("**", at)]
        return text[:at] + style._replace(opener=f"{bullet}**").line(label, words) + eol + text[at:]
    return text[:at] + paragraph + eol * 2 + text[at:]


def _start_of_body(lesson: MarkdownEntry) -> int:
    """In CT's lessons, where the first field starts: the text above that may be the title."""
    text = lesson.text
    if not isinstance(lesson, AgentLesson):
        fields = (field for field in lesson.fields if field.style not in ("yaml", "quote"))
        return next((field.start for field in fields), len(text))
    at = _next_line(text, max(lesson.written.body_start, int(text.startswith(BOM))))
    if not lesson.heading:
        return at
    heading_end = line_end(text, at)
    if not re.match(r" {0,3}#", text[at:heading_end]):
        heading_end = end_of_underline(text, heading_end)
    return _next_line(text, heading_end)


def _next_line(text: str, at: int) -> int:
    """Where the first line that is not blank starts, from here on."""
    blanks = re.compile(r"(?:[ \t]*\r?\n)*").match(text, at)
    return blanks.end() if blanks and text[at:].strip() else len(text)
