"""Change an entry's fields in the entry's own style, and no other byte."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, TypeVar

from ct_tui.entries import status
from ct_tui.entries.entry import MarkdownEntry
from ct_tui.entries.file_entry import FileEntry
from ct_tui.entries.front_matter import with_value
from ct_tui.entries.reviews import read_review, write_review
from ct_tui.entries.vocabulary import label_for
from ct_tui.markdown.language import Language, has_chinese, language_of
from ct_tui.markdown.links import with_links_moved
from ct_tui.markdown.scan import content_end, eol_near, line_end, line_start, replace_spans
from ct_tui.markdown.tables import empty_table
from ct_tui.model.entry import Event, Field, Kind, ReviewLine, Sharing, State, Tier
from ct_tui.model.errors import Refused

AnyEntry = TypeVar("AnyEntry", bound=MarkdownEntry)
AnyFileEntry = TypeVar("AnyFileEntry", bound=FileEntry)

# `- **Status**: ` or `**狀態：**`
_LABEL = (
    r"(?P<opener>[ \t]*(?:[-*+][ \t\xa0]+)?\*\*)"
    r"[^*\n]*?"
    r"(?P<closer>[:：]\*\*|\*\*[:：])"
    r"(?P<space>[ \t\xa0]?)"
)
_SETTLES_TWO_VERDICTS = (
    Event.CONFIRMED,
    Event.VERIFIED,
    Event.VERIFIED_IN_PROJECT,
    Event.HELPED,
    Event.FAILED,
    Event.RESTORED,
)
_FILE_ENTRY_LABELS = {(Kind.PLAYBOOK, "status"): "置信度", (Kind.WORKFLOW, "status"): "成熟度"}


class Style(NamedTuple):
    language: Language
    opener: str  # all that comes before the label
    closer: str  # and between the label and the value

    @property
    def chinese(self) -> bool:
        return self.language is not Language.ENGLISH

    def line(self, label: str, value: str) -> str:
        return f"{self.opener}{label}{self.closer}{value}"


def default_style(language: Language, opener: str = "**") -> Style:
    return Style(language, opener, language.pick("**: ", "**："))


def style_of(entry: MarkdownEntry) -> Style:
    """How an entry writes its field lines. The status line is the best model, and then the last field."""
    if isinstance(entry, FileEntry):
        language = _language_of_file(entry)
        return Style(language, "> ", language.pick(": ", "："))
    known = [field for field in entry.fields if field.meaning] or entry.fields
    labels = entry.status_field.label if entry.status_field else "".join(field.label for field in known)
    language = language_of(labels or entry.text, entry.text)
    chinese = language is not Language.ENGLISH
    labelled = [field for field in reversed(known) if field.style != "heading"]
    labelled.sort(key=lambda field: (field != entry.status_field, has_chinese(field.label) != chinese))
    for field in labelled:
        label = re.compile(_LABEL).match(entry.text, field.start)
        if not label or field.style != known[-1].style:
            continue
        opener = label["opener"]
        if field.style == "plain" and not entry.is_list_item:
            # A formatter's indentation is not the author's style, and after a blank line it could make code.
            opener = opener.lstrip()
        return Style(language, opener, _closer_like(label, chinese))
    if entry.is_list_item:
        indent = " " * (entry.text.index(".") + 2)
        return default_style(language, indent + "- **")
    return default_style(language)


def _language_of_file(entry: FileEntry) -> Language:
    labels = "".join(field.label for field in entry.fields if field.meaning or not entry.is_lesson)
    if not labels and entry.is_lesson:
        labels = entry.text
    return language_of(labels, entry.text) if labels else Language.TRADITIONAL


def _closer_like(label: re.Match[str], chinese: bool) -> str:
    closer = label["closer"]
    if label["space"]:
        return closer + label["space"]
    needs_space = closer == ":**" or (closer == "**:" and not chinese)
    return closer + " " if needs_space else closer


def set_field(entry: AnyEntry, meaning: str, value: str) -> AnyEntry:
    """Replace the first line of a field's value, or add the field."""
    field = entry.status_field if meaning == "status" and entry.kind is not Kind.QUESTION else entry.field(meaning)
    return replace_value(entry, field, value) if field else add_field(entry, meaning, value)


