"""An entry by name, and in full: its standing, its text and its evidence."""

from collections.abc import Iterable, Iterator
from datetime import date
from textwrap import dedent
from typing import TYPE_CHECKING

from ct_tui.entries.approval import wording_of
from ct_tui.entries.entry import MarkdownEntry
from ct_tui.entries.fields import prose_after
from ct_tui.entries.file_entry import FileEntry
from ct_tui.entries.rule import warns
from ct_tui.entries.vocabulary import BOOKKEEPING
from ct_tui.markdown.language import has_chinese
from ct_tui.markdown.secrets import without_secrets
from ct_tui.messages import Translator
from ct_tui.model.entry import Entry, Event, Field, Kind, Layer, State, Tier
from ct_tui.model.plans import Check
from ct_tui.model.snapshot import Snapshot
from ct_tui.present.layout import pad, width_of
from ct_tui.present.lines import BLANK, Line, Span, line, muted
from ct_tui.present.prose import block, inline_spans, plain_title, reflowed
from ct_tui.rules.standing import Standing, is_decided, retirement, standing_of

if TYPE_CHECKING:
    from ct_tui.rules.queue import QueueItem

# ⏸ is one cell wide in some terminals and two in others, so withdrawn gets a sign that all agree on.
STATE_SYMBOLS = {State.DORMANT: "💤", State.DEPRECATED: "❌", State.WITHDRAWN: "🚫"}
STANDING_SYMBOLS = {Standing.UNREVIEWED: "○ ", Standing.KEPT: "■ ", Standing.PUBLISHED: "▲ "}
STANDING_STYLES = {Standing.UNREVIEWED: "unrated", Standing.KEPT: "good", Standing.PUBLISHED: "accent"}
_KIND_SYMBOLS = {Kind.EPISODE: "📜", Kind.QUESTION: "❓"}
_WIDEST_LABEL = 15


def tier_symbol(tier: Tier | None) -> str:
    """The tier's symbol, padded to two cells for an unrated entry."""
    return tier.symbol if tier else "○ "


def symbol(entry: Entry) -> str:
    return STATE_SYMBOLS.get(entry.state) or _KIND_SYMBOLS.get(entry.kind) or level_symbol(entry)


def level_symbol(entry: Entry) -> str:
    """The symbol of an entry's tier, or of its standing where its agent heeds no tiers."""
    return tier_symbol(entry.tier) if entry.profile.heeds_tiers else STANDING_SYMBOLS[standing_of(entry)]


def level_name(entry: Entry, tr: Translator) -> str:
    if entry.profile.heeds_tiers:
        return tr(f"tier-{entry.tier or 'unrated'}")
    return tr.value(standing_of(entry))


def title(entry: Entry, tr: Translator) -> str:
    return without_secrets(plain_title(entry.title)) or tr("untitled")


def headings(entry: Entry) -> str:
    return "".join(f"{plain_title(heading)} › " for heading in entry.place.headings)


def home_of(entry: Entry, tr: Translator) -> str:
    """An entry's layer where the tower reads it, and otherwise who does."""
    if entry.profile.heeds_tiers:
        return tr.value(entry.layer)
    return entry.reader or entry.kept_in or tr("own-memory")


def readers_of(entry: Entry, tr: Translator) -> tuple[str, str]:
    """Who reads another agent's lesson, and where. Lessons are grouped by this."""
    if entry.layer is Layer.GLOBAL:
        return entry.reader, tr("for-every-project")
    return entry.reader or tr("any-agent" if entry.kept_in else "own-memory"), entry.kept_in


def rest_of_rule(entry: Entry, tr: Translator) -> str:
    return tr("rule-goes-on", path=entry.written_at[0], line=entry.written_at[1])


def named(entry: Entry, tr: Translator, width: int = 0) -> tuple[Span, ...]:
    name = muted(tr.value(entry.kind)) if entry.title == entry.id else Span(title(entry, tr))
    return Span(f"{symbol(entry)} "), Span(pad(entry.ref, width) + " ", "ref"), name


def checklist(checks: Iterable[Check], tr: Translator) -> Iterator[Line]:
    for met, reason in checks:
        yield line(Span("✓ ", "good") if met else Span("✗ ", "warn"), tr.reason(reason), hang=2)


def linked(entry: Entry, tr: Translator) -> Line:
    """A row that leads to the entry when it is clicked."""
    return line(*(span._replace(link=f"entry:{entry.ref}") for span in named(entry, tr)), clip=True)


