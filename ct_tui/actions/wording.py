"""Write a person's wording into a lesson, in the lesson's own style, and change none of its agent's words."""

import re
from collections.abc import Callable

from ct_tui.actions.requiring import require_text
from ct_tui.entries.approval import wording_of
from ct_tui.entries.editing import AnyEntry, default_style, style_of
from ct_tui.entries.entry import MarkdownEntry
from ct_tui.entries.one_line import ready_line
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

_REST_OF_LINE = r"[^\r\n]*"
# What ends a paragraph: another item, a code fence, a table's row or a wording's label.
_STARTS_A_BLOCK = rf"[ \t]*(?:{BULLET}|```|~~~|\||{LABEL})"
_WRAPPED_LINE = rf"\r?\n(?!{_STARTS_A_BLOCK})[ \t]*\S{_REST_OF_LINE}"
# An item's bullet and first paragraph: both lines of "- Pin the version\n  before a release".
_ITEM_OPENING = rf"({BULLET}){_REST_OF_LINE}(?:{_WRAPPED_LINE})*"
# The indentation of a list straight under that paragraph: the two spaces of "\n  - Even for tools".
_LIST_BELOW = rf"\s*?\n([ \t]+){BULLET}"


def typed_words(text: str) -> str:
    """What a person typed for a rule, as it may be written."""
    return require_text(visible(text), "rule")


def can_hold_a_wording(lesson: MarkdownEntry) -> bool:
    return not isinstance(lesson, AgentLesson) or lesson.written.shape is not Shape.ROW


def starting_words(lesson: Entry) -> str:
    """The wording that the lesson states, else its ready line, else nothing."""
    return lesson.stated_wording or ready_line(lesson) or ""


def wording_option(lesson: Entry, from_text: Callable[[str], Request], label: str = "option-word") -> Option:
    return Option(because(label), from_text=from_text, initial=starting_words(lesson), wording_for=lesson)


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
    if before.endswith((":", "*")):  # a label with nothing after it
        before += " "
    if wording_of(lesson) or found.line_end == found.end:
        return before + words + lesson.text[found.end :]
    # Nobody vouches for the lines below it, so they may be the agent's.
    return before + words + lesson.eol + lesson.text[found.line_end :]


def _added(lesson: MarkdownEntry, words: str) -> str:
    """The lesson's text with a wording added where its body starts, in the shape of what is around it."""
    text = lesson.text
    eol = lesson.eol
    if isinstance(lesson, AgentLesson):
        labels = "".join(field.label for field in lesson.fields)
        style = default_style(language_of(labels or lesson.prose, lesson.prose))
    else:
        style = style_of(lesson)
    label = label_for("wording", style.language)
    paragraph = default_style(style.language).line(label, words)
    # A list item, "- Pin the version", gains an item under it.
    item = re.match(_ITEM_OPENING, text)
    if item and isinstance(lesson, AgentLesson) and not lesson.is_whole_file:
        below = re.compile(_LIST_BELOW).match(text, item.end())
        indent = below[1] if below else " " * len(item[1].expandtabs(4))
        return f"{text[: item.end()]}{eol}{indent}- {paragraph}{text[item.end() :]}"
    at = _start_of_body(lesson)
    if at == len(text):  # only a heading: "## Pin the version"
        at = content_end(text, 0, at)
        return text[:at] + eol * 2 + paragraph + text[at:]
    first = next((field for field in lesson.fields if field.start == at), None)
    # Fields in a list, "- **Trigger**: a release", gain one more.
    if first and first.style == "bullet" and not isinstance(lesson, AgentLesson):
        bullet = text[at : text.index("**", at)]
        return text[:at] + style._replace(opener=f"{bullet}**").line(label, words) + eol + text[at:]
    return text[:at] + paragraph + eol * 2 + text[at:]


def _start_of_body(lesson: MarkdownEntry) -> int:
    """Where a lesson's body starts. In CT's lessons that is the first field, since text above it may be the title."""
    text = lesson.text
    if not isinstance(lesson, AgentLesson):
        fields = (field for field in lesson.fields if field.style not in ("yaml", "quote"))
        return next((field.start for field in fields), len(text))
    after_bom = len(BOM) if text.startswith(BOM) else 0
    at = _next_line(text, max(lesson.written.body_start, after_bom))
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