def replace_value(entry: AnyEntry, field: Field, value: str) -> AnyEntry:
    """The entry with a new first line for this field's value."""
    text = entry.text
    at = field.value_start
    if field.style == "yaml":
        return entry.rewritten(with_value(text, field, value))
    if not field.value and field.style == "heading":
        value = entry.eol + value
    elif not field.value and text[at - 1] in ":*":
        value = " " + value
    end = at + len(field.first_line)
    return entry.rewritten(text[:at] + value + text[end:])


def without_fields(entry: AnyEntry, *meanings: str) -> AnyEntry:
    """The entry without the fields of these meanings. Only one-line fields go, so that no prose is lost."""
    return without(entry, [field for field in entry.fields if field.meaning in meanings])


def without(entry: AnyEntry, fields: list[Field]) -> AnyEntry:
    """The entry without these fields, apart from any that takes more than one line."""
    text = entry.text
    spans: list[tuple[int, int, str]] = []
    for field in fields:
        if "\n" in field.value:
            continue
        start = field.start
        if spans and spans[-1][1] == start:
            # Lines that go together are one span, so that it can take the blank space before or after it all.
            start = spans.pop()[0]
        has_line_straight_below = text.count("\n", field.end, field.end + 4) == 1 and field.end < len(text)
        if has_line_straight_below:
            spans.append((start, text.index("\n", field.end) + 1, ""))
        else:
            spans.append((content_end(text, 0, start), field.end, ""))
    return entry.rewritten(replace_spans(text, spans))


def without_first_lines(entry: AnyEntry, fields: list[Field]) -> AnyEntry:
    """The entry without the line of each of these fields. Any prose that follows one stays."""
    lines = [field._replace(value="", end=field.value_start + len(field.first_line)) for field in fields]
    return without(entry, lines)


def add_field(entry: AnyEntry, meaning: str, value: str) -> AnyEntry:
    """The entry with a new field line after its others, kept apart from any prose around it."""
    style = style_of(entry)
    text = entry.text
    label = label_for(meaning, style.language)
    label = style.language.pick(label, _FILE_ENTRY_LABELS.get((entry.kind, meaning), label))
    at = _after_metadata(entry) if isinstance(entry, FileEntry) else _after_last_field(entry)
    eol = eol_near(text, line_start(text, at)) if "\n" in text else entry.eol
    if at == 0 or text[:at] == "\ufeff":
        return entry.rewritten(text[:at] + style.line(label, value) + eol * 2 + text[at:])
    gap = eol if _can_follow_directly(entry, at, style) else eol * 2
    next_line = text[at:].lstrip("\r").removeprefix("\n").partition("\n")[0]
    apart = eol if next_line.strip() and not next_line.startswith(("#", "<!--", style.opener)) else ""
    return entry.rewritten(text[:at] + gap + style.line(label, value) + apart + text[at:])


def _after_metadata(entry: FileEntry) -> int:
    if quoted := [field for field in entry.fields if field.style == "quote"]:
        return line_end(entry.text, quoted[-1].value_start)
    if entry.title_heading:
        return line_end(entry.text, entry.title_heading.start)
    if entry.front_matter.end:
        return entry.front_matter.end
    return 1 if entry.text.startswith("\ufeff") else 0


def _after_last_field(entry: MarkdownEntry) -> int:
    """Where a new field goes: at the end, but above closing comments and prose that follows a list of fields."""
    text = entry.text
    outline = entry.outline
    if outline.unclosed:
        # Anything below an unclosed fence would be rendered as code.
        above = [field for field in entry.fields if field.end < outline.unclosed[0]]
        return above[-1].end if above else content_end(text, 0, outline.unclosed[0])
    end = len(text)
    if entry.fields and entry.fields[-1].style == "bullet":
        last = entry.fields[-1]
        for gap in re.compile(r"\n[ \t\r]*\n(?=[^\s])").finditer(text, last.start):
            if not outline.hides(gap.end()):
                end = content_end(text, last.start, gap.start())
                break
    for start, stop in reversed(outline.hidden):
        if stop == end and text.startswith("<!--", start):
            end = content_end(text, 0, start)
    return end