def in_language_of(entry: Entry, tr: Translator) -> Translator:
    """The translator for text that goes into an entry's file: the entry's language, not the interface's."""
    return Translator("zh-TW" if has_chinese(entry.title) else "en", tr.how_to)


def questions(snapshot: Snapshot, decided: bool) -> list[Entry]:
    return [entry for entry in snapshot.active(Kind.QUESTION) if is_decided(entry) is decided]


def retired_on(entry: Entry) -> date | None:
    return None if entry.is_active else retirement(entry).day


def why_queued(item: "QueueItem", tr: Translator) -> str:
    why = tr(f"why-{item.why}")
    if not item.entry.profile.heeds_tiers and item.why in ("ready", "unconfirmed", "applied"):
        why = tr("why-repeated", n=item.entry.count) if item.entry.count > 1 else tr("why-unreviewed")
    says_so_already = item.why in ("changed", "recent", "used", "code-gone")
    if item.change and not says_so_already:
        return f"{tr(f'change-{item.change}')} · {why}"
    return why


def why_retired(entry: Entry, tr: Translator) -> str:
    review = retirement(entry)
    code = {Event.MERGED_INTO: "merged-into", Event.SUPERSEDED_BY: "gave-way-to"}.get(review.event)
    return tr(code, ref=review.subject) if code else review.detail


def is_under_a_warning(entry: Entry) -> bool:
    """Whether a heading such as `Never do this` turns the entry's title round."""
    return any(map(warns, entry.place.headings))


def wording(lesson: Entry, tr: Translator) -> Iterator[Line]:
    """The person's wording, or a line under its label that nobody vouches for."""
    if not lesson.stated_wording:
        return
    counts = bool(wording_of(lesson))
    bar = Span("▌ ", "good" if counts else "warn")
    yield line(bar, *inline_spans(lesson.stated_wording, "strong" if counts else ""), hang=2, gutter=True)
    note = muted(tr("your-wording")) if counts else Span(tr("wording-does-not-count"), "warn")
    yield line(bar, note, hang=2, gutter=True)


def whole_text(entry: Entry, width: int) -> Iterator[Line]:
    yield from preamble(entry, width)
    yield from fields(entry, list(entry.whole.fields), width)


def preamble(entry: Entry, width: int) -> Iterator[Line]:
    if text := preamble_text(entry):
        yield from block(text, width)
        if entry.whole.fields:
            yield BLANK


def preamble_text(entry: Entry) -> str:
    """What stands between the heading and the first field."""
    entry = entry.whole
    text = entry.preamble if isinstance(entry, MarkdownEntry) else ""
    if entry.title.rstrip(".。") == " ".join(text.split()).rstrip(".。"):
        return ""
    if not entry.is_lesson and isinstance(entry, FileEntry) and entry.fields:
        return ""
    return text.replace("\r\n", "\n")


def fields(entry: Entry, chosen: list[Field], width: int) -> Iterator[Line]:
    """The chosen fields of an entry. Values line up in a column where the fields are compact and there is room."""
    entry = entry.whole
    sizes = (width_of(field.label) for field in entry.fields)
    labels = (size for size in sizes if size <= _WIDEST_LABEL)
    is_compact = all(field.style in ("bullet", "quote", "yaml") for field in entry.fields)
    column = max(labels, default=0) + 2 if is_compact and width >= 56 else 0
    was_long = False
    chosen = [field for field in chosen if not (field.style == "yaml" and field.label in ("id", "title"))]
    # A wording has its own place, above the rule.
    chosen = [field for field in chosen if field.meaning != "wording" or prose_after(field)]
    for field in chosen:
        is_long = "\n" in field.value or field.style == "heading"
        if field is not chosen[0] and not is_compact and (is_long or was_long):
            yield BLANK
        yield from _field(entry, field, width, column)
        was_long = is_long


def _field(entry: Entry, field: Field, width: int, column: int) -> Iterator[Line]:
    """One field: its label with the first line of its value, and the other lines below."""
    style = "muted" if field.meaning in BOOKKEEPING else ""
    lead = entry.text[field.start : field.value_start]
    label = Span(pad(plain_title(field.full_label) + "  ", column), style or "label")
    first, _, rest = reflowed(field.value).partition("\n")
    if entry.kind is Kind.QUESTION and field.meaning == "status" and first in ("open", "decided"):
        return  # the card's second line says it, in the person's language
    if not field.label:
        yield from block(field.value, width)
        return
    if "\n" in lead or field.style == "heading":
        first = ""
        rest = field.value
    yield line(label, *inline_spans(first, style), hang=column or 2)
    if rest:
        yield from block(dedent(rest), width, column or 2)