def _can_follow_directly(entry: MarkdownEntry, at: int, style: Style) -> bool:
    """Whether a field line can go straight under this line without becoming part of it."""
    last_line = line_start(entry.text, at)
    fields = [field for field in entry.fields if field.start <= last_line]
    if not fields or fields[-1].style in ("heading", "yaml"):
        return entry.is_list_item
    if fields[-1].style == "bullet":
        return style.opener.strip() != "**" and not entry.text[last_line:at].lstrip().startswith("<")
    spaced_out = len(fields) > 1 and entry.text.count("\n", fields[-2].end, fields[-1].start) > 1
    return fields[-1].start == last_line and (isinstance(entry, FileEntry) or not spaced_out)


def _in_its_script(entry: FileEntry, words: str) -> str:
    """CT's Chinese words in the entry's script. The tower looks for them even in an English file."""
    return style_of(entry).language.pick(words, words)


def add_row(
    entry: AnyFileEntry, section: str, columns: dict[str, tuple[str, ...]], values: dict[str, str]
) -> AnyFileEntry:
    """The entry with a row added to a section's table, and with that table if it had none."""
    if not entry.table(section):
        entry = add_to_section(entry, section, _in_its_script(entry, empty_table(columns)))
    table = entry.table(section)
    if not table:
        return entry
    return entry.rewritten(entry.text[: table.end] + entry.eol + table.row(columns, values) + entry.text[table.end :])


def add_to_section(entry: AnyFileEntry, name: str, block: str) -> AnyFileEntry:
    """Add a block to a section, in place of its placeholder, and add the section if it is missing."""
    text = entry.text
    section = entry.section(name)
    if not section:
        start = end = content_end(text, 0, len(text))
        block = f"\n\n## {_in_its_script(entry, name)}\n{block}"
    elif section.value and not entry.section_text(name):
        start, end = section.value_start, section.end
    else:
        start = end = section.end
        block = ("\n\n" if section.value else "\n") + block
    return entry.rewritten(text[:start] + block.replace("\n", entry.eol) + text[end:])


def status_line(entry: MarkdownEntry) -> str:
    return entry.status_field.first_line if entry.status_field else ""


def with_count(entry: AnyEntry, count: int) -> AnyEntry:
    written = _first_line_of(entry, "count")
    value, replaced = re.subn(r"^([*`\s]*)\d+", lambda old: f"{old[1]}{count}", written)
    if not replaced:
        value = f"{count} ({written})" if written else str(count)
    return set_field(entry, "count", value)


def _first_line_of(entry: MarkdownEntry, meaning: str) -> str:
    field = entry.field(meaning)
    return field.first_line if field else ""


def with_new_tier(entry: AnyEntry, tier: Tier) -> AnyEntry:
    def rated(old: MarkdownEntry) -> MarkdownEntry:
        value = status.with_tier(status_line(old), tier, style_of(old).language, card=old.kind is Kind.WORKFLOW)
        return set_field(old, "status", value)

    changed = entry if tier is entry.tier else entry.with_verdicts(rated)
    if changed.tier is not tier:
        raise Refused("unsafe-edit", path=entry.path)
    return changed


def with_one_status(entry: AnyEntry) -> AnyEntry:
    """The entry with only the live one of its rival status lines. Every review line stays."""

    def settled(old: MarkdownEntry) -> MarkdownEntry:
        others = [field for field in old.rival_statuses if field != old.status_field]
        return unretired(without_first_lines(old, others))

    return entry.with_verdicts(settled) if entry.has_two_verdicts else entry


def noted(entry: AnyEntry, review: ReviewLine) -> AnyEntry:
    """The entry with this review line added, and with the tier that the line reached."""

    def with_line(old: MarkdownEntry) -> MarkdownEntry:
        return add_field(old, "review", write_review(review, entry.tier, language))

    if review.event in _SETTLES_TWO_VERDICTS:
        entry = with_one_status(entry)
    language = style_of(entry.verdicts).language
    rated = with_new_tier(entry, review.reached) if review.reached else entry
    result = rated.with_verdicts(with_line)
    if len(result.reviews) != len(entry.reviews) + 1:
        raise Refused("unsafe-edit", path=entry.path)
    return result


def without_reviews(entry: AnyEntry, is_untrue: Callable[[ReviewLine], bool]) -> AnyEntry:
    fields = (field for field in entry.verdicts.fields if field.meaning == "review")
    untrue = []
    for field in fields:
        review = read_review(field.first_line)
        if review and is_untrue(review):
            untrue.append(field)
    return entry.with_verdicts(lambda old: without(old, untrue))


def retired(entry: MarkdownEntry, state: State, review: ReviewLine) -> MarkdownEntry:
    entry = with_one_status(entry)
    value = status.retired(status_line(entry.verdicts), state, style_of(entry.verdicts).language)
    prefixed = entry.with_verdicts(lambda old: set_field(old, "status", value))
    if (prefixed.state, prefixed.tier) != (state, entry.tier):
        raise Refused("unsafe-edit", path=entry.path)
    return noted(no_candidate(prefixed), review)


def no_candidate(entry: MarkdownEntry) -> MarkdownEntry:
    """The entry with its `candidate: global` marker suspended: `/ct-evolve` promotes by it, whatever the status."""
    if entry.sharing is not Sharing.CANDIDATE:
        return entry
    marker = re.compile(r"(?i)candidate\W{1,6}?(?=global)")
    places: set[int] = set()
    for start, end in _where_sharing_is_noted(entry):
        places.update(found.end() for found in marker.finditer(entry.text, start, end))
    field = entry.field("sharing")
    if field and not places:
        places.add(field.value_start)
    words = style_of(entry).language.pick(*status.NO_CANDIDATE)
    return entry.rewritten(replace_spans(entry.text, [(at, at, words) for at in sorted(places)]))


def _where_sharing_is_noted(entry: MarkdownEntry) -> list[tuple[int, int]]:
    fields = (entry.field("sharing"), entry.status_field)
    spans = [(field.start, line_end(entry.text, field.value_start)) for field in fields if field]
    if not entry.is_lesson:
        section_starts = (field.start for field in entry.fields if field.style == "heading")
        spans.append((0, next(section_starts, len(entry.text))))
    elif not entry.is_whole_file:
        spans.append((0, len(entry.heading)))
    return spans


def unretired(entry: MarkdownEntry) -> MarkdownEntry:
    written = status_line(entry.verdicts)
    if status.read_status(written)[1] is State.ACTIVE:
        return entry
    value = status.restored(written, style_of(entry.verdicts).language)
    restored = entry.with_verdicts(lambda old: set_field(old, "status", value))
    text = re.sub(status.SAYS_NO_CANDIDATE, "", restored.text)
    return restored if text == restored.text or entry.profile.keeps_records else restored.rewritten(text)


def with_sharing(entry: MarkdownEntry, value: str) -> MarkdownEntry:
    earlier = _first_line_of(entry, "sharing")
    earlier = re.sub(r" *(?:←|<-) *待 ?review.*", "", earlier)  # CT's reminder, which this decision answers
    if earlier not in ("", "global", "candidate: global"):
        value += f"，原 {earlier}" if style_of(entry).chinese else f", was {earlier}"
    return set_field(entry, "sharing", value)


def as_seen_from(entry: AnyEntry, path: Path) -> AnyEntry:
    """The entry with its relative links changed to work in this other file."""
    text = with_links_moved(entry.text, entry.path.parent, path.parent)
    return entry if text == entry.text else entry.rewritten(text)
